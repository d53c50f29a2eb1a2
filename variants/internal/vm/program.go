package vm

import (
	"context"
	"maps"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"riposte/engine"
	"riposte/variants/internal/schema"
	"riposte/variants/internal/words"
)

// code is the instructions of a whole file.
type code struct {
	instrs      []instr
	notes       []*note // by instruction
	routines    []routine
	constants   []Value
	arguments   []register // of the calls that the hot loop takes
	nativeCalls []nativeCall

	general int // routines after so many are hooks, compiled for Playing
}

// Program is a rule file whose top level has run. It never changes, and any number of machines share it.
type Program struct {
	*code
	Declared *schema.Declarations
	Layout   *words.Layout
	// Globals is what the top level defined, as far as checks need it: its
	// functions, and None for all else.
	Globals starlark.StringDict

	written     *words.Written
	shared      *store // what the top level left
	globals     []Value
	names       []string // of the built-ins
	predeclared map[string]Value
	natives     []native // by built-in
	pure        []bool
	named       map[Value]bool
	events      []string // those written in the file
	ranks       []int    // by event: when a step would first come to it

	valuesSetMarks bool // some function that is used as a value can set a mark
}

// Names lists what a file can use without defining it, besides Starlark's own.
func Names() []string { return (&words.Env{Declared: schema.NewDeclarations()}).Predeclared().Keys() }

// Load compiles a resolved file, and runs its top level. finish is called
// then, to complete the declarations. hooks names the functions that the fight will run.
func Load(tree *syntax.File, hooks []string, finish func(*schema.Declarations) error) (*Program, error) {
	module := tree.Module.(*resolve.Module)
	p := &Program{Declared: schema.NewDeclarations(), code: &code{}, events: []string{engine.Attack}, named: map[Value]bool{}}
	p.written = words.WrittenIn(tree)
	p.names = slices.Compact(slices.Sorted(slices.Values(append(Names(), starlark.Universe.Keys()...))))
	p.predeclared = map[string]Value{}
	for i, name := range p.names {
		p.predeclared[name], p.natives = tagged(tagBuiltin, int32(i)), append(p.natives, natives[name])
		p.pure = append(p.pure, slices.Contains(pureBuiltins, name))
	}
	maps.Copy(p.predeclared, map[string]Value{"None": none, "True": trueValue, "False": falseValue})
	p.globals = slices.Repeat([]Value{unbound}, len(module.Globals))

	m, o := p.NewMachine(), newOutline(tree)
	defer m.permit.Release()
	if err := m.install(o, nil); err != nil {
		return nil, err
	}
	top, function := m.alloc(tagFunction)
	function.routine = int32(len(o.functions))
	if _, err := m.callNested(top, nil, nil); err != nil {
		return nil, err
	}
	p.Globals = starlark.StringDict{}
	for i, b := range module.Globals {
		switch v := p.globals[i]; {
		case v.tag() == tagFunction:
			p.Globals[b.First.Name], p.named[v] = m.function(v), true
		case v.tag() == tagBuiltin:
			p.Globals[b.First.Name] = m.builtins[v.int()]
		case v.tag() == tagMethod:
			p.Globals[b.First.Name] = starlark.Universe["len"] // anything that can be called
		case v != unbound:
			p.Globals[b.First.Name] = starlark.None
		}
	}
	p.freeze(m)
	if err := finish(p.Declared); err != nil {
		return nil, err
	}
	p.Layout = words.NewLayout(p.Declared)
	m.Env.Layout = p.Layout
	var hooked []*Function
	for _, name := range hooks {
		if f, isFunction := p.Globals[name].(*Function); isFunction {
			hooked = append(hooked, f)
		}
	}
	if err := m.install(o, hooked); err != nil {
		return nil, err
	}
	p.events = m.events
	escapes := p.escaping()
	p.analyse(escapes)
	p.valuesSetMarks = p.maySetMarks(escapes)
	p.rankEvents(hooked)
	return p, nil
}

func (m *Machine) install(o *outline, hooks []*Function) error {
	compiled, err := compile(m, o, hooks)
	if err == nil {
		m.Program.code = compiled
		m.loadCode()
	}
	return err
}

// freeze makes what the top level left the base of every machine.
func (p *Program) freeze(m *Machine) {
	m.collect()
	for _, o := range m.heap[:m.top] {
		o.frozen = true
	}
	indexTables(m, slices.Concat(m.pinned, p.globals))
	p.shared = &m.store
}

// indexTables gives large tables their indexes now, as nothing may write to them once they are shared.
func indexTables(m *Machine, pending []Value) {
	for seen := map[Value]bool{}; len(pending) > 0; {
		v := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; !v.isObject() || v.int() < 0 || seen[v] {
			continue
		}
		o := m.object(v)
		if seen[v] = true; (v.tag() == tagDict || v.tag() == tagSet) && o.index == nil && len(o.items) > smallTable*entrySize {
			o.buildIndex()
		}
		pending = append(pending, o.items...)
	}
}

// escaping says, by routine, whether it may be called through a value.
func (p *Program) escaping() []bool {
	escapes := slices.Repeat([]bool{true}, len(p.routines))
	if p.general == 0 {
		return nil
	}
	for v := range p.named {
		escapes[p.shared.object(v).routine] = false
	}
	escape := func(v Value) {
		if v.tag() == tagFunction {
			escapes[p.shared.object(v).routine] = true
		}
	}
	for _, o := range p.shared.heap[:p.shared.top] {
		for _, item := range o.items {
			escape(item)
		}
	}
	for pc, in := range p.instrs[:p.routines[p.general-1].end] {
		if in.op == opFunction {
			escapes[in.n] = true
		}
		for _, r := range append([]register{in.b, in.c}, p.notes[pc].args...) {
			if n := registers - 1 - int(r); n < len(p.constants) {
				escape(p.constants[n])
			}
		}
	}
	for _, v := range p.constants[min(len(p.constants), maxConstants):] {
		escape(v)
	}
	return escapes
}

// maySetMarks reports that one of the chosen routines, or one that they call, sets a mark.
func (p *Program) maySetMarks(chosen []bool) (sets bool) {
	seen := map[int32]bool{}
	for number := range int32(p.general) {
		if chosen[number] {
			p.visit(number, seen, func(in instr) { sets = sets || in.op == opSetMark })
		}
	}
	return sets
}

// visit goes through a routine's instructions, and at each call through those of a routine not yet seen.
func (c *code) visit(number int32, seen map[int32]bool, each func(instr)) {
	if seen[number] {
		return
	}
	seen[number] = true
	for _, in := range c.instrs[c.routines[number].entry:c.routines[number].end] {
		each(in)
		if in.op == opCall {
			c.visit(in.n, seen, each)
		}
	}
}

// rankEvents puts the events in the order in which some hooks would come to
// them, which is how a list of outcomes gives them.
func (p *Program) rankEvents(hooks []*Function) {
	p.ranks = make([]int, len(p.events))
	seen, next := map[int32]bool{}, 1
	for _, f := range hooks {
		p.visit(f.number, seen, func(in instr) {
			if in.op == opCount && p.ranks[in.n] == 0 {
				p.ranks[in.n], next = next, next+1
			}
		})
	}
}

// NewMachine returns a machine for one goroutine at a time.
func (p *Program) NewMachine() *Machine {
	m := &Machine{Program: p, store: newStore(p.shared), Context: context.Background(), regs: new([registers]Value), thread: &starlark.Thread{}}
	m.Env = words.Env{World: m, Declared: p.Declared, Written: p.written, Layout: p.Layout}
	predeclared := m.Env.Predeclared()
	m.builtinValues = map[starlark.Value]Value{}
	for i, name := range p.names {
		v, isWord := predeclared[name]
		if !isWord {
			v = starlark.Universe[name]
		}
		m.builtins, m.builtinValues[v] = append(m.builtins, v), tagged(tagBuiltin, int32(i))
	}
	m.roll, m.fight = p.predeclared["roll"], p.predeclared["fight"]
	m.forgetEvents()
	m.addViews()
	m.loadCode()
	m.setMode()
	return m
}

// loadCode gives the machine the program's code, to which it can add without disturbing the others.
func (m *Machine) loadCode() {
	m.code, m.specialiser = *m.Program.code, specialiser{}
	m.instrs, m.notes, m.constants, m.arguments = slices.Clip(m.instrs), slices.Clip(m.notes), slices.Clip(m.constants), slices.Clip(m.arguments)
	for n, v := range m.constants[:min(len(m.constants), maxConstants)] {
		m.regs[registers-1-n] = v
	}
	m.active, m.cache = make([]int32, len(m.routines)), nil
}

// Function is one of a file's functions, as a schema.Function.
type Function struct {
	value   Value
	number  int32
	quick   int32 // the routine of a hook for Playing, or 0
	routine routine
	machine *Machine // which runs it if Starlark calls it
}

func (m *Machine) function(v Value) *Function {
	m.pinned = append(m.pinned, v)
	number := m.object(v).routine
	return &Function{value: v, number: number, routine: m.routines[number], machine: m}
}

func (f *Function) Name() string              { return f.routine.name }
func (f *Function) String() string            { return "<function " + f.routine.name + ">" }
func (f *Function) Type() string              { return "function" }
func (f *Function) Freeze()                   {}
func (f *Function) Truth() starlark.Bool      { return true }
func (f *Function) Hash() (uint32, error)     { return starlark.String(f.routine.name).Hash() }
func (f *Function) NumParams() int            { return len(f.routine.params) }
func (f *Function) Position() syntax.Position { return f.routine.pos }

// Param returns a parameter's name and place.
func (f *Function) Param(i int) (string, syntax.Position) {
	return f.routine.params[i].Name, f.routine.params[i].NamePos
}

// CallInternal runs the function for a built-in, as the key of a sort.
func (f *Function) CallInternal(_ *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	return f.machine.callBack(f.value, args, kwargs)
}

package vm

import (
	"maps"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"riposte/engine"
	"riposte/variants/internal/code"
	"riposte/variants/internal/compile"
	"riposte/variants/internal/schema"
	"riposte/variants/internal/value"
	"riposte/variants/internal/words"
)

// Program is a rule file whose top level has run. It never changes, and any number of machines share it.
type Program struct {
	Declared *schema.Declarations
	Layout   *words.Layout
	// Globals is what the top level defined, as far as checks need it: its
	// functions, and None for all else.
	Globals starlark.StringDict
	// Variables names those that are in use at decisions.
	Variables []string

	compiled    code.Code
	variableAt  []int        // by register: its place among the Variables, from 1
	nativeCalls []nativeCall // by the N of a Native
	written     *words.Written
	base        *value.Heap // what the top level left
	globals     []Value
	names       []string // of the built-ins
	predeclared map[string]Value
	natives     []native // by built-in
	pure        []bool
	events      []string    // those written in the file
	pools       textNumbers // of the locations
	hasPointsAt bool        // hp_at is the method, and not a name of the file's own
	ranks       []int       // by event: when a step would first come to it
}

// Names lists what a file can use without defining it, besides Starlark's own.
func Names() []string { return (&words.Env{Declared: schema.NewDeclarations()}).Predeclared().Keys() }

// Load compiles a resolved file, and runs its top level. finish is called
// then, to complete the declarations. hooks names the functions that the fight will run.
func Load(tree *syntax.File, hooks []string, finish func(*schema.Declarations) error) (*Program, error) {
	p := newProgram(tree)
	m, outline := p.NewMachine(), compile.NewOutline(tree)
	defer m.permit.Release()
	if err := m.runTopLevel(outline); err != nil {
		return nil, err
	}
	m.nameGlobals(tree)
	m.collect()
	m.Freeze(slices.Concat(m.pinned, p.globals))
	p.base = &m.Heap
	if err := finish(p.Declared); err != nil {
		return nil, err
	}
	p.Layout = words.NewLayout(p.Declared)
	m.Env.Layout = p.Layout
	for _, l := range p.Declared.Locations {
		if name := m.newText(l.Name); name.Tag() == value.TagText {
			p.pools.set(name, int32(l.Pool))
		}
	}
	if p.Layout.Names["hp_at"].Kind == words.PointsAt {
		p.hasPointsAt = true
	}

	var hooked []*Function
	var routines []int32
	for _, name := range hooks {
		if f, isFunction := p.Globals[name].(*Function); isFunction {
			hooked = append(hooked, f)
			routines = append(routines, f.number)
		}
	}
	compiled, forPlay, err := outline.Functions(m.forCompiler(), routines)
	if err != nil {
		return nil, err
	}
	for i, f := range hooked {
		f.forPlay = forPlay[i]
	}
	p.compiled, p.events = *compiled, m.events
	m.loadCode()
	p.rankEvents(routines)
	p.findVariables()
	return p, nil
}

func newProgram(tree *syntax.File) *Program {
	p := &Program{
		Declared:    schema.NewDeclarations(),
		written:     words.WrittenIn(tree),
		globals:     slices.Repeat([]Value{value.Unbound}, len(tree.Module.(*resolve.Module).Globals)),
		names:       slices.Compact(slices.Sorted(slices.Values(append(Names(), starlark.Universe.Keys()...)))),
		predeclared: map[string]Value{},
		events:      []string{engine.Attack},
	}
	for i, name := range p.names {
		p.predeclared[name] = value.Tagged(value.TagBuiltin, int32(i))
		p.natives = append(p.natives, natives[name])
		p.pure = append(p.pure, words.IsPure(name))
	}
	maps.Copy(p.predeclared, map[string]Value{"None": value.None, "True": value.True, "False": value.False})
	return p
}

func (m *Machine) forCompiler() compile.Machine {
	return compile.Machine{
		Heap: &m.Heap, Predeclared: m.predeclared, Globals: m.globals, Layout: m.Layout,
		Literal:  func(x starlark.Value) Value { return m.Intern(m.importScalar(x)) },
		DieSides: m.dieSides, Event: m.Event, Bind: m.bind, Native: m.addNativeCall,
	}
}

func (m *Machine) runTopLevel(outline *compile.Outline) error {
	compiled, err := outline.TopLevel(m.forCompiler())
	if err != nil {
		return err
	}
	m.compiled = *compiled
	m.loadCode()
	top, function := m.Alloc(value.TagFunction)
	function.Routine = int32(len(m.Routines) - 1)
	_, err = m.callNested(top, nil, nil)
	return err
}

func (m *Machine) nameGlobals(tree *syntax.File) {
	m.Globals = starlark.StringDict{}
	for i, b := range tree.Module.(*resolve.Module).Globals {
		switch v, name := m.globals[i], b.First.Name; {
		case v.Tag() == value.TagFunction:
			m.Globals[name] = m.function(v)
		case v.Tag() == value.TagBuiltin:
			m.Globals[name] = m.builtins[v.Int()]
		case v.Tag() == value.TagMethod:
			m.Globals[name] = starlark.Universe["len"] // anything that can be called
		case v != value.Unbound:
			m.Globals[name] = starlark.None
		}
	}
}

// rankEvents puts the events in the order in which some hooks would come to
// them, which is how a list of outcomes gives them.
func (p *Program) rankEvents(hooks []int32) {
	p.ranks = make([]int, len(p.events))
	seen, ranked := map[int32]bool{}, 0
	for _, routine := range hooks {
		p.compiled.Visit(routine, seen, func(in code.Instr) {
			if in.Op == code.Count && p.ranks[in.N] == 0 {
				ranked++
				p.ranks[in.N] = ranked
			}
		})
	}
}

// Function is one of a file's functions, as a schema.Function.
type Function struct {
	value   Value
	number  int32
	forPlay int32 // of a hook: the routine to specialise, or 0
	routine code.Routine
	machine *Machine // which runs it if Starlark calls it
}

func (m *Machine) function(v Value) *Function {
	m.pinned = append(m.pinned, v)
	number := m.Object(v).Routine
	return &Function{value: v, number: number, routine: m.Routines[number], machine: m}
}

func (f *Function) Name() string              { return f.routine.Name }
func (f *Function) String() string            { return "<function " + f.routine.Name + ">" }
func (f *Function) Type() string              { return "function" }
func (f *Function) Freeze()                   {}
func (f *Function) Truth() starlark.Bool      { return true }
func (f *Function) Hash() (uint32, error)     { return starlark.String(f.routine.Name).Hash() }
func (f *Function) NumParams() int            { return len(f.routine.Params) }
func (f *Function) Position() syntax.Position { return f.routine.Pos }

// Param returns a parameter's name and place.
func (f *Function) Param(i int) (string, syntax.Position) {
	return f.routine.Params[i].Name, f.routine.Params[i].NamePos
}

// CallInternal runs the function for a built-in, as the key of a sort.
func (f *Function) CallInternal(_ *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	return f.machine.callBack(f.value, args, kwargs)
}

package vm

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
)

// call takes any call, and returns the next instruction: the function's first, if it is the file's own.
func (m *Machine) call(pc int32) (next int32, err error) {
	in, n := &m.instrs[pc], m.notes[pc]
	op := in.op
	if op == opNative {
		op = n.tried
	}
	if v, done, err := m.quickCall(in); done {
		m.regs[in.a] = v
		return pc + 1, err
	}
	outer := len(m.operands)
	defer func() { m.operands = m.operands[:outer] }()
	for _, r := range n.args {
		m.operands = append(m.operands, m.regs[r])
	}
	args, names := m.operands[outer:], n.names
	m.fuel -= 8
	if in.op == opCall {
		return m.enter(in.n, args, nil, frame{from: pc})
	}
	if n.star || n.starStar {
		if args, names, err = m.spread(args, n); err != nil {
			return 0, err
		}
	}
	callee := n.builtin
	if op == opCallValue || op == opMethod {
		callee = m.regs[in.b]
	}
	var v Value
	switch {
	case op == opMethod:
		v, err = m.callMethod(callee, n.name, args, names)
	case callee.tag() == tagFunction:
		return m.enterFunction(callee, args, names, frame{from: pc})
	case callee == m.roll && len(args) > len(names) && args[0].tag() == tagFunction:
		given, names := withoutLabel(args[1:], names)
		return m.enterFunction(args[0], given, names, frame{from: pc})
	default:
		v, err = m.callBuiltin(callee, args, names)
	}
	if err == nil {
		m.regs[in.a] = v
	}
	return pc + 1, err
}

// spread opens out *args and **kwargs.
func (m *Machine) spread(given []Value, n *note) (args []Value, names []string, err error) {
	given, names = slices.Clone(given), slices.Clone(n.names)
	var more, moreNamed []Value
	if last := len(given) - 1; n.starStar {
		if given[last].tag() != tagDict {
			return nil, nil, fmt.Errorf("argument after ** must be a mapping, not %s", m.typeOf(given[last]))
		}
		for entry := range slices.Chunk(m.items(given[last]), entrySize) {
			if m.typeOf(entry[entryKey]) != "string" {
				return nil, nil, fmt.Errorf("keywords must be strings, not %s", m.typeOf(entry[entryKey]))
			}
			names, moreNamed = append(names, string(m.Value(entry[entryKey]).(starlark.String))), append(moreNamed, entry[entryValue])
		}
		given, m.fuel = given[:last], m.fuel-8*len(names)
	}
	if last := len(given) - 1; n.star {
		var isIterable bool
		if more, isIterable = m.elements(given[last]); !isIterable {
			return nil, nil, fmt.Errorf("argument after * must be iterable, not %s", m.typeOf(given[last]))
		}
		given = given[:last]
	}
	positional, outer := len(given)-len(n.names), len(m.operands)
	m.operands = append(m.operands, slices.Concat(given[:positional], more, given[positional:], moreNamed)...)
	return m.operands[outer:], names, nil
}

// argumentError is a call that does not fit its function.
type argumentError struct {
	routine *routine
	problem string
}

func (e *argumentError) Error() string { return "function " + e.routine.name + " " + e.problem }

func plural(n int) string {
	if n == 1 {
		return ""
	}
	return "s"
}

// bind gives each parameter its argument or default. Its messages are Starlark's, which advice goes by.
func (m *Machine) bind(params []Value, r *routine, f *object, args []Value, names []string) error {
	mismatch := func(format string, args ...any) error { return &argumentError{r, fmt.Sprintf(format, args...)} }
	if len(params) == 0 && len(args) > 0 {
		return mismatch("accepts no arguments (%d given)", len(args))
	}
	named := len(params) - bit(r.varargs) - bit(r.kwargs)
	given, room := len(args)-len(names), named-r.nameOnly
	if given > room && !r.varargs {
		return mismatch("accepts %s%d positional argument%s (%d given)", strings.Repeat("at most ", bit(r.defaults > r.nameOnly)), room, plural(room), given)
	}
	for i := copy(params, args[:min(given, room)]); i < named; i++ {
		params[i] = unbound
	}
	if r.varargs {
		params[named] = m.sequence(tagTuple, args[min(given, room):given])
	}
	if r.kwargs {
		params[len(params)-1] = m.sequence(tagDict, nil)
	}
	for i, name := range names {
		at, fresh := 0, false
		for at < named && r.params[at].Name != name {
			at++
		}
		if at < named {
			fresh, params[at] = params[at] == unbound, args[given+i]
		} else if r.kwargs {
			fresh, _ = m.put(m.object(params[len(params)-1]), m.text(name), args[given+i]) // text is always a good key
		} else {
			return mismatch("got an unexpected keyword argument %q", name)
		}
		if !fresh {
			return mismatch("got multiple values for parameter %q", name)
		}
	}
	var missing []string
	for i := range named {
		if at := i - (named - r.defaults); params[i] == unbound && at >= 0 {
			params[i] = f.items[at]
		}
		if params[i] == unbound {
			missing = append(missing, r.params[i].Name)
		}
	}
	if missing != nil {
		return mismatch("missing %d argument%s (%s)", len(missing), plural(len(missing)), strings.Join(missing, ", "))
	}
	return nil
}

func (m *Machine) enterFunction(function Value, args []Value, names []string, f frame) (int32, error) {
	o := m.object(function)
	r := &m.routines[o.routine]
	outer := len(m.operands)
	m.operands = slices.Grow(m.operands, len(r.params))[:outer+len(r.params)]
	params := m.operands[outer:]
	m.operands = m.operands[:outer]
	if err := m.bind(params, r, o, args, names); err != nil {
		return 0, err
	}
	return m.enter(o.routine, params, o.items[r.defaults:], f)
}

// withoutLabel gives the arguments that roll(function, ...) passes on.
func withoutLabel(args []Value, names []string) ([]Value, []string) {
	i := slices.Index(names, "label")
	if i < 0 {
		return args, names
	}
	at := len(args) - len(names) + i
	return slices.Delete(args, at, at+1), slices.Concat(names[:i], names[i+1:])
}

// enter starts a routine, unless the run is to stop so that the call can have a table of its own.
func (m *Machine) enter(number int32, params, free []Value, f frame) (int32, error) {
	if len(m.frames) >= maxCalls {
		return 0, errRecursion
	}
	r := &m.routines[number]
	stops := m.mode == Listing && r.mayRoll && m.nested == 0 && f.special&outermost == 0 && len(free) == 0 && m.areImmutable(params)
	f.routine = number
	m.push(f)
	copy(m.regs[r.base:], params)
	copy(m.regs[r.firstFree:], free)
	m.fuel -= int(r.cost)
	if stops {
		return 0, m.raise(errCalling)
	}
	return r.entry, nil
}

// push adds a frame, whose registers are then free to be set.
func (m *Machine) push(f frame) {
	if r := &m.routines[f.routine]; m.active[f.routine] > 0 {
		f.special, m.saved = f.special|restores, append(m.saved, m.regs[r.base:][:r.size]...)
	}
	m.active[f.routine]++
	m.frames = append(m.frames, f)
}

// pop undoes push.
func (m *Machine) pop() frame {
	f := m.frames[len(m.frames)-1]
	m.frames = m.frames[:len(m.frames)-1]
	m.active[f.routine]--
	if r := &m.routines[f.routine]; f.special&restores != 0 {
		rest := len(m.saved) - int(r.size)
		copy(m.regs[r.base:], m.saved[rest:])
		m.saved = m.saved[:rest]
	}
	return f
}

func (m *Machine) leave(result Value) int32 {
	f := m.pop()
	if f.special&outermost != 0 {
		m.regs[resultRegister] = result
		return haltPC
	}
	m.regs[m.instrs[f.from].a] = result
	return f.from + 1
}

// callNested runs a function to its end, from Go.
func (m *Machine) callNested(function Value, args []Value, names []string) (Value, error) {
	pc, from := m.pc, int32(-1)
	if len(m.frames) > 0 || m.root != 0 {
		from = pc
	}
	entry, err := m.enterFunction(function, args, names, frame{from: from, special: outermost})
	if err != nil {
		return 0, m.failure(err, from, m.notes[max(0, from)].pos)
	}
	m.nested++
	err = m.run(entry)
	m.nested, m.pc = m.nested-1, pc
	return m.regs[resultRegister], err
}

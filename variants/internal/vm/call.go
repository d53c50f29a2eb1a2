package vm

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"riposte/variants/internal/code"
	"riposte/variants/internal/value"
)

// call takes any call, and returns the next instruction: the function's first, if it is the file's own.
func (m *Machine) call(pc int32) (next int32, err error) {
	in, info := &m.Instrs[pc], m.Infos[pc]
	op := in.Op
	if op == code.Native {
		op = info.StandsFor
	}
	if v, done, err := m.callRuleWord(in); done {
		m.Regs[in.A] = v
		return pc + 1, err
	}
	outer := len(m.operands)
	defer func() { m.operands = m.operands[:outer] }()
	for _, r := range info.Args {
		m.operands = append(m.operands, m.Regs[r])
	}
	args, names := m.operands[outer:], info.Names
	m.fuel -= 8
	if in.Op == code.Call {
		return m.enter(in.N, args, nil, frame{from: pc})
	}
	if info.Star || info.StarStar {
		if args, names, err = m.spread(args, info); err != nil {
			return 0, err
		}
	}
	callee := info.Builtin
	if op == code.CallValue || op == code.Method {
		callee = m.Regs[in.B]
	}
	var v Value
	switch {
	case op == code.Method:
		v, err = m.callMethod(callee, info.Name, args, names)
	case callee.Tag() == value.TagFunction:
		return m.enterFunction(callee, args, names, frame{from: pc})
	case callee == m.roll && len(args) > len(names) && args[0].Tag() == value.TagFunction:
		given, names := withoutLabel(args[1:], names)
		return m.enterFunction(args[0], given, names, frame{from: pc})
	default:
		v, err = m.callBuiltin(callee, args, names)
	}
	if err == nil {
		m.Regs[in.A] = v
	}
	return pc + 1, err
}

// spread opens out *args and **kwargs.
func (m *Machine) spread(given []Value, info *code.Info) (args []Value, names []string, err error) {
	given, names = slices.Clone(given), slices.Clone(info.Names)
	var more, moreNamed []Value
	if last := len(given) - 1; info.StarStar {
		if given[last].Tag() != value.TagDict {
			return nil, nil, fmt.Errorf("argument after ** must be a mapping, not %s", m.typeOf(given[last]))
		}
		for entry := range slices.Chunk(m.Items(given[last]), value.EntrySize) {
			if m.typeOf(entry[value.EntryKey]) != "string" {
				return nil, nil, fmt.Errorf("keywords must be strings, not %s", m.typeOf(entry[value.EntryKey]))
			}
			names = append(names, string(m.Value(entry[value.EntryKey]).(starlark.String)))
			moreNamed = append(moreNamed, entry[value.EntryValue])
		}
		given = given[:last]
		m.fuel -= 8 * len(names)
	}
	if last := len(given) - 1; info.Star {
		items, isIterable := m.elements(given[last])
		if !isIterable {
			return nil, nil, fmt.Errorf("argument after * must be iterable, not %s", m.typeOf(given[last]))
		}
		given, more = given[:last], items
	}
	positional, outer := len(given)-len(info.Names), len(m.operands)
	m.operands = append(m.operands, slices.Concat(given[:positional], more, given[positional:], moreNamed)...)
	return m.operands[outer:], names, nil
}

// argumentError is a call that does not fit its function.
type argumentError struct {
	routine *code.Routine
	problem string
}

func (e *argumentError) Error() string { return "function " + e.routine.Name + " " + e.problem }

func plural(n int) string {
	if n == 1 {
		return ""
	}
	return "s"
}

// bind gives each parameter its argument or default. Its messages are Starlark's, which advice goes by.
func (m *Machine) bind(params []Value, r *code.Routine, f *value.Object, args []Value, names []string) error {
	mismatch := func(format string, args ...any) error { return &argumentError{r, fmt.Sprintf(format, args...)} }
	if len(params) == 0 && len(args) > 0 {
		return mismatch("accepts no arguments (%d given)", len(args))
	}
	named := len(params) - bit(r.Varargs) - bit(r.Kwargs)
	given, room := len(args)-len(names), named-r.NameOnly
	if given > room && !r.Varargs {
		atMost := strings.Repeat("at most ", bit(r.Defaults > r.NameOnly))
		return mismatch("accepts %s%d positional argument%s (%d given)", atMost, room, plural(room), given)
	}
	for i := copy(params, args[:min(given, room)]); i < named; i++ {
		params[i] = value.Unbound
	}
	if r.Varargs {
		params[named] = m.sequence(value.TagTuple, args[min(given, room):given])
	}
	if r.Kwargs {
		params[len(params)-1] = m.sequence(value.TagDict, nil)
	}
	for i, name := range names {
		at, fresh := 0, false
		for at < named && r.Params[at].Name != name {
			at++
		}
		if at < named {
			fresh = params[at] == value.Unbound
			params[at] = args[given+i]
		} else if r.Kwargs {
			fresh, _ = m.put(m.Object(params[len(params)-1]), m.newText(name), args[given+i]) // text is always a good key
		} else {
			return mismatch("got an unexpected keyword argument %q", name)
		}
		if !fresh {
			return mismatch("got multiple values for parameter %q", name)
		}
	}
	var missing []string
	for i := range named {
		if at := i - (named - r.Defaults); params[i] == value.Unbound && at >= 0 {
			params[i] = f.Items[at]
		}
		if params[i] == value.Unbound {
			missing = append(missing, r.Params[i].Name)
		}
	}
	if missing != nil {
		return mismatch("missing %d argument%s (%s)", len(missing), plural(len(missing)), strings.Join(missing, ", "))
	}
	return nil
}

func (m *Machine) enterFunction(function Value, args []Value, names []string, f frame) (int32, error) {
	o := m.Object(function)
	r := &m.Routines[o.Routine]
	outer := len(m.operands)
	m.operands = slices.Grow(m.operands, len(r.Params))[:outer+len(r.Params)]
	params := m.operands[outer:]
	m.operands = m.operands[:outer]
	if err := m.bind(params, r, o, args, names); err != nil {
		return 0, err
	}
	return m.enter(o.Routine, params, o.Items[r.Defaults:], f)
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

// enter starts a routine, unless the run is to pause so that the call can have its endings listed apart.
func (m *Machine) enter(number int32, params, captures []Value, f frame) (int32, error) {
	if len(m.frames) >= maxCalls {
		return 0, errRecursion
	}
	r := &m.Routines[number]
	// Listed apart, a function gets copies of its arguments, so it must be unable to change the caller's.
	pauses := m.mode == Listing && r.MayRoll && m.nested == 0 && f.flags&outermost == 0 &&
		len(captures) == 0 && m.AreImmutable(params)
	f.routine = number
	m.push(f)
	copy(m.Regs[r.Base:], params)
	copy(m.Regs[r.FirstCapture:], captures)
	m.fuel -= int(r.Cost)
	if pauses {
		return 0, m.raise(errAtCall)
	}
	return r.Entry, nil
}

// push adds a frame, whose registers are then free to be set.
func (m *Machine) push(f frame) {
	if r := &m.Routines[f.routine]; m.active[f.routine] > 0 {
		f.flags |= restores
		m.saved = append(m.saved, m.Regs[r.Base:][:r.Size]...)
	}
	m.active[f.routine]++
	m.frames = append(m.frames, f)
}

// pop undoes push.
func (m *Machine) pop() frame {
	f := m.frames[len(m.frames)-1]
	m.frames = m.frames[:len(m.frames)-1]
	m.active[f.routine]--
	if r := &m.Routines[f.routine]; f.flags&restores != 0 {
		rest := len(m.saved) - int(r.Size)
		copy(m.Regs[r.Base:], m.saved[rest:])
		m.saved = m.saved[:rest]
	}
	return f
}

func (m *Machine) leave(result Value) int32 {
	f := m.pop()
	if f.flags&outermost != 0 {
		m.Regs[code.Result] = result
		return code.HaltPC
	}
	m.Regs[m.Instrs[f.from].A] = result
	return f.from + 1
}

// callNested runs a function to its end, from Go.
func (m *Machine) callNested(function Value, args []Value, names []string) (Value, error) {
	pc, from := m.pc, int32(-1)
	if len(m.frames) > 0 || m.specialised != 0 {
		from = pc
	}
	entry, err := m.enterFunction(function, args, names, frame{from: from, flags: outermost})
	if err != nil {
		return 0, m.failure(err, from, m.Infos[max(0, from)].Pos)
	}
	m.nested++
	err = m.run(entry)
	m.nested--
	m.pc = pc
	return m.Regs[code.Result], err
}

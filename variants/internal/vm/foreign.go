package vm

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"riposte/variants/internal/code"
	"riposte/variants/internal/value"
	"riposte/variants/internal/words"
)

// foreignWork is done by Starlark, on copies of some values. size is about their bytes.
type foreignWork func(args starlark.Tuple, size int) (starlark.Value, error)

// foreign copies some values out, has Starlark work on them, and copies the
// result in. If changes is set, the first may be changed.
func (m *Machine) foreign(values []Value, changes bool, work foreignWork) (Value, error) {
	size := m.Measure(values...)
	m.fuel -= foreignCost + size/2
	if err := m.reserve(size); err != nil {
		return 0, err
	}
	g := &gateway{Machine: m}
	outer, pinned := m.gateway, len(m.pinned)
	m.gateway = g
	m.pinned = append(m.pinned, values...)
	args := make(starlark.Tuple, len(values))
	for i, v := range values {
		args[i] = g.export(v)
	}
	changes = changes && values[0].Tag() >= value.TagList && values[0].Tag() <= value.TagSet
	if changes {
		g.protect(values[0], args[0])
	}
	result, err := work(args, size)
	m.gateway = outer
	if m.Layout == nil { // the top level's functions stay pinned, as declarations keep them
		pinned += len(slices.DeleteFunc(m.pinned[pinned:], func(v Value) bool { return v.Tag() != value.TagFunction }))
	}
	m.pinned = m.pinned[:pinned]
	if m.signal != nil {
		return 0, m.signal
	} else if err != nil {
		return 0, err
	}
	if changes && m.Object(values[0]).IsMutable() {
		g.fill(m.Object(values[0]), args[0])
	}
	return g.importValue(result), g.err
}

// cached is the result of pure work on scalars, such as "%dd6" % 3.
type cached struct {
	operands [code.MaxFormatted]Value
	pc       int32 // plus one
	cost     int32
	result   Value // for a list, a tuple of its items
	isList   bool
}

const cacheSize = 1 << 11

// cachedResult returns what work gave when this instruction last had these
// operands. It burns as much fuel, so that no limit depends on the cache.
func (m *Machine) cachedResult(first Value, rest []Value, work func() (Value, error)) (Value, error) {
	if len(rest) >= code.MaxFormatted || !first.IsScalar() && first.Tag() != value.TagBuiltin {
		return work()
	}
	key := [code.MaxFormatted]Value{first, value.Unbound, value.Unbound, value.Unbound}
	hash := uint64(m.pc) + uint64(first)<<12
	for i, v := range rest {
		if !v.IsScalar() {
			return work()
		}
		key[i+1] = v
		hash = hash*0x9e3779b97f4a7c15 + uint64(v)
	}
	if m.cache == nil {
		m.cache = new([cacheSize]cached)
	}
	entry := &m.cache[hash*0x9e3779b97f4a7c15>>32%cacheSize]
	if entry.pc != m.pc+1 || entry.operands != key {
		before := m.fuel
		pc := m.pc
		v, err := work()
		isFlat := v.IsSequence() && len(m.Items(v)) <= code.MaxListed &&
			!slices.ContainsFunc(m.Items(v), func(item Value) bool { return !item.IsScalar() })
		isList := v.Tag() == value.TagList
		if err != nil || !v.IsScalar() && !isFlat {
			return v, err
		} else if isFlat {
			v = m.Tuple(m.Items(v))
		}
		*entry = cached{key, pc + 1, int32(before-m.fuel) / 8, v, isList}
		m.fuel = before
	}
	m.fuel -= int(entry.cost)
	if entry.isList {
		return m.sequence(value.TagList, m.Items(entry.result)), nil
	}
	return entry.result, nil
}

func splitNamed(values starlark.Tuple, names []string) (args starlark.Tuple, kwargs []starlark.Tuple) {
	args = values[:len(values)-len(names)]
	for i, name := range names {
		kwargs = append(kwargs, starlark.Tuple{starlark.String(name), values[len(args)+i]})
	}
	return args, kwargs
}

func (m *Machine) foreignCall(callee Value, args []Value, names []string) (Value, error) {
	work := func() (Value, error) {
		return m.foreign(append([]Value{callee}, args...), false, func(values starlark.Tuple, size int) (starlark.Value, error) {
			return m.callStarlark(values[0], values[1:], names, size)
		})
	}
	if callee.Tag() == value.TagBuiltin && len(names) == 0 && m.pure[callee.Int()] {
		return m.cachedResult(callee, args, work)
	}
	return work()
}

func (m *Machine) callStarlark(callee starlark.Value, values starlark.Tuple, names []string, size int) (starlark.Value, error) {
	args, kwargs := splitNamed(values, names)
	if b, isBuiltin := callee.(*starlark.Builtin); isBuiltin {
		m.Env.Probing = b.Name() == "hasattr" || b.Name() == "dir" || b.Name() == "getattr" && len(args) > 2
		defer func() { m.Env.Probing = false }()
		if b.Name() == "sorted" {
			m.fuel -= 4 * size
		}
		most, err := growth(b.Name(), b.Receiver(), args, size)
		if err == nil {
			m.fuel -= min(most-size, value.MaxBytes) / 8
			err = m.reserve(most)
		}
		if err != nil {
			return nil, err
		}
	}
	return starlark.Call(m.thread, callee, args, kwargs)
}

// noMethod is a mistake in x.name, before the brackets of a call.
type noMethod struct{ error }

func (m *Machine) foreignMethod(receiver Value, name string, args []Value, names []string) (Value, error) {
	work := func() (Value, error) {
		return m.foreign(append([]Value{receiver}, args...), true, func(values starlark.Tuple, size int) (starlark.Value, error) {
			method, err := m.getAttr(values[0], name)
			if err != nil {
				return nil, &noMethod{err}
			}
			return m.callStarlark(method, values[1:], names, size)
		})
	}
	if receiver.Tag() == value.TagText && len(names) == 0 && m.Infos[m.pc].Dot.IsValid() {
		return m.cachedResult(receiver, args, work)
	}
	return work()
}

func (m *Machine) getAttr(x starlark.Value, name string) (starlark.Value, error) {
	if holder, ok := x.(starlark.HasAttrs); ok {
		var unknown starlark.NoSuchAttrError
		if v, err := holder.Attr(name); v != nil || err != nil && !errors.As(err, &unknown) {
			return v, err
		}
	}
	// For the message, with its guess at the name.
	v, err := starlark.EvalOptions(&syntax.FileOptions{}, m.thread, "", "x."+name, starlark.StringDict{"x": x})
	return v, withoutFrames(err)
}

// withoutFrames drops the frames of a snippet, which is not in the file.
func withoutFrames(err error) error {
	if run, found := errors.AsType[*starlark.EvalError](err); found {
		return errors.New(run.Msg)
	}
	return err
}

func (m *Machine) foreignOperator(op syntax.Token, x, y Value) (Value, error) {
	return m.cachedResult(x, []Value{y}, func() (Value, error) {
		return m.foreign([]Value{x, y}, false, func(args starlark.Tuple, size int) (starlark.Value, error) {
			return m.operator(op, args[0], args[1], size)
		})
	})
}

func (m *Machine) operator(op syntax.Token, x, y starlark.Value, size int) (starlark.Value, error) {
	if op >= syntax.LT && op <= syntax.NEQ {
		holds, err := starlark.Compare(op, x, y)
		return starlark.Bool(holds), err
	}
	most := size
	if text, isText := x.(starlark.String); isText && op == syntax.PERCENT {
		most += strings.Count(string(text), "%(") * (size - len(text))
	}
	for _, pair := range [][2]starlark.Value{{x, y}, {y, x}} {
		if n, isWhole := pair[1].(starlark.Int); op == syntax.STAR && isWhole && starlark.Len(pair[0]) > 0 {
			times, _ := starlark.AsInt32(n) // Starlark refuses any more
			most = max(most, starlark.Len(pair[0])*max(0, times))
		}
	}
	if err := m.reserve(most); err != nil {
		return nil, err
	}
	return starlark.Binary(op, x, y)
}

// format is text % (a, b), without the tuple.
func (m *Machine) format(text Value, from []code.Register) (Value, error) {
	var room [code.MaxFormatted]Value
	items := room[:len(from)]
	for i, r := range from {
		items[i] = m.Regs[r]
	}
	return m.cachedResult(text, items, func() (Value, error) {
		return m.operate(syntax.PERCENT, text, m.gather(value.TagTuple, from))
	})
}

// The operations that Starlark offers only as syntax.
const (
	getIndex     = "get_index"
	setIndex     = "set_index"
	getSlice     = "get_slice"
	inPlaceAdd   = "add"
	inPlaceUnion = "union"
)

var snippets = sync.OnceValues(func() (starlark.StringDict, error) {
	return starlark.ExecFileOptions(&syntax.FileOptions{}, &starlark.Thread{}, "", `
def get_index(x, i): return x[i]
def set_index(x, i, v): x[i] = v
def get_slice(x, start, end, step): return x[start:end:step]
def add(x, y):
    x += y
    return x
def union(x, y):
    x |= y
    return x
`, nil)
})

func (m *Machine) snippet(name string, changes bool, values []Value) (Value, error) {
	return m.foreign(values, changes, func(args starlark.Tuple, _ int) (starlark.Value, error) {
		all, err := snippets()
		if err != nil {
			return nil, err
		}
		v, err := starlark.Call(m.thread, all[name], args, nil)
		return v, withoutFrames(err)
	})
}

func (m *Machine) foreignSnippet(name string, values ...Value) (Value, error) {
	return m.cachedResult(values[0], values[1:], func() (Value, error) { return m.snippet(name, false, slices.Clone(values)) })
}

func (m *Machine) foreignChange(name string, values ...Value) (Value, error) {
	return m.snippet(name, true, values)
}

func (m *Machine) foreignAttr(x Value, name string) (Value, error) {
	return m.foreign([]Value{x}, false, func(args starlark.Tuple, _ int) (starlark.Value, error) {
		return m.getAttr(args[0], name)
	})
}

func (m *Machine) foreignSetAttr(x Value, name string, v Value) error {
	_, err := m.foreign([]Value{x, v}, false, func(args starlark.Tuple, _ int) (starlark.Value, error) {
		if holder, ok := args[0].(starlark.HasSetField); ok {
			return starlark.None, holder.SetField(name, args[1])
		}
		return nil, fmt.Errorf("can't assign to .%s field of %s", name, args[0].Type())
	})
	return err
}

// callBack runs one of the file's functions for a built-in.
func (m *Machine) callBack(function Value, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	g := m.gateway
	if g == nil {
		return nil, errors.New("a function of the rules cannot be run here")
	}
	var values []Value
	var names []string
	for _, arg := range args {
		values = append(values, g.importValue(arg))
	}
	for _, pair := range kwargs {
		names = append(names, words.LogText(pair[0]))
		values = append(values, g.importValue(pair[1]))
	}
	v, err := m.callNested(function, values, names)
	if err != nil {
		return nil, err
	}
	size := m.Measure(v)
	m.fuel -= foreignCost + size/4
	if size > value.MaxBytes {
		return nil, errTooMuchMemory
	}
	m.pinned = append(m.pinned, v)
	return g.export(v), nil
}

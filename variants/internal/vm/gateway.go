package vm

import (
	"math"
	"slices"

	"go.starlark.net/starlark"

	"riposte/variants/internal/words"
)

// gateway copies values out to Starlark and back. Lists and tables that come
// back are the very ones that went out.
type gateway struct {
	*Machine
	out map[Value]starlark.Value
	in  map[starlark.Value]Value
	err error
}

func (g *gateway) pair(v Value, x starlark.Value) {
	if g.out == nil {
		g.out, g.in = map[Value]starlark.Value{}, map[starlark.Value]Value{}
	}
	g.out[v], g.in[x] = x, v
}

func newRange(args ...starlark.Value) starlark.Value {
	v, _ := starlark.Universe["range"].(*starlark.Builtin).CallInternal(nil, args, nil) // of small whole numbers
	return v
}

var emptyRange = newRange(starlark.MakeInt(0))

// export needs a value that measure has passed. Errors cannot arise, as what went in was sound.
func (g *gateway) export(v Value) starlark.Value {
	switch v.tag() {
	case tagInt:
		return starlark.MakeInt(int(v.int()))
	case tagConstant:
		if v == trueValue || v == falseValue {
			return starlark.Bool(v == trueValue)
		}
		return starlark.None
	case tagText:
		return starlark.String(g.texts[v.int()])
	case tagFighter:
		return g.Env.Fighter(v.int())
	case tagWeapon:
		return g.Env.Weapon(v.int())
	case tagBuiltin:
		return g.builtins[v.int()]
	case tagBoxed:
		return g.object(v).boxed
	case tagRange:
		r := g.items(v)
		return newRange(g.export(r[0]), g.export(r[3]), g.export(r[1]))
	case tagTuple:
		tuple := make(starlark.Tuple, len(g.items(v)))
		for i, item := range g.items(v) {
			tuple[i] = g.export(item)
		}
		return tuple
	}
	if v.isFloat() {
		return starlark.Float(v.float())
	} else if x, known := g.out[v]; known {
		return x
	}
	items := g.items(v)
	switch v.tag() {
	case tagList:
		list := starlark.NewList(make([]starlark.Value, 0, len(items)))
		g.pair(v, list)
		for _, item := range items {
			_ = list.Append(g.export(item))
		}
	case tagDict:
		table := starlark.NewDict(len(items) / entrySize)
		g.pair(v, table)
		for entry := range slices.Chunk(items, entrySize) {
			_ = table.SetKey(g.export(entry[entryKey]), g.export(entry[entryValue]))
		}
	case tagSet:
		set := starlark.NewSet(len(items) / entrySize)
		g.pair(v, set)
		for entry := range slices.Chunk(items, entrySize) {
			_ = set.Insert(g.export(entry[entryKey]))
		}
	case tagMethod:
		method, _ := g.getAttr(g.export(items[0]), g.texts[items[1].int()])
		g.pair(v, method)
	default:
		g.pair(v, g.function(v))
	}
	return g.out[v]
}

// protect makes a copy refuse changes as the original would.
func (g *gateway) protect(v Value, x starlark.Value) {
	if o := g.object(v); o.frozen {
		x.Freeze()
	} else if o.iterating > 0 {
		starlark.Iterate(x)
	}
}

func (m *Machine) wholeNumber(n int64) Value {
	if fits(n) {
		return smallInt(int32(n))
	}
	return m.box(starlark.MakeInt64(n), 8)
}

// maxBits is of a number of maxDigits.
const maxBits = maxDigits * 10 / 3

// importScalar takes a value with no lists or tables in it.
func (m *Machine) importScalar(x starlark.Value) Value {
	switch x := x.(type) {
	case starlark.NoneType:
		return none
	case starlark.Bool:
		return boolValue(bool(x))
	case starlark.Float:
		return floatValue(float64(x))
	case starlark.String:
		return m.text(string(x))
	case starlark.Bytes:
		return m.box(x, 4*len(x))
	case starlark.Int:
		if n, ok := x.Int64(); ok {
			return m.wholeNumber(n)
		}
		// Work on long numbers grows faster than they do.
		bytes := x.BigInt().BitLen() / 8
		return m.box(x, bytes*(3+int(math.Sqrt(float64(bytes)))/4))
	case words.Fighter:
		return tagged(tagFighter, x.Index)
	case words.Weapon:
		return tagged(tagWeapon, x.Holder)
	case *Function:
		return x.value
	case starlark.Iterable: // the letters of some text, or a range
		return m.box(x, 32*max(starlark.Len(x), len(x.String())*bit(x.Type() != "range")))
	}
	return m.box(x, 16)
}

func (g *gateway) importValue(x starlark.Value) Value {
	tag := uint32(tagList)
	switch x := x.(type) {
	case starlark.Tuple:
		v, o := g.alloc(tagTuple)
		for _, item := range x {
			o.items = append(o.items, g.importValue(item))
		}
		g.fuel -= 4*len(x) + objectSteps
		return v
	case starlark.Int:
		if _, small := x.Int64(); !small && x.BigInt().BitLen() > maxBits {
			g.err = errTooManyDigits
		}
		return g.importScalar(x)
	case *starlark.Builtin:
		if v, known := g.builtinValues[x]; known {
			return v
		} else if v, known := g.in[x]; known {
			return v
		} else if x.Receiver() != nil {
			return g.sequence(tagMethod, []Value{g.importValue(x.Receiver()), g.text(x.Name())})
		}
		return g.importScalar(x)
	case *starlark.List:
	case *starlark.Dict:
		tag = tagDict
	case *starlark.Set:
		tag = tagSet
	default:
		if name := x.Type(); name == "options" || name == "fight" {
			return g.predeclared[name]
		}
		return g.importScalar(x)
	}
	v, known := g.in[x]
	if !known {
		var o *object
		v, o = g.alloc(tag)
		g.pair(v, x)
		g.fill(o, x)
	}
	return v
}

// fill gives an object the contents of a list, table or set.
func (g *gateway) fill(o *object, x starlark.Value) {
	o.items, o.index = o.items[:0], nil
	table, isTable := x.(*starlark.Dict)
	_, isList := x.(*starlark.List)
	if isTable {
		for key, value := range table.Entries() {
			_, _ = g.put(o, g.importValue(key), g.importValue(value))
		}
		return
	}
	for item := range starlark.Elements(x.(starlark.Iterable)) {
		if isList {
			o.items = append(o.items, g.importValue(item))
		} else {
			_, _ = g.put(o, g.importValue(item), none)
		}
	}
	g.fuel -= 4*len(o.items) + objectSteps
}

var typeNames = map[uint32]string{
	tagTuple: "tuple", tagList: "list", tagDict: "dict", tagSet: "set", tagRange: "range", tagFunction: "function", tagMethod: "builtin_function_or_method",
}

func (m *Machine) typeOf(v Value) string {
	if name, found := typeNames[v.tag()]; found {
		return name
	}
	return m.Value(v).Type()
}

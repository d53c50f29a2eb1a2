package vm

import (
	"math"
	"slices"

	"go.starlark.net/starlark"

	"riposte/variants/internal/schema"
	"riposte/variants/internal/value"
	"riposte/variants/internal/words"
)

// gateway copies values out to Starlark and back. Lists and dicts that come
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

// export needs a value that Measure has passed. Errors cannot arise, as what went in was sound.
func (g *gateway) export(v Value) starlark.Value {
	switch v.Tag() {
	case value.TagInt:
		return starlark.MakeInt(int(v.Int()))
	case value.TagConstant:
		if v.IsBool() {
			return starlark.Bool(v == value.True)
		}
		return starlark.None
	case value.TagText:
		return starlark.String(g.Text(v))
	case value.TagFighter:
		return g.Env.Fighter(v.Int())
	case value.TagWeapon:
		return g.Env.Weapon(v.Int())
	case value.TagBuiltin:
		return g.builtins[v.Int()]
	case value.TagBoxed:
		return g.Object(v).Boxed
	case value.TagRange:
		r := g.Items(v)
		return newRange(g.export(r[0]), g.export(r[3]), g.export(r[1]))
	case value.TagTuple:
		tuple := make(starlark.Tuple, len(g.Items(v)))
		for i, item := range g.Items(v) {
			tuple[i] = g.export(item)
		}
		return tuple
	}
	if v.IsFloat() {
		return starlark.Float(v.Float())
	} else if x, known := g.out[v]; known {
		return x
	}
	items := g.Items(v)
	switch v.Tag() {
	case value.TagList:
		list := starlark.NewList(make([]starlark.Value, 0, len(items)))
		g.pair(v, list)
		for _, item := range items {
			_ = list.Append(g.export(item))
		}
	case value.TagDict:
		dict := starlark.NewDict(len(items) / value.EntrySize)
		g.pair(v, dict)
		for entry := range slices.Chunk(items, value.EntrySize) {
			_ = dict.SetKey(g.export(entry[value.EntryKey]), g.export(entry[value.EntryValue]))
		}
	case value.TagSet:
		set := starlark.NewSet(len(items) / value.EntrySize)
		g.pair(v, set)
		for entry := range slices.Chunk(items, value.EntrySize) {
			_ = set.Insert(g.export(entry[value.EntryKey]))
		}
	case value.TagMethod:
		method, _ := g.getAttr(g.export(items[0]), g.Text(items[1]))
		g.pair(v, method)
	default:
		g.pair(v, g.function(v))
	}
	return g.out[v]
}

// protect makes a copy refuse changes as the original would.
func (g *gateway) protect(v Value, x starlark.Value) {
	if o := g.Object(v); o.Frozen {
		x.Freeze()
	} else if o.Iterating > 0 {
		starlark.Iterate(x)
	}
}

func (m *Machine) wholeNumber(n int64) Value {
	if value.Fits(n) {
		return value.Int(int32(n))
	}
	return m.box(starlark.MakeInt64(n), 8)
}

// maxBits is of a number of maxDigits.
const maxBits = maxDigits * 10 / 3

// importScalar takes a value with no lists or dicts in it.
func (m *Machine) importScalar(x starlark.Value) Value {
	switch x := x.(type) {
	case starlark.NoneType:
		return value.None
	case starlark.Bool:
		return value.Bool(bool(x))
	case starlark.Float:
		return value.Float(float64(x))
	case starlark.String:
		return m.newText(string(x))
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
		return value.Tagged(value.TagFighter, x.Index)
	case words.Weapon:
		return value.Tagged(value.TagWeapon, x.Holder)
	case *schema.StatBlock:
		return m.box(x, x.Bytes())
	case *Function:
		return x.value
	case starlark.Iterable: // the letters of some text, or a range
		return m.box(x, 32*max(starlark.Len(x), len(x.String())*bit(x.Type() != "range")))
	}
	return m.box(x, 16)
}

func (g *gateway) importValue(x starlark.Value) Value {
	tag := uint32(value.TagList)
	switch x := x.(type) {
	case starlark.Tuple:
		v, o := g.Alloc(value.TagTuple)
		for _, item := range x {
			o.Items = append(o.Items, g.importValue(item))
		}
		g.fuel -= 4*len(x) + objectCost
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
			return g.sequence(value.TagMethod, []Value{g.importValue(x.Receiver()), g.newText(x.Name())})
		}
		return g.importScalar(x)
	case *starlark.List:
	case *starlark.Dict:
		tag = value.TagDict
	case *starlark.Set:
		tag = value.TagSet
	default:
		if name := x.Type(); name == "options" || name == "fight" {
			return g.predeclared[name]
		}
		return g.importScalar(x)
	}
	v, known := g.in[x]
	if !known {
		var o *value.Object
		v, o = g.Alloc(tag)
		g.pair(v, x)
		g.fill(o, x)
	}
	return v
}

// fill gives an object the contents of a list, dict or set.
func (g *gateway) fill(o *value.Object, x starlark.Value) {
	o.Items, o.Index = o.Items[:0], nil
	dict, isDict := x.(*starlark.Dict)
	_, isList := x.(*starlark.List)
	if isDict {
		for key, item := range dict.Entries() {
			g.addEntry(o, g.importValue(key), g.importValue(item))
		}
		return
	}
	for item := range starlark.Elements(x.(starlark.Iterable)) {
		if isList {
			o.Items = append(o.Items, g.importValue(item))
		} else {
			g.addEntry(o, g.importValue(item), value.None)
		}
	}
	g.fuel -= 4*len(o.Items) + objectCost
}

// addEntry can fail even for a key that Starlark has taken, if it is vast.
func (g *gateway) addEntry(o *value.Object, key, v Value) {
	if _, err := g.put(o, key, v); err != nil {
		g.err = err
	}
}

var typeNames = map[uint32]string{
	value.TagTuple: "tuple", value.TagList: "list", value.TagDict: "dict", value.TagSet: "set",
	value.TagRange: "range", value.TagFunction: "function", value.TagMethod: "builtin_function_or_method",
}

func (m *Machine) typeOf(v Value) string {
	if name, found := typeNames[v.Tag()]; found {
		return name
	}
	return m.Value(v).Type()
}

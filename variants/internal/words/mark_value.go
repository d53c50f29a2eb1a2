package words

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"go.starlark.net/starlark"

	"riposte/variants/internal/schema"
)

// maxEncoded bounds one value, which a tuple of tuples could otherwise make vast.
const maxEncoded = 1 << 16

// CheckMarkValue names what a mark cannot hold in a value, if anything.
func CheckMarkValue(v starlark.Value) error {
	_, err := encode(nil, v)
	return err
}

// encode spells a value as bytes, which are the measure of its size.
func encode(to []byte, v starlark.Value) ([]byte, error) {
	switch x := v.(type) {
	case starlark.NoneType:
		return append(to, 'n'), nil
	case starlark.Bool:
		if x {
			return append(to, 'T'), nil
		}
		return append(to, 'F'), nil
	case starlark.Int:
		if n, fits := x.Int64(); fits {
			return binary.AppendVarint(append(to, 'i'), n), nil
		}
		return to, errors.New("a number of more than 18 digits")
	case starlark.Float:
		return binary.AppendUvarint(append(to, 'f'), math.Float64bits(float64(x))), nil
	case starlark.String:
		return append(binary.AppendUvarint(append(to, 's'), uint64(len(x))), x...), nil
	case starlark.Tuple:
		to = binary.AppendUvarint(append(to, 't'), uint64(len(x)))
		for _, item := range x {
			var err error
			if to, err = encode(to, item); err != nil {
				return to, err
			}
			if len(to) > maxEncoded {
				return to, fmt.Errorf("a tuple of more than %d bytes", maxEncoded)
			}
		}
		return to, nil
	case *schema.StatBlock:
		return append(append(to, 'r'), x.String()...), nil
	case *starlark.List:
		return to, errors.New("a list, which could change: use a tuple, as in (1, 2) or tuple(items)")
	case Fighter, Weapon:
		return to, fmt.Errorf("a whole %s: use the numbers that you need, such as me.hp", v.Type())
	}
	return to, fmt.Errorf("a %s: use numbers, text, True, False, None, or tuples of those", v.Type())
}

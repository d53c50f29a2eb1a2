package variants

import (
	"encoding/json"
	"math"
	"strconv"

	"go.starlark.net/starlark"
)

// Value is the value of a setting: a number, true or false, text, or none.
// Values can be compared with ==.
type Value struct{ of any } // int, float64, bool, string or nil

// String gives the value as it is typed in a setting.
func (v Value) String() string {
	switch x := v.of.(type) {
	case int:
		return strconv.Itoa(x)
	case float64:
		return strconv.FormatFloat(x, 'f', -1, 64)
	case bool:
		return strconv.FormatBool(x)
	case string:
		return x
	}
	return "none"
}

// Number returns the value if it is a number.
func (v Value) Number() (float64, bool) {
	switch x := v.of.(type) {
	case int:
		return float64(x), true
	case float64:
		return x, true
	}
	return 0, false
}

// IsNone reports that there is no value, as for a weapon without a cap.
func (v Value) IsNone() bool { return v.of == nil }

// MarshalJSON writes numbers and truth as themselves, and the rest as it is typed.
func (v Value) MarshalJSON() ([]byte, error) {
	if v.of == nil {
		return json.Marshal(v.String())
	}
	return json.Marshal(v.of)
}

func (v Value) starlark() starlark.Value {
	switch x := v.of.(type) {
	case int:
		return starlark.MakeInt(x)
	case float64:
		return starlark.Float(x)
	case bool:
		return starlark.Bool(x)
	case string:
		return starlark.String(x)
	}
	return starlark.None
}

// maxNumber bounds settings and damage, well inside what arithmetic holds exactly.
const maxNumber = 1_000_000_000

func valueOf(v starlark.Value) (Value, bool) {
	switch x := v.(type) {
	case starlark.Int:
		n, ok := whole(x)
		return Value{n}, ok
	case starlark.Float:
		return Value{float64(x)}, math.Abs(float64(x)) <= maxNumber
	case starlark.Bool:
		return Value{bool(x)}, true
	case starlark.String:
		return Value{string(x)}, true
	}
	return Value{}, v == starlark.None
}

// slack forgives the noise in sums such as 0.1 * 30.
const slack = 1e-9

// whole accepts whole floats too, since 6 / 2 is one.
func whole(v starlark.Value) (int, bool) {
	f, ok := starlark.AsFloat(v)
	if !ok || !(math.Abs(f) <= maxNumber) || math.Abs(f-math.Round(f)) > slack {
		return 0, false
	}
	return int(math.Round(f)), true
}

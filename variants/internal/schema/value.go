package schema

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"

	"go.starlark.net/starlark"

	"riposte/configs"
)

// Value is the value of a setting: a number, true or false, text, none, a list or a record.
// Values can be compared with ==.
type Value struct{ of any } // int, float64, bool, string, nil, block, mixed or *unreadable

// mixed stands for a setting that has several values in one matchup.
type mixed struct{}

// unreadable stands for a table's cell that could not be read, which is an error only if it is used.
type unreadable struct {
	text string
	err  *configs.Error
}

func (u *unreadable) MarshalJSON() ([]byte, error) { return json.Marshal(u.text) }

func (v Value) fault() error {
	if u, isUnreadable := v.of.(*unreadable); isUnreadable {
		own := *u.err // callers add notes
		return &own
	}
	return nil
}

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
	case block:
		return configs.SpellData(v.data())
	case *unreadable:
		return x.text
	case mixed:
		return "mixed"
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

// IsMixed reports that a matchup's fighters, or its fights in a row, differ in a setting.
func (v Value) IsMixed() bool { return v.of == mixed{} }

// MarshalJSON writes numbers and truth as themselves, and the rest as it is typed.
func (v Value) MarshalJSON() ([]byte, error) {
	if v.IsNone() || v.IsMixed() {
		return json.Marshal(v.String())
	}
	return json.Marshal(v.of)
}

// ToStarlark gives a value as a rule file sees it.
func ToStarlark(v Value) starlark.Value {
	switch x := v.of.(type) {
	case int:
		return starlark.MakeInt(x)
	case float64:
		return starlark.Float(x)
	case bool:
		return starlark.Bool(x)
	case string:
		return starlark.String(x)
	case block:
		return x.toStarlark()
	}
	return starlark.None
}

// MaxNumber bounds settings and damage, well inside what arithmetic holds exactly.
const MaxNumber = 1_000_000_000

// ValueOf converts a value that has no parts.
func ValueOf(v starlark.Value) (Value, bool) {
	switch x := v.(type) {
	case starlark.Int:
		n, ok := AsWhole(x)
		return Value{n}, ok
	case starlark.Float:
		return Value{float64(x)}, math.Abs(float64(x)) <= MaxNumber
	case starlark.Bool:
		return Value{bool(x)}, true
	case starlark.String:
		return Value{string(x)}, true
	}
	return Value{}, v == starlark.None
}

// Slack forgives the noise in sums such as 0.1 * 30.
const Slack = 1e-9

// AsWhole accepts whole floats too, since 6 / 2 is one.
func AsWhole(v starlark.Value) (int, bool) {
	f, ok := starlark.AsFloat(v)
	if !ok || !(math.Abs(f) <= MaxNumber) || math.Abs(f-math.Round(f)) > Slack {
		return 0, false
	}
	return int(math.Round(f)), true
}

// maxPlainItems bounds a tuple of tuples, which could otherwise be vast.
const maxPlainItems = 1 << 16

// checkPlain accepts what a mark can hold. Its errors name what it cannot.
func checkPlain(v starlark.Value) error {
	for pending, seen := []starlark.Value{v}, 0; len(pending) > 0; pending = pending[1:] {
		switch x := pending[0].(type) {
		case starlark.NoneType, starlark.Bool, starlark.Float, starlark.String, *StatBlock:
		case starlark.Int:
			if _, fits := x.Int64(); !fits {
				return errors.New("a number of more than 18 digits")
			}
		case starlark.Tuple:
			if seen += len(x); seen > maxPlainItems {
				return fmt.Errorf("a tuple of more than %d items", maxPlainItems)
			}
			pending = append(pending, x...)
		case *starlark.List:
			return errors.New("a list, which could change: use a tuple, as in (1, 2) or tuple(items)")
		default:
			return fmt.Errorf("a %s: use numbers, text, True, False, None, or tuples of those", x.Type())
		}
	}
	return nil
}

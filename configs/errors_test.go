package configs

import (
	"errors"
	"strings"
	"testing"
)

// wantError checks that err is made of *Errors and holds each part, in order.
func wantError(t *testing.T, input string, err error, parts ...string) {
	t.Helper()
	if _, ok := errors.AsType[*Error](err); !ok {
		t.Errorf("%.200q: got error %v, want an *Error with %q", input, err, parts)
		return
	}
	rest := err.Error()
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Errorf("%.200q: want %q in:\n%v", input, part, err)
			return
		}
	}
}

func TestErrorText(t *testing.T) {
	x := strings.Repeat
	for _, c := range []struct {
		err  Error
		want string
	}{
		{Error{Message: "bad"}, "bad"},
		{Error{Place: Place{File: "f"}, Message: "bad"}, "f: bad"},
		{Error{Place: Place{"f", 2, 0}, Message: "bad", Source: "abc"}, "f:2: bad\n    abc"},
		{Error{Place{"f", 2, 3}, "bad", "éé!", []string{"one", "two"}, "--x", false}, "f:2:3: bad\n    éé!\n      ^\n    one\n    two\n    --x"},
		{Error{Place{"f", 1, 3}, "bad", "\ta!", nil, "", false}, "f:1:3: bad\n        a!\n         ^"},
		{Error{Place{"f", 1, 3}, "bad", "剣\x1b!", nil, "", false}, "f:1:3: bad\n    剣?!\n       ^"},
		{Error{Place{"f", 1, 99}, "bad", "ab", nil, "", false}, "f:1:99: bad\n    ab\n      ^"},
		{Error{Place{"f", 1, 201}, "bad", x("a", 200) + "!" + x("b", 200), nil, "", false},
			"f:1:201: bad\n    ..." + x("a", 50) + "!" + x("b", 49) + "...\n    " + x(" ", 53) + "^"},
	} {
		if got := c.err.Error(); got != c.want {
			t.Errorf("got\n%s\nwant\n%s", got, c.want)
		}
	}
}

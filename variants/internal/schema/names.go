package schema

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"riposte/configs"
)

var identifier = regexp.MustCompile(`^[\pL_][\pL\pN_]*$`)

// keywords cannot follow a dot, so a setting with such a name could not be read.
var keywords = strings.Fields(`and break continue def elif else for if in lambda load not or pass return while
	as async await class del except finally from global import is nonlocal raise try with yield`)

func checkName(word, name string, taken []string) error {
	if !identifier.MatchString(name) {
		return fmt.Errorf("%q cannot name this %s: use letters, digits and _, starting with a letter", name, word)
	}
	if other, found := configs.Find(name, taken); found {
		return fmt.Errorf("the name %q is already in use", other)
	}
	if slices.Contains(keywords, name) && word != "plan's action" {
		return fmt.Errorf("%q cannot name this %s, because the language keeps that word for itself. Choose another", name, word)
	}
	if len(taken) >= MaxDeclared {
		return fmt.Errorf("too many of %s(...): the limit is %d", word, MaxDeclared)
	}
	return nil
}

// CheckEvent keeps event names from colliding with metrics, or breaking lists of them.
func CheckEvent(name string) error {
	switch {
	case configs.Fold(name) == "wound":
		return fmt.Errorf(`the event name %q is reserved: a.wound is worked out for you, as the share of attacks that take hit points. `+
			`To count a roll to wound, which a save may yet undo, write count("wounding") and ask for a.wounding`, name)
	case slices.Contains([]string{"win", "share", "damage"}, configs.Fold(name)):
		return fmt.Errorf("the event name %q is reserved, since a.%s is worked out for you. Remove this count, or choose another name, such as %q", name, name, "my_"+name)
	case strings.HasSuffix(name, "_per_duel"), strings.HasSuffix(name, "_any"):
		return fmt.Errorf("the event name %q is reserved: every event gets its own _per_duel and _any", name)
	case name == "" || len(name) > 100 || strings.ContainsAny(name, ",=") || strings.ContainsFunc(name, unicode.IsControl):
		return fmt.Errorf("%q cannot name an event: use 1 to 100 characters, with no comma or =", name)
	}
	return nil
}

// IsSlip reports that two names differ by one slip of the hand. It is strict,
// because it decides whether a file gets a warning: d6 and d8, or a_roll and
// b_roll, differ on purpose.
func IsSlip(a, b string) bool {
	if a == b {
		return false
	}
	a, b = configs.Fold(a), configs.Fold(b)
	x, y := []rune(a), []rune(b)
	if a == b || strings.ContainsAny(a+b, "0123456789") {
		return a == b
	}
	at := 0
	for at < min(len(x), len(y)) && x[at] == y[at] {
		at++
	}
	if len(x) == len(y) && at+1 < len(x) && x[at] == y[at+1] && x[at+1] == y[at] {
		return len(x) >= 3 && slices.Equal(x[at+2:], y[at+2:])
	}
	isLabel := at == 0 || x[at-1] == '_'
	return !isLabel && max(len(x), len(y)) >= 4 && levenshtein.ComputeDistance(a, b) == 1
}

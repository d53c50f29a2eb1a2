package configs

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

// Fold returns the form in which names are compared: composed, trimmed, in
// lower case and British spelling, without invisible characters or spaces
// round dots, and with one "_" for each run of spaces, hyphens and underscores.
func Fold(name string) string {
	if isFolded(name) {
		return british(name)
	}
	parts := strings.Split(norm.NFC.String(strings.ToLower(norm.NFC.String(visible(name)))), ".")

	var b strings.Builder
	b.Grow(len(name))
	for i, part := range parts {
		if i > 0 {
			b.WriteByte('.')
		}
		inGap := false
		for _, r := range strings.TrimSpace(part) {
			gap := r == '_' || unicode.IsSpace(r) || isDash(r)
			if !gap {
				b.WriteRune(r)
			} else if !inGap {
				b.WriteByte('_')
			}
			inGap = gap
		}
	}
	return british(b.String())
}

func british(name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(name, "defense", "defence"), "armor", "armour")
}

// isFolded spares most names the work of folding, which a sweep does for every cell.
func isFolded(name string) bool {
	isOther := func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '_' && r != '.' }
	return !strings.ContainsFunc(name, isOther) && !strings.Contains(name, "__")
}

// Find returns the valid name that name means: itself, or else the only one
// that folds to the same.
func Find(name string, valid []string) (string, bool) {
	if slices.Contains(valid, name) {
		return name, true
	}
	folded, match, found := Fold(name), "", false
	for _, v := range valid {
		if Fold(v) == folded {
			if found && v != match {
				return "", false
			}
			match, found = v, true
		}
	}
	return match, found
}

// Suggest returns a sentence or two to follow a complaint about an unknown
// name: the nearest valid name, and the list of them if it is short or none is
// near. It returns "" if there are no valid names.
func Suggest(name string, valid []string) string {
	const short, long = 8, 40
	if len(valid) == 0 {
		return ""
	}
	var listed []string
	for _, choice := range valid[:min(len(valid), long)] {
		if strings.Contains(choice, ",") { // or it would pass for two
			choice = `"` + choice + `"`
		}
		listed = append(listed, choice)
	}
	list := "The choices are " + strings.Join(listed, ", ")
	switch {
	case len(valid) == 1:
		list = "The only choice is " + valid[0]
	case len(valid) > long:
		list += fmt.Sprintf(" and %d more", len(valid)-long)
	}
	near, ok := Nearest(name, valid)
	switch {
	case !ok:
		return list + "."
	case len(valid) == 1 || len(valid) > short:
		return fmt.Sprintf("Did you mean %q?", near)
	}
	return fmt.Sprintf("Did you mean %q? %s.", near, list)
}

// Nearest returns the name that Suggest would offer for a misspelt one: the
// first of the valid names nearest to it, if any is near.
func Nearest(name string, valid []string) (best string, ok bool) {
	name = Fold(name)
	least := 0.0
	for _, v := range valid {
		if d, near := distance(name, Fold(v)); near && (!ok || d < least) {
			best, least, ok = v, d, true
		}
	}
	return best, ok
}

// distance measures, in slips of the hand, how far typed is from name.
func distance(typed, name string) (slips float64, near bool) {
	if typed == name {
		return 0, true
	} else if withoutAccents(typed) == withoutAccents(name) {
		return 0.5, true
	}
	// A shared "options." must not make two different endings look alike.
	for {
		head, rest, dotted := strings.Cut(typed, ".")
		if !dotted || !strings.HasPrefix(name, head+".") {
			break
		}
		typed, name = rest, name[len(head)+1:]
	}
	if typed == "" || name == "" || len(typed) > 2*len(name)+20 {
		return 0, false
	}
	if swapped([]rune(typed), []rune(name)) {
		return 0.9, true
	}
	m, n := utf8.RuneCountInString(typed), utf8.RuneCountInString(name)
	edits := levenshtein.ComputeDistance(typed, name)
	partial := min(m, n) >= 2 && (strings.HasPrefix(name, typed) || strings.HasPrefix(typed, name)) ||
		strings.HasSuffix(name, "."+typed) || strings.HasSuffix(name, "_"+typed)
	if partial && edits > 1 {
		return 2 - 1/float64(edits), true // behind one slip, ahead of two
	}
	return float64(edits), edits < max(m, n) && edits <= min(3, max(1, max(m, n)/3))
}

// swapped reports whether a is b with two neighbours exchanged.
func swapped(a, b []rune) bool {
	if len(a) != len(b) {
		return false
	}
	for i := 0; i+1 < len(a); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && slices.Equal(a[i+2:], b[i+2:])
		}
	}
	return false
}

func withoutAccents(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(name))
}

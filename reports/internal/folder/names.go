package folder

import (
	"fmt"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"
)

const slugBytes = 60

// Slug turns users' text into a short, lower-case part of a file name that is
// safe on every system. Letters and digits of any script stay, and each run of
// anything else becomes one hyphen. It is never empty. Different texts can
// give the same slug.
func Slug(text string) string {
	var b strings.Builder
	gap := ""
	for _, r := range strings.ToLower(text) {
		// Many scripts write their vowels as marks on a letter.
		mark := unicode.IsMark(r) && b.Len() > 0 && gap == ""
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && !mark {
			if b.Len() > 0 {
				gap = "-"
			}
			continue
		}
		if b.Len()+len(gap)+utf8.RuneLen(r) > slugBytes {
			break
		}
		b.WriteString(gap)
		b.WriteRune(r)
		gap = ""
	}
	slug := b.String()
	if slug == "" {
		return "untitled"
	}
	if windowsDevice(slug) {
		return slug + "_"
	}
	return slug
}

func windowsDevice(name string) bool {
	switch strings.TrimRight(name, "0123456789") {
	case "con", "prn", "aux", "nul":
		return len(name) == 3
	case "com", "lpt":
		return len(name) == 4
	}
	return false
}

// plainName reports whether name can only mean a file directly inside a
// folder, and is not one of this package's own.
func plainName(name string) bool {
	return filepath.IsLocal(name) && name != "." && utf8.ValidString(name) &&
		!strings.ContainsAny(name, `/\:`) && !strings.ContainsFunc(name, unicode.IsControl) &&
		!strings.HasPrefix(strings.ToLower(name), ".riposte-")
}

func checkNames(files []File) error {
	seen := map[string]bool{}
	for _, f := range files {
		if !plainName(f.Name) {
			return fmt.Errorf("%q cannot be the name of a file in a report", f.Name)
		}
		folded := strings.ToLower(f.Name) // Windows and macOS ignore case
		if seen[folded] {
			return fmt.Errorf("the report has two files named %q", f.Name)
		}
		seen[folded] = true
	}
	return nil
}

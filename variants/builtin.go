package variants

import (
	"embed"
	"io/fs"
	"path"
	"strings"
)

//go:embed *.star examples/*.star
var builtIn embed.FS

// Names lists the built-in rule sets.
func Names() []string { return namesIn("*.star") }

// ExampleNames lists the short rule files that are there to start from.
// They load by name as the built-in rule sets do.
func ExampleNames() []string { return namesIn("examples/*.star") }

// AllNames lists every name that Load takes: the rule sets, then the examples.
func AllNames() []string { return append(Names(), ExampleNames()...) }

func namesIn(pattern string) []string {
	files, _ := fs.Glob(builtIn, pattern) // fails only on a malformed pattern
	for i, file := range files {
		files[i] = strings.TrimSuffix(path.Base(file), ".star")
	}
	return files
}

// About returns the line that a built-in rule set or example opens with, which describes it.
func About(name string) string {
	text, _ := Source(name)
	line, _, _ := strings.Cut(string(text), "\n")
	return strings.Trim(line, "\"\r")
}

// Source returns the text of a built-in rule set or example.
func Source(name string) ([]byte, bool) {
	for _, folder := range []string{"", "examples/"} {
		if text, err := builtIn.ReadFile(folder + name + ".star"); err == nil && !strings.Contains(name, "/") {
			return text, true
		}
	}
	return nil, false
}

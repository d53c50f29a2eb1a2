package docs_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	row    = regexp.MustCompile("(?m)^\\| `(\\w+)/` \\|.*\\|(.*)\\|\r?$")
	folder = regexp.MustCompile("`(\\w+)/`")
)

// mayImport reads the table. Each row may name only those above it.
func mayImport(t *testing.T, root fs.FS) map[string][]string {
	text, err := fs.ReadFile(root, "docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	var order []string
	allowed := map[string][]string{}
	for _, cells := range row.FindAllStringSubmatch(string(text), -1) {
		name := cells[1]
		allowed[name] = []string{name}
		for _, other := range folder.FindAllStringSubmatch(cells[2], -1) {
			if !slices.Contains(order, other[1]) {
				t.Errorf("the table lets %s import %s, which is not above it", name, other[1])
			}
			allowed[name] = append(allowed[name], other[1])
		}
		order = append(order, name)
	}
	if got, want := strings.Join(order, " "), "internal docs configs engine variants analysis reports cmd"; got != want {
		t.Fatalf("the table has %s, want %s", got, want)
	}
	return allowed
}

// Files are read whatever their build tags. Tests are left out, since one may drive its package through a later one.
func TestImportsFollowTheTable(t *testing.T) {
	root := os.DirFS("..")
	allowed, checked := mayImport(t, root), 0
	err := fs.WalkDir(root, ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && file != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case path.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go"):
			return nil
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), "../"+file, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		from, _, _ := strings.Cut(file, "/")
		for _, spec := range parsed.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			parts := append(strings.Split(imported, "/"), "")
			if parts[0] != "riposte" {
				continue
			}
			checked++
			if !slices.Contains(allowed[from], parts[1]) {
				t.Errorf("%s imports %s, which the table does not allow", file, imported)
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("%d imports were checked: %v", checked, err)
	}
}

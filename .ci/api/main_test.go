package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	declarations = `
type Kind int
const Sharp Kind = 1
type Base struct{ Cost int }
type Weapon struct{ Base; Name string; Kind Kind; secret int }
func (Weapon) Mean() float64 { return 0 }
`
	aliases = `
import "m/internal/arms"
type (Kind = arms.Kind; Base = arms.Base; Weapon = arms.Weapon)
const Sharp = arms.Sharp
`
	user = `package user
import ("context"; "m/front")
func Swing(context.Context, *front.Weapon) {}
`
)

func recordOf(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	files["go.mod"] = "module m\ngo 1.26\n"
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	text, err := record(dir)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// Each case moves the types behind aliases, and changes one thing on the way.
func TestBreaksAreFoundBehindAliases(t *testing.T) {
	before := recordOf(t, map[string]string{"front/a.go": "package front" + declarations, "user/a.go": user})
	for _, c := range []struct{ old, new, want string }{
		{"", "", ""},
		{"secret int", "Reach int", ""},
		{"Name string", "Title string", "Name: removed"},
		{"Name string", "Name int", "Name: changed"},
		{"Cost int", "Price int", "Cost: removed"},
		{"Mean()", "Mean(int)", "Mean: changed"},
		{"(Weapon) Mean", "(*Weapon) Mean", "Mean: removed"},
		{"secret int", "secret []int", "comparable"},
		{"Kind = 1", "Kind = 2", "Sharp: value changed"},
		{"func Swing", "func Strike", "Swing: removed"},
		{"*front.Weapon", "*front.Base", "Swing: changed"},
	} {
		change := strings.NewReplacer(c.old, c.new).Replace
		found, err := breaks(before, recordOf(t, map[string]string{
			"internal/arms/a.go": change("package arms" + declarations), "front/a.go": "package front" + aliases, "user/a.go": change(user),
		}))
		if got := strings.Join(found, "\n"); err != nil || !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%q to %q gives %q, %v; want %q", c.old, c.new, got, err, c.want)
		}
	}
}

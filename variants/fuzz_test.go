package variants_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"riposte/configs"
	"riposte/variants"
)

// FuzzParse looks for panics, and for settings that do not read back as they are written.
// Run it with -fuzzminimizetime 1x, or it spends its time shrinking the long seeds.
func FuzzParse(f *testing.F) {
	for _, name := range append(variants.Names(), variants.ExampleNames()...) {
		text, _ := variants.Source(name)
		f.Add(string(text), "a.hp=3 both.count=2")
	}
	files, _ := filepath.Glob("testdata/mistakes/*.star")
	for i := 0; i < len(files); i += 5 {
		text, err := os.ReadFile(files[i])
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(text), "b.skill=1")
	}
	f.Add(settingsFile, "a.weapon=axe a.weapon.cap=none b.plan=guard+strike a.stance=best both.con=0")
	f.Fuzz(func(t *testing.T, text, typed string) {
		if strings.Contains(text, "*") && strings.Count(text, "000") > 1 {
			t.Skip("memory is not limited, and this could ask for a vast list")
		}
		rules, err := variants.Parse("fuzz.star", text)
		if err != nil {
			_ = err.Error()
			return
		}
		rules.Assumptions()
		given, err := configs.ParseSettings(typed)
		if err != nil {
			given = nil
		}
		m, err := rules.Resolve(given)
		if err != nil {
			return
		}
		_, _ = m.Rules()
		for _, s := range given {
			proper, v, _ := rules.Check(s)
			if _, again, err := rules.Check(proper); err != nil || again.String() != v.String() {
				t.Errorf("%s reads back as %v, %v", proper, again, err)
			}
		}
	})
}

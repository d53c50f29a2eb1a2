package analysis_test

import (
	"os"
	"path/filepath"
	"testing"

	"riposte/analysis"
)

func TestDiceThatOtherToolsReadDifferentlyAreWarnedOf(t *testing.T) {
	table := filepath.Join(t.TempDir(), "weapons.csv")
	if err := os.WriteFile(table, []byte("name,damage\nmaul,2d6ro<2\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	rules, err := analysis.LoadRules("roll-over", table)
	if err != nil {
		t.Fatal(err)
	}
	for settings, want := range map[string]string{
		"a.weapon=maul":           "in damage, 2d6ro<2 does not reroll a 2",
		"b.weapon.damage=1d6!>=5": "write 1d6x>=5",
		"b.weapon.damage=1d6x>=5": "",
	} {
		set, _ := spread(t, rules, settings)
		lab := analysis.NewLab(1, nil)
		if _, err := lab.Duel(t.Context(), analysis.Question{Rules: rules, Set: set, Duels: 100}); err != nil {
			t.Fatal(err)
		}
		if want != "" {
			wantWarning(t, lab, want)
		} else if len(lab.Warnings()) > 0 {
			t.Errorf("%s is warned of: %q", settings, lab.Warnings())
		}
	}
}

package variants_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"riposte/analysis"
	"riposte/configs"
	"riposte/variants"
)

// Each file in testdata/mistakes makes one mistake. The offending line ends in
// "### " and words of the message, with " ... " for a gap; "### in the file: "
// is for a mistake that has no line.
// A first line "# with " gives settings.
func TestMistakes(t *testing.T) {
	t.Parallel()
	files, _ := filepath.Glob("testdata/mistakes/*.star")
	if len(files) == 0 {
		t.Fatal("there are no files")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			lines := strings.Split(string(text), "\n")
			at := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "### ") })
			code, want, _ := strings.Cut(lines[at], "### ")
			lines[at] = strings.TrimRight(code, " ") // or the message would quote the answer
			want, hasNoLine := strings.CutPrefix(want, "in the file: ")

			q := analysis.Question{Duels: 100}
			if given, found := strings.CutPrefix(lines[0], "# with "); found {
				q.Set = settings(t, given)
			}
			if q.Rules, err = variants.Parse("my.star", strings.Join(lines, "\n")); err == nil {
				_, err = analysis.NewLab(1, nil).Duel(context.Background(), analysis.Ask(q))
			}
			e, isPlaced := errors.AsType[*configs.Error](err)
			if !isPlaced || e.File != "my.star" {
				t.Fatalf("want an error in the file, got: %v", err)
			}
			if !hasNoLine && (e.Line != at+1 || e.Column < 1 || e.Source != lines[at]) {
				t.Errorf("want a column and the text of line %d, got: %v", at+1, err)
			}
			if strings.Count(err.Error(), "my.star") != 1 {
				t.Errorf("want one error, got: %v", err)
			}
			wantInOrder(t, e.Message+"\n"+strings.Join(e.Notes, "\n"), strings.Split(want, " ... ")...)
		})
	}
}

// The checks for silent mistakes must let these through without a word.
func TestWhatOnlyLooksLikeAMistake(t *testing.T) {
	rules := load(t, `
stat("hp", 1)
stat("size", "large")
stat("bonus", "-1d4")
stat("action", "none")
mark("state", "calm")
weapon("long", reach = 2, edge1 = 1)
weapon("short", edge2 = 1)

def spare_helper(x):
	return x

def side():
	return "armour" if roll("d2") == 1 else "left arm"

def act(me, foe):
	"""Indented with tabs throughout."""
	count("attack")
	a_roll = roll("d2")
	b_roll = 0
	unused = roll(0) + roll(1)
	margin = a_roll - 2
	hurt(foe, max(0,-margin,0) * 0 + min(a_roll*2,0))
	hurt(foe if margin == 1 else me, -margin * 0)
	limit = me.weapon.reach or 1
	seen = [count("step") for i in range(limit)]
	me.size == "small" and count("small")
	count("x") if me.weapon.name == "longsword" or "arm" in roll(side) else None
	if type(a_roll) == "int" and "d%d" % 6 != "d8" and me.state != "calmer" and me.action != "charge":
		count("low", times = -roll(me.bonus) - roll("-1d6") - roll("%dd4" % -1))
`)
	wantExact(t, rules, firstTurn, metrics{"a.step": 2, "a.small": 0, "a.x": 1, "a.low": 2.5 + 3.5 + 2.5})
	if doubts := rules.Doubts(); len(doubts) > 0 {
		t.Error(doubts)
	}
}

func TestAttackNeverCountedWarns(t *testing.T) {
	_, warnings := duel(t, analysis.Question{Rules: load(t, "stat('hp', 3)\ndef act(me, foe): hurt(foe, 1)")})
	wantInOrder(t, warnings, `never counts "attack"`)
}

func TestUnknownRuleSet(t *testing.T) {
	for ref, want := range map[string]string{"roll-undr": `Did you mean "roll-under"?`, "my.txt": "must end in .star", "gone.star": "no such file"} {
		if _, err := variants.Load(ref); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want %q, got %v", ref, want, err)
		}
	}
}

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// edited writes a copy of a built-in rule set, with some lines in place of the head of its act.
func edited(b *testing.B, name, head string) string {
	text, err := os.ReadFile(filepath.Join("..", "..", "variants", name+".star"))
	if err != nil {
		b.Fatal(err)
	}
	path := filepath.Join(b.TempDir(), "edited.star")
	if err := os.WriteFile(path, []byte(strings.Replace(string(text), "def act(me, foe):", head, 1)), 0o600); err != nil {
		b.Fatal(err)
	}
	return path
}

func sampling(simulate, rules, rest string) []string {
	return append([]string{simulate, "duel", rules, "--method", "sample"}, strings.Fields(rest)...)
}

func reportRatio(b *testing.B, of, to []string) {
	took := medians(b, processorTime, of, to)
	b.ReportMetric(took[0], "s")
	b.ReportMetric(took[0]/took[1], "x-the-time")
}

// BenchmarkUntabled gives each draft a mark that no table can hold, and sets it against the hand-written duel.
func BenchmarkUntabled(b *testing.B) {
	simulate, baseline := build(b, "."), build(b, "./internal/baseline")
	for _, c := range [][2]string{{"roll-under", "a.skill=65 b.skill=50"}, {"roll-over", "a.weapon=light b.weapon=medium"}} {
		b.Run(c[0], func(b *testing.B) {
			rules := edited(b, c[0], "mark('luck', 0)\ndef act(me, foe):\n    me.luck += roll('d1000')")
			reportRatio(b, sampling(simulate, rules, c[1]+" --duels 5M"), []string{baseline, c[0], "5000000"})
		})
	}
}

// BenchmarkHooks sets duels with names and hooks against the same with neither.
func BenchmarkHooks(b *testing.B) {
	simulate := build(b, ".")
	for _, c := range [][3]string{
		{"named", "fighter('ann')", "a.team=ann fight.turns=fighters"},
		{"idle", "def end_turn(me): pass", ""},
		{"round", "def end_round(me):\n    if fight.round >= 3: hurt(me, 1)", ""},
		{"healing", "def end_turn(me): heal(me, 1)", ""},
	} {
		b.Run(c[0], func(b *testing.B) {
			rules := edited(b, "roll-over", c[1]+"\ndef act(me, foe):")
			reportRatio(b, sampling(simulate, rules, c[2]+" --duels 20M"), sampling(simulate, "roll-over", "--duels 20M"))
		})
	}
}

// BenchmarkCrowd sets 50 against 100 beside 5 against 10.
func BenchmarkCrowd(b *testing.B) {
	simulate := build(b, ".")
	reportRatio(b,
		sampling(simulate, "d20-party", "a.team=20xwarrior+20xcleric+10xwizard b.team=20xspider+80xraider --duels 50000"),
		sampling(simulate, "d20-party", "a.team=2xwarrior+2xcleric+wizard b.team=2xspider+8xraider --duels 50000"))
}

// BenchmarkStyles plays games that were written with no thought for speed, here and
// in another build of simulate, whose path is in RIPOSTE_OTHER.
func BenchmarkStyles(b *testing.B) {
	other := os.Getenv("RIPOSTE_OTHER")
	if other == "" {
		b.Skip("set RIPOSTE_OTHER to the build to compare with")
	}
	simulate := build(b, ".")
	games, _ := filepath.Glob("../../variants/testdata/speed/*.star")
	for _, rules := range append(games, "zones") {
		b.Run(filepath.Base(rules), func(b *testing.B) {
			reportRatio(b, sampling(simulate, rules, "--duels 100000"), sampling(other, rules, "--duels 100000"))
		})
	}
}

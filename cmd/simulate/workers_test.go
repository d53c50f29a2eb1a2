package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"riposte/analysis/labtest"
)

const clubs = `stat("hp", 2)
stat("skill", 2, grid = "1..3")
weapon("club", harm = 2)
weapon("stick", harm = 1)
weapon("twig", harm = 1)
plan("jab", ["jab", "swing"])
def act(me, foe):
    count("attack")
    if roll("d4") <= me.skill + (1 if me.action == "jab" else 0):
        hurt(foe, me.weapon.harm)
`

const wager = `stat("hp", 1)
defaults("fight.initiative=a")
def act(me, foe):
    odds = roll("d3") if choose(me, "bet", [False, True]) else 1
    drop(foe if roll("d4") <= odds else me)
`

// These reach jobs that no other quick test gives to several workers, and are small enough for the race detector.
func TestSmallJobsOnSeveralWorkers(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for name, text := range map[string]string{"clubs": clubs, "untabled": clubs + "    " + labtest.Unsolvable + "\n", "wager": wager} {
		if err := os.WriteFile(filepath.Join(dir, name+".star"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, command := range []string{
		"compare clubs --to a.hp=3 --to a.hp=1 --in b.skill --duels 200",
		"duel clubs --duels 2k --show a.hp_left",
		"duel untabled both.plan=best --duels 200",
		"advise wager a.play=learned --effort 0.01",
	} {
		words := strings.Fields(command)
		rules := filepath.Join(dir, words[1]+".star")
		on := func(workers string) []byte {
			return printed(t, words[0], append([]string{rules, "--json", "--workers", workers}, words[2:]...)...)
		}
		if !bytes.Equal(on("4"), on("1")) {
			t.Errorf("%s depends on the workers", command)
		}
	}
}

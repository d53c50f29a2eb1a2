package newgame_test

import (
	"errors"
	"maps"
	"strings"
	"testing"

	"riposte/reports/workbench/internal/gametest"
	"riposte/reports/workbench/internal/newgame"
)

func TestEveryCombinationRunsWithNoWarning(t *testing.T) {
	all := []map[string]string{{}}
	for _, q := range newgame.Questions {
		var longer []map[string]string
		for _, c := range q.Choices {
			for _, answers := range all {
				answers = maps.Clone(answers)
				answers[q.Key] = c.Value
				longer = append(longer, answers)
			}
		}
		if longer != nil {
			all = longer
		}
	}
	if len(all) != 7*2*4*2*3*2 {
		t.Fatalf("there are %d combinations", len(all))
	}
	// The typed answers take turns. Their numbers share no factor with those of the choices.
	totals := []string{"d20", "2d6", "d100", "3d6", "4dF", "d6!", "2d10+1", "d8", "2d20kh1", "4d6", "d3"}
	pools := []string{"5d6", "3d10", "2d6", "8d6", "2d12", "4d2", "2d20", "4d6", "6d8", "10d10", "3d4"}
	damages := []string{"1d6", "3", "1d8+2", "1d4!", "2d6kh1"}
	for i, answers := range all {
		answers["dice"], answers["damage"], answers["hp"] = totals[i%11], damages[i%5], "3"
		if strings.HasPrefix(answers["test"], "pool") {
			answers["dice"] = pools[i%11]
		}
		_, text, err := newgame.Write(answers)
		needsRoll := answers["margin"] == "yes" || answers["armour"] == "deflects" || answers["critical"]+answers["fumble"] != "nonenone"
		if answers["test"] == "always" && needsRoll {
			if _, isProblem := errors.AsType[*newgame.Problem](err); !isProblem {
				t.Errorf("%v has no roll for its rules to read: %v", answers, err)
			}
			continue
		} else if err != nil {
			t.Fatal(answers, err)
		}
		result := gametest.Play(t, text, "fight.max_rounds=1000", 30)
		if result.Metric("a.hit").Value == 0 || strings.Count(text, "\n") > 50 {
			t.Fatalf("nobody hits, or the file is long:\n%s", text)
		}
	}
}

func TestGamesMeanWhatWasAnswered(t *testing.T) {
	for answers, want := range map[string]gametest.Metrics{
		// d20 + 5 reaches 15 on 11 faces.
		"": {"a.hit": 0.55, "a.damage": 0.55 * 3.5},
		// Armour 2 leaves 12 to 20. The 20 is doubled.
		"armour=deflects critical=double fumble=miss": {"a.hit": 0.45, "a.crit": 0.05, "a.fumble": 0.05, "a.damage": 0.4*3.5 + 0.05*7},
		// A d6 less 1 is 15/6, and doubled first it is 6.
		"armour=stops critical=double": {"a.damage": 0.5*2.5 + 0.05*6},
		// 2d6 + 2 reaches 9 on 7 or more. The margins 0 to 5 come 6, 5, 4, 3, 2 and 1 times.
		"dice=2d6 damage=0 margin=yes": {"a.hit": 21.0 / 36, "a.damage": (5 + 8 + 9 + 8 + 5) / 36.0},
		// Two throws of 2d6 tie in 146 ways of 1296, and each wins half the rest. 3 less a d3 is 1 on average.
		"dice=2d6 test=opposed damage=3 armour=rolled":              {"a.hit": 575.0 / 1296, "a.damage": 575.0 / 1296},
		"dice=d100 test=under critical=double fumble=miss damage=2": {"a.hit": 0.6, "a.crit": 0.05, "a.fumble": 0.05, "a.damage": 1.3},
		// 3d6 is 11 or less in 135 ways of 216, and 5 or less in 10.
		"dice=3d6 test=under critical=double": {"a.hit": 135.0 / 216, "a.crit": 10.0 / 216},
		// The 1 always hits. 2 to 12 do if the parry is 13 or more.
		"test=parry critical=double": {"a.hit": 0.05 + 0.55*0.4},
		"test=always armour=stops":   {"a.hit": 1, "a.damage": 2.5},
		// Each die succeeds one time in three.
		"dice=3d6 test=pool damage=0 margin=yes fumble=miss": {"a.hit": 19.0 / 27, "a.fumble": 8.0 / 27, "a.damage": 1},
		// 0, 1 and 2 successes on 2d10 have chances of 0.49, 0.42 and 0.09.
		"dice=2d10 test=pools": {"a.hit": 0.42*0.49 + 0.09*0.91},
	} {
		gametest.Want(t, gametest.Started(t, answers), gametest.FirstTurn, want)
	}
	// A fumble in the first round costs the second attack.
	gametest.Want(t, gametest.Started(t, "fumble=turn hp=50"), "fight.max_rounds=2", gametest.Metrics{"a.attack_per_duel": 1.95})
	// With one hit point, the first to strike wins 0.55 / (1 - 0.45 * 0.45).
	gametest.Want(t, gametest.Started(t, "hp=1"), "fight.initiative=a", gametest.Metrics{"a.win": 0.55 / 0.7975})
	// Three heroes who cannot miss fell three minions of the four.
	gametest.Want(t, gametest.Started(t, "sides=teams damage=6"), gametest.FirstTurn+" a.skill=20",
		gametest.Metrics{"b.fallen": 3, "b.hp_left": 6})
}

func TestBadAnswersAreRefusedByName(t *testing.T) {
	for _, c := range [][2]string{
		{"dice", ""}, {"dice", "7"}, {"dice", "d2"}, {"dice", "two dice"}, {"dice", `d6") + fail("`}, {"dice", "9999999d9999999"},
		{"damage", "lots"}, {"damage", "0"}, {"damage", "-1d4"}, {"hp", "0"}, {"hp", "1.5"}, {"hp", ""}, {"armour", "plate"},
	} {
		_, _, err := newgame.Write(map[string]string{c[0]: c[1]})
		if p, ok := errors.AsType[*newgame.Problem](err); !ok || p.Key != c[0] {
			t.Errorf("%s = %q: %v", c[0], c[1], err)
		}
	}
	if _, _, err := newgame.Write(map[string]string{"test": "pool", "dice": "2d6+1"}); err == nil {
		t.Error("2d6+1 was taken for a pool")
	}
	if _, _, err := newgame.Write(map[string]string{"damage": "1", "armour": "stops"}); err == nil {
		t.Error("a game was written in which nobody can be hurt")
	}
}

func TestNamesAreFitForAFile(t *testing.T) {
	_, usual, _ := newgame.Write(nil)
	for typed, want := range map[string]string{
		"Épée & Dague": "Épée & Dague", "../../x": "x", "--help": "help", " \n": "My game", `a"""` + "\nfail()": "a fail()",
		"duel.star": "duel", strings.Repeat("龍", 300): strings.Repeat("龍", 50),
	} {
		if name, text, err := newgame.Write(map[string]string{"name": typed}); name != want || text != usual {
			t.Errorf("%q is named %q, want %q, or reached the rules. %v", typed, name, want, err)
		}
	}
}

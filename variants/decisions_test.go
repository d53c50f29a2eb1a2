package variants_test

import (
	"fmt"
	"strings"
	"testing"

	"riposte/variants"
)

const movesRules = `
stat("hp", 2)
fighter("knight")
fighter("brute")
fighter("archer")
def act(me, foe):
    count("attack")
    hurt(foe, 1 if choose(me, "move", ["jab", "kick", "bite"]) == "jab" else 2)
`

// wantError takes "" for no error.
func wantError(t *testing.T, what string, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
		t.Errorf("%s: got %v, want %q", what, err, want)
	}
}

func TestPayoffKnowsItsResults(t *testing.T) {
	const won = `never "won". Did you mean "win"? The choices are win, loss, draw, unfinished.`
	for body, want := range map[string]string{
		`return 1 if result == "won" else 0`:                             `test.star:10:27: the result of a fight is ` + won,
		`return 1 if "Win" != result else 0`:                             `never "Win". Did you mean "win"?`,
		`return 1 if result in ("win", "tie") else 0`:                    `never "tie". Did you mean "draw"?`,
		`return 1 if result in ("won") else 0`:                           won,
		`return 1 if "won" in result else 0`:                             won,
		`return {"win": 1, "lose": 0}[result]`:                           `never "lose". Did you mean "loss"?`,
		"return WORTH.get(result, 0)\nWORTH = {'won': 1}":                won,
		"return 1 if result in GOOD else 0\nGOOD = ['won']":              won,
		"return 1 if result == WON else 0\nWON = 'won'":                  won,
		"end = result\n    return 1 if end == 'won' else 0":              won,
		"return f(result)\ndef f(x):\n    return 1 if x == 'won' else 0": won,
		`return 1 if result == True else 0`:                              "never equal",
		`return 1 if result else 0`:                                      "any text counts as true",

		"return 1 if result == 'win' else 0\nWEATHER = ['wind']":                        "",
		`return 1 if result in "win or draw" or "finish" in result else 0`:              "",
		"return WORTH.get(result, 0) + WORTH['coin']\nWORTH = {'win': 1, 'coin': 2}":    "",
		"result = 'won' if me.hp_left else result\n    return int(result == 'won')":     "",
		"return f(result) + f(me.name)\ndef f(x):\n    return 1 if x == 'brute' else 0": "",
	} {
		_, err := variants.Parse("test.star", movesRules+"def payoff(me, result):\n    "+body+"\n")
		wantError(t, body, err, want)
	}
	_, err := variants.Parse("test.star", `
def payoff(result):
    return 2 if result == "won" else 1
def act(me, foe):
    hurt(foe, payoff(me.name))
stat("hp", 2)
`)
	wantError(t, "a payoff of the file's own", err, "")
}

func TestNeverAndAlwaysMustMeanSomething(t *testing.T) {
	const band = "a.team=knight b.team=brute+archer "
	const chooses = band + "a.targeting=choose "
	rules := load(t, movesRules)
	for text, want := range map[string]string{
		band + "a.never.target=brute":                "Add a.targeting=choose",
		chooses + "b.never.target=knight":            "Add b.targeting=choose",
		chooses + "a.always.target=knight":           "a's own knight, but a target is a foe. The choices are brute, archer.",
		chooses + "a.never.target=brute+archer":      "strikes every foe",
		"a.targeting=choose a.always.target=knight":  "give them some with b.team",
		"a.always.move=jab a.never.move=jab":         "a.never.move=none",
		"b.always.move=jab both.never.move=jab+kick": "b is set both always and never to take jab",
		"a.never.move=jab+kick+bite":                 "strikes every option",
		"a.never.move=jab,kick":                      "join them with +: jab+kick",
		"b.move=jab":                                 "b.always.move=OPTION, or strike one with b.never.move=OPTION",
		"a.nevr.move=jab":                            `Did you mean "a.never.move"?`,
		"both.move.always=jab":                       `Did you mean "both.always.move"?`,
		"a.knight.never.target=brute":                `Did you mean "a.never.target"?`,
		"a.target=weakest":                           `Did you mean "a.targeting"?`,

		band + "a.never.target=none":                              "",
		chooses + "both.never.target=brute":                       "",
		band + "a.knight.targeting=choose a.always.target=archer": "",
		"a.always.move=jab b.never.move=jab":                      "",
		"a.always.move=none a.never.move=none":                    "",
		"a.always.move=jab both.never.move=jab a.never.move=none": "",
	} {
		wantError(t, text, playError(t, rules, text), want)
	}
	own := load(t, strings.Replace(movesRules, "hurt(foe", `hurt(choose(me, "target", me.foes + me.team)`, 1))
	wantError(t, "the file's own target", playError(t, own, band+"a.never.target=knight"), "")
	nameless := load(t, "stat('hp', 1)\ndef act(me, foe):\n    hurt(foe, 1)\n")
	wantError(t, "no names", playError(t, nameless, "a.never.target=b"), "A target is a fighter's name")
	_, err := variants.Parse("test.star", movesRules+`defaults("a.never.move=jab a.never.move=kick")`)
	wantError(t, "twice", err, "a.never.move=jab+kick")
	wantError(t, "default for habit", playError(t, load(t, strings.Replace(movesRules, `"bite"]`, `"bite"], default = "jab"`, 1)), ""), `habit = "jab"`)
}

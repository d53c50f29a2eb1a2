package lint

import (
	"fmt"
	"testing"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

func TestHooks(t *testing.T) {
	for text, want := range map[string]string{
		"def rest(me): pass\ndef choose_foe(f): pass":              "[rest choose_foe]",
		"def rest(me): pass\ndef act(me, foe):\n  rest = me.rest":  "[rest]",
		"def end_round(me): pass\ndef act(me, foe): end_round(me)": "[]",
		"def end_turn(me): pass\nsteps = [end_turn]":               "[]",
		"def rest(me): rest(me)":                                   "[]",
		"def start_turn(me, foe): pass\ndef rest(*all): pass":      "[]",
		"def act(me, foe):\n  def rest(me): pass":                  "[]",
		"rest = lambda me: 0":                                      "[]",
	} {
		tree, _, err := starlark.SourceProgramOptions(&syntax.FileOptions{}, "my.star", text, starlark.StringDict{}.Has)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(Hooks(tree)); got != want {
			t.Errorf("%q has the hooks %s, want %s", text, got, want)
		}
	}
}

package workbench_test

import (
	"strings"
	"testing"
)

// Both sides of roll-over have 20 hit points, so by symmetry no candidate is as near 50% as the present rules.
func TestTuneConcludesAsTheTerminalDoes(t *testing.T) {
	t.Parallel()
	site := serve(t, "", "") + "/tune?rules=roll-over&search=a.hp=10,19,30&target=a.share=50%25"
	keep := "Change nothing: the present rules do as well as any candidate. The best of those is: <b>a.hp=19</b>"
	for controls, want := range map[string]string{"": keep, "&a.hp=20": keep, "&a.hp=30": "<p>Best: <b>a.hp=19</b>"} {
		if a := ask(t, site+controls); !strings.Contains(a.HTML["tuning"], want) {
			t.Errorf("with %q, want %q in %s %s", controls, want, a.HTML["tuning"], a.Error)
		}
	}
}

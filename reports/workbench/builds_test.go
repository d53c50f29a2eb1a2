package workbench_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// One throw settles the fight, and y counts twice as much as x.
const spendingRules = `
stat("x", 0)
stat("y", 0)
stat("hp", 1)
defaults("fight.initiative=a")
def act(me, foe):
    count("attack")
    hurt(foe if roll("d20") <= 10 + me.x + 2 * me.y - foe.x - 2 * foe.y else me, 1)
`

func TestBuildsReplaceTheStatsAsTheyAreSet(t *testing.T) {
	t.Parallel()
	site := serve(t, save(t, "spending.star", spendingRules), "")
	const query = "/builds?a.x=1&b.y=2&spend=3&on=x,y&each=0..3"
	for more, want := range map[string]string{
		"":                       "x 0, y 3 beats every other",
		"&versus=foe&cost=y%3D3": "the best against this foe is x 3, y 0, which scores 45",
	} {
		if got := ask(t, site+query+more); !strings.Contains(got.HTML["built"], want) {
			t.Errorf("want %q in %v", want, got)
		}
	}
}

func TestBrowserFindsTheBestBuild(t *testing.T) {
	t.Parallel()
	p := visit(t, serve(t, save(t, "spending.star", spendingRules), ""), "tab=builds&on=x,y&each=0..3")
	p.Expect(says("#built", "These rules have x, y, hp"), "true")
	p.retype("[data-key=spend]", "3")
	p.click("[data-key=cost]")
	p.Expect(says("#built", "x 0, y 3 beats every other"), "true")
	p.Snap("builds")
	p.Do(chromedp.EmulateViewport(320, 640))
	p.settle()
	p.ExpectNoSidewaysScroll()
}

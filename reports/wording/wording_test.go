package wording

import (
	"testing"

	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/configs"
)

func TestConclusion(t *testing.T) {
	target, err := configs.ParseTarget("a.share=45%..55%")
	if err != nil {
		t.Fatal(err)
	}
	met, nearer := fact.Candidate{Miss: 0.1}, fact.Candidate{Miss: 0.05}
	failed := fact.Candidate{
		Standing: fact.Failed, Verdicts: []fact.Verdict{{Target: target, Standing: fact.Failed, Value: estimate.Exactly(0.3, true)}},
	}
	keep := "Change nothing: the present rules do as well as any candidate. "
	none := "No candidate meets the targets. a.share=45%..55%: it is 30.00%. The nearest is:"
	for _, c := range []struct {
		present, best fact.Candidate
		want          string
	}{
		{met, nearer, "Best:"},
		{failed, met, "Best:"},
		{met, met, keep + "The best of those is:"},
		{met, failed, keep + none},
		{failed, failed, none},
	} {
		if got := Conclusion(fact.Conclude(c.present, c.best)); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestBothFormsOfEffortAgree(t *testing.T) {
	for _, c := range []struct {
		effort              fact.Effort
		method, long, label string
	}{
		{fact.Effort{0, 0}, "exact", "Exact: solved, not sampled.", "Exact"},
		{fact.Effort{1}, "sample", "Sampled: 1 duel, seed 7. Intervals are 95%.", "Sampled: 1 duel, 95% intervals"},
		{fact.Effort{2000, 0, 500}, "mixed", "Exact, but for the 2 of 3 with 95% intervals, which were sampled: " +
			"500 to 2,000 duels each, seed 7.",
			"Exact, but 2 of 3 sampled: 500 to 2,000 duels, 95% intervals"},
	} {
		if method, long, label := Method(c.effort), Effort(c.effort, 7), EffortLabel(c.effort); method != c.method ||
			long != c.long || label != c.label {
			t.Errorf("%v is %q, %q and %q", c.effort, method, long, label)
		}
	}
}

func TestEvidenceCanBePasted(t *testing.T) {
	e := fact.Evidence{
		Command: "sweep", Rules: "Bob's game.star", Set: []configs.Setting{{Path: "a.weapon", Value: "war axe"}},
		Show: []string{"rounds", "draw"}, Tables: configs.TableFiles{Weapons: "my arms.csv"},
	}
	const want = `sweep 'Bob'\''s game.star' 'a.weapon=war axe' --show rounds,draw --method auto --weapons 'my arms.csv'`
	if got := Evidence(e); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

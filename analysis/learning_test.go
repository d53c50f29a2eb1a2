package analysis_test

import (
	"testing"

	"riposte/analysis"
	"riposte/analysis/labtest"
	"riposte/configs"
	"riposte/engine"
)

func learned(t *testing.T, rules, settings string, workers int) *analysis.Result {
	t.Helper()
	q := labtest.Ask(t, rules, settings, "a.score")
	q.Method, q.Effort = configs.Exact, 0.02
	r, err := analysis.NewLab(workers, nil).Duel(t.Context(), analysis.Ask(q))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// The reference has 36.68% for perfect play, and 6.99% for the habit.
func TestLearningComesNearPerfectPlayOnAnyNumberOfWorkers(t *testing.T) {
	t.Parallel()
	r := learned(t, choices+"luck.star", "a.play=learned", 1)
	score := r.Metric("a.score").Value
	if score < 0.3468 || score > 0.3668374667+1e-9 || r.Play.Manners[engine.A] != engine.PlayLearned {
		t.Errorf("a scores %v, playing %v", score, r.Play.Manners)
	}
	if again := learned(t, choices+"luck.star", "a.play=learned", 3).Metric("a.score").Value; again != score {
		t.Errorf("one worker gives %v, and three give %v", score, again)
	}
}

func TestAHabitThatCannotBeBeatenIsKept(t *testing.T) {
	t.Parallel()
	const swing = `stat("hp", 1)
defaults("fight.initiative=a b.play=habit")
def act(me, foe):
    if choose(me, "move", ["strike", "wait"]) == "strike":
        hurt(foe, roll("d2") - 1)
`
	r := learned(t, swing, "a.play=learned", 0)
	labtest.WantExact(t, r, "a.score", 2.0/3, 1e-9)
	if !r.Play.KeptHabit[engine.A] {
		t.Error("it does not say that the habit was kept")
	}
}

// The coin is thrown after the call, so no tactic can do better than a half.
func TestALearnerSeesNoDieThatIsStillToCome(t *testing.T) {
	t.Parallel()
	const toss = `stat("hp", 1)
defaults("fight.initiative=a")
def act(me, foe):
    call = choose(me, "call", [1, 2])
    hurt(foe if roll("d2") == call else me, 1)
`
	q := labtest.Ask(t, toss, "a.play=learned", "a.score")
	q.Method, q.Effort, q.Duels = configs.Sample, 0.01, 20_000
	if got := labtest.Duel(t, q).Metric("a.score"); !labtest.Near(got, 0.5) {
		t.Errorf("a scores %v", got)
	}
}

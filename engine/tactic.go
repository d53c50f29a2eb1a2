package engine

import (
	"errors"
	"slices"

	"riposte/internal/wyrand"
)

// Tactic takes the decisions of a side that Thinks. It is safe for concurrent use.
type Tactic interface {
	// Weigh gives each option of one of the View's choices its chance. They are 0 to begin with.
	Weigh(v *View, choice int, chances []float64) error
}

// Scorer is a Tactic that knows a's score after each option.
type Scorer interface {
	Scores(v *View, choice int) ([]float64, error)
}

// Guided is some Rules with a Tactic for each side that Thinks. A side without one plays at random.
type Guided struct {
	Rules
	Tactics [2]Tactic
}

// mostDecisions in one step mean that it would go on for ever, and the fight is left unfinished.
const mostDecisions = 10_000

// What a decision costs a learned tactic, in about nanoseconds, as BenchmarkLearning has it.
const decisionWork, answerWork, secretWork = 400, 300, 2500

var errStalled = errors.New("the decisions go round for ever")

// decide answers a decision in play. Its chances have dice of their own, so that the rules' fall as they would have.
func (p *player) decide(d *Decision) (answer int, err error) {
	if p.decisions++; p.decisions > mostDecisions {
		p.halt = errStalled
		return 0, p.halt
	}
	p.view.look(d)
	p.thought += float64(len(d.Choices) * (decisionWork + answerWork*d.Answers() + secretWork*(len(d.Choices)-1)))
	dice := wyrand.Stream(p.stepDice, uint64(p.decisions)<<56|uint64(p.decisions)<<8|1<<15)
	for i := range d.Choices {
		c := &d.Choices[i]
		p.asked = i
		side, n := p.Fighters[c.Fighter].Side, len(c.Options)
		p.chances = slices.Grow(p.chances[:0], n)[:n]
		if tactic := p.tactics[side]; tactic != nil && n > 1 && p.Thinks(side) {
			clear(p.chances)
			if p.halt = tactic.Weigh(&p.view, i, p.chances); p.halt != nil {
				return 0, p.halt
			}
		} else {
			copy(p.chances, Even(n))
		}
		option := DrawFrom(p.chances, wyrand.At(dice, uint64(i)))
		answer = answer*n + option
		if p.decided != nil {
			if p.halt = p.decided(i, option); p.halt != nil {
				return 0, p.halt
			}
		}
	}
	return answer, nil
}

// MaxOptions is far more than a player could weigh, and keeps the answers of a secret choice countable.
const MaxOptions = 200

var sureChances, evenChances = func() (sure [2 * MaxOptions]float64, even [MaxOptions + 1][]float64) {
	sure[MaxOptions] = 1
	for n := 1; n <= MaxOptions; n++ {
		even[n] = slices.Repeat([]float64{1 / float64(n)}, n)
	}
	return sure, even
}()

// Even returns equal chances for so many options, and Sure those of taking one. Neither may be changed.
func Even(options int) []float64 { return evenChances[options] }

// Sure is like Even.
func Sure(option, options int) []float64 { return sureChances[MaxOptions-option:][:options] }

// DrawFrom returns one of some options by their chances.
func DrawFrom(chances []float64, random uint64) (option int) {
	left := float64(random>>11) / (1 << 53)
	for i, p := range chances {
		if p > 0 && left >= 0 {
			option, left = i, left-p
		}
	}
	return option
}

// decideFoe takes a step of that name.
func (p *player) decideFoe(step Step) (foe float64, err error) {
	p.Step = step
	p.offerFoes(&p.foes, step.Me)
	answer, err := p.decide(&p.foes)
	return float64(p.foes.Choices[0].Options[answer].Fighter), err
}

// payoff returns what the fight that has just ended is worth to a.
func (p *player) payoff(v Verdict) (float64, error) {
	if !p.Has[Payoff] {
		return usualPayoffs[v], nil
	}
	step := Step{Hook: Payoff, Action: uint8(v)}
	worth, err := p.runner.Play(step, p.beginStep(step))
	if err != nil {
		return 0, p.runner.Explain(err)
	}
	return worth, nil
}

// payoff is the player's, on average.
func (w *Walker) payoff(v Verdict) (worth float64, err error) {
	if !w.Has[Payoff] {
		return usualPayoffs[v], nil
	}
	outcomes, err := w.Outcomes(Step{Hook: Payoff, Action: uint8(v)})
	for _, o := range outcomes {
		worth += float64(o.P * o.Result)
	}
	return worth, err
}

var usualPayoffs = [Verdicts]float64{AWon: 1, BWon: 0, Drawn: 0.5, TimedOut: 0.5}

// ResultNames is what the payoff hook is told of each Verdict.
var ResultNames = [Verdicts]string{"win", "loss", "draw", "unfinished"}

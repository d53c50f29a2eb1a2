package analysis

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/engine"
	"riposte/internal/game"
	"riposte/variants"
)

// maxPairs limits the pairs of plans that "best" plays against each other.
const maxPairs = 20_000

// contest is every plan against every other.
type contest struct {
	q       Request
	paths   [2]string
	names   [2][]string
	plans   [2][][]configs.Setting // by name
	entries [][]contestEntry
}

type contestEntry struct {
	identity string
	score    *estimate.Estimate
}

// open lists a side's plans: every combination of the settings that it has left to best.
func (c *contest) open(side int, params []*variants.Param) {
	var paths []string
	plans := [][]configs.Setting{nil}
	for _, p := range params {
		// The default comes first, so that it wins ties.
		path, usual := metrics.Sides[side]+"."+p.Name, p.Default.String()
		values := append([]string{usual}, slices.DeleteFunc(space.Labels(p.Choices), func(name string) bool { return name == usual })...)
		var longer [][]configs.Setting
		for _, plan := range plans {
			for _, value := range values {
				longer = append(longer, append(slices.Clone(plan), space.Setting(path, value)))
			}
		}
		paths = append(paths, path)
		plans = longer
	}
	c.paths[side], c.plans[side] = strings.Join(paths, together), plans
	for _, plan := range plans {
		var values []string
		for _, s := range plan {
			values = append(values, s.Value)
		}
		c.names[side] = append(c.names[side], strings.Join(values, together))
	}
}

// together joins the settings that a side chooses at once, and their values.
const together = " with "

func (c *contest) request(q Request, i, j int) Request {
	return q.With(slices.Concat(c.plans[engine.A][i], c.plans[engine.B][j])...)
}

// playBest solves the zero-sum game between the sides' plans, and measures its equilibrium.
func (l *Lab) playBest(ctx context.Context, q Request, m *variants.Matchup, advance func(float64)) (*Result, error) {
	c := &contest{q: q}
	pairs := 1.0
	for _, p := range slices.Concat(m.Undecided(engine.A), m.Undecided(engine.B)) {
		pairs *= float64(len(p.Choices))
	}
	if pairs > maxPairs {
		return nil, fmt.Errorf("best would have to try %.0f pairs of plans, and the limit is %d. "+
			"Fix one side's plan, or leave fewer settings to best", pairs, maxPairs)
	}
	for side := range c.paths {
		c.open(side, m.Undecided(side))
	}
	if err := l.playAll(ctx, c, func(part float64) { advance(0.8 * part) }); err != nil {
		return nil, err
	}
	tactics, err := l.solvePlans(ctx, c)
	if err != nil {
		return nil, err
	}
	read, err := l.readMix(ctx, c, tactics)
	if err != nil {
		return nil, err
	}
	advance(0.2)
	r := l.newResult(q, m, read)
	r.Tactics = tactics
	return r, nil
}

func (l *Lab) playAll(ctx context.Context, c *contest, advance func(float64)) error {
	rows, columns := len(c.names[0]), len(c.names[1])
	for range rows {
		c.entries = append(c.entries, make([]contestEntry, columns))
	}
	pilot := c.q
	pilot.onlyWins, pilot.Stream = true, c.q.Stream+" plans"
	pilot.Dice, pilot.pairedDuels = OwnDice, 0
	if pilot.Method == configs.Sample {
		// Weights found from samples add an error that no interval shows, so solve where that is quick.
		pilot.Method, pilot.DefaultDuels, pilot.Quick = configs.Auto, c.q.MostDuels(), true
	}
	var scores Memo[*estimate.Estimate]
	pairBudgets := l.pairBudgets(ctx, c, pilot, rows*columns)
	return l.Pool.Each(ctx, rows*columns, func(n int) error {
		defer advance(1 / float64(rows*columns))
		t, err := l.prepareRequest(ctx, c.request(pilot, n/columns, n%columns))
		if err != nil {
			return err
		}
		e := &c.entries[n/columns][n%columns]
		e.identity = t.identity()
		e.score, err = scores.Get(e.identity, maxPairs, func() (*estimate.Estimate, error) {
			t.Set = c.q.Set // so that a message does not name whichever pair came first
			read, err := l.readPair(ctx, t, pairBudgets)
			if err != nil {
				return nil, err
			}
			return score(t.Rules, read), nil
		})
		return err
	})
}

// score is a's payoff.
func score(rules *variants.RuleSet, read *measurement) *estimate.Estimate {
	return read.estimate(metrics.ScoreOf(rules))
}

func (c *contest) entry(side, own, other int) contestEntry {
	if side == engine.B {
		own, other = other, own
	}
	return c.entries[own][other]
}

// distinct merges a side's plans that play alike against everything, and returns the first of each.
func (l *Lab) distinct(ctx context.Context, c *contest, side int) (firsts []int, plans []fact.Plan, err error) {
	seen := map[string]int{}
	for own, name := range c.names[side] {
		var key strings.Builder
		for other := range c.names[1-side] {
			key.WriteString(c.entry(side, own, other).identity)
		}
		at, known := seen[key.String()]
		for i := 0; i < len(firsts) && !known; i++ {
			if known, err = l.onlyReorders(ctx, c, side, firsts[i], own); err != nil {
				return nil, nil, err
			}
			at = i
		}
		if known {
			seen[key.String()] = at
			plans[at].SameAs = append(plans[at].SameAs, name)
			continue
		}
		seen[key.String()] = len(plans)
		firsts = append(firsts, own)
		plans = append(plans, fact.Plan{Name: name, Settings: c.plans[side][own]})
	}
	return firsts, plans, nil
}

func (l *Lab) solvePlans(ctx context.Context, c *contest) (t *fact.Tactics, err error) {
	t = &fact.Tactics{Paths: c.paths}
	var kept [2][]int
	for side := range kept {
		if kept[side], t.Plans[side], err = l.distinct(ctx, c, side); err != nil {
			return nil, err
		}
	}
	payoffs, reach := make(game.Payoffs, len(kept[0])), 0.0
	for i, row := range kept[0] {
		for _, column := range kept[1] {
			e := c.entries[row][column].score
			payoffs[i] = append(payoffs[i], e.Value)
			reach = max(reach, estimate.Reach(e))
		}
	}
	solution := game.Solve(payoffs)
	noise := 2*reach + 10*game.Tie // of a difference, with room for the many that are looked at
	for side, view := range [2]game.Payoffs{payoffs, payoffs.Turned()} {
		scores := view.Against(solution.Mixes[1-side])
		for i := range t.Plans[side] {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			p := &t.Plans[side][i]
			p.Weight = estimate.Exactly(solution.Mixes[side][i], true).Value
			p.Never = scores[i] < slices.Max(scores)-noise && view.Regret(i) >= -noise
			// b's payoffs are a's, negated.
			if p.Score = estimate.Around(estimate.Exactly(scores[i], false), reach); !c.q.Rules.HasPayoff() {
				p.Score = estimate.Exactly(scores[i]+float64(side), true)
				p.Score.Low, p.Score.High = max(0, p.Score.Value-reach), min(1, p.Score.Value+reach)
			}
		}
		slices.SortStableFunc(t.Plans[side], func(x, y fact.Plan) int {
			return slices.Compare([]float64{y.Weight, y.Score.Value}, []float64{x.Weight, x.Score.Value})
		})
	}
	return t, nil
}

// readMix measures the equilibrium. If sampled, it is on other seeds than those
// that chose the plans, with each pair of plans getting its share of the duels.
func (l *Lab) readMix(ctx context.Context, c *contest, tactics *fact.Tactics) (*measurement, error) {
	type pair struct {
		i, j   int
		weight float64
	}
	var pairs []pair
	q, sampled := c.q, false
	for _, a := range tactics.Plans[0] {
		for _, b := range tactics.Plans[1] {
			p := pair{slices.Index(c.names[0], a.Name), slices.Index(c.names[1], b.Name), a.Weight * b.Weight}
			if p.weight > 0 {
				pairs = append(pairs, p)
				if !c.entries[p.i][p.j].score.IsExact() {
					q.Method, sampled = configs.Sample, true
				}
			}
		}
	}
	if sampled && len(pairs) > 1 {
		l.Warn("mix "+q.Rules.Ref, "the best mix of plans was itself found from samples, so its weights are rough. "+
			"The intervals hold for the mix shown, and the true best mix may lie outside them.")
	}
	mix := &measurement{tally: engine.Tally{}}
	duels, covered := int64(0), 0.0
	for n, p := range pairs {
		t, err := l.prepareRequest(ctx, c.request(q, p.i, p.j))
		if err != nil {
			return nil, err
		}
		if len(pairs) == 1 {
			return l.read(ctx, t, Unwatched)
		}
		if t.Dice != OwnDice {
			t.Stream += fmt.Sprint(" pair ", n) // the parts of one mix must be independent
		}
		if q.Method == configs.Sample {
			if duels == 0 {
				if duels, err = l.afford(ctx, t); err != nil {
					return nil, err
				}
				if q.Precision > 0 {
					duels = min(duels, duelsFor(q.Precision))
				}
			}
			covered += p.weight
			t.Duels, t.Precision = max(1, int64(math.Round(covered*float64(duels)))-mix.duels), 0
			p.weight = 1
		}
		part, err := l.read(ctx, t, Unwatched)
		if err != nil {
			return nil, err
		}
		mix.tally.Add(part.tally, p.weight)
		mix.duels, mix.maxRounds, mix.matchup, mix.costs = mix.duels+part.duels, part.maxRounds, part.matchup, part.costs
		mix.paired, mix.played = mix.paired || part.paired, part.played
		if part.fight != "" && (n == 0 || mix.fight != "") {
			mix.fight += fmt.Sprint(part.duels, part.fight)
		} else {
			mix.fight = ""
		}
	}
	return mix, nil
}

// LeavesOpen reports that a setting leaves a fixed plan, or another tactic, to be chosen.
func LeavesOpen(s configs.Setting) bool {
	return strings.EqualFold(s.Value, "best") && !slices.Contains([]string{"a.play", "b.play", "both.play"}, s.Path)
}

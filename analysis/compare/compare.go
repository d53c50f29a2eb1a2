// Package compare plays drafts beside the present rules, on the same dice, and says what each changes.
package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/internal/stats"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/internal/numeral"
	"riposte/variants"
)

// Draft is a change to the present rules.
type Draft struct {
	Name  string
	Rules *variants.RuleSet // nil for the same rules
	Set   []configs.Setting
	// Assumption is set on a draft that is another reading of one.
	Assumption *variants.Assumption
}

// ParseDrafts reads changes as they are typed. Each is settings, another rule
// set (to which any weapon and fighter files apply) with or without
// settings, or "assumptions" for every alternative to every assumption.
func ParseDrafts(rules *variants.RuleSet, changes []string, weapons string) ([]Draft, error) {
	var drafts []Draft
	for _, change := range changes {
		if configs.Fold(change) != "assumptions" {
			d, err := parseDraft(rules, strings.TrimSpace(change), weapons)
			if err != nil {
				return nil, err
			}
			drafts = append(drafts, d)
		} else if all := AssumptionDrafts(rules); len(all) > 0 {
			drafts = append(drafts, all...)
		} else {
			return nil, fmt.Errorf("%s has no assumptions to try. "+
				"Mark one with alternatives, as in option(\"bonus\", 2, alternatives = [1, 3])", rules.Name)
		}
	}
	return drafts, nil
}

// otherRules matches a change that starts with a rule set: a path that may hold spaces, or one word.
var otherRules = regexp.MustCompile(`(?is)^([^=]*\.star|[^=\s]+)(\s+[^=\s].*)?$`)

func parseDraft(rules *variants.RuleSet, change, weapons string) (Draft, error) {
	d := Draft{Name: change}
	if found := otherRules.FindStringSubmatch(change); found != nil {
		if _, near := configs.Nearest(change, []string{"assumptions"}); near {
			return d, configs.Place{}.Errorf("there is no rule set called %q. Did you mean \"assumptions\"?", change)
		}
		var err error
		files := rules.TableFiles()
		files.Weapons = weapons
		if d.Rules, err = variants.LoadWith(found[1], files); err != nil {
			return d, err
		}
		rules, change = d.Rules, found[2]
	}
	settings, err := configs.ParseSettings(change)
	if err != nil {
		return d, err
	}
	var axes []space.Axis
	d.Set, axes, err = analysis.Spread(rules, settings)
	if err == nil && len(axes) > 0 {
		err = fmt.Errorf("%s has several values, but a draft takes one. Repeat --to for each%s", axes[0].Name, axes[0].JoinAdvice())
	}
	if err == nil && d.Name == "" {
		err = errors.New("a draft is empty: give it settings, as in --to a.hp=25")
	}
	return d, err
}

func AssumptionDrafts(rules *variants.RuleSet) []Draft {
	var drafts []Draft
	for _, a := range rules.Assumptions() {
		for _, settings := range a.Alternatives {
			step, _ := space.NewStep(rules, settings) // checked when the file was loaded
			drafts = append(drafts, Draft{Name: space.Recite(step.Settings), Set: step.Settings, Assumption: &a})
		}
	}
	return drafts
}

// Comparison is drafts beside the present rules.
type Comparison struct {
	Question analysis.Question
	Present  *analysis.Result
	Drafts   []Tried
	Metric   string // that assumptions are ranked by, and changes priced in
	// Mirror is set where like sides hide what the assumptions do to who wins.
	Mirror *fact.MirrorMatch
	// In is the setting in which changes are priced, and Followers the stats that move with it.
	In        string
	Followers []string
}

// Tried is a draft with its result.
type Tried struct {
	Draft
	Result *analysis.Result
	// Price is how much of the comparison's In cancels the draft, or nil if no amount does.
	Price *estimate.Estimate

	request analysis.Request
	present *analysis.Result
}

// Change returns what the draft does to a metric. Sampled drafts throw the same
// dice as the present rules, so it is surer than the two results are.
func (t Tried) Change(metric string) *estimate.Estimate {
	return t.Result.Minus(t.present, metric)
}

func (t Tried) changesNothing() bool {
	return t.Rules == nil && t.Result.Matchup.Key() == t.present.Matchup.Key()
}

// effect is the size of a change, or 0 if it is within noise.
func (t Tried) effect(metric string) float64 {
	d := t.Change(metric)
	if d == nil || d.Low <= estimate.Tie && d.High >= -estimate.Tie {
		return 0
	}
	return math.Abs(d.Value)
}

// Run measures drafts against the present rules. Those that come from
// assumptions go last, ranked by effect. in names a setting to price them in, or is "".
func Run(ctx context.Context, l *analysis.Lab, q analysis.Request, drafts []Draft, in string) (*Comparison, error) {
	c := &Comparison{Question: q.Question, Metric: metrics.Outcome(q.Rules)}
	if len(q.Show) > 0 {
		c.Metric = q.Show[0]
	}
	q, err := l.Pair(ctx, q)
	if err != nil {
		return nil, err
	}
	requests := []analysis.Request{q}
	for _, d := range drafts {
		changed := q.With(d.Set...)
		if d.Rules != nil {
			changed.Rules = d.Rules
			l.WarnOfDoubts(d.Rules)
		}
		if _, err := changed.Rules.Resolve(changed.Set); err != nil {
			return nil, err
		}
		requests = append(requests, changed)
	}
	if in != "" {
		if err := c.priceIn(in, drafts); err != nil {
			return nil, err
		}
	}
	results, err := l.MeasureAll(ctx, "drafts", requests)
	if err != nil {
		return nil, err
	}
	c.Present = results[0]
	given := slices.Clone(q.Set)
	for i, d := range drafts {
		t := Tried{Draft: d, Result: results[i+1], request: requests[i+1], present: c.Present}
		if d.Assumption == nil && d.Rules == nil {
			given = append(given, d.Set...)
			if t.changesNothing() && len(d.Set) > 0 {
				l.Warn("same "+d.Name, "%s gives the same matchup as the present rules: "+
					"a.NAME and b.NAME beat both.NAME, and a weapon counts only when held.", d.Name)
			}
		}
		// An assumption that the designer has replaced on both sides would pass for one with no effect.
		if d.Assumption == nil || !t.changesNothing() || !overlaps(q.Rules, d.Set, q.Set) {
			c.Drafts = append(c.Drafts, t)
		}
	}
	c.rank()
	if c.In != "" {
		l.Progress.Begin("prices", len(c.Drafts))
		err = l.Pool.Each(ctx, len(c.Drafts), func(i int) (err error) {
			defer l.Progress.Advance(1)
			c.Drafts[i].Price, err = price(ctx, l, c, c.Drafts[i])
			return err
		})
	}
	return c, cmp.Or(err, l.ReviewAll(q.Question, given, results...))
}

func (c *Comparison) rank() {
	first := slices.IndexFunc(c.Drafts, func(t Tried) bool { return t.Assumption != nil })
	if first < 0 {
		return
	}
	hidden := c.Present.Matchup.IsMirror() && (c.Metric == "a.share" || c.Metric == "b.share") &&
		analysis.IsFair(c.Present.Matchup) && c.staysEven()
	if hidden {
		example := space.Setting("a.hp", nudge(c.Present.Matchup.Value("a.hp"), 1.25))
		if stat := c.Question.Rules.GridStat(); stat != nil {
			if better, found := above(stat.Grid, c.Present.Matchup.Value("a."+stat.Name)); found {
				example = space.Setting("a."+stat.Name, better)
			}
		}
		c.Mirror = &fact.MirrorMatch{Metric: c.Metric, Remedy: example}
		if c.In == "" {
			c.Metric = "rounds"
		}
	}
	key := func(t Tried) []float64 {
		switch {
		case t.Assumption == nil:
			return []float64{math.Inf(1)}
		case hidden:
			return []float64{t.effect("rounds")}
		}
		return []float64{t.effect(c.Metric), t.effect("rounds")}
	}
	slices.SortStableFunc(c.Drafts, func(x, y Tried) int { return slices.Compare(key(y), key(x)) })
}

// staysEven reports that no assumption takes the wins away from a half. In a one-sided game they can, even between like fighters.
func (c *Comparison) staysEven() bool {
	isUneven := func(r *analysis.Result) bool {
		share := r.Metric("a.share")
		return share != nil && math.Abs(share.Value-0.5) > float64(stats.Widening(len(c.Drafts)+1, 0.001)*estimate.Reach(share))+1e-6
	}
	return !isUneven(c.Present) && !slices.ContainsFunc(c.Drafts, func(t Tried) bool {
		return t.Assumption != nil && t.Result.Matchup.IsMirror() && analysis.IsFair(t.Result.Matchup) && isUneven(t.Result)
	})
}

func nudge(v variants.Value, factor float64) string {
	n, _ := v.Number()
	return numeral.Fixed(math.Ceil(n*factor), 0)
}

// above returns the value that follows one in a grid, or else the one before.
func above(grid []variants.Value, v variants.Value) (variants.Value, bool) {
	n, isNumber := v.Number()
	for i, step := range grid {
		if x, ok := step.Number(); isNumber && ok && x > n || !isNumber && i > 0 && grid[i-1] == v {
			return step, true
		}
	}
	for _, step := range slices.Backward(grid) {
		if step != v {
			return step, true
		}
	}
	return v, false
}

// Unfinished covers the present rules and every draft.
func (c *Comparison) Unfinished() fact.Unfinished {
	u := analysis.UnfinishedIn(c.Present)
	for _, d := range c.Drafts {
		u = u.And(analysis.UnfinishedIn(d.Result))
	}
	return u
}

func WeighAssumptions(ctx context.Context, l *analysis.Lab, q analysis.Request, oneSided bool) (*Comparison, error) {
	drafts := AssumptionDrafts(q.Rules)
	m, err := q.Rules.Resolve(q.Set)
	if err != nil || len(drafts) == 0 {
		return nil, err
	}
	if m.IsMirror() && !oneSided {
		stat, values := space.MainStat(q.Rules)
		better, _ := above(values, m.Value("a."+stat))
		q = q.With(space.Setting("a."+stat, better), space.Setting("b."+stat, m.Value("b."+stat)))
	}
	// What the designer has set, for either side, is no longer our guess.
	drafts = slices.DeleteFunc(drafts, func(d Draft) bool { return overlaps(q.Rules, d.Set, q.Set) })
	if len(drafts) == 0 {
		return nil, nil
	}
	c, err := Run(ctx, l, q, drafts, "")
	if err != nil {
		return nil, err
	}
	seen := map[*variants.Assumption]bool{}
	c.Drafts = slices.DeleteFunc(c.Drafts, func(t Tried) bool {
		again := seen[t.Assumption]
		seen[t.Assumption] = true
		return again
	})
	return c, nil
}

func overlaps(rules *variants.RuleSet, some, others []configs.Setting) bool {
	param := func(s configs.Setting) *variants.Param {
		_, p, _ := rules.Param(s.Path, s.At) // already checked
		return p
	}
	return slices.ContainsFunc(some, func(s configs.Setting) bool {
		return slices.ContainsFunc(others, func(other configs.Setting) bool { return param(s) == param(other) })
	})
}

// Moves reports that a draft changes who wins or how long it takes, beyond noise.
func (t Tried) Moves() bool {
	return t.effect("a.share")+t.effect(metrics.ScoreName)+t.effect("rounds") > 0
}

package analysis

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"riposte/analysis/internal/stats"
	"riposte/configs"
	"riposte/variants"
)

// Finding is something that a designer should know, in a sentence or two.
type Finding struct {
	Kind  string `json:"kind"`
	Text  string `json:"text"`
	Exact bool   `json:"exact"`
	// Evidence is the arguments of a simulate command that shows it.
	Evidence string `json:"evidence"`
}

// The least effects worth a finding.
const (
	leastLoss      = 0.005 // of a.share, for a step up the main stat
	leastEdge      = 0.05  // of a.share, for a weapon or for striking first
	leastStalled   = 0.01  // of fights unfinished
	leastLong      = 25.0  // mean rounds
	leastSudden    = 0.25  // of fights that end in the first round, or wounds that fell the unhurt
	mostNothing    = 0.001 // of a.share, for a change that buys nothing
	leastSomething = 0.01  // and for one that does matter
)

// detective runs the detectors. They know no game: they probe any rule file
// between equals, and a claim from samples must survive Holm's correction for
// every test that any of them made.
type detective struct {
	lab    *Lab
	ctx    context.Context
	q      Question // between equals
	equals *variants.Matchup
	asked  Question // as the report's plots have it
	base   *variants.Matchup
	slow   bool
	stat   string
	values []variants.Value
	ladder *Grid // equals, along the stat
	arms   *Grid // weapon against weapon, or nil

	err    error
	tests  int
	claims []claim
}

// claim is a finding, with the largest p-value of the tests that it rests on.
type claim struct {
	Finding
	p float64
}

func (l *Lab) find(ctx context.Context, q Question, base *Result, slow bool) ([]Finding, error) {
	d := &detective{lab: l, ctx: ctx, q: betweenEquals(q, base.Matchup), asked: q, base: base.Matchup, slow: slow}
	d.q.distributions = true
	if d.equals, d.err = q.Rules.Resolve(d.q.Set); d.err != nil {
		return nil, d.err
	}
	d.stat, d.values = MainStat(q.Rules)
	d.values = thin(d.values, points(curvePoints, slow))
	d.ladder = d.sweep(along("both", d.stat, d.values))
	if axes := weaponAxes(q.Rules); axes != nil {
		d.arms = d.sweep(axes...)
	}
	// In order of importance.
	for _, detect := range []func(){d.worseForMore, d.strongWeapons, d.stalls, d.firstStrike, d.suddenEnds, d.luck, d.weakWeapons, d.plans, d.idleNumbers} {
		if d.err == nil {
			detect()
		}
	}
	if d.err != nil {
		return nil, d.err
	}
	p := make([]float64, len(d.claims))
	for i, c := range d.claims {
		p[i] = c.p
	}
	var findings []Finding
	for i, stands := range stats.Holm(p, max(d.tests, len(p))) {
		if stands {
			findings = append(findings, d.claims[i].Finding)
		}
	}
	return findings, nil
}

// betweenEquals gives both sides a's settings, one fighter each, and a fair start.
func betweenEquals(q Question, m *variants.Matchup) Question {
	// The weapon table goes first, since what a's own weapon has beats it.
	given := slices.Clone(q.Set)
	slices.SortStableFunc(given, func(x, y configs.Setting) int {
		return strings.Index(y.Path, "weapons.") - strings.Index(x.Path, "weapons.")
	})
	q.Set = nil
	for _, s := range given {
		side, rest, _ := strings.Cut(s.Path, ".")
		switch {
		case side == "b", rest == "count" && side != "options", s.Path == "fight.initiative" && !isFair(m):
			continue
		case side == "a" || side == "both":
			if value := m.Value("a." + rest).String(); value != "best" {
				s.Value = value
			}
			s.Path = "both." + rest
			if field, found := strings.CutPrefix(rest, "weapon."); found {
				s.Path = "weapons." + m.Value("a.weapon").String() + "." + field
			}
		}
		q = q.with(s)
	}
	return q
}

func (d *detective) sweep(axes ...Axis) (g *Grid) {
	if d.err == nil {
		g, d.err = d.lab.sweep(d.ctx, d.q.Rules.Name+": findings", d.q, axes)
	}
	return g
}

// each measures the matchup between equals under each of some changes.
func (d *detective) each(changes ...[]configs.Setting) []*Result {
	axis := Axis{}
	for _, change := range changes {
		axis.Steps = append(axis.Steps, Step{Settings: change})
	}
	if g := d.sweep(axis); d.err == nil {
		return g.Cells
	}
	return nil
}

// over returns the p-value of an estimate's being above a bound: 0 or 1 if it is exact.
func (d *detective) over(e *Estimate, bound float64) float64 {
	if e == nil {
		return 1
	}
	if !e.IsExact() {
		d.tests++
	}
	return stats.Beyond(e.Value-bound, e.Value-e.Low)
}

func (d *detective) under(e *Estimate, bound float64) float64 {
	if e == nil {
		return 1
	}
	return d.over(&Estimate{Value: -e.Value, Low: -e.High, High: -e.Low}, -bound)
}

// doubtful is a p-value at which a detail is left out of a claim, so that it cannot sink the rest.
const doubtful = 1e-4

// say records a claim. exact says whether all the results behind it were.
func (d *detective) say(kind string, p float64, exact bool, evidence, format string, args ...any) {
	if p < 0.05 {
		d.claims = append(d.claims, claim{Finding{kind, fmt.Sprintf(format, args...), exact, evidence}, p})
	}
}

// command spells a command on the matchup between equals, with more words.
func (d *detective) command(name string, words ...string) string {
	set := slices.DeleteFunc(slices.Clone(d.q.Set), func(s configs.Setting) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(strings.TrimPrefix(word, "'"), s.Path+"=") })
	})
	parts := append([]string{name, Quote(d.q.Rules.Ref), Spell(set)}, append(words, "--method auto")...)
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}

// usual names the place on the main stat at which most probes are made.
func (d *detective) usual() string {
	return "equals of " + spoken(d.stat) + " " + d.equals.Value("a."+d.stat).String()
}

// along spells the main stat's values for a command.
func (d *detective) along(side string) string {
	if d.q.Rules.GridStat() != nil {
		return side + "." + d.stat + "=all"
	}
	return Quote(side + "." + d.stat + "=" + strings.Join(labels(d.values), ","))
}

func allExact(results ...*Result) bool {
	return !slices.ContainsFunc(results, func(r *Result) bool { return r.Duels > 0 })
}

// spoken turns a name from a rule file into words.
func spoken(name string) string { return strings.ReplaceAll(name, "_", " ") }

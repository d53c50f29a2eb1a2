// Package findings probes a rule set for what its designer should know. The
// detectors know no game: they play any rule file between equals or, where
// there are none, as it is set (premises.go). A claim from samples must survive
// Holm's correction for every test that any of them made.
//
// A new finding is a type in package fact, a detector listed in [Find], and a
// case in wording.Claim.
package findings

import (
	"context"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/internal/stats"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/variants"
)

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

// prober is what the detectors share. After an error it measures nothing more.
type prober struct {
	lab       *analysis.Lab
	ctx       context.Context
	q         analysis.Request  // between equals or, unless even, as it was asked
	equals    *variants.Matchup // q, resolved
	even      bool              // there are equals, and the rules treat them alike
	idleStat  bool              // the main stat changes nothing
	asked     analysis.Request  // as the report's plots have it
	base      *variants.Matchup
	slow      bool
	stat      string
	values    []variants.Value
	line      []variants.Value // for a curve of the matchup as it is set
	alongStat *analysis.Grid   // equals, along the stat; unless even, the one matchup
	weapons   *analysis.Grid   // weapon against weapon, or nil

	err    error
	tests  int
	claims []claim
}

// claim is a finding, with the largest p-value of the tests that it rests on.
type claim struct {
	fact.Finding
	p float64
}

// Find runs every detector. q has every choice made, base is the matchup as it is set, and
// slow asks for fewer probes. The most important findings come first.
func Find(ctx context.Context, l *analysis.Lab, q analysis.Request, base *analysis.Result, slow bool) ([]fact.Finding, error) {
	d := &prober{lab: l, ctx: ctx, asked: q, base: base.Matchup, slow: slow}
	d.stat, d.values = space.MainStat(q.Rules)
	d.line, d.values = space.Line(d.base, d.values, slow), space.Thin(d.values, space.Points(space.CurvePoints, slow))
	if len(q.Known) < len(d.line) {
		d.line = d.values // the whole of it is worth having only if it is known
	}
	if !d.base.HasTeams() && !d.hasRoles() {
		d.probe(betweenEquals(q, d.base))
		d.even = d.err == nil && d.equals.IsMirror() && d.treatsSidesAlike()
	}
	// In order of importance.
	detectors := []func(){
		d.worseForMore, d.strongWeapons, d.stalls, d.firstStrike, d.suddenEnds, d.luck, d.weakWeapons, d.plans, d.idleNumbers,
	}
	if d.even {
		d.alongStat = d.withDistributions(space.Along("both", d.stat, d.values))
		if axes := space.WeaponAxes(q.Rules); axes != nil {
			d.weapons = d.sweep(axes...)
		}
	} else {
		d.probe(q)
		d.alongStat = d.withDistributions()
		detectors = []func(){d.asSet, d.stalls, d.firstStrike, d.suddenEnds, d.luck, d.plans}
	}
	d.idleStat = d.err == nil && d.statIsIdle()
	for _, detect := range detectors {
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
	var findings []fact.Finding
	for i, stands := range stats.Holm(p, max(d.tests, len(p))) {
		if stands {
			findings = append(findings, d.claims[i].Finding)
		}
	}
	return findings, nil
}

// probe sets the matchup that the detectors vary.
func (d *prober) probe(q analysis.Request) {
	d.q = q
	if d.err == nil {
		d.equals, d.err = q.Rules.Resolve(q.Set)
	}
}

func (d *prober) sweep(axes ...space.Axis) (g *analysis.Grid) {
	if d.err == nil {
		g, d.err = d.lab.Grid(d.ctx, d.q.Rules.Name+": findings", d.q, axes)
	}
	return g
}

func (d *prober) withDistributions(axes ...space.Axis) *analysis.Grid {
	d.q.Distributions = true
	defer func() { d.q.Distributions = false }()
	return d.sweep(axes...)
}

// each measures the matchup between equals under each of some changes.
func (d *prober) each(changes ...[]configs.Setting) []*analysis.Result {
	axis := space.Axis{}
	for _, change := range changes {
		axis.Steps = append(axis.Steps, space.Step{Settings: change})
	}
	if g := d.sweep(axis); d.err == nil {
		return g.Cells
	}
	return nil
}

// over returns the p-value of an estimate's being above a bound: 0 or 1 if it is exact.
func (d *prober) over(e *estimate.Estimate, bound float64) float64 {
	if e == nil {
		return 1
	}
	if !e.IsExact() {
		d.tests++
	}
	return stats.Beyond(e.Value-bound, e.Value-e.Low)
}

func (d *prober) under(e *estimate.Estimate, bound float64) float64 {
	if e == nil {
		return 1
	}
	return d.over(&estimate.Estimate{Value: -e.Value, Low: -e.High, High: -e.Low}, -bound)
}

// detailP is a p-value at which a detail is left out of a claim, so that it cannot sink the rest.
const detailP = 1e-4

func allExact(results ...*analysis.Result) bool {
	return !slices.ContainsFunc(results, func(r *analysis.Result) bool { return r.Duels > 0 })
}

// claim records a finding, for Holm's correction to judge. exact says whether all the results behind it were.
func (d *prober) claim(c fact.Claim, p float64, exact bool, evidence fact.Evidence) {
	if p < 0.05 {
		d.claims = append(d.claims, claim{fact.Finding{Claim: c, Exact: exact, Evidence: evidence}, p})
	}
}

// evidence is a command on the matchup between equals, with more settings.
func (d *prober) evidence(command string, settings ...configs.Setting) fact.Evidence {
	return fact.Evidence{Command: command, Rules: d.q.Rules.Ref, Set: d.q.With(settings...).Set}
}

// usual is the place on the main stat at which most probes are made.
func (d *prober) usual() fact.Equals {
	if !d.even {
		return fact.Equals{}
	}
	return fact.Equals{Stat: d.stat, Value: d.equals.Value("a." + d.stat)}
}

// along is the setting that sweeps the main stat.
func (d *prober) along(side string) configs.Setting {
	if d.q.Rules.GridStat() != nil {
		return space.Setting(side+"."+d.stat, "all")
	}
	return space.Setting(side+"."+d.stat, strings.Join(space.Labels(d.values), ","))
}

// ProbeDuels is what each of the matchups behind the findings gets, if it is sampled.
const ProbeDuels = 200_000

package findings

import (
	"fmt"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/internal/trend"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/variants"
)

// betweenEquals gives both sides a's settings, one fighter each, and a fair start.
func betweenEquals(q analysis.Request, m *variants.Matchup) analysis.Request {
	// The weapon table goes first, since what a's own weapon has beats it.
	given := slices.Clone(q.Set)
	slices.SortStableFunc(given, func(x, y configs.Setting) int {
		return strings.Index(y.Path, "weapons.") - strings.Index(x.Path, "weapons.")
	})
	q.Set = nil
	for _, s := range q.Rules.Defaults() {
		switch _, rest, _ := strings.Cut(s.Path, "."); {
		case rest == "count":
			q = q.With(space.Setting("both.count", 1))
		case rest != "team":
			given = append(given, space.Setting("a."+rest, m.Value("a."+rest)))
		}
	}
	for _, s := range given {
		side, rest, _ := strings.Cut(s.Path, ".")
		switch {
		case side == "b", rest == "count" && side != "options", s.Path == "fight.initiative" && !analysis.IsFair(m):
			continue
		case side == "a" || side == "both":
			if value := m.Value("a." + rest); value.IsMixed() {
				continue
			} else if value.String() != "best" || rest == "play" {
				s.Value = value.String()
			} else if s.Value == "best" {
				continue // a default that has since been decided
			}
			s.Path = "both." + rest
			// What is set for any weapon held stays so. What a's alone has goes with that weapon.
			isForAny := slices.ContainsFunc(given, func(other configs.Setting) bool { return other.Path == s.Path })
			if field, found := strings.CutPrefix(rest, "weapon."); found && !isForAny {
				s.Path = "weapons." + m.Value("a.weapon").String() + "." + field
			}
		}
		q = q.With(s)
	}
	if equals, err := q.Rules.Resolve(q.Set); err == nil && !analysis.IsFair(equals) {
		q = q.With(space.Setting("fight.initiative", "once"))
	}
	return q
}

// hasRoles reports that the sides play different parts as they are set, so that giving b a's settings would make
// another game: the rule file tells them apart by a stat that is no amount, or b's main stat does nothing.
func (d *prober) hasRoles() bool {
	rules := d.asked.Rules
	d.probe(d.asked)
	usual, err := rules.Resolve(nil)
	if err != nil || d.base.IsMirror() {
		return false
	}
	for _, p := range rules.Stats {
		differs := func(m *variants.Matchup) bool { return m.Value("a."+p.Name) != m.Value("b."+p.Name) }
		isTactic, _ := choiceKind(rules, p)
		if (p.Type == variants.Truth || p.Type == variants.Text) && p.Name != "weapon" && p.Name != d.stat && !isTactic &&
			differs(usual) && differs(d.base) && rules.Reads(p.Name) {
			d.claim(fact.OneSided{Role: p.Name}, 0, true, d.evidence("duel"))
			return true
		}
	}
	if idle, exact := d.isIdle("b"); idle {
		if both, _ := d.isIdle("a"); !both {
			d.claim(fact.OneSided{Stat: d.stat}, 0, exact, d.evidence("sweep", d.along("a"), d.along("b")))
			return true
		}
	}
	return false
}

// treatsSidesAlike checks that the rules give a and b the same parts: that
// equals do equally, and that a step of the main stat is worth the same to each.
func (d *prober) treatsSidesAlike() bool {
	up := func(side string, v variants.Value) configs.Setting { return space.Setting(side+"."+d.stat, v) }
	low, high := d.values[(len(d.values)-1)/2], d.values[len(d.values)-1]
	results := d.each(nil, []configs.Setting{up("a", high), up("b", low)}, []configs.Setting{up("a", low), up("b", high)})
	if d.err != nil {
		return false
	}
	differ := func(x, y *estimate.Estimate) bool {
		// An exact answer is only good to the solver's own tolerance.
		return x != nil && y != nil && min(d.over(x.Minus(y), 1e-6), d.over(y.Minus(x), 1e-6)) < detailP
	}
	share := results[0].Metric("a.share")
	if differ(share, estimate.Exactly(0.5, true)) {
		d.claim(fact.OneSided{Share: share}, 0, allExact(results...), d.evidence("duel"))
		return false
	}
	if differ(results[1].Metric("a.win"), results[2].Metric("b.win")) || differ(results[1].Metric("b.win"), results[2].Metric("a.win")) {
		d.claim(fact.OneSided{Stat: d.stat}, 0, allExact(results...), d.evidence("sweep", d.along("a"), d.along("b")))
		return false
	}
	return true
}

// IsOneSided reports that the detectors found the rules to give a and b different parts.
func IsOneSided(found []fact.Finding) bool {
	return slices.ContainsFunc(found, func(f fact.Finding) bool {
		_, is := f.Claim.(fact.OneSided)
		return is
	})
}

// statIsIdle reports that the main stat is known to change nothing, whichever side has it. It also tells if b's alone is idle.
func (d *prober) statIsIdle() bool {
	if d.base.HasTeams() {
		return false
	}
	idle, exact := d.isIdle("b")
	if !idle {
		return false
	}
	both, _ := d.isIdle("a")
	c := fact.IdleStat{Stat: d.stat, From: d.values[0], To: d.values[len(d.values)-1], OnlyB: !both}
	d.claim(c, 0, exact, d.evidence("sweep", d.along("b")))
	return both
}

// isIdle reports that a side's main stat changes nothing, whatever the other's: the tables are
// equal or, without tables, every fight goes the same way on the same dice.
func (d *prober) isIdle(side string) (idle, exact bool) {
	if d.q.Rules.GridStat() == nil || len(d.values) < 2 {
		return false, false
	}
	if !d.q.Rules.Reads(d.stat) {
		return true, true
	}
	other := map[string]string{"a": "b", "b": "a"}[side]
	for _, foe := range space.Thin(d.values, 3) {
		held := space.Setting(other+"."+d.stat, foe)
		first := d.imprint(held, space.Setting(side+"."+d.stat, d.values[0]))
		for _, v := range slices.Backward(d.values[1:]) {
			if d.imprint(held, space.Setting(side+"."+d.stat, v)) != first || d.err != nil {
				return false, false
			}
		}
	}
	return true, !d.slow
}

// imprint is equal for matchups that play alike.
func (d *prober) imprint(settings ...configs.Setting) string {
	if !d.slow || d.err != nil {
		return d.identity(settings...)
	}
	q := d.q.With(settings...)
	if d.base.NeedsTactics() { // this takes every option, and needs nothing solved or learned
		q = q.With(space.Setting("a.play", "random"), space.Setting("b.play", "random"))
	}
	q.Method, q.Duels, q.Dice, q.Known = configs.Sample, 2000, analysis.SameDice, nil
	var r *analysis.Result
	if r, d.err = d.lab.Measure(d.ctx, q, analysis.Unwatched); d.err != nil {
		return ""
	}
	var figures []float64
	for _, name := range analysis.AllMetrics(nil, r) {
		if e := r.Metric(name); e != nil {
			figures = append(figures, e.Value)
		}
	}
	return fmt.Sprint(figures)
}

func (d *prober) identity(settings ...configs.Setting) (identity string) {
	if d.err == nil {
		identity, d.err = d.lab.Identity(d.ctx, d.q.With(settings...))
	}
	return identity
}

// asSet says how the matchup that was asked for goes, and what a can do about it.
func (d *prober) asSet() {
	if d.base.HasTeams() {
		return // the report opens with that, and one value for a whole team of unlike fighters is nobody's question
	}
	r := d.alongStat.Cells[0]
	d.claim(fact.AsSet{Ends: analysis.Ends(r)}, 0, allExact(r), d.evidence("duel"))
	d.lever(d.stat, space.Along("a", d.stat, d.line), d.along("a"))
	if axes := space.WeaponAxes(d.q.Rules); axes != nil {
		d.lever("weapon", axes[0], space.Setting("a.weapon", "all"))
	}
}

// lever claims that one of a's stats moves its wins against the foe as it is set.
func (d *prober) lever(stat string, axis space.Axis, all configs.Setting) {
	g := d.sweep(axis)
	if d.err != nil {
		return
	}
	if shares := trend.Along(g, "a.share"); len(shares.Values) > 1 {
		least, most := shares.Extremes()
		p := d.over(shares.Values[most].Minus(shares.Values[least]), leastSomething)
		d.claim(fact.Lever{Stat: stat, Share: shares.Trend(), Partial: analysis.NoWinnerIn(g.Cells...)}, p, allExact(g.Cells...), d.evidence("sweep", all))
	}
}

// The words in a stat's name that tell what its choices are.
var (
	tacticWords   = strings.Fields("tactic tactics strategy stance posture style mood approach manoeuvre maneuver gambit casting targeting")
	creatureWords = strings.Fields("kind type race species ancestry creature monster beast class size rank breed unit")
)

// choiceKind says whether a fighter picks a stat's value or is born with it. No
// measurement can tell, so it goes by what the file says, and else by a plain name.
func choiceKind(rules *variants.RuleSet, p *variants.Param) (isTactic, known bool) {
	if isTactic, said := rules.SaysTactic(p.Name); said || p.Type == variants.Plan {
		return isTactic || !said, true
	}
	words := strings.Split(strings.ToLower(p.Name), "_")
	last := words[len(words)-1]
	return slices.Contains(tacticWords, last), slices.Contains(tacticWords, last) || slices.Contains(creatureWords, last)
}

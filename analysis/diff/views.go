package diff

import (
	"cmp"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/engine"
	"riposte/variants"
)

// View is some matchups that belong together: a series, or a square of each against each.
type View struct {
	Area  fact.Area
	Cells []*Cell
	Names []string // of a square's rows and columns; b's moves fastest

	metrics []string // to compare, if not the usual ones
	// The leading metrics are always told. The rest are told only if they moved in no earlier view.
	leading func(metric string) bool
	// byCell says that a leading metric is told for each cell, and not just where it moved most.
	byCell bool
}

// Cell is one matchup under both rule sets, the old first.
type Cell struct {
	Place   fact.Place
	Results [2]*analysis.Result
	Moved   map[string]*estimate.Estimate // the change in each metric that was looked at and did
}

// IsMeasured reports that both rule sets could answer.
func (c *Cell) IsMeasured() bool { return c.Results[before] != nil && c.Results[after] != nil }

func everything(string) bool     { return true }
func nothing(string) bool        { return false }
func whoWins(metric string) bool { return metric == "a.share" || metric == metrics.ScoreName }

// plan lays out the views that both rule sets can play.
func (d *differ) plan() {
	d.addSeries(&View{Area: fact.InMatchup, leading: whoWins},
		fact.Place{Varied: fact.GoingFirst, Set: []configs.Setting{space.Setting("fight.initiative", "a")}})
	d.planSkills()
	older, newer := d.Requests[before].Rules, d.Requests[after].Rules
	changed := edits(older, newer)
	d.addSquare(fact.InWeapons, fact.WeaponPair, "weapon",
		d.common(fact.InWeapons, weaponNames(older), weaponNames(newer), changed, d.most(space.WeaponPoints, 8, 5)))
	for _, p := range d.tactics() {
		var places []fact.Place
		for _, choice := range thinned(d, fact.InPlans, p.Choices, d.most(256, 32, 32)) {
			places = append(places, statAt(fact.OwnStat, p.Name, choice, "a"))
		}
		d.addSeries(&View{Area: fact.InPlans, leading: whoWins, byCell: true}, places...)
	}
	d.planOtherPlay()
	d.planFielded()
	d.addSquare(fact.InFighters, fact.FighterPair, "team",
		d.common(fact.InFighters, older.FighterNames(), newer.FighterNames(), changed, d.most(16, 6, 10)))
	d.addSeries(&View{Area: fact.InSettings, leading: nothing}, thinned(d, fact.InSettings, d.otherSettings(), d.most(100, 16, 16))...)
}

// most chooses a limit by how much work can be afforded.
func (d *differ) most(usual, brief, slow int) int {
	if d.Brief {
		usual = brief
	}
	if d.Slow {
		return min(usual, slow)
	}
	return usual
}

func thinned[T any](d *differ, area fact.Area, items []T, most int) []T {
	if len(items) > most && !slices.Contains(d.Coverage.Thinned, area) {
		d.Coverage.Thinned = append(d.Coverage.Thinned, area)
	}
	return space.Thin(items, most)
}

func statAt(varied fact.Varied, stat string, v variants.Value, sides ...string) fact.Place {
	place := fact.Place{Varied: varied, Stat: stat, A: v.String()}
	for _, side := range sides {
		place.Set = append(place.Set, space.Setting(side+"."+stat, v))
	}
	return place
}

// planSkills follows the new rules' main stat or, if the old ones lack it, theirs.
func (d *differ) planSkills() {
	for _, q := range []analysis.Request{d.Requests[after], d.Requests[before]} {
		stat, values := space.MainStat(q.Rules)
		var equal, fixed []fact.Place
		for _, v := range space.Thin(values, d.most(space.CurvePoints, 11, 5)) {
			equal = append(equal, statAt(fact.BothStats, stat, v, "a", "b"))
			fixed = append(fixed, statAt(fact.OwnStat, stat, v, "a"))
		}
		equals := &View{Area: fact.InSkills, leading: everything}
		if d.base()[after].Matchup.HasTeams() {
			equals.leading = whoWins // one value for all of a mixed team is only a probe
		}
		if d.addSeries(equals, equal...) {
			d.addSeries(&View{Area: fact.InSkills, leading: whoWins}, fixed...)
			d.Coverage.Stat = stat
			return
		}
	}
}

// planOtherPlay reaches what the play as it is set hides: a habit from those who think, and the other options from those who do not.
func (d *differ) planOtherPlay() {
	older, newer := d.base()[before].Matchup, d.base()[after].Matchup
	if !older.Decides() || !newer.Decides() {
		return
	}
	var places []fact.Place
	for _, path := range []string{"a.play", "b.play"} {
		other := engine.PlayHabit
		if newer.Value(path).String() == string(other) {
			other = engine.PlayRandom
		}
		places = append(places, fact.Place{Varied: fact.OtherSettings, Set: []configs.Setting{space.Setting(path, other)}})
	}
	d.addSeries(&View{Area: fact.InSettings, leading: nothing}, places...)
}

func isOtherPlay(p fact.Place) bool {
	return len(p.Set) == 1 && (p.Set[0].Path == "a.play" || p.Set[0].Path == "b.play")
}

// planFielded looks at what each named fighter does and suffers in the matchup as it is set.
func (d *differ) planFielded() {
	v, base := &View{Area: fact.InFighters, Cells: []*Cell{{Results: d.base()}}, leading: everything}, d.base()
	for side := range metrics.Sides {
		for _, o := range metrics.Fielded(base[after].Matchup, side) {
			if slices.Contains(metrics.Fielded(base[before].Matchup, side), o) {
				for _, cost := range []metrics.Cost{metrics.FallenAny, metrics.DamagePerDuel} {
					v.metrics = append(v.metrics, o.Name(d.Requests[after].Rules, cost))
				}
			}
		}
	}
	if len(v.metrics) > 0 && !d.hasShow() {
		d.Views = append(d.Views, v)
	}
}

func (d *differ) hasShow() bool { return len(d.Requests[before].Show)+len(d.Requests[after].Show) > 0 }

// request is a place's matchup under one of the rule sets.
func (d *differ) request(side int, place fact.Place) analysis.Request {
	q := d.around[side]
	if place.Varied == fact.FighterPair {
		q.Set = slices.DeleteFunc(slices.Clone(q.Set), func(s configs.Setting) bool {
			return strings.HasSuffix(s.Path, ".count") && !strings.HasPrefix(s.Path, "options.")
		})
	}
	return q.With(place.Set...)
}

// addSeries keeps the places that both rule sets have the settings for, and reports whether there are any.
func (d *differ) addSeries(v *View, places ...fact.Place) bool {
	for _, place := range places {
		_, oldErr := d.around[before].Rules.Resolve(d.request(before, place).Set)
		_, newErr := d.around[after].Rules.Resolve(d.request(after, place).Set)
		if oldErr == nil && newErr == nil {
			v.Cells = append(v.Cells, &Cell{Place: place})
		}
	}
	if len(v.Cells) > 0 {
		d.Views = append(d.Views, v)
	}
	return len(v.Cells) > 0
}

func (d *differ) addSquare(area fact.Area, varied fact.Varied, setting string, names []string) {
	var places []fact.Place
	for _, a := range names {
		for _, b := range names {
			places = append(places, fact.Place{
				Varied: varied, A: a, B: b, Set: []configs.Setting{space.Setting("a."+setting, a), space.Setting("b."+setting, b)},
			})
		}
	}
	d.addSeries(&View{Area: area, Names: names, leading: whoWins, byCell: true}, places...)
}

func weaponNames(rules *variants.RuleSet) (names []string) {
	for _, w := range rules.Weapons {
		names = append(names, w.Name)
	}
	return names
}

// common lists the weapons or fighters that both rule sets have. Of too many, those that were edited come first.
func (d *differ) common(area fact.Area, older, newer []string, changed []fact.Edit, most int) []string {
	names := slices.DeleteFunc(slices.Clone(newer), func(name string) bool { return !slices.Contains(older, name) })
	if len(names) <= most {
		return names
	}
	d.Coverage.Thinned = append(d.Coverage.Thinned, area)
	rank := map[string]int{}
	for _, name := range names {
		if slices.ContainsFunc(changed, func(e fact.Edit) bool { return strings.HasPrefix(e.Name, string(area)+"."+name+".") }) {
			rank[name] = -1
		}
	}
	slices.SortStableFunc(names, func(x, y string) int { return cmp.Compare(rank[x], rank[y]) })
	return names[:most]
}

// tactics lists the stats that can be set to best under both rule sets, as the new ones have them.
func (d *differ) tactics() []*variants.Param {
	return slices.DeleteFunc(slices.Clone(d.Requests[after].Rules.Stats), func(p *variants.Param) bool {
		return !p.IsTactic() || !slices.ContainsFunc(d.Requests[before].Rules.Stats, func(old *variants.Param) bool {
			return old.Name == p.Name && old.IsTactic()
		})
	})
}

// otherSettings lists single changes that may reach a rule which the usual matchup never does.
func (d *differ) otherSettings() []fact.Place {
	var places []fact.Place
	add := func(settings ...configs.Setting) {
		isKnown := func(p fact.Place) bool { return space.Recite(p.Set) == space.Recite(settings) }
		if !slices.ContainsFunc(places, isKnown) &&
			(len(settings) > 1 || d.base()[after].Matchup.Value(settings[0].Path).String() != settings[0].Value) {
			places = append(places, fact.Place{Varied: fact.OtherSettings, Set: settings})
		}
	}
	rules := d.Requests[after].Rules
	add(space.Setting("b.count", 2))
	for _, group := range []struct {
		prefix string
		params []*variants.Param
	}{{"options.", rules.Options}, {"a.", rules.Stats}, {"a.weapon.", rules.Fields}} {
		for _, p := range group.params {
			if group.prefix == "a." && (p.IsTactic() || p.Name == d.Coverage.Stat || p.Name == "weapon" || p.Name == "count") {
				continue
			}
			values := slices.Concat(p.Alternatives, space.Thin(p.All(), 3))
			for _, v := range values {
				add(space.Setting(group.prefix+p.Name, v))
			}
			if n, isNumber := d.base()[after].Matchup.Value(group.prefix + p.Name).Number(); isNumber && len(values) == 0 {
				add(space.Setting(group.prefix+p.Name, int64(min(n, 1e9))+2))
			}
		}
	}
	for _, a := range rules.Assumptions() {
		for _, settings := range a.Alternatives {
			if a.Path == "" && len(settings) > 0 {
				add(settings...)
			}
		}
	}
	return places
}

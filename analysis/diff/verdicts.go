package diff

import (
	"context"
	"fmt"
	"slices"

	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/configs"
)

// findNewBests looks for tactics whose best choice has changed.
func (d *differ) findNewBests(ctx context.Context) error {
	var cells []*Cell
	for _, p := range d.tactics() {
		place := fact.Place{Stat: p.Name, Set: []configs.Setting{space.Setting("a."+p.Name, "best")}}
		switch most, n := d.most(1000, 100, 32), len(p.Choices); {
		case n*n <= most:
			place.Set = append(place.Set, space.Setting("b."+p.Name, "best"))
		case n > most:
			continue
		}
		cells = append(cells, &Cell{Place: place})
	}
	if err := d.fill(ctx, "best plans", cells); err != nil {
		return err
	}
	for _, c := range cells {
		if !c.IsMeasured() {
			continue
		}
		var first *fact.NewBest
		for side := range c.Place.Set {
			older, newer := c.Results[before].Tactics.Plans[side], c.Results[after].Tactics.Plans[side]
			best := &fact.NewBest{
				Side: side, Stat: c.Place.Stat, Old: fact.Played(older), New: fact.Played(newer), Reply: len(c.Place.Set) == 1,
			}
			best.Before = planNamed(older, best.New[0].Name)
			gained, isNew := d.shortfall(best.New, older)
			lost, isGone := d.shortfall(best.Old, newer)
			size := max(gained, lost)
			if !isNew && !isGone || first != nil && slices.Equal(planNames(first.Old), planNames(best.Old)) &&
				slices.Equal(planNames(first.New), planNames(best.New)) {
				continue
			}
			first = best
			d.Changes = append(d.Changes, fact.Change{Area: fact.InPlans, Size: size, Choice: best})
		}
	}
	return nil
}

// shortfall returns how far some plans score below the best of a ranking, and whether
// any of them surely does or is not in it. So of two plans that tie, neither is news.
func (d *differ) shortfall(played, ranking []fact.Plan) (most float64, sure bool) {
	for _, p := range played {
		other := planNamed(ranking, p.Name)
		if other == nil {
			sure = sure || !slices.ContainsFunc(p.SameAs, func(name string) bool { return planNamed(ranking, name) != nil })
		} else if gap := ranking[0].Score.Minus(other.Score); gap.Value > leastSize && d.beyondNoise(gap) {
			most, sure = max(most, gap.Value), true
		}
	}
	return most, sure
}

func planNamed(plans []fact.Plan, name string) *fact.Plan {
	if at := slices.IndexFunc(plans, func(p fact.Plan) bool { return p.Name == name || slices.Contains(p.SameAs, name) }); at >= 0 {
		return &plans[at]
	}
	return nil
}

func planNames(plans []fact.Plan) (names []string) {
	for _, p := range plans {
		names = append(names, p.Name)
	}
	slices.Sort(names)
	return names
}

// gist returns what a finding is about, and what it says of that apart from its figures, which the moves tell.
// Findings that are nothing but figures are about nothing.
func gist(claim fact.Claim) (about, says string) {
	about = claim.Kind()
	switch c := claim.(type) {
	case fact.AsSet, fact.Lever:
		return "", ""
	case fact.MoreIsAlwaysWorse:
		says = "always"
	case fact.StepsBack:
		for _, u := range c.Upsets {
			says += u.Loser.String() + " "
		}
	case fact.ExtremeWeapons:
		says = fmt.Sprint(slices.Sorted(slices.Values(c.Weapons)))
	case fact.FirstStrike:
		says = fmt.Sprint(c.Handicap)
	case fact.UselessPlans:
		about, says = about+c.Stat, fmt.Sprint(planNames(fact.Played(c.Plans)), c.Choices-c.Useless)
	case fact.IdleField:
		about += " field " + c.Field
		for _, w := range c.Weapons {
			says += w.Name + " "
		}
	case fact.IdleSetting:
		about += c.Name
	case fact.Luck:
		says = fmt.Sprint(c.Dependence)
	}
	return about, says
}

// findFindings lists the findings that came, went or say something else.
func (d *differ) findFindings() {
	var topics []string
	pairs := map[string]*[2]*fact.Finding{}
	for _, side := range []int{after, before} {
		for i, f := range d.Findings[side] {
			about, _ := gist(f.Claim)
			if pairs[about] == nil {
				pairs[about] = new([2]*fact.Finding)
				topics = append(topics, about)
			}
			pairs[about][side] = &d.Findings[side][i]
		}
	}
	moved := slices.Clone(d.Changes)
	for _, about := range topics {
		var says [2]string
		var claim fact.Claim
		exact := d.Coverage.Effort.IsExact()
		for side, f := range pairs[about] {
			if f != nil {
				_, said := gist(f.Claim)
				says[side], claim, exact = "says "+said, f.Claim, exact && f.Exact
			}
		}
		if plans, isPlans := claim.(fact.UselessPlans); isPlans &&
			slices.ContainsFunc(moved, func(c fact.Change) bool { return c.Choice != nil && c.Choice.Stat == plans.Stat }) {
			continue // the new best choice has said it
		}
		// A sampled finding near its threshold comes and goes by chance, so its figures must have moved too.
		if about != "" && says[before] != says[after] &&
			(exact || slices.ContainsFunc(moved, func(c fact.Change) bool { return bearsOn(c, claim) })) {
			d.Changes = append(d.Changes, fact.Change{
				Area: fact.InFindings, Finding: &fact.FindingChange{Old: pairs[about][before], New: pairs[about][after]},
			})
		}
	}
}

// bearsOn reports that a change is in the kind of figure that a claim rests on.
func bearsOn(c fact.Change, claim fact.Claim) bool {
	if c.Move == nil || c.Move.By == nil {
		return false
	}
	m := c.Move.Metric
	switch claim := claim.(type) {
	case fact.ExtremeWeapons:
		return c.Area == fact.InWeapons
	case fact.UselessPlans:
		return c.Area == fact.InPlans
	case fact.FirstStrike:
		return c.Area == fact.InMatchup && m.Quantity == metrics.Share
	case fact.MoreIsAlwaysWorse, fact.StepsBack, fact.OneSided, fact.IdleStat:
		return c.Area == fact.InSkills && m.Quantity == metrics.Share
	case fact.Stall, fact.SuddenEnd:
		return m.Quantity == metrics.Rounds || m.Quantity == metrics.Unfinished || m.Quantity == metrics.Damage
	case fact.Luck:
		return m.Event == claim.Event
	}
	return false
}

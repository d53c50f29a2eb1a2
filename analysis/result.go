package analysis

import (
	"slices"
	"strings"

	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/configs"
	"riposte/engine"
	"riposte/variants"
)

// Result is the answer for one matchup.
type Result struct {
	Matchup *variants.Matchup
	Duels   int64         // 0 if it is exact
	Events  []string      // that the rules can count
	Endings []string      // with which they can finish a fight
	Tactics *fact.Tactics // if a side was left to choose its best
	Play    fact.Play
	// IsRefused marks a cell of a grid that the rules do not allow. It has no metrics, and another cell's Matchup.
	IsRefused bool
	// Exact is the exact answer beside a sampled one, in studies, where it could be had.
	Exact *Result

	// Lengths is the share of fights of each number of rounds, and Damage the
	// share of each side's attacks that dealt each amount. Sweeps leave them out.
	Lengths []Share
	Damage  [2][]Share

	// HasCosts says that it has every metric of what the fight cost, for the sides
	// and their named fighters. Otherwise it has those in Show.
	HasCosts bool
	// Timeline is each side's strength round by round, in the report on an encounter.
	Timeline [2]Timeline

	roundLimit string
	noise      map[string]float64 // by metric: the reach that learning adds to its interval
	catalog    *metrics.Catalog
	values     figures
	paired     *measurement // kept if it threw the dice that others do
	fight      string       // see measurement
}

// Share is one bar of a distribution.
type Share struct {
	Of int
	*estimate.Estimate
}

// IsOfGroups reports that a side has several fighters, and that it has their costs to tell.
func (r *Result) IsOfGroups() bool { return r.HasCosts && !r.Matchup.IsDuel() }

// Method says how the result was had.
func (r *Result) Method() configs.Method {
	if r.Duels == 0 {
		return configs.Exact
	}
	return configs.Sample
}

// unseen stands for every event that a matchup never counted.
const unseen = "\x00"

// Metric returns one of Metrics, or of the question's Show. It is nil if there was nothing to divide by.
func (r *Result) Metric(name string) *estimate.Estimate {
	if e, known := r.values.get(name); known {
		return e
	}
	if r.catalog != nil && strings.HasPrefix(name, engine.EndingPrefix) {
		return estimate.Exactly(0, true) // another matchup's
	}
	if r.catalog == nil || !strings.HasPrefix(name, "a.") && !strings.HasPrefix(name, "b.") {
		return nil
	}
	switch m := r.catalog.Get(name); {
	case m.Fighter != "" && !slices.Contains(metrics.Possible(r.Matchup, m.Side), m.Owner()):
		return leftOut(m)
	case m.Event != "" && !slices.Contains(r.Events, m.Event):
		e, _ := r.values.get(m.NameFor(unseen))
		return e
	}
	return nil
}

// AllMetrics lists the metrics that some results have between them, then any others in show.
func AllMetrics(show []string, results ...*Result) []string {
	events := allEvents(results)
	names := append(metrics.Names(events), EndingMetrics(results...)...)
	encounters := map[*variants.RuleSet][]*variants.Matchup{}
	var ruleSets []*variants.RuleSet
	for _, r := range results {
		if _, hasScore := r.values.places[metrics.ScoreName]; hasScore && !slices.Contains(names, metrics.ScoreName) {
			names = append(names, metrics.ScoreName)
		}
		if r.HasCosts {
			rules := r.catalog.Rules()
			if encounters[rules] == nil {
				ruleSets = append(ruleSets, rules)
			}
			encounters[rules] = append(encounters[rules], r.Matchup)
		}
	}
	for _, rules := range ruleSets {
		show = append(costNames(rules, events, encounters[rules]...), show...)
	}
	for _, name := range show {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func allEvents(results []*Result) []string {
	var events []string
	for _, r := range results {
		for _, event := range r.Events {
			if !slices.Contains(events, event) {
				events = append(events, event)
			}
		}
	}
	return events
}

func (l *Lab) newResult(q Request, m *variants.Matchup, read *measurement) *Result {
	r := &Result{Matchup: m, Duels: read.duels, Events: q.Rules.Events, catalog: l.Catalog(q.Rules)}
	r.roundLimit = m.Value("fight.max_rounds").String()
	r.fight = read.fight
	if read.paired {
		r.paired = read
	}
	events := q.Rules.Events
	if q.Rules.OpenEvents {
		var found []string
		for total := range read.tally {
			if total.Kind == engine.Counted && !slices.Contains(r.Events, total.Name) {
				found = append(found, total.Name)
			}
		}
		slices.Sort(found)
		r.Events = slices.Concat(r.Events, slices.Compact(found))
		events = append(slices.Clone(r.Events), unseen)
	}
	r.Endings = endingsIn(q.Rules, read.tally)
	names := append(metrics.Names(events), metrics.EndingNames(q.Rules, r.Endings)...)
	r.Play.Manners = read.played
	if c := q.Rules.Comings(); m.Decides() || q.Rules.HasPayoff() || c.Leaves || c.Joins || c.Finishes {
		names = append(names, metrics.ScoreName)
	}
	r.HasCosts = read.costs
	if r.HasCosts {
		names = append(names, costNames(q.Rules, events, m)...)
	}
	if q.Timeline && m.HasTeams() {
		r.Timeline = [2]Timeline{read.timeline(engine.A), read.timeline(engine.B)}
	}
	r.values = l.newFigures(append(names, q.Show...), func(name string) *estimate.Estimate { return read.estimate(r.catalog.Get(name)) })
	if q.Distributions {
		r.Lengths = distribution(read, engine.Length, 0, metrics.OfFights)
		for side := range r.Damage {
			r.Damage[side] = distribution(read, engine.Blows, side, metrics.PerAttack)
		}
	}
	return r
}

func distribution(read *measurement, kind engine.MeasureKind, side int, f metrics.Form) []Share {
	var bars []engine.Measure
	for m := range read.tally {
		if m.Kind == kind && m.Side == side {
			bars = append(bars, m)
		}
	}
	slices.SortFunc(bars, func(x, y engine.Measure) int { return x.Size - y.Size })
	// One total for all the bars, so that the work grows only with their number.
	whole := engine.Measure{Kind: kind, Size: -1}
	sums := engine.Tally{}
	for _, bar := range bars {
		sums.Add(engine.Tally{bar: read.tally[bar], whole: read.tally[bar]}, 1)
	}
	var shares []Share
	for _, bar := range bars {
		m := &metrics.Metric{Over: []engine.Measure{bar}, Under: []engine.Measure{whole}, Form: f}
		if e := (&measurement{tally: sums, duels: read.duels}).estimate(m); e != nil && e.High > 0 {
			shares = append(shares, Share{bar.Size, e})
		}
	}
	return shares
}

// UnfinishedIn says how the limit on rounds bears on some results.
func UnfinishedIn(results ...*Result) (u fact.Unfinished) {
	for _, r := range Played(results) {
		u = u.And(fact.UnfinishedIn(Surest(r).Metric("unfinished"), r.roundLimit))
	}
	return u
}

// Surest returns the exact answer if there is one.
func Surest(r *Result) *Result {
	if r.Exact != nil {
		return r.Exact
	}
	return r
}

package study

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/fact"
	"riposte/analysis/internal/answer"
	"riposte/analysis/internal/caveat"
	"riposte/analysis/internal/trend"
	"riposte/analysis/metrics"
	"riposte/analysis/party"
	"riposte/analysis/space"
	"riposte/engine"
)

// Remark is one thing that a section has to say.
type Remark struct {
	Fact      any            // of a type in package fact, or the []*Topic of a standard report
	Opponents fact.Opponents // whom it is about
	Rules     string         // the rule set that it is about, if the section has several and it is about one
	Lead      bool           // it may be in the answer that opens the study
	Advice    bool           // it is the study's one recommendation, or goes with that
	Partial   fact.Partial   // what its figures miss
	Metric    string         // if set, it is the caption of that metric's plot
}

// about makes a remark on one part.
func (s *Section) about(p *Part, f any, lead bool, metric string) Remark {
	r := Remark{Fact: f, Opponents: p.Opponents, Lead: lead, Metric: metric}
	_, isChampion := f.(fact.Champion)
	_, isEnds := f.(fact.Ends)
	if metric != "" && p.Grid != nil && p.Tuning == nil && !isChampion && !isEnds { // those say it themselves
		r.Partial = analysis.PartialIn(metrics.Parse(p.Question.Rules, metric), p.Grid.Cells...)
	}
	if len(s.Parts) > 1 {
		r.Rules = p.Question.Rules.Name
	}
	return r
}

func (s *Section) say(p *Part, f any, lead bool, metric string) {
	p.Remarks = append(p.Remarks, s.about(p, f, lead, metric))
}

// sharedOpponents keeps only what several parts agree on.
func sharedOpponents(parts []*Part) fact.Opponents {
	v := parts[0].Opponents
	for _, p := range parts[1:] {
		v.Alike = v.Alike && p.Opponents.Alike
		if v.Weapon != p.Opponents.Weapon || v.Team != p.Opponents.Team {
			v.Weapon, v.Team = [2]string{}, [2]string{}
		}
	}
	return v
}

// explain works out what a measured section has to say. Its first metric leads or, if it is the study's only one, its first few.
func explain(ctx context.Context, l *analysis.Lab, s *Section, only bool, slow map[string]bool) error {
	var standard, grids []*Part
	for _, p := range s.Parts {
		switch {
		case p.Curves != nil:
			p.Opponents = answer.Opponents(p.gridOf(p.Curves.Base), s.sides)
			standard = append(standard, p)
		case p.Party != nil:
			p.Opponents = answer.Opponents(p.gridOf(p.Party.Base), s.sides)
			s.explainParty(p)
		case p.Tuning != nil:
			if err := explainSearch(ctx, l, s, p); err != nil {
				return err
			}
		case p.Grid != nil:
			p.Opponents = answer.Opponents(p.Grid, s.sides)
			grids = append(grids, p)
		}
	}
	if len(standard) > 0 {
		explainCurves(l, s, standard)
	}
	if len(grids) == 0 {
		return nil
	}
	const mostLeads = 3
	s.judge(grids)
	names := shownIn(grids)
	for i, name := range names {
		lead := len(s.Rulings) == 0 && (i == 0 || only && i < mostLeads && !strings.HasSuffix(names[0], ".share"))
		having := slices.DeleteFunc(slices.Clone(grids), func(p *Part) bool { return !slices.Contains(p.Grid.Question.Show, name) })
		compared := s.compareOptions(having, name, lead)
		for _, p := range having {
			costly := slow[p.Question.Rules.Ref] || !lead || compared
			if err := explainMetric(ctx, l, s, p, l.Catalog(p.Question.Rules).Get(name), lead && !compared, costly); err != nil {
				return err
			}
		}
	}
	for _, p := range grids {
		for _, v := range p.Verdicts {
			s.explainTarget(p, v, p.Grid)
		}
	}
	return nil
}

// shownIn lists the metrics that any of some parts shows.
func shownIn(parts []*Part) []string {
	var names []string
	for _, p := range parts {
		for _, name := range p.Grid.Question.Show {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// compareOptions sets drafts against each other, and rule sets. It reports whether there were any.
func (s *Section) compareOptions(parts []*Part, name string, lead bool) bool {
	before, m := len(s.Remarks), metrics.Parse(parts[0].Question.Rules, name)
	var cells []*analysis.Result
	for _, p := range parts {
		cells = append(cells, p.Grid.Cells...)
	}
	add := func(lead bool, facts ...any) {
		for _, f := range facts {
			s.Remarks = append(s.Remarks, Remark{
				Fact: f, Opponents: sharedOpponents(parts), Lead: lead, Metric: name, Partial: analysis.PartialIn(m, cells...),
			})
		}
	}
	var byRules []answer.Table
	for _, p := range parts {
		t := answer.Read(p.Grid, name)
		t.Option.Rules = p.Question.Rules.Name
		byRules = append(byRules, t)
	}
	// Drafts under several rule sets would fill the opening, so it gets only their widest gaps.
	brief := len(parts) > 1 && len(parts[0].Grid.Axes) > 1
	for d := 1; brief && d < len(parts[0].drafts); d++ {
		var w fact.WidestGaps
		for _, p := range parts {
			drafts := answer.Read(p.Grid, name).ByDraft()
			if c, ok := answer.Contrast(m, drafts[d], drafts[0]); ok {
				w.Rules = append(w.Rules, p.Question.Rules.Name)
				w.Contrasts = append(w.Contrasts, c)
			}
		}
		if len(w.Contrasts) > 0 {
			add(lead, w)
		}
	}
	for _, p := range parts {
		for _, f := range compareTables(m, answer.Read(p.Grid, name).ByDraft()) {
			s.Remarks = append(s.Remarks, s.about(p, f, lead && !brief, name))
		}
	}
	if len(s.Remarks) > before {
		return true // the drafts are the question
	}
	if slices.ContainsFunc(byRules, func(t answer.Table) bool { return !t.Matches(byRules[0]) }) {
		if t, ok := trendsOf(parts, name); ok {
			add(lead, t)
			return true
		}
		// A comparison leaves some out, so each rule set leads with its own.
		add(false, compareTables(m, byRules)...)
		return false
	}
	add(lead, compareTables(m, byRules)...)
	return len(s.Remarks) > before
}

// trendsOf follows a metric under each rule set, if each has one axis.
func trendsOf(parts []*Part, name string) (t fact.Trends, ok bool) {
	for _, p := range parts {
		if len(p.Grid.Axes) != 1 {
			return t, false
		}
		t.Rules = append(t.Rules, p.Question.Rules.Name)
		t.Lines = append(t.Lines, trend.Summarise(p.Grid, metrics.Parse(p.Question.Rules, name))[0])
	}
	return t, true
}

// compareTables says which of some options is higher, where, and by how much. Each is set
// against the first that has the same matchups.
func compareTables(m *metrics.Metric, tables []answer.Table) (facts []any) {
	if len(tables) < 2 {
		return nil
	}
	if !slices.ContainsFunc(tables, func(t answer.Table) bool { return len(t.Values) > 1 }) {
		if r, ok := answer.Rank(m, tables); ok {
			facts = append(facts, r)
		}
		return facts
	}
	for i, t := range tables {
		if first := slices.IndexFunc(tables, t.Matches); first < i {
			of, than := tables[first], t
			if t.Option.Draft != "" && t.Option.Rules == "" { // the first draft is the one that the others change
				of, than = than, of
			}
			if c, ok := answer.Contrast(m, of, than); ok {
				facts = append(facts, c)
			}
		}
	}
	return facts
}

func (s *Section) hasTrends(metric string) bool {
	return slices.ContainsFunc(s.Remarks, func(r Remark) bool {
		_, is := r.Fact.(fact.Trends)
		return is && r.Metric == metric
	})
}

// explainMetric says what one part's grid shows of a metric. Unless that is costly, it looks for what would overturn it.
func explainMetric(ctx context.Context, l *analysis.Lab, s *Section, p *Part, m *metrics.Metric, lead, costly bool) (err error) {
	g := p.Grid
	lines := trend.Summarise(g, m)
	p.Summary = append(p.Summary, lines...)
	if len(p.drafts) > 0 || s.hasTrends(m.Name) {
		return nil // they have been told
	}
	say := func(f any, leads bool) { s.say(p, f, lead && leads, m.Name) }
	canTry := func(cell int) bool {
		return !costly && g.Cells[cell].Tactics == nil && analysis.Surest(g.Cells[cell]).Duels == 0
	}
	q, concluded, told := analysis.Ask(g.Question), false, m
	if enough, ok := answer.Enough(lines); ok {
		top := enough.Lines[enough.Highest]
		given, steps := space.Combine(top.Given.Axes, top.Given.Cells[0]), top.Axis.Steps
		if canTry(0) {
			enough.Caveats, err = caveat.Plateau(ctx, l, q.With(given.Settings...), m.Name,
				steps[top.Axis.Find(top.Plateau.From)], steps[len(steps)-1])
		}
		say(enough, true)
		return err
	}
	if m.Quantity == metrics.Share && len(g.Cells) == 1 && s.sayEnds(p, g.Cells[0], lead, m.Name) {
		return nil
	}
	if m.Quantity == metrics.Share && !p.Opponents.Alike {
		if c, ok := answer.Champion(g); ok {
			say(c, true)
			concluded = true
		} else if b, ok := answer.Balance(g); ok && (len(p.Opponents.Differences) > 0 || len(g.Cells) == 1) {
			if cell := b.Typical.At.Cells[0]; canTry(cell) && len(b.Ahead[b.Side].Cells) == b.Cases {
				b.Caveats, err = caveat.Lead(ctx, l, q.With(g.Step(cell).Settings...), b.Side)
			}
			told = l.Catalog(q.Rules).Get(metrics.Sides[b.Side] + ".share") // keep to one side's view
			say(b, true)
			if len(g.Cells) <= 2 {
				return err
			}
			concluded = len(g.Axes) == 1
		}
	}
	if effects := answer.Effects(told, answer.Read(g, told.Name)); len(g.Axes) > 1 && len(effects) > 0 {
		for _, e := range effects {
			say(e, !concluded)
		}
		return err
	}
	const mostLeads = 3
	for i, line := range lines {
		say(line, !concluded && i < mostLeads)
	}
	return err
}

// sayEnds says how a matchup's fights end if many have no winner or the rules finish or score them, which
// a share of the wins would hide. It reports whether it did.
func (s *Section) sayEnds(p *Part, r *analysis.Result, lead bool, metric string) bool {
	e := analysis.Ends(r)
	if e.Draw.Value+e.Unfinished.Value <= fact.ManyFights && len(e.Endings) == 0 && e.Score == nil {
		return false
	}
	s.say(p, e, lead, metric)
	return true
}

// gridOf is a grid of one matchup.
func (p *Part) gridOf(r *analysis.Result) *analysis.Grid {
	return &analysis.Grid{Question: p.Question, Cells: []*analysis.Result{r}}
}

// explainTarget says how a target stands. One that is met does not lead: it is no news.
func (s *Section) explainTarget(p *Part, v fact.Verdict, g *analysis.Grid) {
	axes := g.Axes
	placed := fact.PlacedVerdict{Verdict: v, Metric: metrics.Parse(p.Question.Rules, v.Target.Metric), At: fact.Region{Axes: axes}}
	for i := range int(space.Size(axes)) {
		if space.Combine(axes, i).Label == v.Matchup.Label {
			placed.At.Cells = []int{i}
		}
	}
	p.Standings = append(p.Standings, placed)
	s.say(p, placed, v.Standing != fact.Met || v.Target.Aim || p.Tuning != nil, "")
	if len(placed.At.Cells) > 0 && placed.Metric.Quantity == metrics.Share {
		p.Remarks[len(p.Remarks)-1].Partial = analysis.NoWinnerIn(g.Cells[placed.At.Cells[0]])
	}
}

// judge gives each of a section's claims its verdict.
func (s *Section) judge(parts []*Part) {
	var grids []*analysis.Grid
	for _, p := range parts {
		grids = append(grids, p.Grid)
	}
	s.Opponents = sharedOpponents(parts)
	for _, claim := range s.claims {
		s.Rulings = append(s.Rulings, claim.Judge(grids))
	}
}

// explainParty opens with what the encounter costs, then what matters most to it. The rest goes with the plots.
func (s *Section) explainParty(p *Part) {
	lead := func(f any) { s.say(p, f, true, "") }
	lead(analysis.Summarise(p.Party.Base))
	if len(s.Parts) > 1 {
		return // more of each would bury the comparison
	}
	if roles := p.Party.Roles[engine.A]; len(roles) > 1 {
		lead(roles)
	}
	if worth := p.Party.Worth; len(worth) > 0 && worth[0].Side == engine.A {
		lead(worth[0].Worth)
	}
	if numbers := p.Party.Numbers; len(numbers) > 0 {
		tipping := slices.IndexFunc(numbers, func(n party.Foes) bool { return n.Above != nil })
		lead(numbers[max(0, tipping)].Numbers)
	}
	const leastNews = 0.01
	if choices := p.Party.Choices; len(choices) > 0 {
		widest := slices.MaxFunc(choices, func(x, y party.Choice) int { return cmp.Compare(math.Abs(x.Gap.Value), math.Abs(y.Gap.Value)) })
		if widest.Clear && math.Abs(widest.Gap.Value) >= leastNews {
			lead(widest.ChoiceEffect)
		}
	}
}

// castRoles adds to a study of an encounter who carries the fight and who falls, after its first remarks.
func (r *Report) castRoles() {
	if len(r.Overviews) != 1 || len(r.Sections[0].Parts) != 1 || r.Standard(r.Overviews[0]) != nil {
		return
	}
	s, base := r.Sections[0], r.Overviews[0].Base
	p := s.Parts[0]
	roles := party.Roles(base, engine.A)
	if len(roles) > 1 && !slices.ContainsFunc(p.Grid.Cells, func(cell *analysis.Result) bool {
		return !slices.Equal(cell.Matchup.Teams(engine.A)[0], base.Matchup.Teams(engine.A)[0])
	}) {
		s.say(p, fact.Cast{Roles: roles}, len(s.Rulings) == 0, "")
	}
}

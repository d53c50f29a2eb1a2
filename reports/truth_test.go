package reports

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/labtest"
	"riposte/analysis/party"
	"riposte/analysis/space"
	"riposte/analysis/study"
	"riposte/configs"
	"riposte/reports/internal/chart"
	"riposte/reports/internal/page"
	"riposte/reports/wording"
	"riposte/variants"
)

// Reports on games of unlike shapes say only what a fresh solution bears out, and never two things of one figure.
func TestReportsOnGeneratedGamesAreTrue(t *testing.T) {
	t.Parallel()
	const gamesEach = 2
	for i, s := range shapes {
		for game := range gamesEach {
			random := rand.New(rand.NewPCG(uint64(i), uint64(game)))
			rules, settings := fill(s.rules, random), fill(s.settings, random)
			t.Run(fmt.Sprint(s.name, " ", game), func(t *testing.T) {
				t.Parallel()
				t.Log(rules, settings)
				asked := study.Overrides{Rules: labtest.LoadAfresh(t, rules), Duels: 2000, Seed: new(uint64(game))}
				asked.Set, _ = labtest.Spread(t, asked.Rules, settings)
				if game == 0 {
					asked.Method = configs.Sample
				}
				report, err := labtest.Study(t, "rules: game.star", nil, asked)
				if err != nil {
					t.Fatal(err)
				}
				a := &audit{T: t, rules: labtest.LoadAfresh(t, rules), lab: analysis.NewLab(1, nil), set: asked.Set, told: map[string]string{}}
				a.facts(report)
				text := wantShape(t, report)
				for _, want := range s.says {
					if !strings.Contains(text, want) {
						t.Errorf("%q is not in:\n%s", want, text)
					}
				}
				for _, wrong := range s.never {
					if at := strings.Index(text, wrong); at >= 0 {
						t.Errorf("the page has %q: %s", wrong, text[max(0, at-150):min(len(text), at+150)])
					}
				}
			})
		}
	}
}

// wantShape holds a report to its shape, and returns all that its page says.
func wantShape(t *testing.T, report *study.Report) string {
	t.Helper()
	answer := answerText(report)
	if n := strings.Count(answer, ". ") + strings.Count(answer, ".\n") + 1; n > 5 || len(strings.Fields(report.Title+" "+answer)) >= 250 {
		t.Errorf("the answer is too long:\n%s", answer)
	}
	if text := page.Text(studyBlocks(report, Run{})); strings.Count(text, "\n")+2 > 40 {
		t.Errorf("the terminal gets too much:\n%s", text)
	}
	d := &document{Report: report}
	blocks := d.layout()
	if _, isFigure := blocks[2].(*figure); !isFigure {
		t.Errorf("the answer is followed by a %T", blocks[2])
	}
	for i, b := range blocks {
		f, isFigure := b.(*figure)
		if !isFigure {
			continue
		}
		c := f.words.Reword(f.chart)
		blocks[i] = page.Figure{Alt: c.Alt() + c.Subtitle, Says: f.says, Findings: f.findings}
		if len(f.commands)+len(f.findings) == 0 || len(f.says)+len(f.findings) == 0 && !f.isFirst {
			t.Errorf("%s lacks a command or a sentence", f.name)
		}
		if len(c.Panels) == 0 || slices.ContainsFunc(c.Panels, isEmpty) {
			t.Errorf("%s is empty, or has an empty panel", f.name)
		}
	}
	return page.Markdown(blocks)
}

// isEmpty reports a panel with no number but 0, which draws nothing unless bars start elsewhere.
func isEmpty(p chart.Panel) bool {
	if bars, is := p.(*chart.Bars); is && bars.Base != 0 {
		return chart.IsBlank(p)
	}
	rows, _ := csv.NewReader(strings.NewReader(string(chart.Chart{Panels: []chart.Panel{p}}.CSV()))).ReadAll()
	value := slices.Index(rows[0], "value")
	return !slices.ContainsFunc(rows[1:], func(row []string) bool { return row[value] != "" && row[value] != "0" })
}

// An audit solves afresh each figure that a report quotes.
type audit struct {
	*testing.T
	rules *variants.RuleSet
	lab   *analysis.Lab
	set   []configs.Setting // of the matchup that the fact in hand is about
	text  string            // its words
	told  map[string]string // each figure as it was quoted, by matchup and metric
	best  []string          // each weapon that was called the best
}

func (a *audit) solve(metric string, settings ...configs.Setting) *analysis.Result {
	q := analysis.Question{Rules: a.rules, Set: space.Override(a.set, settings...), Show: []string{metric}, Costs: true, Method: configs.Exact}
	r, err := a.lab.Duel(a.Context(), analysis.Ask(q))
	if err != nil {
		a.Fatal(err)
	}
	return r
}

// figure checks one that is quoted.
func (a *audit) figure(e *estimate.Estimate, metric string, settings ...configs.Setting) {
	r := a.solve(metric, settings...)
	if want := r.Metric(metric); (e == nil) != (want == nil) || e != nil && !labtest.Near(e, want.Value) {
		a.Errorf("%s with %v is %v, not %v: %s", metric, settings, want, e, a.text)
	}
	if key := metric + r.Matchup.Key(); a.told[key] == "" {
		a.told[key] = e.Brief()
	} else if a.told[key] != e.Brief() {
		a.Errorf("%s with %v is both %s and %s: %s", metric, settings, a.told[key], e.Brief(), a.text)
	}
	unfinished := r.Metric("unfinished").Value
	hides := strings.HasSuffix(metric, ".share") && unfinished+r.Metric("draw").Value > 0.02 && !strings.Contains(a.text, "not counting") ||
		strings.Contains(metric, "fumble_") && unfinished > 0.02 && !strings.Contains(a.text, "cut off")
	if hides {
		a.Errorf("%s with %v hides the fights that nobody wins: %s", metric, settings, a.text)
	}
}

func at(path string, value any) configs.Setting {
	return configs.Setting{Path: path, Value: fmt.Sprint(value)}
}

func bothAt(stat string, value any) []configs.Setting {
	if stat == "" {
		return nil
	}
	return []configs.Setting{at("a."+stat, value), at("b."+stat, value)}
}

// trends checks a metric's points along a stat, against a fixed foe and an equal one.
func (a *audit) trends(metric, stat string, fixed, equal fact.Trend) {
	for _, p := range fixed.Points {
		a.figure(p.Value, metric, at("a."+stat, p.At))
	}
	for _, p := range equal.Points {
		a.figure(p.Value, metric, bothAt(stat, p.At)...)
	}
}

func (a *audit) facts(report *study.Report) {
	s, asked := report.Sections[0], a.set
	for _, r := range remarksOf(s) {
		a.text = r.text
		a.fact(r.Fact)
	}
	for _, t := range s.Topics {
		c := t.Trends[0]
		a.text = topicSentence(s, t, 0)
		a.trends(c.Metric.Name, c.Stat, c.FixedFoe, c.EqualFoe)
	}
	if c := s.Parts[0].Curves; c != nil {
		a.curves(c)
	} else {
		a.party(s.Parts[0].Party)
	}
	for _, f := range report.Overviews[0].Findings {
		a.text, a.set = wording.Claim(f.Claim), slices.DeleteFunc(slices.Clone(f.Evidence.Set), func(s configs.Setting) bool {
			_, _, err := a.rules.Check(s) // it has several values
			return err != nil
		})
		a.fact(f.Claim)
	}
	a.text, a.set = "the rules in detail", asked
	a.fact(analysis.Ends(report.Overviews[0].Base))
	if len(slices.Compact(a.best)) > 1 {
		a.Errorf("the best weapon is each of %v", a.best)
	}
}

func (a *audit) curves(c *study.Curves) {
	if e := c.Edge; e != nil {
		a.text = wording.Edge(*e)
		for _, p := range []fact.Point{e.Least, e.Most} {
			high, low, _ := strings.Cut(p.At, " against ")
			a.figure(p.Value, "a.share", at("a."+e.Stat, high), at("b."+e.Stat, low))
		}
	}
	if best := c.Champion; best != nil {
		a.text, a.best = wording.Champion(*best), append(a.best, best.Names[0])
		for _, p := range best.Shares {
			a.figure(p.Value, "a.share", at("a.weapon", best.Names[0]), at("b.weapon", p.At))
		}
	}
	if c.Choices != nil {
		a.text = wording.Claim(*c.Choices)
		a.fact(*c.Choices)
	}
}

func (a *audit) party(p *party.Party) {
	a.text = "the changes to the encounter"
	changes := func(d party.Drafts) {
		a.figure(d.Comparison.Present.Metric("a.win"), "a.win")
		for _, draft := range d.Comparison.Drafts {
			a.figure(draft.Result.Metric("a.win"), "a.win", draft.Set...)
		}
	}
	for _, w := range p.Worth {
		changes(w.Drafts)
	}
	for _, c := range p.Choices {
		changes(c.Drafts)
	}
	for _, f := range p.Numbers {
		for i, cell := range f.Grid.Cells {
			a.figure(cell.Metric("a.win"), "a.win", f.Grid.Step(i).Settings...)
		}
	}
}

// fact has a case for each kind that a standard report can hold.
func (a *audit) fact(f any) {
	upset := func(stat string, u fact.Upset) {
		a.figure(u.Share, "a.share", at("a."+stat, u.Loser), at("b."+stat, u.Winner))
	}
	same := func(x, y []configs.Setting, within float64) {
		for _, metric := range []string{"a.win", "b.win"} {
			if estimate.Apart(a.solve(metric, x...).Metric(metric), a.solve(metric, y...).Metric(metric), within) {
				a.Errorf("%s differs between %v and %v: %s", metric, x, y, a.text)
			}
		}
	}
	switch f := f.(type) {
	case fact.Ends:
		a.figure(f.Win, "a.win")
		a.figure(f.Loss, "b.win")
		a.figure(f.Draw, "draw")
		a.figure(f.Unfinished, "unfinished")
		if f.Score != nil {
			a.figure(f.Score, "a.score")
		}
		for _, e := range f.Endings {
			a.figure(e.Share, "ending."+e.Name)
		}
	case fact.AsSet:
		a.fact(f.Ends)
	case fact.Balance:
		a.figure(f.Most.Value, sides[f.Side]+".share")
	case fact.EncounterSummary:
		a.fact(fact.Ends{Win: f.Sides[0].Win, Loss: f.Sides[1].Win, Draw: f.Draw, Unfinished: f.Unfinished, Endings: f.Endings})
		a.figure(f.Sides[0].FallenAny, "a.fallen_any")
		a.figure(f.Sides[0].HPLeft, "a.hp_left")
	case []fact.Role:
		for _, r := range f {
			a.figure(r.Dealt, "a."+r.Name+".damage_share")
			a.figure(r.Taken, "a."+r.Name+".taken_share")
		}
	case fact.Numbers:
		if f.Above != nil && f.Below.Foes-f.Above.Foes-1 != len(f.Even) {
			a.Errorf("a number of foes is passed over: %s", a.text)
		}
	case fact.MoreIsAlwaysWorse:
		upset(f.Stat, f.First)
	case fact.StepsBack:
		for _, u := range f.Upsets {
			upset(f.Stat, u)
		}
	case fact.ExtremeWeapons:
		for _, p := range f.Shares {
			a.figure(p.Value, "a.share", at("a.weapon", f.Weapons[0]), at("b.weapon", p.At))
		}
		if f.Dominant && !f.Nearly {
			a.best = append(a.best, f.Weapons[0])
		}
	case fact.FirstStrike:
		if a.figure(f.Share, "a.share", at("fight.initiative", "a")); f.Second != nil {
			a.figure(f.Second, "a.share", at("fight.initiative", "b"))
		}
	case fact.Stall:
		a.figure(f.Rounds, "rounds", bothAt(f.Where.Stat, f.Worst)...)
	case fact.SuddenEnd:
		if lengths := a.solve("rounds", bothAt(f.Where.Stat, f.Worst)...).Lengths; lengths[0].Of == 1 && !labtest.Near(f.FirstRound, lengths[0].Value) {
			a.Errorf("%v end in the first round: %s", lengths[0], a.text)
		}
	case fact.Luck:
		a.trends("a."+f.Event, f.Stat, f.FixedFoe, f.EqualFoe)
	case fact.Lever:
		a.trends("a.share", f.Stat, f.Share, fact.Trend{})
	case fact.IdleStat:
		same([]configs.Setting{at("b."+f.Stat, f.From)}, []configs.Setting{at("b."+f.Stat, f.To)}, 0)
		if !f.OnlyB {
			same(bothAt(f.Stat, f.From), bothAt(f.Stat, f.To), 0)
		}
	case fact.IdleSetting:
		same(nil, []configs.Setting{at("a."+f.Name, f.To)}, 0.001)
	case fact.IdleField:
		for _, w := range f.Weapons {
			same(bothAt("weapon", w.Name), append(bothAt("weapon", w.Name), at("a.weapon."+f.Field, w.To)), 0.001)
		}
	case fact.OneSided:
		if f.Share != nil {
			a.figure(f.Share, "a.share")
		}
	case []*study.Topic, fact.Worth, fact.ChoiceEffect: // their figures are checked with their plots'
	default:
		a.Errorf("there is no check for a %T: %s", f, a.text)
	}
}

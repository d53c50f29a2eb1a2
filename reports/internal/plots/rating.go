package plots

import (
	"fmt"
	"math"

	"riposte/analysis/fact"
	"riposte/analysis/rating"
	"riposte/analysis/space"
	"riposte/reports/internal/chart"
)

// mostBars is as many as a panel draws.
const mostBars = 60

// What a rating's panels are of.
const (
	OfPoints     = "points"
	OfCheck      = "points check"
	OfAudit      = "prices"
	OfEncounters = "encounters"
)

// RatingPanel is one part of the picture of a rating.
type RatingPanel struct {
	Of string
	chart.Panel
}

// RatingPanels draws the points, their check, and the audit and encounter table, as far as there are any.
func RatingPanels(r *rating.Rating) (panels []RatingPanel) {
	if r.Base != "" {
		panels = append(panels, RatingPanel{OfPoints, pointBars(r)})
	}
	if r.Check != nil && len(r.Check.Bouts) > 0 {
		panels = append(panels, RatingPanel{OfCheck, checkLines(r)})
	}
	if r.Audit != nil && len(r.Audit.Scale) > 0 {
		panels = append(panels, RatingPanel{OfAudit, auditBars(r.Audit)})
	}
	if r.Encounters != nil {
		panels = append(panels, RatingPanel{OfEncounters, budgets(r.Encounters)})
	}
	return panels
}

// Rating draws all of a rating's panels together.
func Rating(r *rating.Rating) chart.Chart {
	c := chart.Chart{Title: "Points for each fighter", Subtitle: Subject(r.Question) + ". Sampled, 95% intervals"}
	for _, p := range RatingPanels(r) {
		c.Panels = append(c.Panels, p.Panel)
	}
	return c
}

func pointBars(r *rating.Rating) *chart.Bars {
	panel := &chart.Bars{Title: "What each is worth", ValueLabel: "points"}
	for _, f := range r.Fighters {
		if f.Points != nil {
			panel.Bars = append(panel.Bars, chart.Bar{Name: f.Name, Point: pointOf(f.Points)})
		}
	}
	if all := len(panel.Bars); all > mostBars {
		panel.Title, panel.Bars = fmt.Sprintf("What %d of the %d are worth", mostBars, all), space.Thin(panel.Bars, mostBars)
	}
	return panel
}

// checkLines draws how many of the fresh matchups came within each distance of an even fight.
func checkLines(r *rating.Rating) *chart.Lines {
	panel := &chart.Lines{
		Title: "How fair fresh teams of equal points are", XLabel: "percentage points from an even fight", YLabel: "matchups within that",
		Percent: true, FromZero: true, Band: &chart.Band{Low: 0.9, High: 0.9, Label: "nine in ten"},
	}
	add := func(name string, f *fact.Fairness) {
		if f == nil || len(f.Bouts) == 0 {
			return
		}
		series, within := chart.Series{Name: name}, 0
		for miss := 0.0; miss <= 50; miss++ {
			for within < len(f.Bouts) && 100*math.Abs(f.Bouts[within].Share-0.5) <= miss {
				within++
			}
			part := float64(within) / float64(len(f.Bouts))
			n := float64(len(f.Bouts))
			reach := 1.96 * math.Sqrt((part*(1-part)+2/n)/n)
			series.Points = append(series.Points, chart.Point{X: miss, Y: part, Low: max(0, part-reach), High: min(1, part+reach)})
		}
		panel.Series = append(panel.Series, series)
	}
	add("teams of any fighters", r.Check)
	if r.Pair != nil {
		add("equal by hitting and lasting", r.Pair.Check)
	}
	add("without those that depend on company or foes", r.PlainCheck)
	return panel
}

func auditBars(a *fact.Audit) *chart.Bars {
	const most = 20
	panel := &chart.Bars{Title: "Furthest from their " + a.Stat, ValueLabel: "points, of those usual at its " + a.Stat, Percent: true, Base: 1}
	for _, e := range a.Entries[:min(most, len(a.Entries))] {
		if e.Deal == fact.Unjudged || e.Usual == 0 {
			continue
		}
		panel.Bars = append(panel.Bars, chart.Bar{Name: e.Name, Point: chart.Point{Y: e.Points.Value / e.Usual, Low: e.Points.Low / e.Usual, High: e.Points.High / e.Usual}})
	}
	return panel
}

func budgets(t *fact.EncounterTable) chart.Panel {
	const title, label = "Foes for each grade of fight", "the foes' points"
	if len(t.Rows) == 1 {
		panel := &chart.Bars{Title: title, ValueLabel: label}
		for g, b := range t.Rows[0] {
			panel.Bars = append(panel.Bars, chart.Bar{Name: t.Grades[g].Name, Point: pointOf(b.Points)})
		}
		return panel
	}
	panel, numeric := &chart.Lines{Title: title, YLabel: label, XLabel: "party", FromZero: true}, len(t.Axes) == 1 && IsNumeric(t.Axes[0])
	if len(t.Axes) == 1 {
		panel.XLabel, panel.Names = t.Axes[0].Name, labels(t.Axes[0])
	}
	for row := len(panel.Names); row < len(t.Rows); row++ {
		panel.Names = append(panel.Names, space.Combine(t.Axes, row).Label)
	}
	if numeric {
		panel.Names = nil
	}
	for g, grade := range t.Grades {
		series := chart.Series{Name: grade.Name}
		for row := range t.Rows {
			p := pointOf(t.Rows[row][g].Points)
			if p.X = float64(row); numeric {
				p.X, _ = t.Axes[0].Steps[row].Values[0].Number()
			}
			series.Points = append(series.Points, p)
		}
		panel.Series = append(panel.Series, series)
	}
	return panel
}

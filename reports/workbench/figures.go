package workbench

import (
	"bytes"
	"fmt"
	"html/template"
	"net/url"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/engine"
	"riposte/reports/internal/chart"
	"riposte/reports/internal/plots"
)

// figure is a plot on the page, which can also be downloaded.
type figure struct {
	Name, Title string
	Note        string // what is held still
	Method      string

	panel   chart.Panel
	subject string // the rules and settings, for a picture that leaves the page
	view    *view
}

// SVG leaves the titles to the page.
func (f figure) SVG() (template.HTML, error) {
	svg, err := chart.Chart{Panels: []chart.Panel{f.panel}}.LiveSVG()
	// The page's policy forbids inline styles, and its style sheet says the same.
	svg = bytes.Replace(svg, []byte(` style="max-width:100%;height:auto"`), nil, 1)
	return template.HTML(svg), err // chart escapes all its text
}

// Link is to the settings that were drawn, even if the page has moved on.
func (f figure) Link(extension string) string {
	return "/download/" + url.PathEscape(f.Name) + "." + extension + "?" + f.view.address()
}

// TripsExcel reports that Excel would misread the plain CSV.
func (f figure) TripsExcel() bool { return chart.ForExcel(f.chart().CSV()) != nil }

func (f figure) chart() chart.Chart {
	subtitle := slices.DeleteFunc([]string{f.subject, f.Note, f.Method}, func(s string) bool { return s == "" })
	return chart.Chart{Title: f.Title, Subtitle: strings.Join(subtitle, ". ") + ".", Panels: []chart.Panel{f.panel}}
}

func (l looks) subject() string {
	if l.pin == nil {
		return plots.Subject(l.now.Question)
	}
	return plots.Subject(l.now.Question) + ". Pinned: " + l.pinSubject()
}

func (l looks) pinSubject() string {
	if l.isEdited() {
		return plots.Subject(l.pin.Question) + ", before it was edited"
	}
	return plots.Subject(l.pin.Question)
}

// curveFigures starts with a.share.
func (l looks) curveFigures() []figure {
	figures := []figure{l.curve("a.share"), l.lengths()}
	others := l.now.Rates()
	if r := l.now.Result; r.Matchup.HasTeams() { // whose rates are a blend of unlike fighters'
		others = metrics.ForParty(l.now.rules.RuleSet, r.Matchup)[:1]
	}
	for _, ending := range l.now.Result.Endings {
		others = append(slices.Clip(others), engine.EndingPrefix+ending)
	}
	for _, metric := range append(others, "rounds") {
		figures = append(figures, l.curve(metric))
	}
	return figures
}

func (l looks) curve(metric string) figure {
	v := l.now.view
	stat, _ := space.MainStat(v.rules.RuleSet)
	foe := l.now.Result.Matchup.Value("b." + stat)
	note := fmt.Sprintf("b stays at %s %s", label(stat), foe)
	curves, cells := []plots.Curve{{Grid: l.now.along}}, l.now.along.Cells
	if l.pin != nil && l.pin.along.Axes[0].Name != l.now.along.Axes[0].Name {
		note += ". The pinned rules have no curve along it"
	} else if l.pin != nil {
		curves = []plots.Curve{{Name: "now", Grid: l.now.along}, {Name: "pinned", Grid: l.pin.along}}
		cells = slices.Concat(cells, l.pin.along.Cells)
		if was := l.pin.Result.Matchup.Value("b." + stat); was != foe {
			note += fmt.Sprintf(" (pinned: %s)", was)
		}
		// An axis of names has one list of them, which a thinner curve would not match.
		axis := l.now.along.Axes[0]
		if !plots.IsNumeric(axis) && !plots.SameSteps(axis, l.pin.along.Axes[0]) {
			curves, cells = curves[:1], l.now.along.Cells
		}
	}
	hasTeams := l.now.Result.Matchup.HasTeams()
	switch {
	case hasTeams && v.mover() == "both":
		note = "Every fighter has this " + stat + ", unless you have set its own"
	case hasTeams:
		note = "Each of a has this " + stat + ", unless you have set its own"
	case v.mover() == "both":
		note = "Both sides have the same " + label(stat)
	}
	return figure{
		Name: metric, Title: plots.Title(l.now.Question, metric), Note: note, Method: method(cells...) + learning(cells),
		panel: plots.Lines("", l.now.along.Axes[0].Name, metric, curves, nil), subject: l.subject(), view: v,
	}
}

func (l looks) lengths() figure {
	draw := func(r *analysis.Result) *chart.Lines {
		return plots.Distribution("", "rounds", "share of fights", r.Lengths, nil)
	}
	panel, all := draw(l.now.Result), []*analysis.Result{l.now.Result}
	if l.pin != nil {
		panel.Series, all = append(panel.Series, draw(l.pin.Result).Series...), append(all, l.pin.Result)
		panel.Series[0].Name, panel.Series[1].Name = "now", "pinned"
	}
	return figure{Name: "length", Title: "How long fights last", Method: method(all...), panel: panel, subject: l.subject(), view: l.now.view}
}

// weaponFigures gives both grids one colour scale, so that they can be compared by eye.
func (l looks) weaponFigures() []figure {
	var figures []figure
	var grids []*chart.Heat
	add := func(name, title, subject string, one *look) {
		if one.weapons != nil {
			grid := plots.Heat("", one.weapons, 1, 0, nil, "a.share", nil)
			grids, figures = append(grids, grid), append(figures, figure{
				Name: name, Title: title, Note: "Side a's share of the wins", Method: method(one.weapons.Cells...) + learning(one.weapons.Cells),
				panel: grid, subject: subject, view: one.view,
			})
		}
	}
	add("weapons", "Weapon against weapon", plots.Subject(l.now.Question), l.now)
	if l.pin != nil {
		add("weapons-pinned", "The pinned weapon grid", l.pinSubject(), l.pin)
	}
	chart.ShareColours(grids...)
	return figures
}

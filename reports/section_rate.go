package reports

import (
	"cmp"
	"slices"

	"riposte/analysis/rating"
	"riposte/analysis/study"
	"riposte/reports/internal/chart"
	"riposte/reports/internal/plots"
	"riposte/reports/wording"
)

var ratingTitles = map[string]string{
	plots.OfPoints: "Points for each fighter", plots.OfCheck: "The points, checked", plots.OfAudit: "Your prices against the points", plots.OfEncounters: "The encounter table",
}

// ratings lays out a section that asks for points: a plot for each part of the answer, then its tables.
func (d *document) ratings(s *study.Section) {
	d.heading(2, cmp.Or(s.Title, "Points"))
	d.paragraphs(s.Text)
	for _, r := range s.Ratings {
		if len(s.Ratings) > 1 {
			d.heading(3, r.Question.Rules.Name)
		}
		whole, again := plots.Rating(r), []string{rateCommand(r)}
		for _, p := range plots.RatingPanels(r) {
			says := map[string]func() string{
				plots.OfPoints: func() string { return wording.PointsRange(&r.Rating) }, plots.OfCheck: func() string { return wording.Fairness(&r.Rating) },
				plots.OfAudit: func() string { return wording.Audit(r.Audit) }, plots.OfEncounters: func() string { return wording.Grades(r.Encounters) },
			}[p.Of]()
			d.plot(p.Of+" "+s.Title, chart.Chart{Title: ratingTitles[p.Of], Subtitle: whole.Subtitle, Panels: []chart.Panel{p.Panel}}, caption{says: []string{says}, commands: again})
		}
		d.add(ratingBlocks(r)...)
	}
}

// rateCommand asks for a rating again.
func rateCommand(r *rating.Rating) string {
	p := r.Pricing
	words := each(p.Vary, typed)
	for _, flag := range [][2]string{{"--only", p.Only}, {"--base", p.Base}, {"--against", p.Against}, {"--for", p.For}} {
		if flag[1] != "" {
			words = append(words, flag[:]...)
		}
	}
	for _, grade := range p.Grades {
		words = append(words, "--grade", grade)
	}
	if p.Quick {
		words = append(words, "--quick")
	}
	return command("rate", r.Question, r.Question.Duels, slices.Concat(words, []string{"--plot", "plot.png"})...)
}

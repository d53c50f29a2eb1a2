package reports

import (
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/fact"
	"riposte/analysis/space"
	"riposte/analysis/study"
	"riposte/reports/internal/chart"
	"riposte/reports/internal/page"
	"riposte/reports/internal/plots"
	"riposte/reports/wording"
)

// A finding is one that a page has yet to place, with the rule set that it is about.
type finding struct {
	study.Finding
	of *study.Overview
}

// findingsOf lists those of each rule set that has the standard report. A study has a question of its own to answer.
func findingsOf(r *study.Report) (all []finding) {
	for _, p := range r.Overviews {
		for _, f := range p.Findings {
			// The answer has how the matchup goes as it is set, and its curves choose the best plan afresh at each point.
			_, isTold := f.Claim.(fact.AsSet)
			_, isLuck := f.Claim.(fact.Luck)
			if r.Standard(p) != nil && !isTold && (!isLuck || p.Base.Tactics == nil) {
				all = append(all, finding{f, p})
			}
		}
	}
	return all
}

// line names the rule set, if the report has several.
func (f finding) line(r *study.Report) string {
	if len(r.Overviews) > 1 {
		return wording.Under(f.of.Question.Rules.Name, wording.Claim(f.Claim))
	}
	return wording.Claim(f.Claim)
}

func (f finding) isAssumed() bool { return f.Caveats != nil && wording.RestsOnAssumptions(*f.Caveats) }

func (d *document) fold(f finding) page.Finding {
	detail := limits(f.Finding)
	if typed := overturnedBy(f.Finding); len(typed) > 0 {
		detail += " To see it fail, add one of: " + strings.Join(typed, "; ") + "."
	}
	if !f.Exact {
		detail = "Sampled. " + detail
	}
	return page.Finding{Text: f.line(d.Report), Assumed: f.isAssumed(), Detail: detail, Command: "simulate " + wording.Evidence(f.Evidence)}
}

// place takes the findings that a plot of a part shows, to stand beside it.
func (d *document) place(p *study.Part, shows func(fact.Claim) bool) (placed []page.Finding) {
	d.unplaced = slices.DeleteFunc(d.unplaced, func(f finding) bool {
		isSame := f.of.Question.Rules == p.Question.Rules && space.Spell(f.of.Question.Set) == space.Spell(p.Question.Set)
		if isSame = isSame && p.Curves.Base.Tactics == nil && shows(f.Claim); isSame {
			placed = append(placed, d.fold(f))
		}
		return isSame
	})
	return placed
}

// isBetweenEquals reports that a part's plots are of the matchups that the findings probe.
func isBetweenEquals(p *study.Part) bool {
	m := p.Curves.Base.Matchup
	return m.IsMirror() && m.IsDuel() && analysis.IsFair(m)
}

// otherFindings gives each finding that no plot has shown a plot of its own.
func (d *document) otherFindings() {
	d.unplaced = slices.DeleteFunc(d.unplaced, func(f finding) bool {
		_, isLuck := f.Claim.(fact.Luck)
		return isLuck // the curves have said it
	})
	if len(d.unplaced) > 0 {
		d.heading(2, "More findings")
	}
	for _, f := range d.unplaced {
		c := plots.Finding(f.Claim)
		if len(c.Panels) == 0 {
			d.add(d.fold(f))
			continue
		}
		name := f.of.Question.Rules.Name
		d.plot(f.Claim.Kind()+" "+name, chart.Chart{Title: c.Title, Subtitle: name, Panels: c.Panels}, caption{findings: []page.Finding{d.fold(f)}})
	}
}

// limits says where a finding holds and what would overturn it, if that is known.
func limits(f study.Finding) string {
	text := ""
	if f.Caveats != nil {
		text = wording.About{}.Caveats(*f.Caveats)
	}
	if f.Holds != nil {
		text = strings.TrimSpace(wording.Holds(*f.Holds) + " " + text)
	}
	return text
}

// overturnedBy lists the readings of the rules under which a finding is false, as their settings are typed.
func overturnedBy(f study.Finding) []string {
	if f.Caveats == nil {
		return nil
	}
	typed := []string{}
	for _, c := range f.Caveats.Found {
		typed = append(typed, space.Recite(c.Settings))
		for _, value := range c.Also {
			typed = append(typed, space.Setting(c.Settings[0].Path, value).String())
		}
	}
	return typed
}

func findingJSON(f study.Finding) object {
	o := object{{"kind", f.Claim.Kind()}, {"text", wording.Claim(f.Claim)}, {"exact", f.Exact}, {"evidence", wording.Evidence(f.Evidence)}}
	if text := limits(f); text != "" {
		o = append(o, field{"limits", text})
	}
	if f.Caveats != nil {
		o = append(o, field{"overturned_by", overturnedBy(f)})
	}
	return o
}

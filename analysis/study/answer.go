package study

import (
	"context"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/fact"
	"riposte/analysis/internal/caveat"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/reports/wording"
)

// Remark is a sentence or two of an answer, worded from facts by package wording.
//
// A new kind of section takes part in the answer by appending to Section.Answer
// or Part.Answer, the most important first. The terminal, the page and the JSON
// need nothing more.
type Remark struct {
	Text string
	// Lead puts it in the answer that opens the study, as well as in its section.
	Lead bool
	// Metric, if set, makes it the caption of that metric's plot.
	Metric string
}

// Passage is one section's share of the answer that opens a study.
type Passage struct {
	Title   string // the section's; "" if it has none, or if the passage is about the whole study
	Verdict string // on the section's claims, if it makes any
	Text    string
}

// Remarks returns all that a section has to say: its own remarks, then its parts'.
func (s *Section) Remarks() []Remark {
	remarks := slices.Clone(s.Answer)
	for _, p := range s.Parts {
		remarks = append(remarks, p.Answer...)
	}
	return remarks
}

// Ruling is the verdict on a claim: "true", "false", "partly" or, where sampling cannot tell, "unclear".
type Ruling struct {
	Claim   string `json:"claim"`
	Verdict string `json:"verdict"`
	Text    string `json:"text"` // where it holds and where it fails

	outcome fact.Outcome
}

func (s *Section) outcome() fact.Outcome {
	var outcomes []fact.Outcome
	for _, r := range s.Rulings {
		outcomes = append(outcomes, r.outcome)
	}
	return fact.Overall(outcomes...)
}

// Passage returns a section's verdict, and its leading remarks.
func (s *Section) Passage() Passage {
	passage := Passage{Title: s.Title}
	var leads []string
	for _, r := range s.Rulings {
		passage.Verdict, leads = s.outcome().String(), append(leads, r.Text)
	}
	for _, remark := range s.Remarks() {
		if remark.Lead {
			leads = append(leads, remark.Text)
		}
	}
	passage.Text = strings.Join(leads, " ")
	return passage
}

// Answer returns what the study comes to: the verdicts on its claims, then what its other sections lead with.
func (r *Report) Answer() []Passage {
	var verdicts, others []Passage
	var last, introduced string
	var outcomes []fact.Outcome
	claims := 0
	for _, s := range r.Sections {
		claims += len(s.Rulings)
		passage := s.Passage()
		// A bare “fighter a” means nothing away from its section.
		if len(r.Sections) > 1 && passage.Text != "" && len(s.Parts) == 1 && wording.About(s.Parts[0].Opponents).NeedsIntroduction() {
			if sides := wording.About(s.Parts[0].Opponents).Introduction(); sides != introduced {
				passage.Text, introduced = passage.Text+" ("+sides+")", sides
			}
		}
		if passage.Verdict != "" {
			verdicts, outcomes = append(verdicts, passage), append(outcomes, s.outcome())
		} else if len(r.Sections) == 1 {
			for _, remark := range s.Remarks() {
				if remark.Lead {
					others = append(others, Passage{Text: remark.Text})
				}
			}
		} else if passage.Text != "" {
			if passage.Text == last {
				passage.Text = wording.AsAbove
			} else {
				last = passage.Text
			}
			others = append(others, passage)
		}
	}
	if len(verdicts) > 1 {
		verdicts = slices.Insert(verdicts, 0, Passage{Text: wording.Tally(outcomes, claims)})
	}
	if p := r.Overviews; len(p) == 1 && r.HasStandard(p[0]) && len(p[0].Findings) > 0 {
		others = append(others, Passage{Text: wording.Foremost(p[0].Findings[0].Text, len(p[0].Findings))})
	}
	if text := wording.Unfinished(r.unfinished()); text != "" {
		others = append(others, Passage{Text: text})
	}
	return append(verdicts, others...)
}

// HasStandard reports that a rule set gets the standard report. Only that shows its findings.
func (r *Report) HasStandard(p *Overview) bool {
	return slices.ContainsFunc(r.Sections, func(s *Section) bool {
		return slices.ContainsFunc(s.Parts, func(part *Part) bool {
			return (part.Curves != nil || part.Party != nil) && part.Question.Rules == p.Question.Rules
		})
	})
}

// Alternatives is other readings of the rules, each as its settings are typed.
type Alternatives []string

// qualify finds what would overturn each finding. Slow rules and sampled findings would take too long.
func qualify(ctx context.Context, l *analysis.Lab, p *Overview) error {
	for i, f := range p.found {
		if p.slow || !f.Exact {
			continue
		}
		caveats, holds, err := caveat.OfFinding(ctx, l, analysis.Ask(p.Question), f)
		if err != nil {
			return err
		}
		limits, typed := wording.Caveats(caveats), Alternatives{}
		if holds != nil {
			limits = strings.TrimSpace(wording.Holds(*holds) + " " + limits)
		}
		for _, c := range caveats.Found {
			typed = append(typed, space.Recite(c.Settings))
			for _, value := range c.Also {
				typed = append(typed, configs.Setting{Path: c.Settings[0].Path, Value: value}.String())
			}
		}
		p.Findings[i].Limits, p.Findings[i].OverturnedBy = limits, &typed
	}
	return nil
}

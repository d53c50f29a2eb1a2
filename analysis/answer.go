package analysis

import (
	"slices"
	"strings"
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

// Answer returns what the study comes to: the leading remarks of each section.
func (r *Report) Answer() []Passage {
	var passages []Passage
	for _, s := range r.Sections {
		var leads []string
		for _, remark := range s.Remarks() {
			if remark.Lead {
				leads = append(leads, remark.Text)
			}
		}
		if len(leads) > 0 {
			passages = append(passages, Passage{Title: s.Title, Text: strings.Join(leads, " ")})
		}
	}
	return passages
}

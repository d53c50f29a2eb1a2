package reports

import (
	"cmp"
	"slices"
	"strings"

	"riposte/analysis/fact"
	"riposte/analysis/study"
	"riposte/reports/internal/page"
	"riposte/reports/wording"
)

// mostLines leaves room, in a terminal of 40, for the path of the page.
const mostLines = 38

// foremost puts the findings in order: each rule set's first, then each one's second, and so on.
// Those on fumbles and criticals come last, since the answer has their figures.
func foremost(r *study.Report) []finding {
	found := findingsOf(r)
	rank := func(f finding) int {
		at := slices.IndexFunc(f.of.Findings, func(other study.Finding) bool { return wording.Claim(other.Claim) == wording.Claim(f.Claim) })
		switch f.Claim.(type) {
		case fact.Luck, fact.OneSided:
			return at + len(f.of.Findings) + len(found)
		}
		return at
	}
	return slices.SortedStableFunc(slices.Values(found), func(x, y finding) int { return cmp.Compare(rank(x), rank(y)) })
}

// brief is a finding where there is no room for what it rests on.
func (f finding) brief(r *study.Report) string {
	return wording.Marked(f.line(r), !f.Exact, f.isAssumed())
}

// studyBlocks is a report for the terminal: its answer, then as many targets, verdicts and findings as there is room for.
func studyBlocks(report *study.Report, run Run) []page.Block {
	const findingsEach = 2 // of several rule sets
	answer := passagesOf(report)
	isTold := func(text string) bool {
		return slices.ContainsFunc(answer, func(p passage) bool { return p.Text == text })
	}
	opening := slices.Concat([]page.Block{page.Heading{Level: 1, Text: report.Title}}, passageBlocks(answer), headlineTables(report))
	if text := sharedIntroduction(report); text != "" {
		opening = append(opening, page.Paragraph(text))
	}
	var verdicts, found page.List
	for _, p := range verdictsOf(report) {
		if !isTold(p.Text) {
			verdicts = append(verdicts, p.item())
		}
	}
	for _, f := range foremost(report) {
		if !isTold(f.brief(report)) {
			found = append(found, page.Item{Text: f.brief(report)})
		}
	}
	targets := targetList(report, false)
	isFailed := func(target page.Item) bool { return target.Label == fact.Failed.String() }
	targets = append(slices.DeleteFunc(slices.Clone(targets), func(t page.Item) bool { return !isFailed(t) }), slices.DeleteFunc(targets, isFailed)...)
	lists := []struct {
		heading string
		items   page.List
		shown   int
	}{{"Targets", targets, len(targets)}, {"Other claims", verdicts, len(verdicts)}, {"Findings", found, len(found)}}
	if n := len(report.Overviews); n > 1 {
		lists[2].shown = min(len(found), findingsEach*n)
	}
	for last := len(lists) - 1; ; {
		blocks := slices.Clone(opening)
		for _, l := range lists {
			if len(l.items) > 0 {
				items := slices.Clone(l.items[:l.shown])
				if left := len(l.items) - l.shown; left > 0 {
					items = append(items, page.Item{Text: wording.MoreOnThePage(left, l.shown > 0)})
				}
				blocks = append(blocks, page.Heading{Level: 2, Text: l.heading}, items)
			}
		}
		blocks = append(blocks, page.Note(howMeasured(report, run)))
		for last >= 0 && lists[last].shown == 0 {
			last--
		}
		if last < 0 || strings.Count(page.Text(blocks), "\n") <= mostLines {
			return blocks
		}
		lists[last].shown = min(lists[last].shown-1, mostLines)
	}
}

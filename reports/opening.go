package reports

import (
	"strings"

	"riposte/analysis"
	"riposte/reports/internal/page"
)

// answerBlocks is the answer that a study opens with, on the page and in the terminal.
func answerBlocks(report *analysis.Report) []page.Block {
	var blocks []page.Block
	for _, p := range report.Answer() {
		blocks = append(blocks, page.Paragraph(passageText(p)))
	}
	return blocks
}

func passageText(p analysis.Passage) string {
	if p.Title == "" {
		return p.Text
	}
	return "“" + p.Title + "”: " + p.Text
}

// answerText is the same for JSON, a line to a passage.
func answerText(report *analysis.Report) string {
	return strings.Join(each(report.Answer(), passageText), "\n")
}

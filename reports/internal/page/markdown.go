package page

import (
	"fmt"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// Markdown renders blocks as GitHub-flavoured Markdown.
func Markdown(blocks []Block) string {
	var parts []string
	for _, block := range blocks {
		parts = append(parts, markdownOf(block))
	}
	return strings.Join(parts, "\n\n") + "\n"
}

func markdownOf(block Block) string {
	var lines []string
	switch b := block.(type) {
	case Heading:
		return strings.Repeat("#", b.Level) + " " + escape(b.Text)
	case anchored:
		return markdownOf(b.Heading)
	case Contents:
		lines = []string{"Contents:", ""}
		for _, link := range b {
			lines = append(lines, fmt.Sprintf("- [%s](#%s)", escape(link.Text), url.PathEscape(link.Anchor)))
		}
	case Lead:
		lines = []string{Markdown(b)}
	case Paragraph:
		return escape(string(b))
	case Note:
		return escape(string(b))
	case Code:
		fence := fenceFor(string(b), "```")
		return fence + "text\n" + string(b) + "\n" + fence
	case List:
		for _, item := range b {
			line := "- "
			if item.Label != "" {
				line += "**" + escape(item.Label) + "**: "
			}
			if item.Title != "" {
				line += "*" + escape(item.Heading()) + "* "
			}
			line += escape(item.Text)
			if item.Command != "" {
				fence := fenceFor(item.Command, "`")
				line += " " + fence + " " + oneLine(item.Command) + " " + fence
			}
			lines = append(lines, line)
		}
	case Table:
		var rule []string
		for _, right := range b.figures() {
			rule = append(rule, map[bool]string{false: "---", true: "--:"}[right])
		}
		lines = []string{markdownRow(b.Head), "| " + strings.Join(rule, " | ") + " |"}
		for _, row := range b.Rows {
			lines = append(lines, markdownRow(row))
		}
	case Fold:
		return "<details><summary>" + html.EscapeString(oneLine(b.Summary)) + "</summary>\n\n" + Markdown(b.Blocks) + "\n</details>"
	case Finding:
		var blocks []Block
		summary := "Its command"
		if b.Detail != "" {
			blocks, summary = append(blocks, Paragraph(b.Detail)), "What it rests on"
		}
		if b.Assumed {
			summary = "It rests on assumptions"
		}
		if b.Command != "" {
			blocks = append(blocks, Code(b.Command))
		}
		return "**" + escape(b.Text) + "**\n\n" + markdownOf(Fold{summary, blocks})
	case Figure:
		numbers := fmt.Sprintf("[The numbers, as CSV](%s.csv)", url.PathEscape(b.Name))
		if b.ExcelCSV != nil {
			numbers += fmt.Sprintf(", or [for Excel](%s.excel.csv)", url.PathEscape(b.Name))
		}
		for _, says := range b.Says {
			lines = append(lines, escape(says))
		}
		for _, f := range b.Findings {
			lines = append(lines, markdownOf(f))
		}
		at := len(lines)
		if b.First {
			at = 0
		}
		lines = append(slices.Insert(lines, at, fmt.Sprintf("![%s](%s.png)", escape(b.Alt), url.PathEscape(b.Name))), numbers)
		if len(b.Commands) > 0 {
			lines = append(lines, markdownOf(Fold{"To make them again", []Block{Code(strings.Join(b.Commands, "\n"))}}))
		}
		return strings.Join(lines, "\n\n")
	case Cards:
		for _, card := range b {
			lines = append(lines, Markdown(card))
		}
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n")
}

func markdownRow(cells []string) string {
	escaped := make([]string, len(cells))
	for i, cell := range cells {
		escaped[i] = escape(cell)
	}
	return "| " + strings.Join(escaped, " | ") + " |"
}

func fenceFor(code, fence string) string {
	for strings.Contains(code, fence) {
		fence += "`"
	}
	return fence
}

var (
	marks = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "#", `\#`, "$", `\$`,
		"&", "&amp;", "<", "&lt;", ">", "&gt;", "://", `\://`)
	// An underscore inside a word is no emphasis, and is left readable.
	looseUnderscores = regexp.MustCompile(`(^|[^\pL\pN_])_+|_+($|[^\pL\pN_])`)
	blockStart       = regexp.MustCompile(`^(\d*)([.)] |[-+=]( |$|[-=]))`)
)

func escape(text string) string {
	text = marks.Replace(strings.TrimSpace(oneLine(text)))
	text = looseUnderscores.ReplaceAllStringFunc(text, func(found string) string { return strings.ReplaceAll(found, "_", `\_`) })
	return blockStart.ReplaceAllString(text, `$1\$2`)
}

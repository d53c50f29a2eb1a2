package page

import (
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

const lineWidth = 100

// Text renders blocks for a terminal. It leaves figures out.
func Text(blocks []Block) string {
	var parts []string
	for i, block := range blocks {
		text := textOf(block)
		if _, isNote := block.(Note); isNote && len(parts) > 0 && isHeading(blocks[i-1]) {
			parts[len(parts)-1] += "\n" + text
		} else if text != "" {
			parts = append(parts, text)
		}
	}
	return strings.Join(parts, "\n\n") + "\n"
}

func isHeading(b Block) bool {
	_, is := b.(Heading)
	return is
}

func textOf(block Block) string {
	var lines []string
	switch b := block.(type) {
	case Heading:
		return oneLine(b.Text)
	case Paragraph:
		return wrap(string(b), "", "")
	case Note:
		return wrap(string(b), "", "")
	case Code:
		for line := range strings.SplitSeq(string(b), "\n") {
			lines = append(lines, strings.TrimRight("  "+oneLine(line), " "))
		}
	case List:
		for _, item := range b {
			if item.Text = item.Plain(); item.Label != "" {
				item.Text = item.Label + ": " + item.Text
			}
			lines = append(lines, wrap(item.Text, "- ", "  "))
		}
	case Table:
		lines = b.lines()
	case Cards:
		for _, card := range b {
			lines = append(lines, Text(card))
		}
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n")
}

// oneLine keeps users' text from moving the cursor or recolouring the terminal.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

func wrap(text, first, rest string) string {
	var lines []string
	line, empty := first, true
	for word := range strings.FieldsSeq(oneLine(text)) {
		if !empty && uniseg.StringWidth(line)+1+uniseg.StringWidth(word) > lineWidth {
			lines, line, empty = append(lines, line), rest, true
		}
		if !empty {
			line += " "
		}
		line, empty = line+word, false
	}
	return strings.Join(append(lines, line), "\n")
}

func (t Table) lines() []string {
	rows, right := append([][]string{t.Head}, t.Rows...), t.figures()
	widths := make([]int, len(t.Head))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(oneLine(cell)))
		}
	}
	lines := make([]string, len(rows))
	for n, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			cell = oneLine(cell)
			padding := strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell))
			if right[i] {
				cell, padding = padding, cell
			}
			line.WriteString("  " + cell + padding)
		}
		lines[n] = strings.TrimRight(line.String(), " ")
	}
	return lines
}

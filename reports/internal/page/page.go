// Package page lays out a document once and renders it as terminal text,
// Markdown or HTML. All strings are plain text: each renderer escapes them.
package page

import (
	"strings"

	"github.com/rivo/uniseg"
)

// Block is one of the types below.
type Block any

// Heading starts a part. Level 1 is the title.
type Heading struct {
	Level int
	Text  string
}

// Paragraph is running text.
type Paragraph string

// Note is small print.
type Note string

// Code is shown as it is, in a fixed-width font.
type Code string

// List is a bulleted list.
type List []Item

// Item is a line of a List, perhaps after a label and before a command.
type Item struct {
	Label, Text, Command string
	Title                string // stands out before the text
}

// Plain returns an item's title and text as one string.
func (i Item) Plain() string {
	if i.Title == "" {
		return i.Text
	}
	return i.Heading() + " " + i.Text
}

// Heading returns the title, punctuated as a sentence.
func (i Item) Heading() string {
	if strings.TrimRight(i.Title, ".?!:") == i.Title {
		return i.Title + "."
	}
	return i.Title
}

// Fold is blocks that show only when they are opened, or printed. The terminal leaves it out.
type Fold struct {
	Summary string
	Blocks  []Block
}

// Finding is one line, with what it rests on and its command folded under it.
type Finding struct {
	Text, Detail, Command string
	Assumed               bool // it rests on an assumption
}

// Lead is the answer, set apart at the top of a page.
type Lead []Block

// Table has a heading for each column. Columns of figures are aligned right.
type Table struct {
	Head []string
	Rows [][]string
}

// Figure is a plot, whose files are Name.png and Name.csv.
type Figure struct {
	Name, Alt string
	PNG, CSV  []byte
	ExcelCSV  []byte    // if there is a Name.excel.csv too
	Says      []string  // what it shows, above it
	Findings  []Finding // likewise
	Commands  []string  // that give its numbers
	First     bool      // it stands under the answer, so what is said of it goes below it
	Wide      bool      // has panels side by side, too small to read if fitted to a phone
}

// Cards stand side by side where there is room.
type Cards [][]Block

// Add appends a row.
func (t *Table) Add(cells ...string) { t.Rows = append(t.Rows, cells) }

// isWide reports that a table would not fit a phone, where its rows are then stacked.
func (t Table) isWide() bool {
	const phone, padding, wrapped = 38, 2, 12 // in letters
	width, figures := 0, t.figures()
	for column, head := range t.Head {
		widest := 0
		for _, word := range strings.Fields(head) {
			widest = max(widest, uniseg.StringWidth(word))
		}
		for _, row := range t.Rows {
			cell := uniseg.StringWidth(row[column])
			if !figures[column] {
				cell = min(cell, wrapped)
				for _, word := range strings.Fields(row[column]) {
					cell = max(cell, uniseg.StringWidth(word))
				}
			}
			widest = max(widest, cell)
		}
		width += widest + padding
	}
	return width > phone
}

// figures says, for each column, whether it holds nothing but figures.
func (t Table) figures() []bool {
	all := make([]bool, len(t.Head))
	for column := range all {
		all[column] = column > 0
		for _, row := range t.Rows {
			if cell := row[column]; cell != "n/a" && cell != "none" && strings.Trim(cell, "0123456789.,%±~+-() to") != "" {
				all[column] = false
			}
		}
	}
	return all
}

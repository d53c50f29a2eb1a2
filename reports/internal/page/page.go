// Package page lays out a document once and renders it as terminal text,
// Markdown or HTML. All strings are plain text: each renderer escapes them.
package page

import "strings"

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
}

// Table has a heading for each column. Columns of figures are aligned right.
type Table struct {
	Head []string
	Rows [][]string
}

// Figure is a plot, whose files are Name.png and Name.csv.
type Figure struct {
	ForExcel  bool // there is a Name.excel.csv too
	Name, Alt string
	PNG       []byte
	Wide      bool // has panels side by side, too small to read if fitted to a phone
}

// Cards stand side by side where there is room.
type Cards [][]Block

// Add appends a row.
func (t *Table) Add(cells ...string) { t.Rows = append(t.Rows, cells) }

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

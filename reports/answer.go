package reports

import (
	"encoding/csv"
	"io"
	"iter"
	"slices"
	"strconv"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/reports/internal/chart"
	"riposte/reports/internal/page"
	"riposte/reports/wording"
)

// Format is a way of printing an answer.
type Format int

// The formats.
const (
	Text Format = iota
	JSON
	CSV
	Markdown
	Fragment // HTML for part of a page
)

// jsonFormat is the version of every JSON document. Fields are only ever added within one.
const jsonFormat = 1

// Answer is something to print. Each form is built only if it is asked for.
type Answer struct {
	blocks func() []page.Block
	json   func() object
	csv    func() [][]string
	// manyRows, if set, is csv made a row at a time.
	manyRows iter.Seq[[]string]
	// unfinished is said in every form, if it touches the answer.
	unfinished fact.Unfinished
}

// allBlocks puts what is said of unfinished fights before the first figure.
func (a Answer) allBlocks() []page.Block {
	blocks := a.blocks()
	first := slices.IndexFunc(blocks, func(b page.Block) bool {
		_, isHeading := b.(page.Heading)
		_, isNote := b.(page.Note)
		return !isHeading && !isNote
	})
	return slices.Insert(blocks, max(first, 0), paragraphOf(wording.Unfinished(a.unfinished))...)
}

func (a Answer) allJSON() object {
	all := append(object{{"format", jsonFormat}}, a.json()...)
	if note := wording.Unfinished(a.unfinished); note != "" {
		all = append(all, field{"note", note})
	}
	return all
}

// Write prints the answer.
func (a Answer) Write(w io.Writer, format Format) error {
	switch format {
	case JSON:
		return writeJSON(w, a.allJSON())
	case Markdown:
		_, err := io.WriteString(w, page.Markdown(a.allBlocks()))
		return err
	case Fragment:
		return page.Fragment(w, a.allBlocks())
	case CSV:
		return a.writeCSV(w)
	}
	_, err := io.WriteString(w, page.Text(a.allBlocks()))
	return err
}

func (a Answer) writeCSV(w io.Writer) error {
	rows, out := a.manyRows, csv.NewWriter(w)
	if rows == nil {
		rows = slices.Values(a.csv())
	}
	note, last := wording.Unfinished(a.unfinished), "note"
	for row := range rows {
		if note != "" {
			row, last = append(slices.Clip(row), last), note
		}
		if err := out.Write(each(row, chart.SafeCell)); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// each maps a slice, giving an empty one and not nil, so that JSON has [] and not null.
func each[T, U any](items []T, f func(T) U) []U {
	mapped := make([]U, len(items))
	for i, item := range items {
		mapped[i] = f(item)
	}
	return mapped
}

func number(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }

// estimateCells returns the value, low and high, for CSV.
func estimateCells(e *estimate.Estimate) []string {
	if e == nil {
		return []string{"", "", ""}
	}
	return []string{number(e.Value), number(e.Low), number(e.High)}
}

func estimateHeads(name string) []string { return []string{name, name + "_low", name + "_high"} }

func effortOf(results ...*analysis.Result) fact.Effort {
	return each(analysis.Played(results), func(r *analysis.Result) int64 { return r.Duels })
}

func effortFields(e fact.Effort, q analysis.Question) object {
	return object{{"rules", q.Rules.Ref}, {"method", wording.Method(e)}, {"duels", slices.Max(e)}, {"seed", q.Seed}}
}

package reports

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"io"
	"slices"
	"strconv"

	"riposte/analysis"
	"riposte/internal/fact"
	"riposte/internal/wording"
	"riposte/reports/internal/chart"
	"riposte/reports/internal/page"
)

// Format is a way of printing an answer.
type Format int

// The formats.
const (
	Text Format = iota
	JSON
	CSV
)

// jsonFormat is the version of every JSON document. Fields are only ever added within one.
const jsonFormat = 1

// Answer is something to print. Each form is built only if it is asked for.
type Answer struct {
	blocks func() []page.Block
	json   func() object
	csv    func() [][]string
}

// Write prints the answer.
func (a Answer) Write(w io.Writer, format Format) error {
	switch format {
	case JSON:
		data, err := marshal(append(object{{"format", jsonFormat}}, a.json()...))
		if err == nil {
			_, err = w.Write(data)
		}
		return err
	case CSV:
		rows := a.csv()
		for _, row := range rows {
			for i := range row {
				row[i] = chart.SafeCell(row[i])
			}
		}
		return csv.NewWriter(w).WriteAll(rows)
	}
	_, err := io.WriteString(w, page.Text(a.blocks()))
	return err
}

func marshal(v any) ([]byte, error) {
	data, err := json.Marshal(v)
	if err != nil {
		return nil, err
	}
	// Indenting is for people, who will not read megabytes.
	if len(data) < 1<<16 {
		var indented bytes.Buffer
		err = json.Indent(&indented, data, "", "  ")
		data = indented.Bytes()
	}
	return append(data, '\n'), err
}

// object is a JSON object that keeps its order.
type object []field

type field struct {
	name  string
	value any
}

func (o object) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for i, f := range o {
		name, _ := json.Marshal(f.name) // a string always can be
		value, err := json.Marshal(f.value)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			out = append(out, ',')
		}
		out = append(append(append(out, name...), ':'), value...)
	}
	return append(out, '}'), nil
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
func estimateCells(e *analysis.Estimate) []string {
	if e == nil {
		return []string{"", "", ""}
	}
	return []string{number(e.Value), number(e.Low), number(e.High)}
}

func estimateHeads(name string) []string { return []string{name, name + "_low", name + "_high"} }

func effortOf(results ...*analysis.Result) fact.Effort {
	return each(results, func(r *analysis.Result) int64 { return r.Duels })
}

func effortFields(e fact.Effort, q analysis.Question) object {
	return object{{"rules", q.Rules.Ref}, {"method", wording.Method(e)}, {"duels", slices.Max(e)}, {"seed", q.Seed}}
}

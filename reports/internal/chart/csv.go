package chart

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A table is one panel's numbers.
type table struct {
	measure        string // what the values are
	xLabel, yLabel string // yLabel is for heat maps alone
	records        []record
}

type record struct {
	series, x, y string
	Point
}

// CSV returns the plotted numbers in full, one row a point. Shares are
// fractions. The columns are the x label, the y label of a heat map, value,
// low, high and exact, after panel and series where those are needed. If
// panels have different labels, the headings are x and y, and each row gives
// its own in "x label" and "y label".
func (c Chart) CSV() []byte {
	panels := c.panels()
	var tables []table
	var xLabels, yLabels []string
	named := false
	for _, p := range panels {
		t := p.table()
		tables, xLabels = append(tables, t), append(xLabels, t.xLabel)
		if t.yLabel != "" {
			yLabels = append(yLabels, t.yLabel)
		}
		named = named || slices.ContainsFunc(t.records, func(r record) bool { return r.series != "" })
	}
	xLabels, yLabels = slices.Compact(xLabels), slices.Compact(yLabels)
	wanted := []bool{len(panels) > 1, named, len(xLabels) > 1, true, len(yLabels) > 1, len(yLabels) > 0, true, true, true, true}

	var out bytes.Buffer
	w := csv.NewWriter(&out)
	write := func(cells ...string) {
		var row []string
		for i, cell := range cells {
			if wanted[i] {
				row = append(row, SafeCell(cell))
			}
		}
		w.Write(row) // a buffer cannot fail
	}
	write("panel", "series", "x label", sole(xLabels, "x"), "y label", sole(yLabels, "y"), "value", "low", "high", "exact")
	for i, t := range tables {
		panel := cmp.Or(panels[i].title(), t.measure, strconv.Itoa(i+1))
		for _, r := range t.records {
			exact := math.NaN()
			if r.HasExact || !r.hasInterval() {
				exact = r.best()
			}
			write(panel, r.series, t.xLabel, r.x, t.yLabel, r.y, full(r.Y), full(r.Low), full(r.High), full(exact))
		}
	}
	w.Flush()
	return out.Bytes()
}

func sole(labels []string, otherwise string) string {
	if len(labels) == 1 {
		return labels[0]
	}
	return otherwise
}

// full prints every digit of v, and nothing for what a spreadsheet cannot read.
func full(v float64) string {
	if !usable(v) {
		return ""
	}
	if size := math.Abs(v); size != 0 && (size < 1e-9 || size > 1e15) {
		return strconv.FormatFloat(v, 'g', -1, 64)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// SafeCell keeps a spreadsheet from reading text as a formula, by putting an
// apostrophe before it. Plain numbers such as -3 are left alone.
func SafeCell(text string) string {
	start := strings.TrimLeft(text, " ")
	if start == "" || !strings.ContainsRune("=+-@\t\r\n", rune(start[0])) {
		return text
	}
	number := strings.TrimSuffix(start, "%")
	// ParseFloat alone would let -Inf and hexadecimal through.
	if _, err := strconv.ParseFloat(number, 64); err == nil && strings.Trim(number, "0123456789+-.eE") == "" {
		return text
	}
	return "'" + text
}

func (l *Lines) table() table {
	t := table{measure: l.YLabel, xLabel: cmp.Or(l.XLabel, "x")}
	for i, s := range l.tidySeries() {
		if clean(l.Series[i].Name) == s.Name {
			s.Name = l.Series[i].Name // as it was given, unless it had to be told from another
		}
		for _, p := range s.Points {
			x, named := l.name(p.X)
			if !named {
				x = full(p.X)
			}
			t.records = append(t.records, record{series: s.Name, x: x, Point: p})
		}
	}
	return t
}

func (h *Heat) table() table {
	t := table{measure: h.ValueLabel, xLabel: cmp.Or(h.XLabel, "column"), yLabel: cmp.Or(h.YLabel, "row")}
	m := h.matrix()
	for i, p := range m.cells {
		column, row := m.place(i)
		t.records = append(t.records, record{x: m.columns[column], y: m.rows[row], Point: p})
	}
	return t
}

func (b *Bars) table() table {
	t := table{measure: b.ValueLabel, xLabel: "name"}
	for _, bar := range b.Bars {
		t.records = append(t.records, record{x: bar.Name, Point: bar.tidy()})
	}
	return t
}

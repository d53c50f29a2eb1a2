package chart

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAnyInputRenders(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	number := rapid.OneOf(rapid.Float64Range(-2, 2), rapid.Float64(), rapid.SampledFrom([]float64{
		0, 0.5, 1, 1 + 1e-15, 2, -1, 1e-300, 1e15, 1e99, math.MaxFloat64, math.NaN(), math.Inf(1), math.Inf(-1)}))
	label := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"", "5", "none", strings.Repeat("W", 300), strings.Repeat("long ", 60)}))
	labels := rapid.SliceOfN(label, 0, 7)
	points := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Point {
		v := rapid.SliceOfN(number, 5, 5).Draw(t, "point")
		if rapid.Bool().Draw(t, "exact") {
			return exact(v[0], v[1])
		}
		return Point{v[0], v[1], v[2], v[3], v[4], rapid.Bool().Draw(t, "known"), rapid.Bool().Draw(t, "in noise")}
	}), 0, 4)
	band := rapid.Ptr(rapid.Custom(func(t *rapid.T) Band {
		return Band{number.Draw(t, "low"), number.Draw(t, "high"), label.Draw(t, "label")}
	}), true)
	panel := rapid.Custom(func(t *rapid.T) Panel {
		s, percent, b := label.Draw(t, "text"), rapid.Bool().Draw(t, "percent"), band.Draw(t, "band")
		rows := rapid.SliceOfN(points, 0, 3).Draw(t, "rows")
		switch kind := rapid.IntRange(0, 4).Draw(t, "kind"); kind {
		case 0, 1:
			l := &Lines{s, s, s, percent, labels.Draw(t, "names"), nil, b, percent, kind == 1}
			for _, row := range rows {
				l.Series = append(l.Series, Series{s, row})
			}
			return l
		case 2:
			return &Heat{s, s, s, s, percent, labels.Draw(t, "columns"), labels.Draw(t, "rows"), rows, rapid.Ptr(number, true).Draw(t, "centre"), b, nil}
		case 3:
			bars := &Bars{s, s, percent, nil, number.Draw(t, "base"), b}
			for _, p := range slices.Concat(rows...) {
				bars.Bars = append(bars.Bars, Bar{s, p})
			}
			return bars
		}
		return (*Heat)(nil)
	})
	rapid.Check(t, func(t *rapid.T) {
		c := Chart{Title: label.Draw(t, "title"), Panels: rapid.SliceOfN(panel, 0, 3).Draw(t, "panels")}
		words(t, c)
		// A NaN coordinate would be written as an enormous number.
		if data, _ := c.SVG(); bytes.Contains(data, fmt.Append(nil, int64(math.MaxInt64/100))) {
			t.Fatal("the SVG has a NaN coordinate")
		}
		if _, err := c.PNG(); err != nil {
			t.Fatal(err)
		}
		c.CSV()
		c.Warnings()
	})
}

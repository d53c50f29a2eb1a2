package chart

import (
	"math"
	"strings"
	"testing"
)

func TestCSV(t *testing.T) {
	sampled := Point{X: 1, Y: 1.0 / 3, Low: 0.25, High: 0.5}
	known := Point{X: 0, Y: 0.5, Low: 0.25, High: 0.75, Exact: 0.4, HasExact: true}
	curve := &Lines{Title: "one", XLabel: "skill", Series: line(-3, math.NaN())}
	for _, test := range []struct {
		chart Chart
		want  string
	}{
		{one(curve), "skill,value,low,high,exact\n1,-3,-3,-3,-3\n2,,,,\n"},
		{one(&Lines{XLabel: "@cap", Names: []string{"-4", "none"}, Series: []Series{{"=a,b", []Point{known, sampled}}}}),
			"series,'@cap,value,low,high,exact\n\"'=a,b\",-4,0.5,0.25,0.75,0.4\n\"'=a,b\",none,0.3333333333333333,0.25,0.5,\n"},
		{one(&Heat{XLabel: "a", YLabel: "b", Columns: []string{"x", "y"}, Rows: []string{"r"}, Cells: [][]Point{{exact(0, 1), exact(0, 2)}}}),
			"a,b,value,low,high,exact\nx,r,1,1,1,1\ny,r,2,2,2,2\n"},
		{Chart{Panels: []Panel{curve, &Bars{Title: "two", Bars: []Bar{{"axe", known}}}}},
			"panel,x label,x,value,low,high,exact\none,skill,1,-3,-3,-3,-3\none,skill,2,,,,\ntwo,name,axe,0.5,0.25,0.75,0.4\n"},
	} {
		if got := string(test.chart.CSV()); got != test.want {
			t.Errorf("got\n%swant\n%s", got, test.want)
		}
	}
}

func TestSafeCell(t *testing.T) {
	for _, text := range []string{"", "axe", "-3", "+1.5", "-1e-05", "-5%", "a=b"} {
		if got := SafeCell(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
	for _, text := range []string{"=1", "+a", "-", "-1+2", "-Inf", "@x", "\tx", "\r1", " =1", "-1d6"} {
		if got := SafeCell(text); got != "'"+text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestAlt(t *testing.T) {
	all := samples()
	for want, c := range map[string]Chart{
		"Hits: line chart of hit against skill. It rises from 10.0% at 1 to 30.0% at 2.": {Title: "Hits",
			Panels: []Panel{&Lines{XLabel: "skill", YLabel: "hit", Percent: true, Series: line(0.1, 0.3)}}},
		"falls from 3.00 at 1 to 1.00 at 2, then rises to 2.00 at 3": one(&Lines{Series: line(3, 1, 2)}),
		"roll-under: it stays at about 5.0%":                         all["two"],
		"light runs from 1 to 16 and is most often 2":                all["damage"],
		"from 29.1% (a's weapon dagger, b's weapon war hammer)":      all["weapons"],
		"9 of 24 inside target (45% to 55%)":                         all["ranked"],
		"There are no values.":                                       one(&Bars{}),
	} {
		if got := c.Alt(); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q in it", got, want)
		}
	}
}

func TestWrap(t *testing.T) {
	f := regular(20)
	if got := wrap("short sword", f, 70, 2); got != "short\nsword" {
		t.Errorf("got %q", got)
	}
	got := wrap("weapons.two-handed-sword.cap=8", f, 160, 1)
	if !strings.HasPrefix(got, "weapons") || !strings.HasSuffix(got, "cap=8") || lineWidth(got, f) > 160 {
		t.Errorf("got %q, want both ends within 160 pixels", got)
	}
}

package chart

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"pgregory.net/rapid"
)

func picture(t *testing.T, c Chart) image.Image {
	t.Helper()
	data, err := c.PNG()
	if err != nil {
		t.Fatal(err)
	}
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return img
}

// where returns the bounds of the pixels of one colour in an area, and their number.
func where(img image.Image, area image.Rectangle, c color.NRGBA) (bounds image.Rectangle, n int) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if img.At(x, y) == color.RGBA(c) {
				bounds, n = bounds.Union(image.Rect(x, y, x+1, y+1)), n+1
			}
		}
	}
	return bounds, n
}

// words parses the chart's SVG strictly and returns its lines of text.
func words(t rapid.TB, c Chart) (lines []string) {
	t.Helper()
	data, err := c.SVG()
	if err != nil {
		t.Fatal(err)
	}
	for d := xml.NewDecoder(bytes.NewReader(data)); ; {
		token, err := d.Token()
		if err == io.EOF {
			return lines
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if !slices.Contains([]string{"svg", "path", "text"}, token.Name.Local) {
				t.Fatalf("the SVG has a <%s>", token.Name.Local)
			}
		case xml.CharData:
			if line := strings.TrimSpace(string(token)); line != "" {
				lines = append(lines, line)
			}
		}
	}
}

func expectWords(t *testing.T, c Chart, want []string, unwanted ...string) {
	t.Helper()
	got := words(t, c)
	for _, w := range want {
		if !slices.Contains(got, w) {
			t.Errorf("%q is missing from %q", w, got)
		}
	}
	for _, w := range unwanted {
		if slices.Contains(got, w) {
			t.Errorf("%q should not be in %q", w, got)
		}
	}
}

func line(ys ...float64) []Series {
	var s Series
	for i, y := range ys {
		s.Points = append(s.Points, exact(float64(i+1), y))
	}
	return []Series{s}
}

func TestSizes(t *testing.T) {
	all := samples()
	for name, want := range map[string]image.Point{"rates": {1100, 680}, "two": {1440, 680}} {
		if got := picture(t, all[name]).Bounds().Size(); got != want {
			t.Errorf("%s is %v, want %v", name, got, want)
		}
	}
	if picture(t, all["ranked"]).Bounds().Dy() <= picture(t, all["effects"]).Bounds().Dy() {
		t.Error("more bars did not make a taller picture")
	}
	if _, err := (Chart{Panels: slices.Repeat([]Panel{&Lines{}}, 13)}).PNG(); err == nil {
		t.Error("13 panels were accepted")
	}
}

func TestHeatColours(t *testing.T) {
	img := picture(t, one(&Heat{Percent: true, Centre: new(0.5), Cells: [][]Point{
		{exact(0, 0), exact(0, 0.5)},
		{{Y: math.NaN()}, exact(0, 1)},
	}}))
	for at, want := range map[image.Point]color.NRGBA{
		{150, 550}: rgb(0xb2182b), {850, 550}: rgb(0xf7f7f7), {150, 150}: emptyGrey, {850, 150}: rgb(0x2166ac),
	} {
		if got := img.At(at.X, at.Y); got != color.RGBA(want) {
			t.Errorf("the cell at %v is %v, want %v", at, got, want)
		}
	}
	if _, n := where(img, image.Rect(600, 120, 900, 280), white); n < 50 {
		t.Error("the darkest cell has no white number")
	}
}

func TestHeatOutlinesOnlyTheCellsInTheBand(t *testing.T) {
	h := &Heat{Band: &Band{2, 3, "target"}, Cells: [][]Point{{exact(0, 1), exact(0, 2), exact(0, 3), exact(0, 4)}}}
	img := picture(t, one(h))
	// This row of pixels misses the numbers and the colour bar.
	bounds, n := where(img, image.Rect(0, 200, 1000, 201), ink)
	if n != 6 || math.Abs(float64(bounds.Min.X)-272) > 15 || math.Abs(float64(bounds.Max.X)-760) > 15 {
		t.Errorf("%d pixels of outline span %v, want two edges round the middle cells", n, bounds)
	}
	expectWords(t, one(h), []string{"outlined: target (2 to 3)"})
}

func TestHeatKeepsNoisePale(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	h := &Heat{Percent: true, Centre: new(0.5), Cells: cells(10, 10, func(_, _ float64) Point { return share(r, 0, 0.5, 500) })}
	m := h.matrix()
	bar := h.colourBar(m.cells, 500)
	for _, p := range m.cells {
		if f := bar.fraction(p.Y); math.Abs(f-0.5) > 0.125 {
			t.Fatalf("%v is %v of the way along the colour bar", p.Y, f)
		}
	}
}

func TestDigitsFollowTheInterval(t *testing.T) {
	for half, want := range map[float64]string{0: "48.3%", 0.001: "48.3%", 0.02: "48%"} {
		p := Point{Y: 0.48312, Low: 0.48312 - half, High: 0.48312 + half}
		expectWords(t, one(&Heat{Percent: true, Cells: [][]Point{{p}}}), []string{want})
		expectWords(t, one(&Bars{Percent: true, Bars: []Bar{{"a", p}}}), []string{want})
	}
	expectWords(t, samples()["effects"], []string{"+13.0%", "~"})
}

func TestValueAxis(t *testing.T) {
	axis := func(points []Point) span { return valueScale(valueSpan(points, nil), unit{true}, 7).span }
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 0))
		var noisy []Point
		for x := range 100 {
			noisy = append(noisy, share(r, float64(x), 0.05, 1e6))
		}
		if got := axis(noisy); got.low != 0 {
			t.Fatalf("seed %d: noise round 5%% got the axis %v", seed, got)
		}
	}
	if got := axis(line(0.605, 0.616)[0].Points); got.low < 0.5 {
		t.Errorf("a real difference is squashed on %v", got)
	}
	for _, ys := range [][]float64{{0.1, 1}, {1, 1}, {0.999, 1}} {
		if got := axis(line(ys...)[0].Points); got.high != 1 {
			t.Errorf("%v got the axis %v, want it to end at 100%%", ys, got)
		}
	}
	if got := axis(line(0.5, 1.4)[0].Points); got.high < 1.4 {
		t.Errorf("140%% is cut off by %v", got)
	}
}

func TestTicks(t *testing.T) {
	expectWords(t, one(&Lines{Series: line(100, 300)}), []string{"1", "2"}, "1.5")
	expectWords(t, samples()["two"], []string{"4", "none"})
	expectWords(t, samples()["large"], []string{"10", "100"}, "11", "97")
}

func TestKeyClaimsOnlyWhatHolds(t *testing.T) {
	all := samples()
	expectWords(t, all["rates"], []string{"line: exact · points: sampled · band: 95% interval"})
	expectWords(t, all["many"], []string{"points: sampled · band: 95% interval"})
	expectWords(t, all["two"], []string{"line: exact where known · points: sampled · band: 95% interval"})
}

func TestCoincidingSeriesAndLonePointsShow(t *testing.T) {
	flat := line(5, 5, 5, 5)[0].Points
	img := picture(t, one(&Lines{Series: []Series{{"a", flat}, {"b", flat}, {"c", flat}, {"d", []Point{{X: 2, Y: 2, Low: 1, High: 3}}}}}))
	for i := range 4 {
		if _, n := where(img, image.Rect(0, 75, 1100, 680), lookOf(i).colour); n < 200 {
			t.Errorf("series %d has only %d pixels", i, n)
		}
	}
}

func TestGapIsNotBridged(t *testing.T) {
	img := picture(t, one(&Lines{Series: line(1, 1, math.NaN(), 1, 1)}))
	if _, n := where(img, image.Rect(400, 0, 700, 680), lookOf(0).colour); n != 0 {
		t.Errorf("%d pixels cross the gap", n)
	}
}

// A textRecorder notes where each level line of text falls.
type textRecorder struct {
	vg.Canvas
	lines []string
	areas []vg.Rectangle
}

func (*textRecorder) boxes(color.NRGBA, ...vg.Rectangle) {}

func (r *textRecorder) write(line string, style text.Style, at vg.Point) {
	if style.Rotation == 0 {
		width := lineWidth(line, style.Font)
		left := at.X + vg.Length(style.XAlign)*width
		r.lines, r.areas = append(r.lines, line), append(r.areas, rectangle(left, at.Y, left+width, at.Y+style.Font.Size*0.72))
	}
}

func overlap(a, b vg.Rectangle) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}

func TestNothingCollides(t *testing.T) {
	for name, c := range samples() {
		p, _ := c.layOut()
		r := &textRecorder{Canvas: vg.MultiCanvas()}
		p.draw(r)
		for i, a := range r.areas {
			if a.Min.X < 0 || a.Min.Y < 0 || a.Max.X > p.width || a.Max.Y > p.height {
				t.Errorf("%s: %q runs off the page", name, r.lines[i])
			}
			for j, b := range r.areas[:i] {
				if overlap(a, b) {
					t.Errorf("%s: %q overlaps %q", name, r.lines[i], r.lines[j])
				}
			}
			for _, panel := range p.panels {
				if overlap(a, p.box(panel)) && slices.ContainsFunc(p.legend.entries, func(e entry) bool { return e.label == r.lines[i] }) {
					t.Errorf("%s: the legend's %q is over a panel", name, r.lines[i])
				}
			}
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const odd = `"><b>&amp;'`
	c := Chart{Title: odd, Subtitle: "a\x00b\xffc\uffff", Panels: []Panel{&Bars{Bars: []Bar{{"<i>x</i>", exact(0, 1)}}}}}
	expectWords(t, c, []string{odd, "<i>x</i>"})
	if data, _ := c.SVG(); !bytes.Contains(data, []byte(`viewBox="0 0 1100 `)) || !bytes.Contains(data, []byte(`sans-serif"`)) {
		t.Errorf("no viewBox or fallback font in %.300s", data)
	}
}

func TestMissingGlyphs(t *testing.T) {
	c := Chart{Title: "太刀", Subtitle: "E\u0301pée, меч, ξίφος − 5", Panels: []Panel{&Heat{Columns: []string{"سيف"}, Rows: []string{"سيف"}}}}
	if w := c.Warnings(); len(w) != 2 || !strings.Contains(w[0], "太刀") || !strings.Contains(w[1], "سيف") {
		t.Errorf("got the warnings %q", w)
	}
	if _, n := where(picture(t, c), image.Rect(0, 20, 200, 60), white); n > 200*40-100 {
		t.Error("the title is blank")
	}
}

func TestSameBytesInParallel(t *testing.T) {
	c, before := samples()["six"], samples()["six"].CSV()
	var results [4][]byte
	var wg sync.WaitGroup
	for i := range results {
		wg.Go(func() {
			picture, _ := c.PNG()
			markup, _ := c.SVG()
			results[i] = slices.Concat(picture, markup, []byte(c.Alt()))
		})
	}
	wg.Wait()
	for _, r := range results {
		if !bytes.Equal(r, results[0]) {
			t.Fatal("two renderings differ")
		}
	}
	if !bytes.Equal(c.CSV(), before) {
		t.Error("rendering changed the chart")
	}
}

package chart

import (
	"image/color"
	"math"
	"strings"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// Type sizes, large enough to survive being shrunk to a phone's width.
const (
	titleSize = 32
	panelSize = 25
	labelSize = 24
	tickSize  = 22
	smallSize = 19

	leading  = 1.2  // a line's height, in ems
	baseline = 0.25 // above the bottom of the line, in ems
)

// A typesetter stands in for gonum's text handler. It measures from cached
// widths, and passes on each line's alignment, so that an SVG stays aligned in
// a fallback font. Its lines have no descent, which gonum's axes would
// otherwise correct for.
type typesetter struct{ out surface } // out is nil for measuring alone

func (typesetter) Cache() *font.Cache      { return font.DefaultCache }
func (typesetter) Lines(s string) []string { return strings.Split(s, "\n") }

func (typesetter) Extents(f font.Font) font.Extents {
	return font.Extents{Ascent: f.Size * leading, Height: f.Size * leading}
}

func (typesetter) Box(s string, f font.Font) (width, height, depth vg.Length) {
	return lineWidth(s, f), f.Size * leading, 0
}

func (t typesetter) Draw(_ vg.Canvas, s string, style text.Style, at vg.Point) {
	lines := t.Lines(s)
	sin, cos := math.Sincos(style.Rotation)
	for i, line := range lines {
		if line == "" {
			continue
		}
		ems := float64(len(lines))*float64(style.YAlign)*leading + float64(len(lines)-1-i)*leading + baseline
		up := vg.Length(ems) * style.Font.Size
		t.out.write(line, style, at.Add(vg.Point{X: -vg.Length(sin) * up, Y: vg.Length(cos) * up}))
	}
}

func lineWidth(s string, f font.Font) vg.Length {
	face, ems := faceOf(f), 0.0
	for _, r := range s {
		ems += face.advance(r)
	}
	return vg.Length(ems) * f.Size
}

func regular(size vg.Length) font.Font { return font.From(sans(xfont.WeightNormal), size) }
func bold(size vg.Length) font.Font    { return font.From(sans(xfont.WeightBold), size) }

// textHeight is the height of wrapped text, and zero for none.
func textHeight(s string, f font.Font) vg.Length {
	if s == "" {
		return 0
	}
	return vg.Length(strings.Count(s, "\n")+1) * f.Size * leading
}

func (s *sheet) style(f font.Font, c color.Color, x text.XAlignment, y text.YAlignment) text.Style {
	return text.Style{Font: f, Color: c, XAlign: x, YAlign: y, Handler: typesetter{s.surface}}
}

func (s *sheet) print(line string, style text.Style, x, y vg.Length) {
	style.Handler.Draw(s, line, style, vg.Point{X: x, Y: y})
}

// wrap cleans s and breaks it into at most so many lines of the given width.
// The last is clipped if need be.
func wrap(s string, f font.Font, width vg.Length, most int) string {
	rest := []rune(clean(s))
	var lines []string
	for len(lines) < most-1 {
		n := fitting(rest, f, width)
		if n == len(rest) {
			break
		}
		n = breakAt(rest, n)
		lines = append(lines, strings.TrimSpace(string(rest[:n])))
		rest = []rune(strings.TrimSpace(string(rest[n:])))
	}
	return join("\n", append(lines, clip(rest, f, width))...)
}

// fitting counts the leading runes that fit in width.
func fitting(runes []rune, f font.Font, width vg.Length) int {
	face := faceOf(f)
	for i, r := range runes {
		if width -= vg.Length(face.advance(r)) * f.Size; width < -1e-6 {
			return i
		}
	}
	return len(runes)
}

// breakAt picks where to end a line that has room for n runes: at a space, or
// else after the punctuation in a setting's name, or else anywhere.
func breakAt(runes []rune, n int) int {
	for i := n; i > 0; i-- {
		if runes[i] == ' ' {
			return i
		}
	}
	for i := n; i > 1; i-- {
		if strings.ContainsRune("._-+=/,", runes[i-1]) {
			return i
		}
	}
	return max(n, 1)
}

// clip drops the middle of a long line, since names such as
// weapons.heavy.cap=8 often differ only at the end.
func clip(runes []rune, f font.Font, width vg.Length) string {
	if fitting(runes, f, width) == len(runes) {
		return string(runes)
	}
	width -= lineWidth("…", f)
	head := string(runes[:fitting(runes, f, width*0.6)])
	width -= lineWidth(head, f)
	start := len(runes)
	for start > 0 && lineWidth(string(runes[start-1:]), f) <= width {
		start--
	}
	return strings.TrimSpace(head) + "…" + strings.TrimSpace(string(runes[start:]))
}

func widest(labels []string, f font.Font) (width vg.Length) {
	for _, label := range labels {
		for line := range strings.SplitSeq(label, "\n") {
			width = max(width, lineWidth(line, f))
		}
	}
	return width
}

func wrapAll(labels []string, f font.Font, width vg.Length, most int) []string {
	wrapped := make([]string, len(labels))
	for i, label := range labels {
		wrapped[i] = wrap(label, f, width, most)
	}
	return wrapped
}

package chart

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
	"gonum.org/v1/plot/font"
)

// standIn is drawn in a PNG for a character that the font lacks.
const standIn = '□'

// A typeface is one weight of Liberation Sans, with the widths measured so far.
type typeface struct {
	font   *sfnt.Font
	ascii  [128]float64
	others sync.Map // rune to float64
}

var (
	regularFace = sync.OnceValue(func() *typeface { return loadFace(xfont.WeightNormal) })
	boldFace    = sync.OnceValue(func() *typeface { return loadFace(xfont.WeightBold) })
)

func sans(weight xfont.Weight) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Weight: weight}
}

func loadFace(weight xfont.Weight) *typeface {
	t := &typeface{font: font.DefaultCache.Lookup(sans(weight), 1).Face}
	for r := range t.ascii {
		t.ascii[r] = t.measure(rune(r))
	}
	return t
}

func faceOf(f font.Font) *typeface {
	if f.Weight == xfont.WeightBold {
		return boldFace()
	}
	return regularFace()
}

// has reports whether r can be drawn. The font has Hebrew letters, but they
// would come out backwards.
func (t *typeface) has(r rune) bool {
	if r < 128 {
		return true
	}
	index, err := t.font.GlyphIndex(nil, r)
	return err == nil && index != 0 && !unicode.Is(unicode.Hebrew, r)
}

// advance returns the width of r in ems.
func (t *typeface) advance(r rune) float64 {
	if r < 128 {
		return t.ascii[r]
	}
	w, ok := t.others.Load(r)
	if !ok {
		w = t.measure(r)
		t.others.Store(r, w)
	}
	return w.(float64)
}

func (t *typeface) measure(r rune) float64 {
	if !t.has(r) {
		return 1 // room for the real character, which a browser will find for an SVG
	}
	index, _ := t.font.GlyphIndex(nil, r)
	em := fixed.Int26_6(t.font.UnitsPerEm())
	w, _ := t.font.GlyphAdvance(nil, index, em, xfont.HintingNone)
	return float64(w) / float64(em)
}

// clean makes users' text one line of visible characters, all of them legal in XML.
func clean(s string) string {
	s = strings.Map(func(r rune) rune {
		switch {
		case r >= ' ' && r < 127:
			return r
		case unicode.IsControl(r):
			return ' '
		case unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Noncharacter_Code_Point):
			return -1
		}
		return r
	}, s)
	return norm.NFC.String(strings.Join(strings.Fields(s), " "))
}

// Warnings returns a sentence for each label with characters that the font
// lacks. The PNG shows a box for each; the SVG leaves them to the browser.
func (c Chart) Warnings() []string {
	labels := []string{c.Title, c.Subtitle}
	for _, p := range c.panels() {
		labels = append(labels, p.labels()...)
	}
	var warnings []string
	for _, label := range labels {
		label = clean(label)
		var missing []rune
		for _, r := range label {
			if !regularFace().has(r) && !slices.Contains(missing, r) {
				missing = append(missing, r)
			}
		}
		if len(missing) == 0 {
			continue
		}
		w := fmt.Sprintf("the plot font cannot draw %q in the label %q, so the picture shows %c instead", string(missing), label, standIn)
		if !slices.Contains(warnings, w) {
			warnings = append(warnings, w)
		}
	}
	return warnings
}

package chart

import (
	"image"
	"image/draw"
	"math"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// A glyph is a character as it falls on the pixel grid.
type glyph struct {
	face     *typeface
	char     rune
	size     vg.Length
	rotation float64
	dx, dy   int // quarters of a pixel
}

// A glyphCache holds one picture's masks. gonum would rasterise and resample
// each character every time, and a heat map has a thousand digits.
type glyphCache map[glyph]*image.Alpha

func (r *raster) write(line string, style text.Style, at vg.Point) {
	face, size := faceOf(style.Font), float64(style.Font.Size)
	source := image.NewUniform(style.Color)
	sin, cos := math.Sincos(style.Rotation)
	x, y := float64(at.X), float64(r.image.Rect.Dy())-float64(at.Y)
	// A baseline on a whole pixel keeps the type sharp.
	x, y = math.Round(x), math.Round(y)
	along := float64(style.XAlign) * float64(lineWidth(line, style.Font))
	for _, char := range line {
		start, advance := along, face.advance(char)*size
		along += advance
		if !face.has(char) {
			char = standIn
			start += (advance - face.advance(char)*size) / 2
		}
		qx, qy := int(math.Round((x+start*cos)*4)), int(math.Round((y-start*sin)*4))
		g := glyph{face, char, style.Font.Size, style.Rotation, qx & 3, qy & 3}
		mask := r.glyphs[g]
		if mask == nil {
			mask = g.rasterise()
			r.glyphs[g] = mask
		}
		draw.DrawMask(r.image, mask.Rect.Add(image.Pt(qx>>2, qy>>2)), source, image.Point{}, mask, mask.Rect.Min, draw.Over)
	}
}

// rasterise returns the glyph's mask, with its origin at (0, 0).
func (g glyph) rasterise() *image.Alpha {
	index, _ := g.face.font.GlyphIndex(nil, g.char)
	outline, err := g.face.font.LoadGlyph(nil, index, fixed.Int26_6(g.size*64), nil)
	if err != nil || len(outline) == 0 {
		return &image.Alpha{}
	}
	sin, cos := math.Sincos(g.rotation)
	for i := range outline {
		for j, p := range outline[i].Args {
			x, y := float64(p.X), float64(p.Y)
			outline[i].Args[j].X = fixed.Int26_6(math.Round(x*cos+y*sin)) + fixed.Int26_6(g.dx*16)
			outline[i].Args[j].Y = fixed.Int26_6(math.Round(y*cos-x*sin)) + fixed.Int26_6(g.dy*16)
		}
	}
	b := outline.Bounds()
	mask := image.NewAlpha(image.Rect(b.Min.X.Floor(), b.Min.Y.Floor(), b.Max.X.Ceil(), b.Max.Y.Ceil()))
	z := vector.NewRasterizer(mask.Rect.Dx(), mask.Rect.Dy())
	for _, s := range outline {
		var x, y [3]float32
		for j, p := range s.Args {
			x[j], y[j] = float32(p.X)/64-float32(mask.Rect.Min.X), float32(p.Y)/64-float32(mask.Rect.Min.Y)
		}
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			z.MoveTo(x[0], y[0])
		case sfnt.SegmentOpLineTo:
			z.LineTo(x[0], y[0])
		case sfnt.SegmentOpQuadTo:
			z.QuadTo(x[0], y[0], x[1], y[1])
		case sfnt.SegmentOpCubeTo:
			z.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	z.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return mask
}

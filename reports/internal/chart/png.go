package chart

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

// PNG draws the chart: 1100 by 680 pixels for one panel, wider for several,
// and as tall as a grid or a list of bars needs. It fails only on more than 12 panels.
func (c Chart) PNG() ([]byte, error) {
	p, err := c.layOut()
	if err != nil {
		return nil, err
	}
	r := newRaster(p.width, p.height)
	p.draw(r)
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	err = encoder.Encode(&out, paletted(r.image))
	return out.Bytes(), err
}

// A raster is gonum's image canvas, with boxes and rules snapped to whole
// pixels, which is both sharper and quicker.
type raster struct {
	*vgimg.Canvas
	image  *image.RGBA
	colour color.Color
	width  vg.Length
	dashed bool
	glyphs glyphCache
}

func newRaster(width, height vg.Length) *raster {
	c := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(72)) // one pixel a point
	return &raster{Canvas: c, image: c.Image().(*image.RGBA), glyphs: glyphCache{}}
}

func (r *raster) SetColor(c color.Color) {
	r.colour = c
	r.Canvas.SetColor(c)
}

func (r *raster) SetLineWidth(w vg.Length) {
	r.width = w
	r.Canvas.SetLineWidth(w)
}

func (r *raster) SetLineDash(dashes []vg.Length, offset vg.Length) {
	r.dashed = len(dashes) > 0
	r.Canvas.SetLineDash(dashes, offset)
}

func (r *raster) Stroke(p vg.Path) {
	if r.dashed || len(p) != 2 || r.width < 1 {
		r.Canvas.Stroke(p)
		return
	}
	a, b, half := p[0].Pos, p[1].Pos, r.width/2
	switch {
	case a.X == b.X:
		r.fill(r.colour, rectangle(a.X-half, a.Y, a.X+half, b.Y))
	case a.Y == b.Y:
		r.fill(r.colour, rectangle(a.X, a.Y-half, b.X, a.Y+half))
	default:
		r.Canvas.Stroke(p)
	}
}

func (r *raster) boxes(c color.NRGBA, boxes ...vg.Rectangle) { r.fill(c, boxes...) }

func (r *raster) fill(c color.Color, boxes ...vg.Rectangle) {
	source, height := image.NewUniform(c), r.image.Rect.Dy()
	op := draw.Over
	if source.Opaque() {
		op = draw.Src
	}
	for _, b := range boxes {
		area := image.Rect(pixel(b.Min.X), height-pixel(b.Max.Y), pixel(b.Max.X), height-pixel(b.Min.Y))
		draw.Draw(r.image, area, source, image.Point{}, op)
	}
}

// pixel rounds halves one way even after a rounding error, so that a rule on a
// whole number keeps its width.
func pixel(l vg.Length) int { return int(math.Floor(float64(l) + 0.501)) }

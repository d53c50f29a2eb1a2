package chart

import (
	"encoding/hex"
	"fmt"
	"html"
	"image/color"
	"math"
	"strconv"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// SVG draws the same picture as PNG. It has no ids, classes or style sheet, so
// any number can be put straight into one web page.
func (c Chart) SVG() ([]byte, error) { return c.svg(false, false) }

func (c Chart) svg(compact, live bool) ([]byte, error) {
	p, err := c.arrange(compact)
	if err != nil {
		return nil, err
	}
	s := &svg{Canvas: vg.MultiCanvas(), height: p.height, live: live, out: make([]byte, 0, 32<<10)}
	s.out = fmt.Appendf(s.out, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %.0f %.0f" width="%.0[1]f" height="%.0[2]f" `+
		`role="img" aria-label="%s" font-family="'Liberation Sans', Arial, Helvetica, sans-serif" `+
		`fill="none" stroke-linejoin="round" style="max-width:100%%;height:auto">`+"\n",
		p.width, p.height, html.EscapeString(c.Alt()))
	s.boxes(white, rectangle(0, 0, p.width, p.height))
	p.draw(s)
	return append(s.out, "</svg>\n"...), nil
}

// An svg is a surface that writes markup. gonum's vgsvg does not do as well. It
// fixes where text starts, which misaligns centred and right-aligned labels in
// any other font. It writes a whole XML document of a fixed size with no alt
// text, where a page needs an element that scales. And it is several times longer.
type svg struct {
	vg.Canvas // does nothing: stands in for the methods that charts do not use
	out       []byte
	height    vg.Length
	colour    color.Color
	width     vg.Length
	dashes    []vg.Length
	live      bool // see LiveSVG
}

func (s *svg) SetColor(c color.Color)                      { s.colour = c }
func (s *svg) SetLineWidth(w vg.Length)                    { s.width = w }
func (s *svg) SetLineDash(dashes []vg.Length, _ vg.Length) { s.dashes = dashes }

func (s *svg) Stroke(p vg.Path) {
	if s.width <= 0 {
		return
	}
	s.path(p)
	s.colourAttribute("stroke", s.colour)
	s.number(` stroke-width="`, s.width)
	before := `" stroke-dasharray="`
	for _, d := range s.dashes {
		s.number(before, d)
		before = " "
	}
	s.put("\"/>\n")
}

func (s *svg) Fill(p vg.Path) {
	s.path(p)
	s.colourAttribute("fill", s.colour)
	s.put("/>\n")
}

func (s *svg) path(p vg.Path) {
	s.put(`<path d="`)
	for _, step := range p {
		switch step.Type {
		case vg.MoveComp:
			s.point("M", step.Pos)
		case vg.CloseComp:
			s.put("Z")
		default:
			s.point("L", step.Pos)
		}
	}
	s.put(`"`)
}

func (s *svg) boxes(c color.NRGBA, boxes ...vg.Rectangle) {
	if len(boxes) == 0 {
		return
	}
	s.put(`<path shape-rendering="crispEdges" d="`)
	for _, b := range boxes {
		s.point("M", b.Min)
		s.number("H", b.Max.X)
		s.number("V", s.height-b.Max.Y)
		s.number("H", b.Min.X)
		s.put("Z")
	}
	s.put(`"`)
	s.colourAttribute("fill", c)
	s.put("/>\n")
}

func (s *svg) write(line string, style text.Style, at vg.Point) {
	s.number(`<text x="`, at.X)
	s.number(`" y="`, s.height-at.Y)
	s.number(`" font-size="`, style.Font.Size)
	if style.Rotation != 0 {
		s.number(`" transform="rotate(`, vg.Length(-style.Rotation*180/math.Pi))
		s.point(" ", at)
		s.put(")")
	}
	s.put(`"`)
	s.colourAttribute("fill", style.Color)
	if style.Font.Weight == xfont.WeightBold {
		s.put(` font-weight="bold"`)
	}
	switch style.XAlign {
	case text.XCenter:
		s.put(` text-anchor="middle"`)
	case text.XRight:
		s.put(` text-anchor="end"`)
	}
	s.put(">", html.EscapeString(line), "</text>\n")
}

func (s *svg) colourAttribute(attribute string, colour color.Color) {
	c := nrgba(colour)
	s.put(" ", attribute, `="#`)
	s.out = append(hex.AppendEncode(s.out, []byte{c.R, c.G, c.B}), '"')
	if c.A < 255 {
		s.put(" ", attribute, `-opacity="`, strconv.FormatFloat(float64(c.A)/255, 'f', 2, 64), `"`)
	}
}

func (s *svg) point(before string, p vg.Point) {
	s.number(before, p.X)
	s.number(" ", s.height-p.Y)
}

// number writes v to a tenth of a pixel. It is most of the work, and integers are quicker to format.
func (s *svg) number(before string, v vg.Length) {
	s.put(before)
	tenths := int64(math.Round(float64(v) * 10))
	if tenths < 0 {
		s.put("-")
		tenths = -tenths
	}
	s.out = strconv.AppendInt(s.out, tenths/10, 10)
	if tenths%10 != 0 {
		s.out = append(s.out, '.', '0'+byte(tenths%10))
	}
}

func (s *svg) put(parts ...string) {
	for _, part := range parts {
		s.out = append(s.out, part...)
	}
}

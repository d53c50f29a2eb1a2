package chart

import (
	"fmt"
	"image/color"
	"math"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	mostPanels  = 12
	usualHeight = 680
	margin      = 28
	gutter      = 36
)

// A surface is a gonum canvas with short cuts for the two things that charts
// draw most. Paths are made of straight lines, and nothing is transformed.
type surface interface {
	vg.Canvas
	// write draws one line of text with its baseline through at.
	write(line string, style text.Style, at vg.Point)
	// boxes fills rectangles with crisp edges, so that neighbours show no seam.
	boxes(color.NRGBA, ...vg.Rectangle)
}

// A sheet is a chart being drawn.
type sheet struct {
	surface
	legend *legend
}

// A page is where the parts of a chart go. From the top: title, subtitle,
// legend, panels, key.
type page struct {
	width, height   vg.Length
	title, subtitle string
	key             string
	legend          *legend
	legendTop       vg.Length // measured down, as is each panel's top
	panels          []placed
}

type placed struct {
	Panel
	heading                  string
	left, top, width, height vg.Length
	headingHeight            vg.Length
}

func (c Chart) layOut() (*page, error) { return c.arrange(false) }

func (c Chart) arrange(compact bool) (*page, error) {
	panels := c.panels()
	if len(panels) > mostPanels {
		return nil, fmt.Errorf("a chart holds at most %d panels, and %q has %d", mostPanels, c.Title, len(panels))
	}
	if len(panels) == 0 {
		panels = []Panel{&Lines{}}
	}
	columns := min(len(panels), 3)
	if len(panels) == 4 {
		columns = 2 // rather than three and a straggler
	}
	if c.Columns > 0 {
		columns = min(c.Columns, len(panels), 4)
	}
	p := &page{width: [...]vg.Length{1100, 1440, 1860, 1860}[columns-1], legend: &legend{}}
	if compact && columns == 1 {
		p.width = 700
	}
	inner := p.width - 2*margin
	for _, panel := range panels {
		panel.explain(p.legend)
	}
	p.title = wrap(c.Title, bold(titleSize), inner, 3)
	p.subtitle = wrap(c.Subtitle, regular(tickSize), inner, 4)
	p.key = wrap(p.legend.key(), regular(smallSize), inner, 4)

	y := margin - 6 + textHeight(p.title, bold(titleSize))
	y += spaced(textHeight(p.subtitle, regular(tickSize)), 4)
	p.legendTop = y + 12
	y += spaced(p.legend.arrange(inner), 12)
	foot := spaced(textHeight(p.key, regular(smallSize)), 8) + margin - 10

	width := (inner - gutter*vg.Length(columns-1)) / vg.Length(columns)
	for first := 0; first < len(panels); first += columns {
		row := panels[first:min(first+columns, len(panels))]
		y += 20
		var heading, height vg.Length
		for i, panel := range row {
			title := wrap(panel.title(), bold(panelSize), width, 2)
			heading = max(heading, spaced(textHeight(title, bold(panelSize)), 12))
			height = max(height, panel.height())
			p.panels = append(p.panels, placed{Panel: panel, heading: title, left: margin + vg.Length(i)*(width+gutter), top: y, width: width})
		}
		if _, bars := row[0].(*Bars); len(panels) <= columns && !bars && !compact && columns < 4 {
			height = max(height, usualHeight-y-heading-foot)
		}
		for i := range row {
			p.panels[first+i].headingHeight, p.panels[first+i].height = heading, height
		}
		y += heading + height
	}
	p.height = vg.Length(math.Round(float64(y + foot)))
	return p, nil
}

// spaced adds a gap to the height of something that is there.
func spaced(height, gap vg.Length) vg.Length {
	if height == 0 {
		return 0
	}
	return height + gap
}

// box returns the panel's place below its heading.
func (p *page) box(panel placed) vg.Rectangle {
	top := p.height - panel.top - panel.headingHeight
	return rectangle(panel.left, top-panel.height, panel.left+panel.width, top)
}

func (p *page) draw(out surface) {
	s := &sheet{out, p.legend}
	y := p.height - margin + 6
	s.print(p.title, s.style(bold(titleSize), ink, text.XLeft, text.YTop), margin, y)
	y -= textHeight(p.title, bold(titleSize)) + 4
	s.print(p.subtitle, s.style(regular(tickSize), softInk, text.XLeft, text.YTop), margin, y)
	p.legend.draw(s, margin, p.height-p.legendTop)
	for _, panel := range p.panels {
		s.print(panel.heading, s.style(bold(panelSize), ink, text.XLeft, text.YTop), panel.left, p.height-panel.top)
		panel.draw(s, draw.Canvas{Canvas: out, Rectangle: p.box(panel)})
	}
	s.print(p.key, s.style(regular(smallSize), softInk, text.XRight, text.YBottom), p.width-margin, margin-10)
}

// rectangle takes its corners in either order.
func rectangle(x0, y0, x1, y1 vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: vg.Point{X: min(x0, x1), Y: min(y0, y1)}, Max: vg.Point{X: max(x0, x1), Y: max(y0, y1)}}
}

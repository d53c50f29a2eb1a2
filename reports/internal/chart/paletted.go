package chart

import (
	"encoding/binary"
	"image"
	"image/color"
)

// paletted reduces an opaque picture to 256 colours, which makes its PNG
// several times quicker to encode and about half the size. Flat areas keep
// their exact colours; only the smoothing at edges is rounded. image/draw can
// only map to a palette that it is given, and a fixed one would shift the
// shades that a heat map is read by.
func paletted(src *image.RGBA) *image.Paletted {
	type run struct{ swatch, length int32 }
	var runs []run
	var swatches []swatch
	index := map[uint32]int32{}
	for pix := src.Pix; len(pix) > 0; {
		value, n := binary.LittleEndian.Uint32(pix), 4
		for n < len(pix) && binary.LittleEndian.Uint32(pix[n:]) == value {
			n += 4
		}
		i, ok := index[value]
		if !ok {
			i = int32(len(swatches))
			index[value] = i
			swatches = append(swatches, swatch{r: int32(pix[0]), g: int32(pix[1]), b: int32(pix[2]), miss: 1 << 20})
		}
		swatches[i].pixels += int64(n / 4)
		runs = append(runs, run{i, int32(n / 4)})
		pix = pix[n:]
	}

	dst := image.NewPaletted(src.Rect, choosePalette(swatches))
	pix := dst.Pix
	for _, r := range runs {
		// The background is entry 0, which the new picture is full of already.
		if entry := swatches[r.swatch].entry; entry != 0 {
			for i := range pix[:r.length] {
				pix[i] = entry
			}
		}
		pix = pix[r.length:]
	}
	return dst
}

// A swatch is a colour in the picture, and the nearest palette entry so far.
type swatch struct {
	r, g, b int32
	miss    int32 // squared distance to the entry
	pixels  int64
	entry   uint8
}

// choosePalette starts from the first colour, and keeps adding the one that is
// worst served, counting every pixel of it.
func choosePalette(swatches []swatch) (palette color.Palette) {
	for next := 0; next >= 0 && len(palette) < 256; {
		c, entry := swatches[next], uint8(len(palette))
		palette = append(palette, color.RGBA{uint8(c.r), uint8(c.g), uint8(c.b), 255})
		next = -1
		var worst int64
		for i := range swatches {
			s := &swatches[i]
			if d := (s.r-c.r)*(s.r-c.r) + (s.g-c.g)*(s.g-c.g) + (s.b-c.b)*(s.b-c.b); d < s.miss {
				s.miss, s.entry = d, entry
			}
			if cost := int64(s.miss) * s.pixels; cost > worst {
				next, worst = i, cost
			}
		}
	}
	return palette
}

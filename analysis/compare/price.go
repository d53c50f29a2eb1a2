package compare

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/variants"
)

// priceIn checks the setting that changes are to be priced in.
func (c *Comparison) priceIn(path string, drafts []Draft) error {
	q := c.Question
	path, p, err := q.Rules.Param(path, configs.Place{})
	if err != nil {
		return err
	}
	m, err := q.Rules.Resolve(q.Set)
	if err != nil {
		return err
	}
	if _, isNumber := m.Value(path).Number(); !isNumber || !space.IsNumeric(p) {
		return fmt.Errorf("a change can be priced only in a number, and %s is %s", path, m.Value(path))
	}
	if rest, isBoth := strings.CutPrefix(path, "both."); isBoth {
		ownValue := func(s configs.Setting) bool { return s.Path == "a."+rest || s.Path == "b."+rest }
		if m.Value("a."+rest) != m.Value("b."+rest) || slices.ContainsFunc(q.Set, ownValue) ||
			slices.ContainsFunc(drafts, func(d Draft) bool { return slices.ContainsFunc(d.Set, ownValue) }) {
			return fmt.Errorf("the sides have their own %s, so %s cannot move them together. Price it in a.%[1]s or b.%[1]s", rest, path)
		}
	}
	c.In = path
	if side, _, _ := strings.Cut(path, "."); path == side+"."+p.Name && slices.Contains(q.Rules.Stats, p) {
		for _, name := range q.Rules.Followers(p.Name) {
			if !slices.ContainsFunc(q.Set, func(s configs.Setting) bool { return s.Path == side+"."+name || s.Path == "both."+name }) {
				c.Followers = append(c.Followers, side+"."+name)
			}
		}
	}
	return nil
}

// stride is the least change in a setting that is expected to matter: its
// grid's step, since rules often read a skill only to the nearest 5.
func stride(p *variants.Param) float64 {
	if len(p.Grid) > 1 {
		x, ok := p.Grid[0].Number()
		y, alsoOK := p.Grid[1].Number()
		if ok && alsoOK && x != y {
			return math.Abs(y - x)
		}
	}
	if p.Type == variants.Number {
		return 0.25
	}
	return 1
}

// strides is how far a price is looked for: every stride nearby, then ever wider.
var strides = []int{1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 24, 32, 64, 128}

// price finds the change in the comparison's In that brings a draft's metric
// back to the present rules', by a straight line between the two values that straddle it.
func price(ctx context.Context, l *analysis.Lab, c *Comparison, t Tried) (*estimate.Estimate, error) {
	_, p, err := t.request.Rules.Param(c.In, configs.Place{})
	if err != nil {
		return nil, err
	}
	start, isNumber := t.Result.Matchup.Value(c.In).Number()
	if rest, isBoth := strings.CutPrefix(c.In, "both."); isBoth && t.Result.Matchup.Value("a."+rest) != t.Result.Matchup.Value("b."+rest) {
		return nil, nil // the draft has parted the sides, as by another weapon
	}
	gaps := map[int]*estimate.Estimate{0: t.Change(c.Metric)}
	switch {
	case gaps[0] == nil || !isNumber:
		return nil, nil
	case gaps[0].IsExact() && math.Abs(gaps[0].Value) < estimate.Tie:
		return estimate.Exactly(0, false), nil
	}
	// gap is nil where the setting cannot go, or the metric has no value.
	gap := func(k int) *estimate.Estimate {
		x := start + float64(float64(k)*stride(p))
		if _, known := gaps[k]; !known && err == nil && x >= p.Min && x <= p.Max {
			var r *analysis.Result
			r, err = l.Measure(ctx, t.request.With(space.Setting(c.In, strconv.FormatFloat(x, 'f', -1, 64))), analysis.Unwatched)
			if err == nil {
				gaps[k] = r.Minus(c.Present, c.Metric)
			}
		}
		return gaps[k]
	}
	crossed := func(k int) bool { return gap(k) != nil && gap(k).Value*gaps[0].Value <= 0 }
	directions := []int{1, -1}
	if up := gap(1); up == nil || !crossed(1) && math.Abs(up.Value) >= math.Abs(gaps[0].Value) {
		directions = []int{-1, 1}
	}
	for _, direction := range directions {
		near := 0
		for _, n := range strides {
			far := n * direction
			for gap(far) == nil && far != near { // come back inside the setting's limits
				far -= direction
			}
			if far == near {
				break
			}
			if !crossed(far) {
				near = far
				continue
			}
			for far-near != direction && gap((near+far)/2) != nil {
				if middle := (near + far) / 2; crossed(middle) {
					far = middle
				} else {
					near = middle
				}
			}
			return interpolate(float64(near)*stride(p), float64(far)*stride(p), gaps[near], gaps[far]), err
		}
	}
	return nil, err
}

// interpolate finds where the line through two gaps is zero. The gaps' noise
// moves that place by itself over the slope, taken at its least.
func interpolate(x0, x1 float64, y0, y1 *estimate.Estimate) *estimate.Estimate {
	rise := math.Abs(y1.Value - y0.Value)
	x := x0 + (x1-x0)*math.Abs(y0.Value)/rise
	noise := float64(max(y0.High-y0.Low, y1.High-y1.Low) / 2)
	if noise == 0 {
		return estimate.Exactly(x, false)
	}
	if rise <= noise {
		return nil // the crossing may be nothing but noise
	}
	reach := math.Abs(x1-x0) * noise / (rise - noise)
	return &estimate.Estimate{Value: x, Low: x - reach, High: x + reach}
}

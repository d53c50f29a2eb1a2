package advise

import (
	"context"
	"slices"

	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/engine"
)

// findThumbs plays the likeliest fixed ways. Unless one will do, it fits a rule of thumb,
// and then again with the places that it leads to, which good play may not.
func (a *adviser) findThumbs(ctx context.Context, d *decision, about *fact.DecisionAdvice) error {
	slight, examples := a.bar/10, d.examples()
	keep := func(best **fact.Thumb, t thumb, learn bool) error {
		loss, err := a.loss(ctx, change{d.side, d, t.stance}, learn)
		if err == nil && (*best == nil || loss.Value < (*best).Loss.Value-slight) {
			*best = &fact.Thumb{Rules: t.rules(), Loss: loss}
		}
		return err
	}
	ways := d.ways(examples)
	// The examples give only what it costs to stray once. Waiting may cost nothing once, and the fight if it goes on.
	others := slices.DeleteFunc(slices.Clone(ways[1:]), func(w trial) bool { return d.isForced(w.Order...) })
	for _, w := range slices.Concat(ways[:1], others[:min(len(others), mostFixed-1)]) {
		if err := keep(&about.Fixed, thumb{{Way: w.Way}}, false); err != nil || about.Fixed.Loss.Value < slight {
			return err
		}
	}
	if d.isMixed || about.Fixed.Loss.Value < a.bar {
		return nil
	}
	const mostFits = 4
	for fits := 1; ; fits++ { // the weights are of so many fights
		t, best := d.fit(ways, examples, float64(fits)*slight), &about.Thumb
		if len(t) == 1 {
			best = &about.Fixed
		}
		// A second fit is always tried. More are for a foe who keeps finding ways round the rule.
		helps := func() bool { return about.Thumb != nil && about.Thumb.Loss.Value < about.Fixed.Loss.Value/2 }
		isLast := a.Play.IsLearned() || fits == mostFits || helps()
		if err := keep(best, t, !isLast); err != nil || isLast || (*best).Loss.Value < slight || fits > 1 && helps() {
			return err
		}
		examples = d.examples()
		ways = d.ways(examples)
	}
}

// isForced reports that a fixed way comes to always taking one option, whose loss is measured anyway.
func (d *decision) isForced(order ...engine.Reading) bool {
	isFighter := func(o engine.Option) bool { return o.Fighter >= 0 }
	return len(order) == 1 && len(d.options) <= mostForced && !slices.ContainsFunc(d.options, isFighter) && d.alwaysOffers(order...)
}

// conclude gives the verdict, once every loss is measured.
func (a *adviser) conclude(of *decision, d *fact.DecisionAdvice) {
	bar := a.bar
	if a.Play.IsLearned() { // sampled losses are too rough for half a point
		bar *= 2
	}
	isSmall := func(loss *estimate.Estimate) bool { return loss != nil && loss.High < bar }
	isLarge := func(loss *estimate.Estimate) bool { return loss != nil && loss.Value >= bar && loss.Low > 0 }
	for i := range d.Options {
		o := &d.Options[i]
		if len(d.Options) == 2 {
			o.Always = d.Options[1-i].Worth
		}
		o.IsTrap = o.IsTrap && o.Worth.Value < bar/10 && isLarge(o.Always)
		if o.Always != nil && (d.AtWorst == nil || o.Always.High > d.AtWorst.High) {
			d.AtWorst = o.Always
		}
		if o.Always != nil && of.isForced(o.Reading) && o.Always.Value < d.Fixed.Loss.Value-float64(noise*bar) {
			d.Fixed = &fact.Thumb{Rules: []fact.ThumbRule{{Way: fact.Way{Order: []engine.Reading{o.Reading}}}}, Loss: o.Always}
		}
	}
	switch fixed := d.Fixed.Loss; {
	case d.PerFight == 0:
		d.Verdict = fact.NeverMet
	case fixed.High < -bar: // the learning fell short, so it is no yardstick
		d.Verdict = fact.UnclearDecision
	case isSmall(fixed) && isSmall(d.ByHabit) && isSmall(d.AtWorst):
		d.Verdict = fact.TooSmall
	case isSmall(fixed) && isLarge(d.ByHabit):
		d.Verdict = fact.TrapDecision
	case isSmall(fixed):
		d.Verdict = fact.AlwaysRight
	case isLarge(fixed):
		d.Verdict = fact.RealDecision
	default:
		d.Verdict = fact.UnclearDecision
	}
	if d.Thumb != nil && (d.Verdict != fact.RealDecision && d.Verdict != fact.UnclearDecision || d.Thumb.Loss.Value >= d.Fixed.Loss.Value) {
		d.Thumb = nil
	}
}

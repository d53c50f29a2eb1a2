package workbench

import (
	"context"
	"slices"
	"time"

	"riposte/analysis"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/engine"
	"riposte/variants"
)

// This file is how the sides play: its controls, and the wait while good play is worked out.

// addDecisions gives the panel its controls for play, never and always.
func (p *panel) addDecisions(rules *variants.RuleSet) {
	m, err := rules.Resolve(nil)
	play := builtInParam(rules, "a.play")
	if err != nil || play == nil || !rules.CanFight() {
		return
	}
	p.Decides, p.Play = m.Decides(), []row{sidedRow(play, nil)}
	if targeting := builtInParam(rules, "a.targeting"); targeting != nil && p.Order == nil {
		p.Play = append(p.Play, sidedRow(targeting, nil))
	}
	limit := func(name string, options []string, hasOthers bool) {
		for _, word := range []string{"never", "always"} {
			param := builtInParam(rules, "a."+word+"."+name)
			if param == nil {
				continue
			}
			r := row{Param: param, Label: label(name) + ": " + word}
			for _, side := range metrics.Sides {
				c := control{Path: side + "." + word + "." + name, Side: side, Hints: options}
				if !hasOthers && len(options) <= 2 { // of more, several may be named
					c.Choices = append([]string{"none"}, options...)
				}
				r.Controls = append(r.Controls, c)
			}
			p.Limits = append(p.Limits, r)
		}
	}
	hasTarget := false
	for _, d := range rules.Decisions() {
		limit(d.Name, d.Options, d.HasOthers)
		hasTarget = hasTarget || d.Name == engine.TargetDecision
	}
	if p.Order != nil && !hasTarget {
		limit(engine.TargetDecision, rules.FighterNames(), true)
	}
	for _, r := range slices.Concat(p.Play, p.Limits) {
		for i, c := range r.Controls {
			r.Controls[i].Default = m.Value(c.Path).String()
		}
	}
}

// needsTactics reports that a side's play must be solved or learned, as it is set or as it was pinned.
func (v *view) needsTactics() bool {
	if m, err := v.rules.Resolve(v.set); err == nil && m.NeedsTactics() {
		return true
	} else if !v.isPinned || v.pinRules == nil {
		return false
	}
	m, err := v.pinRules.Resolve(v.pin)
	return err == nil && m.NeedsTactics()
}

// goodPlayWait is how long good play may take before the habit's figures stand in.
// With none, a small game would flicker between the two as a slider is dragged.
const goodPlayWait = 400 * time.Millisecond

// firstLooks is glimpse. Where good play is slow to find, it sends the habit's figures first, and then its progress.
func (v *view) firstLooks(ctx context.Context, out stream) (looks, error) {
	if !v.needsTactics() {
		return v.glimpse(ctx, nil)
	}
	hurried, cancel := context.WithTimeout(ctx, goodPlayWait)
	defer cancel()
	l, err := v.glimpse(yielding(hurried), nil)
	if err == nil {
		l.now.progress, l.now.lab = &meter{out: out}, nil // its tactics may hold on to the hurry
		if l.pin != nil {
			l.pin.progress, l.pin.lab = l.now.progress, nil
		}
	}
	if err == nil || hurried.Err() == nil {
		return l, err
	}
	if err := v.sendHabit(ctx, out); err != nil {
		return l, err
	}
	return v.glimpse(ctx, &meter{out: out})
}

func (v *view) sendHabit(ctx context.Context, out stream) error {
	m, err := v.rules.Resolve(v.set)
	if err != nil || !m.NeedsTactics() {
		return err
	}
	habit := &look{view: v, rules: v.rules, set: v.set}
	for side, name := range metrics.Sides {
		if m.Thinks(side) {
			habit.set = space.Override(habit.set, space.Setting(name+".play", string(engine.PlayHabit)))
		}
	}
	if habit.atMatchup(ctx) != nil {
		return ctx.Err() // any mistake that good play meets too will be told then
	}
	n := numbers{looks{now: habit}, true}
	return out.fill(message{}, part{"score", "score", n}, part{"cost", "cost", n}, part{"rates", "rates", n})
}

// learning is what a plot's method adds if any of its play was learned.
func learning(results []*analysis.Result) string {
	if slices.ContainsFunc(analysis.Played(results), func(r *analysis.Result) bool { return r.Play.IsLearned() }) {
		return "; play learned, not proved best"
	}
	return ""
}

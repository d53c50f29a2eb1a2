package wording

import (
	"fmt"
	"slices"
	"strings"

	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/configs"
)

// Tally counts a study's verdicts. There is one for a section, however many claims it makes.
func Tally(outcomes []fact.Outcome, claims int) string {
	noun := either(claims == len(outcomes), "claims", "sets of claims")
	var counts [4]int
	for _, o := range outcomes {
		counts[o]++
	}
	var parts []string
	for o, n := range counts {
		name := [...]string{"true", "partly true", "false", "unclear"}[o]
		if n == len(outcomes) {
			return either(n == 2, "Both", fmt.Sprint("All ", n)) + " " + noun + " are " + name + "."
		} else if n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s %s", n, either(n == 1, "is", "are"), name))
		}
	}
	return fmt.Sprintf("Of the %d %s, %s.", len(outcomes), noun, List(parts, "and"))
}

// Ruling says where a claim holds and where it fails, with the figures.
func (v About) Ruling(r fact.Ruling) string {
	var sentences []string
	for _, c := range r.Checks {
		sentences = append(sentences, Capital(either(c.Rules != "", "under "+c.Rules+", ", "")+
			v.once(v.check(r, c), slices.Concat(r.Of.Settings.Axes, c.Holds.Axes))))
	}
	return strings.Join(sentences, " ")
}

func (v About) check(r fact.Ruling, c fact.Check) string {
	holds, fails, subject := len(c.Holds.Cells) > 0, len(c.Fails.Cells) > 0, v.Measure(r.Metric)
	if !holds && !fails {
		return "it cannot be told whether " + subject + " " + v.predicate(r, c, true) +
			": there is no value, or too much sampling noise. Try more duels, or the exact method."
	}
	claim := r.Claim
	figures := func(r fact.Region, g fact.Gap) string {
		if len(r.Cells) == 1 {
			g.At = fact.Region{}
		}
		of, than := estimate.Pair(g.Of, g.Than)
		if claim.Relation == configs.Within {
			of = estimate.Beside(g.Of, claim.Bound.Low, claim.Bound.High)
		}
		return of + either(g.Than != nil, " against "+than, "") + v.where(g.At)
	}
	of, than := estimate.Pair(c.Weakest.Of, c.Weakest.Than)
	if len(c.Fails.Cells) != 1 {
		of += v.where(c.Weakest.At)
	}
	relation, text := r.Claim.Relation, ""
	worst := figures(c.Fails, c.Weakest)
	switch relation {
	case configs.Flat:
		worst = fmt.Sprintf("it is %s, against a usual %s", of, than)
	case configs.Rises, configs.Falls:
		worst = fmt.Sprintf("it is %s, after %s a step before", of, than)
	case configs.Within:
		worst = "it is " + worst
	}
	switch {
	case !fails && relation == configs.Flat:
		text = fmt.Sprintf("%s %s%s", subject, v.predicate(r, c, true), v.where(c.Holds))
		if len(c.Holds.Axes) == 1 {
			text += ", at " + c.Weakest.Than.Brief()
		}
	case !fails && (relation == configs.Rises || relation == configs.Falls):
		text = fmt.Sprintf("%s %s, and never turns back", subject, v.predicate(r, c, true))
	case !fails && len(c.Holds.Cells) == 1:
		text = fmt.Sprintf("%s %s%s: %s", subject, v.predicate(r, c, true), v.where(c.Holds), figures(c.Holds, c.Weakest))
	case !fails:
		text = fmt.Sprintf("%s %s%s: %s, and %s",
			subject, v.predicate(r, c, true), v.where(c.Holds), figures(c.Holds, c.Strongest), figures(c.Holds, c.Weakest))
	case !holds && (relation == configs.Flat || relation == configs.Rises || relation == configs.Falls):
		text = fmt.Sprintf("%s %s: %s", subject, v.predicate(r, c, false), worst)
		if len(c.Fails.Cells) == 1 {
			text += v.where(c.Fails)
		}
	case !holds && len(c.Fails.Cells) > 1 && len(c.Open.Cells) == 0:
		text = fmt.Sprintf("%s %s in any matchup: %s", subject, v.predicate(r, c, false), worst)
	case !holds:
		text = fmt.Sprintf("%s %s%s: %s", subject, v.predicate(r, c, false), v.where(c.Fails), worst)
	default:
		text = fmt.Sprintf("%s %s%s, but not%s: %s", subject, v.predicate(r, c, true), v.where(c.Holds), v.where(c.Fails), worst)
	}
	if !fails && c.Sampled && (relation == configs.Flat || relation == configs.Same) && r.Claim.Margin == 0 {
		text += ", as far as sampling can tell"
	}
	if len(c.Open.Cells) > 0 {
		text += ". It cannot be told" + v.where(c.Open)
	}
	return text + "."
}

// predicate is what a claim says, or its denial.
func (v About) predicate(r fact.Ruling, c fact.Check, affirm bool) string {
	claim, is, percent := r.Claim, either(affirm, "is ", "is not "), c.Weakest.Of != nil && c.Weakest.Of.Percent
	margin := ""
	if claim.Margin > 0 {
		margin = size(estimate.Exactly(claim.Margin, percent))
	}
	switch claim.Relation {
	case configs.Flat:
		return is + "flat" + either(margin != "", " to within "+margin, "") +
			either(len(c.Holds.Axes) > 1 || !affirm, " along "+v.Axis(c.Along), "")
	case configs.Rises:
		return either(affirm, "rises", "does not rise") + " with " + v.Axis(c.Along)
	case configs.Falls:
		return either(affirm, "falls", "does not fall") + " with " + v.Axis(c.Along)
	case configs.Same:
		return fmt.Sprintf("%sthe same%s %s as %s", is, either(margin != "", " to within "+margin, ""), v.under(r.Of), v.under(r.Than))
	case configs.Higher, configs.Lower:
		return fmt.Sprintf("%s%s%s %s than %s", is, either(margin != "", "at least "+margin+" ", ""),
			either(claim.Relation == configs.Higher, "higher", "lower"), v.under(r.Of), v.under(r.Than))
	}
	return is + bound(claim.Bound.Low, claim.Bound.High, percent)
}

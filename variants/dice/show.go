package dice

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// Show is Throw, with the same draws from r, but also says how the dice fell:
//
//	2d10+1    7 + 3 + 1
//	3d10kl2   4 + 2 (dropped 9)
//	2d6!      15 (exploded: 6+6+3) + 2
//	2d6ro1    5 (rerolled from 1) + 4
//	4d6>=5    2 successes (passed 5, 6; failed 1, 3)
//
// For one plain die, or no dice, the total says it all and faces is "".
func (d *Dice) Show(r *rand.Rand) (total int, faces string) {
	var b strings.Builder
	anyDice := false
	for i, t := range d.terms {
		value, text := t.number, strconv.Itoa(t.number)
		if p := t.pool; p != nil {
			anyDice = anyDice || p.count > 0
			value, text = p.show(r)
			if t.sign < 0 && p.kept() > 1 && !p.success.given() {
				text = "(" + text + ")"
			}
		}
		total += t.sign * value
		switch {
		case i > 0 && t.sign < 0:
			b.WriteString(" - ")
		case i > 0:
			b.WriteString(" + ")
		case t.sign < 0:
			b.WriteString("-")
		}
		b.WriteString(text)
	}
	if !anyDice || len(d.terms) == 1 && d.terms[0].isPlainDie() {
		return total, ""
	}
	return total, b.String()
}

func (t term) isPlainDie() bool {
	p := t.pool
	return t.sign > 0 && p != nil && p.count == 1 && p.kept() == 1 &&
		!p.reroll.given() && !p.explodes() && !p.success.given()
}

func (p *pool) show(r *rand.Rand) (total int, text string) {
	dice := make([]thrown, p.count)
	for i := range dice {
		dice[i] = p.throwDie(r)
	}
	isDropped := p.dropped(dice)
	var added, passed, failed, dropped []string
	for i, die := range dice {
		shown := p.describe(die)
		switch {
		case isDropped[i]:
			dropped = append(dropped, shown)
			continue
		case p.success.holds(die.value):
			passed = append(passed, shown)
		case p.success.given():
			failed = append(failed, shown)
		case die.value < 0:
			added = append(added, "("+shown+")")
		default:
			added = append(added, shown)
		}
		total += p.score(die.value)
	}

	switch {
	case !p.success.given():
		text = cmp.Or(strings.Join(added, " + "), "0")
	case total == 1:
		text = "1 success"
	default:
		text = fmt.Sprintf("%d successes", total)
	}
	notes := slices.Concat(note("passed", passed), note("failed", failed), note("dropped", dropped))
	if len(notes) > 0 {
		text += " (" + strings.Join(notes, "; ") + ")"
	}
	return total, text
}

// note lists some dice under a label, and is empty if there are none.
func note(label string, dice []string) []string {
	if len(dice) == 0 {
		return nil
	}
	return []string{label + " " + strings.Join(dice, ", ")}
}

// dropped marks the dice that do not count. Of equal dice, the later ones go.
func (p *pool) dropped(dice []thrown) []bool {
	order := make([]int, len(dice))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		if p.keep.highest() {
			a, b = b, a
		}
		return cmp.Compare(dice[a].value, dice[b].value)
	})
	dropped := make([]bool, len(dice))
	for _, i := range order[p.kept():] {
		dropped[i] = true
	}
	return dropped
}

func (p *pool) describe(die thrown) string {
	switch {
	case die.throws == 1:
		return strconv.Itoa(die.value)
	case p.explodes():
		tops := die.throws - 1
		return fmt.Sprintf("%d (exploded: %s%d)", die.value, strings.Repeat(strconv.Itoa(p.sides)+"+", tops), die.value-tops*p.sides)
	}
	return fmt.Sprintf("%d (rerolled from %d)", die.value, die.first)
}

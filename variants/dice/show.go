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
		if t.roll != nil {
			p, isPool := t.roll.(*pool)
			anyDice = anyDice || !isPool || p.count > 0
			var isSum bool
			if value, text, isSum = t.roll.show(r); t.sign < 0 && isSum {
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
	p, isPool := t.roll.(*pool)
	return t.sign > 0 && isPool && p.count == 1 && p.isPlain()
}

func (p *pool) show(r *rand.Rand) (total int, text string, isSum bool) {
	values, texts := make([]int, p.count), make([]string, p.count)
	for i := range values {
		var h history
		values[i] = p.throwDie(r, &h)
		texts[i] = h.describe(values[i])
	}
	return p.showTotal(values, texts)
}

func (g *group) show(r *rand.Rand) (total int, text string, isSum bool) {
	values, texts := make([]int, g.count), make([]string, g.count)
	for i, m := range g.members {
		value, faces := m.Show(r)
		values[i], texts[i] = value, strconv.Itoa(value)
		if len(m.terms) == 1 && strings.HasPrefix(faces, texts[i]+" (") {
			texts[i] = faces
		} else if faces != "" && faces != texts[i] {
			texts[i] += " (" + faces + ")"
		}
	}
	return g.showTotal(values, texts)
}

func (s *selection) showTotal(values []int, texts []string) (total int, text string, isSum bool) {
	isDropped := s.dropped(values)
	var added, passed, failed, takenOff, dropped []string
	for i, value := range values {
		shown := texts[i]
		switch {
		case isDropped[i]:
			dropped = append(dropped, shown)
			continue
		case s.success.holds(value):
			passed = append(passed, shown)
		case s.failure.holds(value):
			takenOff = append(takenOff, shown)
		case s.success.given():
			failed = append(failed, shown)
		case value < 0:
			added = append(added, "("+shown+")")
		default:
			added = append(added, shown)
		}
		total += s.score(value)
	}

	switch {
	case !s.success.given():
		text = cmp.Or(strings.Join(added, " + "), "0")
	case total == 1:
		text = "1 success"
	default:
		text = fmt.Sprintf("%d successes", total)
	}
	notes := slices.Concat(note("passed", passed), note("failed", failed), note("one off for", takenOff), note("dropped", dropped))
	if len(notes) > 0 {
		text += " (" + strings.Join(notes, "; ") + ")"
	}
	return total, text, len(added) > 1
}

// note lists some dice under a label, and is empty if there are none.
func note(label string, dice []string) []string {
	if len(dice) == 0 {
		return nil
	}
	return []string{label + " " + strings.Join(dice, ", ")}
}

// dropped marks the dice that do not count. Of equal dice, the later ones go.
func (s *selection) dropped(values []int) []bool {
	order := make([]int, len(values))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		if s.keep.highest() {
			a, b = b, a
		}
		return cmp.Compare(values[a], values[b])
	})
	dropped := make([]bool, len(values))
	for _, i := range order[s.keep.of(len(values)):] {
		dropped[i] = true
	}
	return dropped
}

func (h history) describe(value int) string {
	var steps []string
	for _, face := range h.rerolled {
		steps = append(steps, fmt.Sprint("rerolled from ", face))
	}
	switch {
	case len(h.added) > 1:
		faces := make([]string, len(h.added))
		for i, face := range h.added {
			faces[i] = strconv.Itoa(face)
		}
		steps = append(steps, "exploded: "+strings.Join(faces, "+"))
	case value > h.added[0]:
		steps = append(steps, fmt.Sprint("raised from ", h.added[0]))
	case value < h.added[0]:
		steps = append(steps, fmt.Sprint("lowered from ", h.added[0]))
	}
	if steps == nil {
		return strconv.Itoa(value)
	}
	return fmt.Sprintf("%d (%s)", value, strings.Join(steps, "; "))
}

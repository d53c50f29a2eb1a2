package dice

import (
	"fmt"
	"strings"
)

// Describe says in words how the dice are thrown, as in "Throw 2 dice with 20
// sides; keep the highest. Add 5."
func (d *Dice) Describe() string {
	sentences := d.instructions()
	for i, s := range sentences {
		sentences[i] = strings.ToUpper(s[:1]) + s[1:] + "."
	}
	return strings.Join(sentences, " ")
}

// instructions has one for each term.
func (d *Dice) instructions() []string {
	var all []string
	for i, t := range d.terms {
		var text string
		if t.roll != nil {
			text = strings.Join(t.roll.instructions(), "; ")
		}
		switch {
		case t.roll == nil && i == 0:
			text = fmt.Sprint("take the number ", t.sign*t.number)
		case t.roll == nil && t.sign < 0:
			text = fmt.Sprint("subtract ", t.number)
		case t.roll == nil:
			text = fmt.Sprint("add ", t.number)
		case t.sign < 0 && i == 0:
			text += "; subtract that from 0"
		case t.sign < 0:
			text += "; subtract that from the total"
		case i > 0:
			text += "; add that to the total"
		}
		all = append(all, text)
	}
	return all
}

func (p *pool) instructions() []string {
	noun := "dice"
	if p.count == 1 {
		noun = "die"
	}
	kind := fmt.Sprintf("with %d sides", p.sides)
	switch {
	case p.custom != nil:
		kind = "with the faces " + listFaces(p.custom, " to ", ", ")
	case p.name == "F":
		kind = "with the faces -1, 0, 1"
	case p.sides == 1:
		kind = "with 1 side"
	}
	steps := []string{fmt.Sprintf("throw %d %s %s", p.count, noun, kind)}
	add := func(c condition, format string, what any) {
		if c.given() {
			steps = append(steps, fmt.Sprintf(format, what))
		}
	}
	if p.remaining != nil {
		add(p.reroll, "reroll a die for as long as it shows %s", p.reroll.words())
	} else {
		add(p.reroll, "reroll a die once if it shows %s", p.reroll.words())
	}
	if p.explodesBy == separately {
		add(p.explode, "whenever a die shows %s, throw one more", p.explode.words())
	} else {
		add(p.explode, "whenever a die shows %s, throw it again and add that to it", p.explode.words())
	}
	if p.explode.given() && p.reroll.given() {
		steps[len(steps)-1] += ", with no rerolls"
	}
	add(p.atLeast, "raise a die below %d to %[1]d", p.atLeast.target)
	add(p.atMost, "lower a die above %d to %[1]d", p.atMost.target)
	return append(steps, p.selection.instructions("dice", p.mostDice())...)
}

func (g *group) instructions() []string {
	var rolls []string
	for _, m := range g.members {
		rolls = append(rolls, "("+strings.Join(m.instructions(), "; ")+")")
	}
	first := fmt.Sprintf("make %d rolls: %s", g.count, strings.Join(rolls, " and "))
	if g.count == 1 {
		first = "make 1 roll: " + rolls[0]
	}
	return append([]string{first}, g.selection.instructions("rolls", g.count)...)
}

// instructions is for so many values at the most.
func (s *selection) instructions(plural string, values int) []string {
	var steps []string
	kept := s.keep.of(values)
	if s.keep.given() {
		step := map[string]string{"kh": "keep the highest", "kl": "keep the lowest", "dh": "drop the highest", "dl": "drop the lowest"}[s.keep.word]
		if s.keep.count != 1 {
			step += fmt.Sprint(" ", s.keep.count)
		}
		steps = append(steps, step)
	}
	switch {
	case s.success.given() && kept == 1:
		steps = append(steps, fmt.Sprintf("count 1 if it comes to %s, and otherwise 0", s.success.words()))
	case s.success.given():
		steps = append(steps, fmt.Sprintf("count the %s that come to %s", plural, s.success.words()))
	case kept > 1 && strings.HasPrefix(s.keep.word, "d"):
		steps = append(steps, "add up the rest")
	case kept > 1:
		steps = append(steps, "add them up")
	}
	if s.failure.given() {
		steps = append(steps, "take one off for each that comes to "+s.failure.words())
	}
	return steps
}

func (c condition) words() string {
	format := map[string]string{"<": "less than %d", "<=": "%d or less", ">": "more than %d", ">=": "%d or more"}[c.op]
	if format == "" {
		format = "%d"
	}
	return fmt.Sprintf(format, c.target)
}

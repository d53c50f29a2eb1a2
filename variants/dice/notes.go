package dice

import (
	"fmt"
	"strings"
)

// An option is one thing that may have been meant, and the text that would say it.
type option struct{ purpose, text string }

// advice offers those of the options that can be read.
func (s *scanner) advice(options ...option) string {
	var offers []string
	for _, o := range options {
		if !s.advises {
			break
		}
		if _, err := parse(o.text, false); err == nil {
			offers = append(offers, o.text+" "+o.purpose)
		}
	}
	if offers == nil {
		return ""
	}
	return "; write " + strings.Join(offers, ", or ")
}

// maxNotes keeps a long sum from repeating itself.
const maxNotes = 4

// noteOtherReadings notes where a pool that has just been read means something
// else in other tools. Each note gives a spelling for both readings that draws none.
func (s *scanner) noteOtherReadings(w *written, p *pool) {
	if !s.advises || p.kept() == 0 {
		return
	}
	note := func(format string, args ...any) {
		if len(s.notes) < maxNotes {
			s.notes = append(s.notes, s.since(w.start)+" "+fmt.Sprintf(format, args...))
		}
	}
	reroll, explode, test := w.steps[rerolling], w.steps[exploding], w.steps[counting]

	if digits := len(p.name); p.name == "66" || p.name == "666" {
		note("is read with a die of %s sides. For %d six-sided dice read as digits, from %s to %[1]s, write %[4]s. To keep this reading, write %s.",
			p.name, digits, strings.Repeat("1", digits),
			s.respelled(w.sidesAt.from, w.sidesAt.to, "{"+listFaces(digitFaces(digits), "..", ",")+"}"),
			s.respelled(w.sidesAt.from, w.sidesAt.to, "{1.."+p.name+"}"))
	}

	if c := p.reroll; reroll.word == "ro" && c != c.inclusive() {
		note("does not reroll a %d. In Roll20 it does: for that, write %s. To keep this reading, write %s.", c.target,
			s.respelled(reroll.from, reroll.to, "ro"+c.inclusive().String()),
			s.respelled(reroll.from, reroll.to, "ro"+c.strictAsInclusive().String()))
	}

	bare := test.given() && test.word == ""
	switch other := p.success.inclusive(); {
	case bare && strings.HasPrefix(explode.word, "!") && explode.to == test.from && p.canExplodeOn(other):
		note("counts the dice that come to %s, and explodes only on a %d. In Roll20 it adds up dice that explode on %s: for that, write %s. To keep this reading, write %s.",
			p.success.words(), p.highest(), other.words(),
			s.respelled(explode.from, test.to, "x"+other.String()), s.respelled(test.from, test.from, "cs"))
	case bare && p.low == p.high && p.kept() > 1:
		dice := strings.TrimSpace(string(s.runes[w.start:test.from]))
		op := p.success.op
		if op == "=" {
			op = "=="
		}
		spelling := fmt.Sprintf("roll(%q) %s%d in a rule file", dice, op, p.success.target)
		if !s.inGroup {
			spelling = s.respelled(w.start, test.from, "{"+dice+"}cs") + ", or " + spelling
		}
		note("counts the dice that pass the test one by one, so it is always %d. To test their total, write %s.", p.low*p.kept(), spelling)
	case test.word == "cs" && p.name == "20" && p.kept() == 1 && !p.explode.given() && (p.success.op == ">" || p.success.op == "="):
		note("is 1 if the die shows %s, and otherwise 0. In Roll20, cs only marks a critical hit: for that, write %s. To keep this reading, write %s.",
			p.success.words(), s.respelled(test.from, test.to, ""), s.respelled(test.from, test.to, p.success.String()))
	}

	if (explode.word == "x" || explode.word == "e") && (p.keep.given() || test.given()) {
		keepIt := ""
		if p.explode == p.onHighest() {
			keepIt = " To keep this reading, write " + s.respelled(w.start, s.at, p.spelled("cs")) + "."
		}
		note("adds each extra throw to the die that exploded, before dice are kept or counted. "+
			"In Foundry and Avrae it is a die of its own, which needs a few lines in a rule file.%s", keepIt)
	}
}

func (d *die) canExplodeOn(c condition) bool {
	n := len(d.facesWhere(c, true))
	return 0 < n && n < d.sides
}

// inclusive is the condition as Roll20 reads it, where < and > take in the number itself.
func (c condition) inclusive() condition {
	if c.op == "<" || c.op == ">" {
		c.op += "="
	}
	return c
}

// strictAsInclusive is a condition with < or >, written with <= or >= to the same effect.
func (c condition) strictAsInclusive() condition {
	if c.op == "<" {
		return condition{"<=", c.target - 1}
	}
	return condition{">=", c.target + 1}
}

// digitFaces lists the numbers that so many six-sided dice make as digits.
func digitFaces(digits int) []int {
	if digits == 0 {
		return []int{0}
	}
	var faces []int
	for _, before := range digitFaces(digits - 1) {
		for digit := 1; digit <= 6; digit++ {
			faces = append(faces, 10*before+digit)
		}
	}
	return faces
}

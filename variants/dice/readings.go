package dice

import (
	"fmt"
	"slices"
	"strings"
)

// An option is one thing that may have been meant, and the text that would say it.
type option struct{ purpose, text string }

// advice offers those of the options that can be read. One that has two
// readings in some other place is offered too: they are mended one at a time.
func (s *scanner) advice(options ...option) string {
	if !s.checksReadings {
		return ""
	}
	var offers []string
	for _, o := range options {
		if _, err := newScanner(o.text).whole(); err == nil {
			offers = append(offers, o.text+" "+o.purpose)
		}
	}
	if offers == nil {
		return ""
	}
	return "; write " + strings.Join(offers, ", or ")
}

// twoReadings refuses dice that tools, or players, read in different ways.
func (s *scanner) twoReadings(at int, why string, options ...option) error {
	return &Error{Text: s.text, Column: at + 1, Reason: why + s.advice(options...), twoReadings: true}
}

// checkReadings refuses a pool that has just been read, if it could mean another roll.
func (s *scanner) checkReadings(w *written) error {
	if !s.checksReadings {
		return nil
	}
	for _, check := range []func(*written) error{
		s.checkDigits, s.checkSum, s.checkExplosion, s.checkKeep, s.checkTotal, s.checkStrict, s.checkCritical,
	} {
		if err := check(w); err != nil {
			return err
		}
	}
	return nil
}

func (s *scanner) checkDigits(w *written) error {
	if s.computed || !slices.Contains([]string{"66", "666"}, w.name) {
		return nil
	}
	at := w.sidesAt
	return s.twoReadings(at.from, "d"+w.name+" could be six-sided dice read as digits, or one large die",
		option{"for digits", s.respelled(at.from, at.to, "{"+listFaces(digitFaces(len(w.name)), "..", ",")+"}")},
		option{"for " + w.name + " sides", s.respelled(at.from, at.to, "{1.."+w.name+"}")})
}

// checkExplosion is for an explosion whose extra throws are then kept or counted.
func (s *scanner) checkExplosion(w *written) error {
	explode, test := w.steps[exploding], w.steps[counting]
	var options []option
	if onFaces := w.success.inclusive(); s.isBareAfter(explode, test) && w.explodesBy != separately && w.canExplodeOn(onFaces) {
		options = append(options, option{"to explode on " + onFaces.words() + " and add up", s.respelled(explode.from, test.to, "x"+onFaces.String())})
	}
	isOpen := w.explodesBy == eitherWay && (w.keep.given() || test.given())
	if isOpen && test.given() && len(w.facesWhere(w.success, true)) == 0 {
		w.explodesBy, isOpen = compounding, false // only a die that is added to could pass
	}
	if !isOpen && options == nil {
		return nil
	}
	spelled := func(word string) string {
		if s.isBareAfter(explode, test) {
			word += "cs"
		}
		return s.respelled(explode.from, explode.to, word)
	}
	andCount := ""
	if test.given() {
		andCount = " and count successes"
	}
	options = append(options, option{"to add each extra throw to its die" + andCount, spelled("!!")})
	if isOpen {
		options = append(options, option{"to make each a die of its own" + andCount, spelled("x")})
	}
	return s.twoReadings(explode.from, "tools differ on what "+s.between(explode.from, s.at)+" means", options...)
}

// isBareAfter reports that a comparison with no cs comes straight after another step.
func (s *scanner) isBareAfter(step, test span) bool {
	return step.given() && test.given() && test.word == "" && step.to == test.from
}

// checkKeep is for 4d6k>3, which in Avrae keeps the dice that pass.
func (s *scanner) checkKeep(w *written) error {
	keep, test := w.steps[keeping], w.steps[counting]
	if !s.isBareAfter(keep, test) || !strings.EqualFold(s.between(keep.from, keep.to), "k") {
		return nil
	}
	faces := make([]int, w.sides)
	for side := range faces {
		if face := w.face(side); w.success.holds(face) {
			faces[side] = face
		}
	}
	options := []option{{"to test the highest die", s.respelled(keep.from, test.from, "kh1cs")}}
	if w.sidesAt.to == keep.from && w.sides <= 20 {
		options = append(options, option{"to add up the dice that pass", s.respelled(w.sidesAt.from, test.to, "{"+listFaces(faces, "..", ",")+"}")})
	}
	return s.twoReadings(keep.from, "k before a test could keep the highest die, or every die that passes", options...)
}

// checkTotal is for 2d6>=7, where testing each die would always give the same count.
func (s *scanner) checkTotal(w *written) error {
	test := w.steps[counting]
	if s.computed || !test.given() || test.word != "" || w.failure.given() || w.kept() < 2 || w.explodesBy == separately {
		return nil
	}
	p := newPool(w.die, w.selection)
	if p.low != p.high {
		return nil
	}
	return s.totalOrEach(w, w.start, fmt.Sprintf("a test after dice counts those that pass one by one, so this is always %d", p.low*p.kept()))
}

// checkSum is for 1d20+1d4>=15, where the test belongs to the last dice alone.
func (s *scanner) checkSum(w *written) error {
	if test := w.steps[counting]; !s.untested.given() || !test.given() || test.word != "" || w.failure.given() {
		return nil
	}
	return s.totalOrEach(w, s.untested.from, "a test after a sum could be of its total, or count the last dice that pass one by one")
}

// totalOrEach offers both readings of a test after the dice that begin at a rune index.
func (s *scanner) totalOrEach(w *written, start int, why string) error {
	test, comparison := w.steps[counting], w.success.op
	if comparison == "=" {
		comparison = "=="
	}
	dice := s.between(start, test.from)
	why += fmt.Sprintf(". In a rule file, the total is tested by roll(%q) %s %d", dice, comparison, w.success.target)
	return s.twoReadings(test.from, why,
		option{"to test the total", s.respelled(start, test.from, "{"+dice+"}cs")},
		option{"to test each die", s.respelled(test.from, test.from, "cs")})
}

// checkStrict is for < and > where Roll20 has them too, since there they take in the number itself.
func (s *scanner) checkStrict(w *written) error {
	for _, test := range []struct {
		step int
		word string // as Roll20 writes it
		condition
	}{{rerolling, "ro", w.reroll}, {exploding, "!!", w.explode}, {counting, "", w.success}, {failing, "f", w.failure}} {
		at := w.steps[test.step]
		if at.word != test.word || test.condition == test.inclusive() {
			continue
		}
		return s.twoReadings(at.from, fmt.Sprintf("in Roll20 %s takes in the number itself, and in other tools it does not", test.op),
			option{"for " + test.inclusive().words(), s.respelled(at.from, at.to, test.word+test.inclusive().String())},
			option{"for " + test.words(), s.respelled(at.from, at.to, test.word+test.strictAsInclusive().String())})
	}
	return nil
}

func (s *scanner) checkCritical(w *written) error {
	test := w.steps[counting]
	if test.word != "cs" || w.name != "20" || w.kept() != 1 || w.explode.given() || w.success.op != ">" && w.success.op != "=" {
		return nil
	}
	counted := w.success
	if counted.op == ">" {
		counted = counted.strictAsInclusive()
	}
	return s.twoReadings(test.from, "cs counts successes, but in Roll20 it only marks a critical hit",
		option{"for the number on the die", s.respelled(test.from, test.to, "")},
		option{"for 1 on " + counted.words() + " and otherwise 0", s.respelled(test.from, test.to, counted.String())})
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

package dice

import (
	"cmp"
	"slices"
)

// The steps that may follow a pool's sides, in the order they are written.
const (
	rerolling = iota
	exploding
	raising
	lowering
	keeping
	counting
	failing
)

var stepNames = [...]string{"rerolling", "exploding", "a minimum", "a maximum", "keeping or dropping", "counting successes", "taking off failures"}

// stepWords lists the words that begin each step, longest first. A bare comparison counts too.
var stepWords = [len(stepNames)][]string{
	{"ro", "rr", "r"}, {"!!", "!", "x", "e"}, {"min", "mi"}, {"max", "ma"}, {"kh", "kl", "k", "dh", "dl"}, {"cs"}, {"df", "f"},
}

// written is a pool or a group as it is being read, with where its parts stand in the text.
type written struct {
	pool
	isGroup bool
	start   int
	sidesAt span
	steps   [len(stepNames)]span
}

type span struct {
	from, to int // rune indexes
	word     string
}

func (s span) given() bool { return s.to > s.from }

// nextStep reads the word that begins a step, if one comes next.
func (s *scanner) nextStep() (step int, word string, found bool) {
	start := s.at
	for step, words := range stepWords {
		word := s.take(words...)
		if word == "" {
			continue
		}
		// The r of "radiant" and the ma of "magic" begin no step.
		if slices.Contains([]string{"r", "e", "mi", "ma", "df", "f"}, word) && !s.seesCondition() && !s.sees("-") {
			s.at = start
			break
		}
		return step, word, true
	}
	return counting, "", s.seesComparison()
}

func (s *scanner) seesComparison() bool {
	return slices.ContainsFunc([]string{">", "<", "=", "≥", "≤"}, s.sees)
}

func (s *scanner) seesCondition() bool { return s.digits() > 0 || s.seesComparison() }

// steps reads what is done with a pool or a group. They are accepted in one
// order only, since 4d6kh3! could as well mean that just the kept dice explode.
func (s *scanner) steps(w *written) error {
	early, late, last := -1, 0, rerolling // the first step that is out of order, and the one it should precede
	for {
		start := s.at
		step, word, found := s.nextStep()
		if !found {
			break
		}
		var err error
		switch {
		case w.steps[step].given():
			err = s.refuse(start, "%s is given twice for the same dice; give it once", stepNames[step])
		case w.isGroup && step < keeping:
			err = s.refuse(start, "%s is for dice, so it goes inside the braces, as in {1d8!,1d6ro1}kh1", stepNames[step])
		case step == rerolling:
			err = s.reroll(&w.die, word, start)
		case step == exploding:
			err = s.explode(&w.die, word, start)
		case step == raising:
			w.atLeast, err = s.bound(">=", word)
		case step == lowering:
			w.atMost, err = s.bound("<=", word)
		case step == keeping:
			err = s.keep(&w.selection, word)
		case step == failing:
			w.failure, err = s.faces(word, "take off, as in 6d10>=6f1")
		default:
			w.success, err = s.faces(word, "count, as in 6d10cs>=8")
		}
		if err != nil {
			return err
		}
		w.steps[step] = span{start, s.at, word}
		if eitherOrder := step == raising && last == lowering; step < last && early < 0 && !eitherOrder {
			early, late = step, last
		}
		last = max(last, step)
	}
	bounds := max(w.steps[raising].from, w.steps[lowering].from)
	switch {
	case w.explode.given() && bounds > 0:
		return s.refuse(max(bounds, w.steps[exploding].from), "the same dice cannot both explode and have a minimum or maximum, "+
			"as games differ on whether it holds for each throw or for their total")
	case w.atLeast.given() && w.atMost.given() && w.atLeast.target > w.atMost.target:
		return s.refuse(bounds, "the minimum is above the maximum")
	case w.failure.given() && !w.success.given():
		return s.refuse(w.steps[failing].from, "failures are taken off successes, so a test must come first, as in 6d10>=6f1")
	case w.failure.overlaps(w.success):
		return s.refuse(w.steps[failing].from, "one die could be both a success and a failure, and tools differ on what it is then worth")
	case early >= 0:
		return s.outOfOrder(w, early, late)
	}
	return nil
}

// outOfOrder offers the usual order, and says so where that is another roll.
func (s *scanner) outOfOrder(w *written, early, late int) error {
	ordered := s.respelled(w.start, s.at, w.spelled("cs"))
	if w.isGroup {
		ordered = s.respelled(w.steps[late].from, s.at, w.selection.notation("cs"))
	}
	same := true
	for step, at := range w.steps[:raising] {
		same = same && !slices.ContainsFunc(w.steps[step+1:], func(later span) bool { return later.given() && later.from < at.from })
	}
	if same {
		return s.refuse(w.steps[early].from, "%s happens before %s, so it must be written first, as in %s", stepNames[early], stepNames[late], ordered)
	}
	return s.refuse(w.steps[early].from, "%s after %s cannot be written as dice, and needs a few lines in a rule file. "+
		"The other order, %s, is a different roll: use it only if your game does the %[1]s first", stepNames[early], stepNames[late], ordered)
}

// faces reads which faces a word applies to: a test, or one number.
func (s *scanner) faces(word, purpose string) (condition, error) {
	if !s.seesCondition() {
		return condition{}, s.refuse(s.at, "%s must say which faces to %s", word, purpose)
	}
	op := cmp.Or(s.comparison(), "=")
	return s.condition(op, op, "6d6"+word+op+"5")
}

func (s *scanner) reroll(d *die, word string, start int) (err error) {
	if word == "r" {
		return s.refuse(start, "tools differ on how often r rerolls%s", s.advice(
			option{"to reroll once", s.respelled(start, s.at, "ro")},
			option{"to reroll until another face shows", s.respelled(start, s.at, "rr")}))
	}
	if d.reroll, err = s.faces(word, "reroll, as in 2d6"+word+"1 or 2d6"+word+"<=2"); err != nil || word == "ro" {
		return err
	}
	if d.remaining = d.facesWhere(d.reroll, false); d.remaining == nil {
		return s.refuse(start, "every face would be rerolled, for ever")
	}
	return nil
}

func (s *scanner) explode(d *die, word string, start int) (err error) {
	d.explode = d.onHighest()
	d.explodesBy = map[string]explosion{"!": eitherWay, "!!": compounding, "x": separately, "e": separately}[word]
	switch {
	case d.sides == 1:
		return s.refuse(start, "a die with 1 side would explode for ever; it needs at least 2 sides, as in d6!")
	case d.name == "F":
		return s.refuse(start, "Fudge dice cannot explode; only numbered dice can, as in d6!")
	case word == "e", word == "x" && s.seesComparison(), word == "!!" && s.seesTestBeforeStep():
		if d.explode, err = s.faces(word, "explode on, as in d6x>=5"); err != nil {
			return err
		}
	case word == "x" && s.digits() > 0:
		return s.refuse(start, "x and a number could multiply or explode%s. Dice can only be added and subtracted; %s",
			s.advice(option{"to explode on that face", s.respelled(start, s.at, "x=")}), multiplyOutside)
	case s.digits() > 0:
		return s.refuse(s.at, "! explodes on the highest face, so no number follows it%s", s.advice(
			option{"to explode on that face", s.respelled(start, s.at, "x=")},
			option{"to add it", s.respelled(s.at, s.at, "+")}))
	case word == "x" && s.sees("o"), word != "x" && s.sees("p"):
		return s.refuse(start, "dice that explode only once (xo) or penetrate (!p) cannot be written as dice, and need a few lines in a rule file")
	}
	faces := d.facesWhere(d.explode, true)
	switch {
	case len(faces) == 0:
		return s.refuse(start, "the die has no such face to explode on")
	case len(faces) == d.sides:
		return s.refuse(start, "every face would explode, for ever")
	case faces[0] < 1:
		return s.refuse(start, "only faces above 0 can explode")
	case faces[0] == d.highest() && (word != "!!" || d.explode == d.explode.inclusive()): // see checkStrict
		d.explode = d.onHighest()
	}
	d.cutOff = explosions(d.sides, len(faces)) * slices.Max(faces)
	return nil
}

// seesTestBeforeStep tells the faces to explode on, in 5d10!!>=8kh3, from a count of successes.
func (s *scanner) seesTestBeforeStep() bool {
	ahead := *s
	if ahead.comparison() == "" {
		return false
	}
	ahead.sign()
	ahead.number()
	step, _, found := ahead.nextStep()
	return found && (step == keeping || step == counting)
}

func (s *scanner) bound(op, word string) (condition, error) {
	start := s.at
	c, err := s.condition(op, word, "2d6"+word+"3")
	if err == nil && max(c.target, -c.target) > maxSides {
		err = s.refuse(start, "a face is beyond the limit of %d", maxSides)
	}
	return c, err
}

func (s *scanner) keep(into *selection, word string) error {
	if word == "k" {
		word = "kh"
	}
	start := s.at
	n, found := s.number()
	if !found {
		// "4d6kh%d" with -1 must not quietly become 4d6kh1-1.
		if s.sees("-") {
			return s.refuse(start, "it is unclear how many dice to keep or drop; give the number before the minus, as in 2d20%s1-1", word)
		}
		n = 1
	}
	into.keep = keep{word, n}
	return s.checkNumber(start, n)
}

// condition reads the number that follows a word or sign.
func (s *scanner) condition(op, after, example string) (condition, error) {
	sign := cmp.Or(s.sign(), 1)
	start := s.at
	n, found := s.number()
	if !found {
		return condition{}, s.refuse(start, "a number must follow the %s, as in %s", after, example)
	}
	return condition{op, sign * n}, s.checkNumber(start, n)
}

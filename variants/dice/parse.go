package dice

import (
	"cmp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Parse reads dice notation, in either letter case and with any spaces between
// its words and numbers. The error, if any, is an *Error.
//
//	dice    = [signs] term {signs term}
//	signs   = one or two of + and -
//	term    = number | [number] "d" sides [reroll | "!"] [keep] [test]
//	sides   = number | "%" | "F"
//	reroll  = "ro" (number | test)
//	keep    = ("k" | "kh" | "kl" | "dh" | "dl") [number]
//	test    = (">=" | ">" | "<=" | "<" | "=") ["+" | "-"] number
//
// A final test counts the kept dice that pass it. It belongs to its own term,
// so 6d6>=5+1 is one more than the number of fives and sixes.
func Parse(text string) (*Dice, error) {
	if utf8.RuneCountInString(text) > maxLength {
		reason := "it is longer than the limit of " + strconv.Itoa(maxLength) + " characters"
		return nil, &Error{Text: text, Column: maxLength + 1, Reason: reason}
	}
	s := newScanner(text)
	if s.done() {
		return nil, s.refuse(0, "it is empty; write something like 2d6+1")
	}
	d := &Dice{}
	dice, work := 0, 0.0
	for !s.done() {
		sign := s.sign()
		if sign == 0 && len(d.terms) > 0 {
			return nil, s.unexpected()
		}
		// Text built from "1d6+%d" has two signs when the number is negative.
		sign = cmp.Or(sign, 1) * cmp.Or(s.sign(), 1)

		start := s.at
		t, err := s.term(sign)
		if err != nil {
			return nil, err
		}
		if t.pool != nil {
			dice += t.pool.count
			work += t.pool.work(d.max - d.min + 1)
		}
		switch {
		case len(d.terms) == maxTerms:
			return nil, s.refuse(start, "it adds up more than the limit of %d parts", maxTerms)
		case dice > maxDice:
			return nil, s.refuse(start, "it throws more than the limit of %d dice", maxDice)
		case work > maxWork:
			return nil, s.refuse(start, "working out its odds would take more than the limit of %d million steps; "+
				"use fewer dice or fewer sides (100d100 fits)", maxWork/1_000_000)
		}
		low, high := t.extremes()
		d.terms, d.min, d.max = append(d.terms, t), d.min+low, d.max+high
	}
	return d, nil
}

func (s *scanner) term(sign int) (term, error) {
	start := s.at
	n, found := s.number()
	switch {
	case s.take("d") != "":
		if !found {
			n = 1
		}
		p := &pool{count: n, lowest: 1, maxThrows: 1}
		if err := s.sides(p); err != nil {
			return term{}, err
		}
		return term{sign: sign, pool: p}, s.steps(p)
	case found:
		return term{sign: sign, number: n}, s.checkNumber(start, n)
	case s.done():
		return term{}, s.refuse(start, "a number or dice must follow the last sign, as in 2d6+1")
	}
	return term{}, s.unexpected()
}

func (s *scanner) checkNumber(at, n int) error {
	if n > maxNumber {
		return s.refuse(at, "a number in it is above the limit of %d", maxNumber)
	}
	return nil
}

func (s *scanner) sides(p *pool) error {
	start := s.at
	switch s.take("%", "f") {
	case "%":
		p.sides, p.name = 100, "%"
		return nil
	case "f":
		p.sides, p.lowest, p.name = 3, -1, "F"
		return nil
	}
	n, found := s.number()
	switch {
	case !found:
		return s.refuse(start, "the number of sides must follow the d, as in 2d6, d%% or 4dF")
	case n == 0:
		return s.refuse(start, "a die needs at least 1 side; for percentile dice write d100 or d%%")
	case n > maxSides:
		return s.refuse(start, "a die has more than the limit of %d sides", maxSides)
	}
	p.sides, p.name = n, strconv.Itoa(n)
	return nil
}

// The steps that may follow a pool's sides, in the order they are written.
const (
	rerolling = iota
	exploding
	keeping
	counting
)

var stepNames = [...]string{"rerolling (ro)", "exploding (!)", "keeping or dropping", "counting successes"}

// steps reads what is done with a pool. They are accepted in one order only,
// since 4d6kh3! could as well mean that just the kept dice explode.
func (s *scanner) steps(p *pool) error {
	var given [len(stepNames)]bool
	for last := rerolling; ; {
		start := s.at
		var step int
		var err error
		if s.take("ro") != "" {
			step, err = rerolling, s.reroll(p)
		} else if s.take("!") != "" {
			step, err = exploding, s.explode(p, start)
		} else if word := s.take("kh", "kl", "k", "dh", "dl"); word != "" {
			step, err = keeping, s.keep(p, word)
		} else if op := s.comparison(); op != "" {
			step = counting
			p.success, err = s.condition(op, "6d6"+op+"5")
		} else {
			return nil
		}
		switch {
		case err != nil:
			return err
		case given[step]:
			return s.refuse(start, "%s is given twice for the same dice; give it once", stepNames[step])
		case p.reroll.given() && p.explodes():
			return s.refuse(start, "the same dice cannot both be rerolled (ro) and explode (!), "+
				"as games differ on whether the extra throws are rerolled too")
		case step < last:
			return s.refuse(start, "%s happens before %s, so it must be written first, as in %s",
				stepNames[step], stepNames[last], p)
		}
		given[step], last = true, step
	}
}

func (s *scanner) reroll(p *pool) (err error) {
	op := s.comparison()
	if op == "" && s.digits() == 0 {
		return s.refuse(s.at, "ro must say which faces to reroll, as in 2d6ro1 or 2d6ro<=2")
	}
	p.reroll, err = s.condition(cmp.Or(op, "="), "2d6ro"+op+"2")
	return err
}

func (s *scanner) explode(p *pool, at int) error {
	switch {
	case p.sides == 1:
		return s.refuse(at, "a die with 1 side would explode for ever; it needs at least 2 sides, as in d6!")
	case p.lowest != 1:
		return s.refuse(at, "Fudge dice cannot explode; only numbered dice can, as in d6!")
	case s.digits() > 0:
		return s.refuse(s.at, "a die explodes only on its highest face, so no number follows the !; write d6! or d6!+1")
	}
	p.maxThrows = explodingThrows(p.sides)
	return nil
}

func (s *scanner) keep(p *pool, word string) error {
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
	p.keep = keep{word, n}
	return s.checkNumber(start, n)
}

// condition reads the number that follows op.
func (s *scanner) condition(op, example string) (condition, error) {
	sign := cmp.Or(s.sign(), 1)
	start := s.at
	n, found := s.number()
	if !found {
		return condition{}, s.refuse(start, "a number must follow the %s, as in %s", op, example)
	}
	return condition{op, sign * n}, s.checkNumber(start, n)
}

// unexpected explains why what comes next cannot, guessing at what was meant.
func (s *scanner) unexpected() error {
	next := s.runes[s.at]
	var reason string
	switch r := plain(next); {
	case s.digits() > 0:
		reason = "a + or - is missing before a number; write something like 2d6+3"
	case r == 'd':
		reason = "a + or - is missing between dice; write 2d6+1d4 to add dice, or 4d6dl1 to drop the lowest"
	case r == 'r':
		reason = "a reroll is written ro, straight after the dice, and happens once, as in 2d6ro<=2"
	case r == '+' || r == '-':
		reason = "it has too many signs in a row; write something like 2d6-1"
	case r == '.' || r == ',':
		reason = "numbers must be whole and written without points or commas, as in 2d6+1"
	case strings.ContainsRune("*x×/÷", r):
		reason = "dice can only be added and subtracted, as in 1d6+1d6"
	case strings.ContainsRune("()[]{}", r):
		reason = "brackets cannot be used; write the parts one after another, as in 1d8+1-1d4"
	case strings.ContainsRune("<>=≤≥", r):
		reason = "a comparison tests each die, not the total, so it must come straight after dice, as in 6d6>=5"
	default:
		reason = strconv.Quote(string(next)) + " makes no sense here; write something like 2d6+1, 2d20kh1 or 6d6>=5"
	}
	return s.refuse(s.at, "%s", reason)
}

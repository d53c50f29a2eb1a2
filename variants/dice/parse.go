package dice

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Parse reads dice notation, in either letter case and with any spaces between
// its words and numbers. The error, if any, is an *Error.
//
//	dice    = range | [signs] term {signs term}
//	range   = number ("-" | "to") number [("+" | "-") number]
//	signs   = one or two of + and -
//	term    = (number | pool | group) ["[" label "]"]
//	pool    = [number] "d" sides [reroll] [explode | bounds] [keep] [count]
//	group   = "{" dice {"," dice} "}" [keep] [count]
//	sides   = number | "%" | "F" | "{" faces {"," faces} "}"
//	faces   = signed [".." signed]
//	reroll  = ("ro" | "rr") (number | test)
//	explode = "!" | "!!" [test] | "x" [test] | "e" (number | test)
//	bounds  = [("min" | "mi") signed] [("max" | "ma") signed]
//	keep    = ("k" | "kh" | "kl" | "dh" | "dl") [number]
//	count   = (test | "cs" (number | test)) [("f" | "df") (number | test)]
//	test    = (">=" | ">" | "<=" | "<" | "=") signed
//	signed  = ["+" | "-"] number
//
// A final test counts the kept dice that pass it. It belongs to its own term,
// so 6d6>=5+1 is one more than the number of fives and sixes. What other tools
// read as a different roll is refused (readings.go).
func Parse(text string) (*Dice, error) { return parse(text, false) }

// ParseComputed is Parse for text whose numbers a rule has worked out. They are
// taken as they come: a pool may need 7 on its d6s, and a die have 66 sides.
func ParseComputed(text string) (*Dice, error) { return parse(text, true) }

func parse(text string, computed bool) (*Dice, error) {
	if readings := rangeReadings(text); readings != nil {
		return parseRange(text, readings)
	}
	s := newScanner(text)
	s.checksReadings, s.computed = true, computed
	return s.whole()
}

// whole reads all of the text.
func (s *scanner) whole() (*Dice, error) {
	tooLong := func() error {
		return s.refuse(min(maxLength, len(s.runes)), "it is longer than the limit of %d characters", maxLength)
	}
	if len(s.runes) > maxLength {
		return nil, tooLong()
	}
	if s.done() {
		return nil, s.refuse(0, "it is empty; write something like 2d6+1")
	}
	d, err := s.sum()
	switch {
	case err != nil:
		return nil, err
	case !s.done():
		return nil, s.unexpected()
	case len(s.runes) > maxLength/4 && utf8.RuneCountInString(d.String()) > maxLength:
		return nil, tooLong()
	}
	d.work = s.work
	return d, nil
}

// sum reads terms for as long as signs join them.
func (s *scanner) sum() (*Dice, error) {
	d, from := &Dice{}, s.at
	for {
		sign := s.sign()
		if sign == 0 && len(d.terms) > 0 {
			return d, nil
		}
		// Text built from "1d6+%d" has two signs when the number is negative.
		sign = cmp.Or(sign, 1) * cmp.Or(s.sign(), 1)

		start := s.at
		if s.untested = (span{}); d.hasUntested(len(d.terms)) {
			s.untested = span{from: from, to: start}
		}
		if err := s.checkRange(len(d.terms) == 0); err != nil && sign > 0 {
			return nil, err
		}
		t, err := s.term(sign)
		if err != nil {
			return nil, err
		}
		if s.terms++; s.terms > maxTerms {
			return nil, s.refuse(start, "it adds up more than the limit of %d parts", maxTerms)
		}
		if s.work += t.work(d.max - d.min + 1); s.work > maxWork {
			return nil, s.tooSlow(start)
		}
		if loose, isLoose := t.roll.(interface{ tighten() }); isLoose {
			loose.tighten()
		}
		if t.label, err = s.label(t); err != nil {
			return nil, err
		}
		d.add(t)
	}
}

// changesDice matches a label that is an instruction, which it would be wrong to pass over.
var changesDice = regexp.MustCompile(`(?i)\b(per|each|twice|double|half|halved|keep|drop|explod|re-?roll|(dis)?adv|max)`)

// label reads words in square brackets, as in 1d8[fire]. With a number in them, they are no label.
func (s *scanner) label(t term) (string, error) {
	end := slices.Index(s.runes[s.at:], ']')
	if !s.sees("[") || end < 0 {
		return "", nil
	}
	label := s.between(s.at+1, s.at+end)
	if strings.ContainsFunc(label, unicode.IsNumber) || !strings.ContainsFunc(label, unicode.IsLetter) {
		return "", nil
	}
	if p, isPool := t.roll.(*pool); isPool && p.isPlain() && changesDice.MatchString(label) {
		return "", s.refuse(s.at, "a label changes no dice, but this one reads as if it should; "+
			"say it in the dice, as in 2d20kh1 or 1d6!, or in the rule file")
	}
	s.advance(end + 1)
	return strings.Join(strings.Fields(label), " "), nil
}

func (s *scanner) tooSlow(at int) error {
	return s.refuse(at, "working out its odds would take more than the limit of %d million steps; "+
		"use fewer dice or fewer sides (100d100 fits)", maxWork/1_000_000)
}

func (s *scanner) term(sign int) (t term, err error) {
	start := s.at
	n, found := s.number()
	t.sign = sign
	switch {
	case s.take("d") != "":
		if !found {
			n = 1
		}
		t.roll, err = s.pool(start, n)
	case found:
		t.number, err = n, s.checkNumber(start, n)
	case s.sees("{"):
		t.roll, err = s.group()
	case s.done():
		err = s.refuse(start, "a number or dice must follow the last sign, as in 2d6+1")
	default:
		err = s.unexpected()
	}
	return t, err
}

func (s *scanner) checkNumber(at, n int) error {
	if n > maxNumber {
		return s.refuse(at, "a number in it is above the limit of %d", maxNumber)
	}
	return nil
}

func (s *scanner) pool(start, count int) (roll, error) {
	w := &written{start: start, pool: pool{selection: selection{count: count}}}
	w.sidesAt.from = s.at
	if err := s.sides(&w.die); err != nil {
		return nil, err
	}
	w.sidesAt.to = s.at
	if err := s.steps(w); err != nil {
		return nil, err
	}
	if s.dice += count; s.dice > maxDice {
		return nil, s.refuse(start, "it throws more than the limit of %d dice", maxDice)
	}
	if w.cutOff > maxCutOff || w.die.work(1) > maxWork/meanDepth {
		return nil, s.tooSlow(start)
	}
	if err := s.checkReadings(w); err != nil {
		return nil, err
	}
	if w.explodesBy == separately && (w.keep.given() || w.success.given()) {
		return newGrowingPool(w.die, w.selection), nil
	}
	return newPool(w.die, w.selection), nil
}

func (s *scanner) group() (roll, error) {
	w := &written{start: s.at, isGroup: true}
	if s.inGroup {
		return nil, s.refuse(s.at, "braces cannot be put inside others; list all the rolls in one pair, as in {1d8,1d6,1d4}kh1")
	}
	s.inGroup = true
	var members []*Dice
	for s.take("{"); len(members) == 0 || s.take(",") != ""; {
		if s.done() || s.sees("}") || s.sees(",") {
			return nil, s.refuse(s.at, "a roll is missing between the braces; write something like {1d8,1d6}kh1")
		}
		m, err := s.sum()
		if err != nil {
			return nil, err
		}
		members = append(members, m)
	}
	if s.done() {
		return nil, s.refuse(s.at, "a } is missing; write something like {1d8,1d6}kh1")
	} else if s.take("}") == "" {
		return nil, s.unexpected()
	}
	s.inGroup, w.count = false, len(members)
	if err := s.steps(w); err != nil {
		return nil, err
	}
	// Roll20 takes a lone roll in braces die by die, and Foundry as one total.
	if keep := w.steps[keeping]; len(members) == 1 && keep.given() {
		return nil, s.refuse(keep.from, "the braces hold one roll, so there is nothing to choose from; "+
			"put commas between the rolls, as in {1d8,1d6}kh1")
	}
	if test := w.steps[counting]; len(members) == 1 && test.given() && test.word != "cs" {
		return nil, s.refuse(test.from, "tools differ on whether this tests each die or their total; "+
			"for the total write %s, and for each die leave out the braces", s.respelled(test.from, test.from, "cs"))
	}
	if err := s.checkStrict(w); err != nil && s.checksReadings {
		return nil, err
	}
	return newGroup(members, w.selection), nil
}

func (s *scanner) sides(d *die) error {
	start := s.at
	d.lowest = 1
	switch s.take("%", "f", "{") {
	case "%":
		d.sides, d.name = 100, "%"
		return nil
	case "f":
		d.sides, d.lowest, d.name = 3, -1, "F"
		return nil
	case "{":
		return s.customFaces(d)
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
	d.sides, d.name = n, strconv.Itoa(n)
	return nil
}

func (s *scanner) customFaces(d *die) error {
	const form = "faces are whole numbers or ranges between braces, as in d{1,2,4,4} or d{0..9}"
	face := func() (int, error) {
		sign, start := cmp.Or(s.sign(), 1), s.at
		n, found := s.number()
		if !found {
			return 0, s.refuse(start, form)
		} else if n > maxSides {
			return 0, s.refuse(start, "a face is beyond the limit of %d", maxSides)
		}
		return sign * n, nil
	}
	for len(d.custom) == 0 || s.take(",") != "" {
		start := s.at
		first, err := face()
		last := first
		if err == nil && s.take("..") != "" {
			last, err = face()
		}
		switch {
		case err != nil:
			return err
		case last < first:
			return s.refuse(start, "a range of faces starts with the lowest, as in %d..%d", last, first)
		case len(d.custom)+last-first >= maxSides:
			return s.refuse(start, "a die has more than the limit of %d sides", maxSides)
		}
		for n := first; n <= last; n++ {
			d.custom = append(d.custom, n)
		}
	}
	if s.take("}") == "" {
		return s.refuse(s.at, form)
	}
	slices.Sort(d.custom)
	d.sides, d.lowest, d.name = len(d.custom), d.custom[0], "{"+listFaces(d.custom, "..", ",")+"}"
	return nil
}

// unexpected explains why what comes next cannot, guessing at what was meant.
func (s *scanner) unexpected() error {
	at, next := s.at, s.runes[s.at]
	var reason string
	switch r := plain(next); {
	case s.digits() > 0:
		reason = "a + or - is missing before a number; write something like 2d6+3"
	case r == 'd':
		reason = "a + or - is missing between dice; write 2d6+1d4 to add dice, or 4d6dl1 to drop the lowest"
		if s.advance(1); s.digits() > 0 {
			reason = "a + or - is missing between dice" + s.advice(
				option{"to add a die", s.respelled(at, at, "+")},
				option{"to drop the lowest", s.respelled(at, s.at, "dl")})
		}
	case r == '+' || r == '-':
		reason = "it has too many signs in a row; write something like 2d6-1"
	case r == '.' || r == ',':
		reason = "numbers must be whole and written without points or commas, as in 2d6+1"
	case strings.ContainsRune("*x×/÷", r):
		reason = "dice can only be added and subtracted; " + multiplyOutside
	case strings.ContainsRune("()[]{}", r):
		reason = "brackets cannot be used here; write the parts one after another, as in 1d8+1-1d4"
	case strings.ContainsRune("<>=≤≥", r):
		reason = "a comparison tests each die, not the total, so it must come straight after dice" +
			s.advice(option{"to test the total", "{" + strings.TrimSpace(string(s.runes[:at])) + "}cs" + string(s.runes[at:])})
	default:
		reason = strconv.Quote(string(next)) + " makes no sense here; write something like 2d6+1, 2d20kh1 or 6d6>=5"
	}
	return s.refuse(at, "%s", reason)
}

const multiplyOutside = `a rule file can multiply or divide the result, as in roll("2d6") * 10`

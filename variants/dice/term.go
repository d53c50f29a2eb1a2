package dice

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
)

// A term is one part of the sum: a roll, or else a number.
type term struct {
	sign   int // 1 or -1
	number int
	roll   roll
	label  string // as in 1d8[fire]; it changes nothing
}

// A roll is a *pool, a *growingPool or a *group.
type roll interface {
	String() string
	extremes() (low, high int)
	unbounded() bool
	counts() bool // successes
	// deepened returns the same roll, with explosions followed so many times as far.
	deepened(times int) roll
	// work estimates the steps of spread and mean.
	work() float64
	spread() spread
	mean() *big.Float
	throw(r *rand.Rand) int
	// show also says how the dice fell, and whether it wrote that as a sum.
	show(r *rand.Rand) (total int, text string, isSum bool)
	instructions() []string
}

// spelled writes a term. After untested terms, a test without cs could be one of their total.
func (t term) spelled(afterUntested bool) string {
	text := strconv.Itoa(t.number)
	if p, isPool := t.roll.(*pool); isPool && afterUntested {
		text = p.spelled("cs")
	} else if t.roll != nil {
		text = t.roll.String()
	}
	if t.label != "" {
		text += "[" + t.label + "]"
	}
	return text
}

// extremes is the lowest and highest that the term adds to the total.
func (t term) extremes() (low, high int) {
	low, high = t.number, t.number
	if t.roll != nil {
		low, high = t.roll.extremes()
	}
	if t.sign < 0 {
		return -high, -low
	}
	return low, high
}

// A selection makes one total of some values: it keeps some, and adds those up
// or counts the ones that pass a test, less any failures.
type selection struct {
	count   int
	keep    keep
	success condition
	failure condition
}

// notation writes the test after word, which is "cs" or nothing.
func (s *selection) notation(word string) string {
	text := ""
	if s.keep.given() {
		text = s.keep.word + strconv.Itoa(s.keep.count)
	}
	if s.success.given() {
		text += word + s.success.String()
	}
	if s.failure.given() {
		text += "df" + s.failure.String()
	}
	return text
}

func (s *selection) counts() bool { return s.success.given() }

// kept is how many of the values count towards the total.
func (s *selection) kept() int { return s.keep.of(s.count) }

// score is what a kept value adds to the total.
func (s *selection) score(value int) int {
	switch {
	case !s.success.given():
		return value
	case s.success.holds(value):
		return 1
	case s.failure.holds(value):
		return -1
	}
	return 0
}

// A keep chooses among the values of a selection. The zero keep takes them all.
type keep struct {
	word  string // "kh", "kl", "dh" or "dl"
	count int
}

func (k keep) given() bool { return k.word != "" }

// drops reports that its count is of the values that go.
func (k keep) drops() bool { return k.word != "kh" && k.word != "kl" }

// of is how many stay, of so many values.
func (k keep) of(values int) int {
	if k.drops() {
		return max(values-k.count, 0)
	}
	return min(k.count, values)
}

// highest reports whether the dice that stay are the high ones.
func (k keep) highest() bool { return k.word == "kh" || k.word == "dl" }

// A condition tests one die. The zero condition never holds.
type condition struct {
	op     string
	target int
}

func (c condition) given() bool { return c.op != "" }

func (c condition) String() string { return c.op + strconv.Itoa(c.target) }

// overlaps reports that some value meets both conditions. If any does, one beside a target does.
func (c condition) overlaps(other condition) bool {
	near := []int{c.target - 1, c.target, c.target + 1, other.target - 1, other.target, other.target + 1}
	return slices.ContainsFunc(near, func(value int) bool { return c.holds(value) && other.holds(value) })
}

func (c condition) holds(value int) bool {
	switch c.op {
	case "=":
		return value == c.target
	case "<":
		return value < c.target
	case "<=":
		return value <= c.target
	case ">":
		return value > c.target
	case ">=":
		return value >= c.target
	}
	return false
}

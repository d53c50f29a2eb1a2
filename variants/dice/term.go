package dice

import (
	"fmt"
	"strconv"
)

// A term is one part of the sum: a pool of dice, or else a number.
type term struct {
	sign   int // 1 or -1
	number int
	pool   *pool
}

func (t term) String() string {
	if t.pool == nil {
		return strconv.Itoa(t.number)
	}
	return t.pool.String()
}

// extremes is the lowest and highest that the term adds to the total.
func (t term) extremes() (low, high int) {
	low, high = t.number, t.number
	if t.pool != nil {
		// Every die can show the same face, so keeping rules out no extreme.
		low, high = t.pool.scoreRange()
		low, high = low*t.pool.kept(), high*t.pool.kept()
	}
	if t.sign < 0 {
		return -high, -low
	}
	return low, high
}

// A pool is some like dice and what is done with them.
type pool struct {
	count  int
	sides  int
	lowest int    // the lowest face: 1, or -1 on a Fudge die
	name   string // what follows the d: "6", "%" or "F"

	reroll    condition
	maxThrows int // of one die: more than 1 only if it explodes
	keep      keep
	success   condition
}

func (p *pool) String() string {
	s := fmt.Sprintf("%dd%s", p.count, p.name)
	if p.reroll.given() {
		s += "ro" + p.reroll.String()
	}
	if p.explodes() {
		s += "!"
	}
	if p.keep.given() {
		s += p.keep.word + strconv.Itoa(p.keep.count)
	}
	if p.success.given() {
		s += p.success.String()
	}
	return s
}

func (p *pool) explodes() bool { return p.maxThrows > 1 }

// kept is how many of the dice count towards the total.
func (p *pool) kept() int {
	switch p.keep.word {
	case "kh", "kl":
		return min(p.keep.count, p.count)
	case "dh", "dl":
		return max(p.count-p.keep.count, 0)
	}
	return p.count
}

// score is what a kept die of this value adds to the pool's total.
func (p *pool) score(value int) int {
	switch {
	case !p.success.given():
		return value
	case p.success.holds(value):
		return 1
	}
	return 0
}

// A keep chooses among the dice of a pool. The zero keep takes them all.
type keep struct {
	word  string // "kh", "kl", "dh" or "dl"
	count int
}

func (k keep) given() bool { return k.word != "" }

// highest reports whether the dice that stay are the high ones.
func (k keep) highest() bool { return k.word == "kh" || k.word == "dl" }

// A condition tests one die. The zero condition never holds.
type condition struct {
	op     string
	target int
}

func (c condition) given() bool { return c.op != "" }

func (c condition) String() string { return c.op + strconv.Itoa(c.target) }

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

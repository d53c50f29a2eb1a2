package engine

// interner gives values small numbers, so that situations stay small and
// quick to compare. Number 0 is the zero value.
type interner[T comparable] struct {
	values  []T
	numbers map[T]int32
}

func newInterner[T comparable]() interner[T] {
	var zero T
	return interner[T]{[]T{zero}, map[T]int32{zero: 0}}
}

func (c *interner[T]) number(value T) int32 {
	n, known := c.numbers[value]
	if !known {
		n = int32(len(c.values))
		c.numbers[value] = n
		c.values = append(c.values, value)
	}
	return n
}

// points is an amount for each pool: a fighter's health, or a blow.
type points = [MaxPools]int32

// result is an Outcome in the referee's numbers, and by side instead of by role.
type result struct {
	p       float64
	credits []credit
	blow    [2]int32 // 0 is none
	drop    [2]bool
	marks   [2]int32
	shared  int32
	rank    float64
}

type credit struct {
	column int32
	amount float64
}

// silent reports that nothing is counted and nobody is harmed.
func (r *result) silent() bool {
	return len(r.credits) == 0 && r.blow == [2]int32{} && r.drop == [2]bool{}
}

// record translates an outcome of a step by side, reusing into's credits.
func (r *referee) record(side int, o *Outcome, into *result) {
	*into = result{p: o.P, credits: into.credits[:0], shared: r.marks.number(o.Shared), rank: o.Rank}
	add := func(m Measure, amount int) {
		into.credits = append(into.credits, credit{r.measures.number(m), float64(amount)})
	}
	var attacked [2]bool
	for _, e := range o.Events {
		add(Measure{Kind: Counted, Side: side ^ e.For, Name: e.Name}, e.Times)
		attacked[side^e.For] = attacked[side^e.For] || e.Name == Attack
	}
	for role, harm := range o.Harm {
		victim := side ^ role
		into.marks[victim] = r.marks.number(o.Marks[role])
		into.drop[victim] = harm.Drop
		lost := int(harm.Damage[0])
		if lost > 0 {
			into.blow[victim] = r.points.number(harm.Damage)
			add(Measure{Kind: Wounds, Side: 1 - victim}, 1)
			add(Measure{Kind: Damage, Side: 1 - victim}, lost)
		}
		if attacked[1-victim] {
			add(Measure{Kind: Blows, Side: 1 - victim, Size: lost}, 1)
		}
	}
}

// strike takes a blow off some health, and reports whether every pool holds.
func strike(health, blow points) (left points, stands bool) {
	stands = true
	for pool, lost := range blow {
		left[pool] = health[pool] - lost
		stands = stands && (lost == 0 || left[pool] > 0)
	}
	return left, stands
}

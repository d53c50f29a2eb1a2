package host

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"go.starlark.net/starlark"

	"riposte/engine"
)

// Budgets for tabulating one matchup. Past them, the plain player takes over.
const (
	maxRolls   = 200     // on one path
	maxNesting = 50      // of rolled functions
	maxEndings = 100_000 // of one table
	// These two bound memory.
	maxAllEndings = 500_000   // of all the different tables
	maxListed     = 2_000_000 // outcomes given to the engine, which keeps a copy for each step

	// Work is counted in Starlark steps, of which a core does some 40 million a
	// second. It is not timed, so that every machine makes the same choice.
	maxWork  = 300_000_000
	slowWork = 40_000_000 // enough to be worth a hint
	pathWork = 30         // what a path costs besides its steps

	pathsBeforeEstimate = 20_000
)

// replay walks all the ways that one function's rolls can fall, depth first.
// The function is run from the start for each: a roll that the last run also
// made gives what it gave then, and a new one gives its first result.
type replay struct {
	choices []choice
	depth   int
	probe   *rand.Rand // if set, new rolls give a result at random

	reads  []int
	isRead []bool
	nested []*table
}

type choice struct {
	odds  odds
	taken int
}

func (p *replay) note(variable int) {
	if !p.isRead[variable] {
		p.isRead[variable], p.reads = true, append(p.reads, variable)
	}
}

func (p *replay) repeat() (starlark.Value, bool) {
	if p.depth == len(p.choices) {
		return nil, false
	}
	c := p.choices[p.depth]
	p.depth++
	return c.odds[c.taken].value, true
}

func (p *replay) branch(o odds) (starlark.Value, error) {
	if p.depth >= maxRolls {
		return nil, &engine.TooLarge{
			Cause: fmt.Sprintf("one action can make more than %d rolls, as when ties are rerolled in a loop", maxRolls),
			Cure:  `Give the loop a limit or settle ties another way, and write pools and exploding dice as one roll, such as "8d6>=5" or "d6!"`,
		}
	}
	c := choice{odds: o}
	if p.probe != nil {
		c.taken = p.probe.IntN(len(o))
	}
	p.choices, p.depth = append(p.choices, c), p.depth+1
	return o[c.taken].value, nil
}

// next moves to the following path, if there is one.
func (p *replay) next() bool {
	for p.depth = 0; len(p.choices) > 0; p.choices = p.choices[:len(p.choices)-1] {
		last := &p.choices[len(p.choices)-1]
		if last.taken++; last.taken < len(last.odds) {
			return true
		}
	}
	return false
}

const rolledFunctionCure = "To make it fast, move each roll and the reading of it into a function that returns only what matters " +
	`(such as "hit" or "miss"), and call it as roll(function, ...)`

func tooMuchWork() error {
	return &engine.TooLarge{Cause: "the dice can fall in too many ways to try them all", Cure: rolledFunctionCure}
}

func tooManyOutcomes() error {
	return &engine.TooLarge{
		Cause: "the fight has too many different situations and outcomes to list them all",
		Cure:  "Look for a mark that keeps growing, and cap it with min(...), or try fewer fighters or hit points",
	}
}

// tableFor returns the table of a step or, if rolled is set, of a rolled
// function. What it read counts as read by the caller, even when remembered.
func (r *runner) tableFor(key string, run func() (starlark.Value, error), rolled *starlark.Function) (*table, error) {
	outer := r.replay
	t := r.rules.memo.find(key, r.inputs)
	if r.inside > maxNesting || t != nil && r.inside+t.depth > maxNesting {
		return nil, &engine.TooLarge{
			Cause: fmt.Sprintf("a rolled function rolls itself more than %d deep", maxNesting),
			Cure:  `Give it a limit, or write pools and exploding dice as one roll, such as "8d6>=5" or "d6!"`,
		}
	}
	if t == nil {
		steps := r.thread.Steps
		r.replay = &replay{isRead: make([]bool, len(r.inputs))}
		var err error
		t, err = r.tabulate(run, rolled)
		// The caller is not charged for these steps, so it costs the same when they are skipped.
		r.replay, r.thread.Steps = outer, steps
		if err != nil {
			return nil, err
		}
		r.allowSteps()
		t = r.rules.memo.keep(key, r.inputs, t)
	}
	if outer != nil {
		for _, variable := range t.reads {
			outer.note(variable)
		}
		if r.rules.memo != nil {
			outer.nested = append(outer.nested, t)
		}
	}
	return t, r.rules.charge(t)
}

func (r *runner) tabulate(run func() (starlark.Value, error), rolled *starlark.Function) (*table, error) {
	p, t, start := r.replay, &table{}, r.thread.Steps
	places := map[string]int{}
	for paths, more := 1, true; more; paths, more = paths+1, p.next() {
		v, err := run()
		if err == nil {
			err = r.merge(t, places, v, rolled)
		}
		work := float64(r.thread.Steps-start) + float64(paths*pathWork)
		t.work = max(t.work, work)
		if err == nil && paths == pathsBeforeEstimate {
			var all float64
			all, err = r.estimatePaths(run)
			t.work = max(work, all*work/float64(paths))
		}
		if err == nil && (t.work > r.rules.tableBudget || r.rules.work+t.work > maxWork || len(places) > maxEndings) {
			err = tooMuchWork()
		}
		if err == nil {
			err = r.ctx.Err()
		}
		if err != nil {
			return nil, err
		}
	}
	t.reads, t.nested = p.reads, distinct(p.nested)
	for _, nested := range t.nested {
		t.depth = max(t.depth, nested.depth+1)
	}
	return t, nil
}

// estimatePaths is Knuth's estimate of a tree's size: the mean, over random
// paths, of the product of the branches met. With it, a hopeless table is
// given up at once and not after its whole budget.
func (r *runner) estimatePaths(run func() (starlark.Value, error)) (float64, error) {
	const probes = 500
	p := r.replay
	choices := p.choices
	defer func() { p.choices, p.probe = choices, nil }()
	p.probe = rand.New(rand.NewPCG(1, 1))
	total := 0.0
	for range probes {
		p.choices, p.depth = nil, 0
		if _, err := run(); err != nil {
			return 0, err
		}
		product := 1.0
		for _, c := range p.choices {
			product *= float64(len(c.odds))
		}
		total += product
	}
	return total / probes, nil
}

// merge adds the path just run to a table, with any that ended the same way.
func (r *runner) merge(t *table, places map[string]int, v starlark.Value, rolled *starlark.Function) (err error) {
	if rolled == nil {
		r.scratch = r.effects.key(r.scratch[:0])
	} else if r.scratch, err = encodeResult(r.scratch[:0], rolled, v); err != nil {
		return err
	}
	at, known := places[string(r.scratch)]
	if !known {
		at = len(places)
		places[string(r.scratch)] = at
		t.odds = append(t.odds, chance{value: v})
		if rolled == nil {
			t.odds[at].value = nil
			t.endings = append(t.endings, effects{slices.Clone(r.events), r.harm, slices.Clone(r.writes), r.rank})
		}
	}
	p := 1.0
	for _, c := range r.replay.choices {
		p *= c.odds[c.taken].p
	}
	t.odds[at].p += p
	return nil
}

func (e *effects) key(to []byte) []byte {
	to = binary.AppendUvarint(to, math.Float64bits(e.rank))
	to = binary.AppendUvarint(to, uint64(len(e.events)))
	for _, event := range e.events {
		to = binary.AppendUvarint(to, uint64(event.Times<<1|event.For))
		to = append(append(to, event.Name...), 0)
	}
	for role := range e.harm {
		for _, lost := range &e.harm[role].Damage {
			if to = binary.AppendUvarint(to, uint64(lost)); e.harm[role].Damage[0] == 0 {
				break
			}
		}
		if to = append(to, 0); e.harm[role].Drop {
			to[len(to)-1] = 1
		}
	}
	for _, w := range e.writes {
		to = append(binary.AppendUvarint(to, uint64(w.variable)), w.key...)
	}
	return to
}

func distinct(tables []*table) []*table {
	seen := map[*table]bool{}
	return slices.Clone(slices.DeleteFunc(tables, func(t *table) bool {
		again := seen[t]
		seen[t] = true
		return again
	}))
}

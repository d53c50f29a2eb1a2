package specialise

import (
	"slices"

	"riposte/variants/internal/code"
	"riposte/variants/internal/liveness"
	"riposte/variants/internal/value"
)

// Where paths join, the code that follows is copied again for each set of facts that reaches it
// (basic block versioning, after Chevalier-Boisvert and Feeley). So a loop over known items is
// unrolled, and a result such as "fumble" leads straight to the lines that deal with it.
// These limits keep a copy small. Past them, a version serves for all that agree on less.
const (
	maxAlike    = 3    // versions of one place that differ only in numbers and truths
	maxVersions = 24   // of one place
	maxCopy     = 3000 // instructions
)

// shape is what is true of a hook whoever runs it.
type shape struct {
	code.Routine
	live     *liveness.Sets
	joins    []bool // by instruction: a jump may lead to it
	counters []bool // by register: it counts the turns of some loop
	// readsAction says that it is worth a copy for each action of a plan.
	readsAction bool
}

func (s *Specialiser) shapeOf(routine int32) *shape {
	if known := s.shapes[routine]; known != nil {
		return known
	}
	r := s.m.Routines[routine]
	h := &shape{Routine: r, live: liveness.Of(s.m.Code, &r), joins: make([]bool, r.End-r.Entry+1), counters: make([]bool, r.Size)}
	for at, in := range s.m.Instrs[r.Entry:r.End] {
		if in.Jumps() {
			h.joins[in.N-r.Entry], h.joins[at+1] = true, true
		}
		switch in.Op {
		case code.Next:
			h.counters[in.B+1-r.Base] = true
		case code.RangeNext:
			h.counters[in.B-r.Base] = true
		case code.Attr:
			h.readsAction = h.readsAction || s.isAction(s.m.Infos[r.Entry+int32(at)].Name)
		}
	}
	s.shapes[routine] = h
	return h
}

// version is the code from one place on, for one set of facts.
type version struct {
	pc    int32
	known facts
	start int32 // in the copy, or -1 until it is made
}

// subject is whom a hook is copied for.
type subject struct {
	cells  [4]facts // in the order of isMe and the rest; nil for one of whom nothing is known
	action int32    // its place in the plan, or -1 outside an act
}

// copier makes one copy of a hook.
type copier struct {
	*Specialiser
	*shape
	subject
	out       *draft
	versions  [][]*version // by instruction
	jumps     []jump
	turns     map[int32]int32 // by the foot of a loop: the most turns that were unrolled
	changes   []markChange
	mayDecide bool
	callsOut  bool // to a general routine, from which it may come to any assignment in the file
}

// jump is an instruction of the copy, made from the one at from, that leads to a version.
type jump struct {
	at, from int32
	to       *version
}

func (s *Specialiser) copyHook(routine int32, whom subject) *copier {
	h := s.shapeOf(routine)
	c := &copier{Specialiser: s, shape: h, subject: whom, turns: map[int32]int32{}}
	c.out, c.versions = newDraft(&h.Routine, s.m.Regs), make([][]*version, len(h.joins))
	known := slices.Repeat(facts{varies}, int(h.Size))
	known[0] = isMe
	if whom.action >= 0 {
		known[1] = isFoe
	}
	c.follow(&version{h.Entry, known, -1})
	for i := 0; i < len(c.jumps); i++ {
		if to := c.jumps[i].to; to.start < 0 {
			c.follow(to)
		}
	}
	for _, j := range c.jumps {
		in := &c.out.Instrs[j.at]
		in.N = j.to.start
		if in.Op == code.Loop || in.TurnsLoop() {
			in.M += c.fuelUnrolled(j.from)
		}
	}
	return c
}

// fuelUnrolled is what the unrolled loops inside a loop would have burnt in one of its turns.
func (c *copier) fuelUnrolled(foot int32) (fuel int32) {
	for inner, turns := range c.turns {
		if inner >= c.m.Instrs[foot].N && inner < foot {
			fuel += turns * c.m.Instrs[inner].M
		}
	}
	return fuel
}

// follow makes a version, and those that it runs on into.
func (c *copier) follow(v *version) {
	for v.start < 0 {
		v.start = c.out.End
		known := slices.Clone(v.known)
		pc := c.take(v.pc, known)
		// The foot of a loop is copied wherever it is reached, so that a turn takes one jump and not two.
		for pc != nowhere && (!c.joins[pc-c.Entry] || c.m.Instrs[pc].TurnsLoop()) {
			pc = c.take(pc, known)
		}
		if pc == nowhere {
			return
		}
		v = c.versionAt(pc, known)
	}
	c.jumps = append(c.jumps, jump{at: c.out.add(code.Instr{Op: code.Jump}, noInfo, harmless), to: v})
}

// versionAt returns the version that some facts lead to from a place.
func (c *copier) versionAt(pc int32, reaching facts) *version {
	for {
		next, isSure := c.next(pc, reaching)
		if !isSure {
			break
		}
		pc = next
	}
	known := slices.Clone(reaching)
	for i := range known {
		if !c.live.Has(pc, c.Base+code.Register(i)) {
			known[i] = varies
		}
	}
	all := c.versions[pc-c.Entry]
	isSame := func(v *version) bool { return slices.Equal(v.known, known) }
	if !slices.ContainsFunc(all, isSame) {
		for _, other := range c.toShareWith(all, known) {
			known.meet(other.known)
		}
	}
	if at := slices.IndexFunc(all, isSame); at >= 0 {
		return all[at]
	}
	v := &version{pc, known, -1}
	c.versions[pc-c.Entry] = append(all, v)
	return v
}

// toShareWith lists the versions that a new one must agree with. It always includes
// those that were made so before, so each knows less than the last, and they come to an end.
func (c *copier) toShareWith(all []*version, known facts) []*version {
	if len(all) >= maxVersions || c.out.End > maxCopy {
		return all
	}
	isSlight := func(fact value.Value) bool { return fact.Tag() == value.NoTag || fact.Tag() <= value.TagConstant }
	alike := slices.DeleteFunc(slices.Clone(all), func(v *version) bool {
		for i, fact := range known {
			if fact != v.known[i] && (c.counters[i] || !isSlight(fact) || !isSlight(v.known[i])) {
				return true
			}
		}
		return false
	})
	if len(alike) < maxAlike {
		return nil
	}
	return alike
}

package tables

import (
	"encoding/binary"
	"math"
	"slices"

	"riposte/engine"
)

// stepOutcomes is what a step can do. Every situation in which it reads the same things shares it.
type stepOutcomes struct {
	first, count int32 // in the graph's results
	isSilent     bool  // it has one outcome, in which nothing is counted and nobody is harmed
	err          error
	shapes       []*shape
}

// fightersOf gives, by side, the fighter that a step can read or change, or -1.
func (m *builder) fightersOf(step engine.Step) [2]int32 {
	if m.Sight != engine.SeesPair {
		return [2]int32{0, 1} // it is a duel
	}
	who := [2]int32{-1, -1}
	if step.Hook.IsRun() {
		who[m.Fighters[step.Me].Side] = step.Me
	}
	if step.Hook.HasFoe() {
		who[m.Fighters[step.Foe].Side] = step.Foe
	}
	return who
}

// readBy appends all that a step can read.
func (m *builder) readBy(step engine.Step, key []byte) []byte {
	key = append(key, byte(step.Hook), step.Action, byte(m.Fighters[step.Me].Side))
	if !step.Hook.IsRun() {
		return key
	}
	key = binary.AppendUvarint(key, uint64(min(int(m.Round()), m.LastRound)))
	for _, f := range m.fightersOf(step) {
		if f < 0 {
			continue
		}
		pools := m.Health[f].Points[:1]
		if m.Sight != engine.SeesPair {
			pools = m.Health[f].Points[:len(m.Pools)]
			key = append(key, byte(bit(m.Health[f].Dropped)))
		}
		for _, amount := range pools {
			key = binary.LittleEndian.AppendUint32(key, uint32(amount))
		}
		for _, cell := range m.Marks(f) {
			key = binary.LittleEndian.AppendUint64(key, cell)
		}
	}
	for _, cell := range m.Shared() {
		key = binary.LittleEndian.AppendUint64(key, cell)
	}
	return key
}

// outcomesOf has the rules list a step's outcomes, unless they have done so for one that reads the same.
func (m *builder) outcomesOf(step engine.Step) *stepOutcomes {
	m.key = m.readBy(step, m.key[:0])
	if known := m.steps[string(m.key)]; known != nil {
		return known
	}
	key := string(m.key)
	if err := m.check(); err != nil { // one situation can lead to thousands of lists
		return &stepOutcomes{err: err}
	}
	list := m.Outcomes
	if m.Sight == engine.SeesPair {
		list = m.PairOutcomes
	}
	outcomes, err := list(step)
	if healed, heals := m.healedOutside(outcomes); heals {
		outcomes, err = nil, &engine.NeedsHP{Fighter: healed}
	}
	done := m.doneBy(step, outcomes)
	if alike := m.lists[done]; alike != nil && err == nil {
		m.steps[key], m.repeats = alike, m.repeats+len(outcomes)
		return alike
	}
	listed := &stepOutcomes{first: int32(len(m.graph.results)), count: int32(len(outcomes)), err: err}
	m.spare.CopyFrom(m.State)
	for _, o := range outcomes {
		m.record(step, o)
	}
	listed.isSilent = err == nil && len(outcomes) == 1 && m.graph.results[listed.first].silent()
	if m.steps[key] = listed; done != "" && err == nil {
		m.lists[done] = listed
	}
	return listed
}

// doneBy spells out what some outcomes do, so that steps which could read more than they did share one list.
// It is "" if they heal, as what that comes to depends on the state.
func (m *builder) doneBy(step engine.Step, outcomes []engine.Outcome) string {
	key := append(m.key[:0], byte(step.Hook), byte(m.Fighters[step.Me].Side))
	for _, o := range outcomes {
		key = binary.LittleEndian.AppendUint64(key, math.Float64bits(o.P))
		key = binary.AppendUvarint(binary.AppendUvarint(key, math.Float64bits(o.Result)), uint64(len(o.Effects)))
		for _, e := range o.Effects {
			if e.Kind == engine.Heal {
				return ""
			}
			key = append(key, byte(e.Kind), byte(m.Fighters[e.Fighter].Side), byte(bit(m.Holds(e))))
			key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(e.Slot)), e.Amount)
		}
	}
	m.key = key
	return string(key)
}

// healedOutside finds a fighter whose health is held outside, where it can only go down, but who may be healed.
func (m *builder) healedOutside(outcomes []engine.Outcome) (fighter int32, found bool) {
	for _, o := range outcomes {
		for _, e := range o.Effects {
			if e.Kind == engine.Heal && !m.inside[m.Fighters[e.Fighter].Side] {
				return e.Fighter, true
			}
		}
	}
	return 0, false
}

// record adds an outcome to the results. The state must be the same as the spare, and is left so.
func (m *builder) record(step engine.Step, o engine.Outcome) {
	r := result{p: o.P, value: o.Result}
	var effects []engine.Effect
	var blows [2]points
	for _, e := range o.Effects {
		if e.Kind == engine.Count || m.Holds(e) {
			continue // so that outcomes which leave the state alike look alike
		}
		e.Fighter = m.Fighters[e.Fighter].Side
		effects = append(effects, e)
		r.drop[e.Fighter] = r.drop[e.Fighter] || e.Kind == engine.Drop
		if e.Kind != engine.Hurt {
			continue
		}
		for _, pool := range slices.Compact([]int32{0, e.Slot}) {
			blows[e.Fighter][pool] += int32(e.Amount)
		}
	}
	r.blow = [2]int32{m.points.number(blows[engine.A]), m.points.number(blows[engine.B])}
	if len(o.Effects) > 0 {
		m.credits = m.credits[:0]
		m.Totals(step, o, func(total engine.Measure, amount float64) {
			m.credits = append(m.credits, credit{m.measures.number(total), amount})
		})
		r.credits = slices.Clone(m.credits)
		m.CopyFrom(m.spare)
	}
	m.graph.results, m.effects = append(m.graph.results, r), append(m.effects, effects)
}

// shape is how a step's outcomes fall into branches, which depends only on whose health is held outside.
type shape struct {
	outside  [2]bool
	branches int
	branchOf []int32 // by outcome
	moves    []move
}

// move is the first of a step's outcomes to take some branch with some blows.
type move struct {
	edge              int32
	damage            [2]int32 // to the hit points held outside
	mayFall, mustFall uint8    // a bit for each side; one must if the blow would fell it at full health
}

// blowOn returns the part of a result's blows that falls on health held outside.
func (r *result) blowOn(outside [2]bool) (blow [2]int32) {
	for side := range blow {
		if outside[side] && !r.drop[side] {
			blow[side] = r.blow[side]
		}
	}
	return blow
}

// change appends what a result does to a situation.
func (m *builder) change(key []byte, result int32, outside [2]bool) []byte {
	key = binary.LittleEndian.AppendUint64(key, math.Float64bits(m.graph.results[result].value))
	for _, e := range m.effects[result] {
		if e.Kind != engine.Hurt || !outside[e.Fighter] {
			key = binary.AppendUvarint(append(key, byte(e.Kind), byte(e.Fighter)), uint64(e.Slot))
			key = binary.AppendUvarint(key, e.Amount)
		}
	}
	return key
}

func (m *builder) shapeOf(outcomes *stepOutcomes, step engine.Step) *shape {
	var outside [2]bool
	for side, f := range m.fightersOf(step) {
		outside[side] = f >= 0 && m.Health[f].IsUnknown()
	}
	for _, known := range outcomes.shapes {
		if known.outside == outside {
			return known
		}
	}
	made := &shape{outside: outside, branchOf: make([]int32, outcomes.count)}
	branches, moves := map[string]int32{}, map[[3]int32]bool{}
	for i := range outcomes.count {
		m.key = m.change(m.key[:0], outcomes.first+i, outside)
		branch, known := branches[string(m.key)]
		if !known {
			branch = int32(len(branches))
			branches[string(m.key)] = branch
		}
		made.branchOf[i] = branch
		blow := m.graph.results[outcomes.first+i].blowOn(outside)
		if way := [3]int32{branch, blow[engine.A], blow[engine.B]}; !moves[way] {
			moves[way] = true
			made.moves = append(made.moves, m.moveOf(i, blow))
		}
	}
	made.branches, outcomes.shapes = len(branches), append(outcomes.shapes, made)
	return made
}

func (m *builder) moveOf(edge int32, blows [2]int32) move {
	made := move{edge: edge}
	for side, blow := range blows {
		if blow == 0 {
			continue
		}
		_, stands := strike(m.points.values[m.full[side]], m.points.values[blow])
		made.damage[side] = m.points.values[blow][0]
		made.mayFall |= 1 << side
		made.mustFall |= uint8(bit(!stands)) << side
	}
	return made
}

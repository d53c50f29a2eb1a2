package vm

import (
	"cmp"
	"slices"

	"riposte/engine"
	"riposte/variants/internal/schema"
	"riposte/variants/internal/value"
	"riposte/variants/internal/words"
)

// recorder stands between the rules and the State. While the machine is
// Listing, effects go in a list and reads look through it.
type recorder struct {
	mode    Mode
	Effects Effects
	Reads   []Input // while Listing
	healths map[seenHealth]uint64
	actors  [2]int32
}

// Effects is what a step has done so far. Lists that mean the same are mostly equal.
type Effects []engine.Effect

// compareEffects puts harm first, then marks, then counts. A fighter's harms keep their order.
func compareEffects(x, y engine.Effect) int {
	if x.Kind <= engine.Drop && y.Kind <= engine.Drop {
		return cmp.Compare(x.Fighter, y.Fighter)
	}
	return cmp.Or(cmp.Compare(x.Kind, y.Kind), cmp.Compare(x.Fighter, y.Fighter), cmp.Compare(x.Slot, y.Slot))
}

// Add puts an effect in its place, or merges it with one that is there.
func (list *Effects) Add(e engine.Effect) {
	if e.Amount == 0 && (e.Kind <= engine.Heal || e.Kind == engine.Count) {
		return
	}
	all, at := *list, len(*list)
	if e.Kind == engine.Finish && slices.ContainsFunc(all, func(old engine.Effect) bool { return old.Kind == e.Kind }) {
		return // the first counts
	}
	for at > 0 && compareEffects(all[at-1], e) > 0 {
		at--
	}
	// Harms of one kind in a row can be taken in any order, and added up.
	for ; at > 0 && all[at-1].Kind == e.Kind && compareEffects(all[at-1], e) == 0 && all[at-1].Slot >= e.Slot; at-- {
		if old := &all[at-1]; old.Slot == e.Slot {
			if e.Kind == engine.SetMark || e.Kind == engine.SetShared {
				old.Amount = 0
			}
			old.Amount += e.Amount
			return
		}
	}
	*list = slices.Insert(all, at, e)
}

// Affect carries out an effect, or records it.
func (m *Machine) Affect(e engine.Effect) error {
	if m.State.Step.Hook == engine.Payoff {
		return errPayoffActs
	}
	if err := m.logLine(); err != nil {
		return err
	}
	if e.Kind == engine.Hurt {
		lost := e.Amount
		for _, old := range m.Effects {
			if old.Kind == engine.Hurt && old.Fighter == e.Fighter {
				lost += old.Amount
			}
		}
		if m.mode == Playing {
			lost = e.Amount + uint64(m.State.Lost(e.Fighter))
		}
		if lost > schema.MaxNumber {
			return words.ErrTooMuchDamage
		}
	}
	if m.mode == Playing {
		m.State.Apply(e)
	} else {
		m.Effects.Add(e)
		m.fuel -= len(m.Effects)
	}
	return nil
}

// SortedEffects returns those of the step just recorded, with the events in their usual order.
func (m *Machine) SortedEffects() []engine.Effect {
	all := slices.Clone(m.Effects)
	rank := func(event int32) int {
		if int(event) < len(m.ranks) && m.ranks[event] > 0 {
			return m.ranks[event]
		}
		return len(m.ranks) + 1
	}
	first := slices.IndexFunc(all, func(e engine.Effect) bool { return e.Kind == engine.Count })
	if first >= 0 {
		slices.SortFunc(all[first:], func(x, y engine.Effect) int {
			return cmp.Or(
				cmp.Compare(rank(x.Slot), rank(y.Slot)),
				cmp.Compare(m.events[x.Slot], m.events[y.Slot]),
				cmp.Compare(x.Fighter, y.Fighter),
			)
		})
	}
	return all
}

// Input names something about the fight that the rules can read: a kind, a fighter and a slot, in 4, 16 and 12 bits.
type Input uint32

// The kinds of input.
const (
	cellInput = iota
	sharedInput
	optionInput
	actionInput
	roundInput
	pointsInput
	standingInput
	healthInput // all that decides what effects on a fighter come to
	ownTeamInput
	foeTeamInput
	conductInput // how the fighter's side decides
	numberInput
	presenceInput
	roomInput // for the fighter's team to grow
)

func inputOf(kind uint32, fighter, slot int32) Input {
	return Input(kind<<28 | uint32(fighter)<<12 | uint32(slot))
}

// seenHealth is the value of a healthInput.
type seenHealth struct {
	engine.Health
	full        [engine.MaxPools]int32
	sees, hides bool
}

// Read returns an input as it was when the step began.
func (m *Machine) Read(in Input) uint64 {
	s, f, slot := m.State, int32(in>>12&0xffff), int(in&0xfff)
	switch kind := in >> 28; {
	case kind == optionInput:
		return uint64(m.options[slot])
	case kind == sharedInput:
		return s.Shared()[slot]
	case kind == actionInput:
		return uint64(s.Step.Action)
	case kind == roundInput:
		return uint64(s.Round())
	case int(f) >= len(s.Health):
		return uint64(value.Unbound) // remembered from a larger fight
	case kind == conductInput:
		return m.conductOf(s.Fighters[f].Side)
	case kind == cellInput:
		return s.Cells[int(f)*s.Stride+slot]
	case kind == pointsInput && !s.Hiding:
		return uint64(s.Health[f].Points[slot])
	case kind == pointsInput:
		return uint64(s.Seen(f).Points[slot])
	case kind == standingInput && !s.Hiding:
		return uint64(bit(s.Health[f].Standing))
	case kind == standingInput:
		return uint64(bit(s.Seen(f).Standing))
	case kind == numberInput:
		return uint64(s.Fighters[f].Number)
	case kind == presenceInput:
		return uint64(s.Seen(f).Presence)
	case kind == roomInput:
		return uint64(s.RoomOf(s.Fighters[f].Team))<<32 | uint64(s.Reserves)
	case kind == healthInput:
		h := seenHealth{s.Health[f], s.Fighters[f].Full, s.Sees(f), s.Hides(f)}
		if _, known := m.healths[h]; !known {
			if m.healths == nil {
				m.healths = map[seenHealth]uint64{}
			}
			m.healths[h] = uint64(len(m.healths))
			m.Interned += 250
		}
		return m.healths[h]
	}
	team := s.Teams[s.Fighters[f].Team]
	if in>>28 == foeTeamInput {
		team = s.TeamOf(1 - s.Fighters[f].Side)
	}
	return uint64(team.From)<<32 | uint64(team.To)
}

func (m *Machine) trackRead(in Input) {
	if m.mode == Listing && !slices.Contains(m.Reads, in) {
		m.Reads = append(m.Reads, in)
	}
}

func (m *Machine) read(in Input) uint64 {
	m.trackRead(in)
	return m.Read(in)
}

func (m *Machine) option(i int) Value { return Value(m.read(inputOf(optionInput, 0, int32(i)))) }

func (m *Machine) cell(kind engine.EffectKind, f, slot int32) Value {
	if m.mode == Listing {
		for _, e := range m.Effects {
			if e.Kind == kind && e.Fighter == f && e.Slot == slot {
				return Value(e.Amount)
			}
		}
	}
	if kind == engine.SetShared {
		return Value(m.read(inputOf(sharedInput, f, slot)))
	}
	return Value(m.read(inputOf(cellInput, f, slot)))
}

func (m *Machine) team(f int32, kind uint32) engine.Team {
	ends := m.read(inputOf(kind, f, 0))
	team := engine.Team{From: int32(ends >> 32), To: int32(ends)}
	for i := 0; m.mode == Listing && i < len(m.Effects); i++ {
		if e := &m.Effects[i]; e.Kind == engine.Join && e.Slot == team.To {
			team.To = int32(e.Amount)
		}
	}
	return team
}

// NextReserves is for words.World.
func (m *Machine) NextReserves(f int32) (row engine.Team, isFull bool) {
	from, room := m.team(f, ownTeamInput).To, m.read(inputOf(roomInput, f, 0))
	row = engine.Team{From: from, To: from + int32(room)}
	return row, row.To > int32(room>>32)
}

func (m *Machine) isHere(f int32) bool {
	if h, changed := m.harmed(f); changed {
		return h.Presence == engine.Here
	}
	return m.read(inputOf(presenceInput, f, 0)) == uint64(engine.Here)
}

// harmed returns a fighter's health as the step in hand sees it, if the step has changed it.
func (m *Machine) harmed(f int32) (h engine.Health, changed bool) {
	if m.mode != Listing {
		return h, false
	}
	for _, e := range m.Effects {
		if e.Kind > engine.Drop || e.Fighter != f {
			continue
		}
		if !changed {
			h, changed = m.State.Health[f], true
			m.trackRead(inputOf(healthInput, f, 0))
		}
		h.Apply(e, m.State.Body(f), m.State.Hides(f))
	}
	if changed && m.State.Sees(f) {
		h.Reveal(m.State.Body(f))
	}
	return h, changed
}

func (m *Machine) points(f, pool int32) (int32, error) {
	if m.healthTag == value.TagFighter {
		return m.State.Health[f].Points[pool], nil
	}
	if m.State.Health[f].IsUnknown() {
		return 0, m.raise(&engine.NeedsHP{Fighter: f})
	}
	if h, changed := m.harmed(f); changed {
		return h.Points[pool], nil
	}
	return int32(m.read(inputOf(pointsInput, f, pool))), nil
}

func (m *Machine) standing(f int32) (bool, error) {
	h, changed := m.harmed(f)
	switch {
	case changed && h.IsUnknown():
		return false, m.raise(&engine.NeedsHP{Fighter: f})
	case changed:
		return h.Standing, nil
	}
	return m.read(inputOf(standingInput, f, 0)) != 0, nil
}

package engine

// This file is those who leave a fight, come to it late or join it, and fights that the rules finish.
//
// Whoever may join is laid out beforehand. After a team's own fighters come rows of reserves, each with one of
// every kind that can join. The nth to join is the one of its kind in the nth row, so a team stays in the order
// of its fighters' numbers. The State's Teams end at the last row in use, and nothing looks past that.

// Presence says whether a fighter is in the fight. Only one who is Here can stand, fall, or be hurt or healed.
type Presence uint8

// The kinds of presence.
const (
	Here     Presence = iota
	Gone              // it has left
	Expected          // it arrives in a later round
	InReserve
)

// ending is what the rules have said with Finish.
type ending struct {
	number  int32 // from 1, or 0 if they have not
	verdict Verdict
}

// EndingName names the Slot of a Finish. Past the Setup's Endings it is numbered as an event.
func (s *Setup) EndingName(number int32, events []string) string {
	if n := int(number) - 1 - len(s.Endings); n >= 0 {
		return events[n][len(EndingPrefix):]
	}
	return s.Endings[number-1]
}

func (s *State) finishAs(e Effect) {
	if s.ending.number != 0 {
		return
	}
	if s.ending = (ending{e.Slot, Drawn}); e.Amount > 0 {
		s.ending.verdict = Verdict(s.Fighters[e.Fighter].Side)
	}
	if s.Story != nil {
		s.Story(e, Health{})
	}
}

func (s *State) firstExpected(side int32) int32 {
	for team := s.Setup.Teams[side*s.fight]; team.From < team.To; team.From++ {
		if s.Health[team.From].Presence == Expected {
			return team.From
		}
	}
	return -1
}

// arrive brings on those whose round has come.
func (s *State) arrive() {
	for side := range int32(2) {
		team := s.Setup.Teams[side*s.fight]
		for f := team.From; f < team.To; f++ {
			if h := &s.Health[f]; h.Presence == Expected && s.round >= s.Fighters[f].Arrives {
				before := *h
				h.Presence, h.Standing = Here, true
				if s.list(side); s.Story != nil {
					s.Story(Effect{Kind: Join, Fighter: f}, before)
				}
			}
		}
	}
}

// admit gives a place in the order of turns to those who have joined. In an order of fighters that is settled, it is the last.
func (s *State) admit() {
	isKept, anyNew := s.byFighters && s.first != undecided, false
	for side := range int32(2) {
		for f := s.Setup.Teams[side*s.fight].To; f < s.TeamOf(side).To; f++ {
			if h := &s.Health[f]; h.flags&isNew != 0 {
				if h.flags, anyNew = h.flags&^isNew, true; s.simultaneous && h.Standing {
					s.flags[f] |= due
				}
				if isKept {
					s.queues[0].order = append(s.queues[0].order, f)
				}
			}
		}
	}
	if anyNew && !isKept {
		s.lineUp()
	}
}

// hasPlace reports that a fighter is in the order of turns.
func (h *Health) hasPlace() bool { return h.Presence != InReserve && h.flags&isNew == 0 }

// RoomOf is where the reserves of a team end.
func (s *Setup) RoomOf(team int32) int32 {
	if int(team)+1 < len(s.Teams) {
		return s.Teams[team+1].From
	}
	return int32(len(s.Fighters))
}

// recount finds how many of a side are still to arrive, and the last row of its reserves that is in use.
func (s *State) recount(side int32) {
	team := side * s.fight
	to, room := s.Setup.Teams[team].To, s.RoomOf(team)
	s.awaited[side&1] = 0
	for f := s.Teams[team].From; f < to; f++ {
		s.awaited[side&1] += int32(bit(s.Health[f].Presence == Expected))
	}
	for f := to; f < min(to+s.Reserves, room); f++ {
		if s.Health[f].Presence != InReserve {
			to += s.Reserves
		}
	}
	s.Teams[team].To = to
}

// dismiss puts all who have joined back in reserve.
func (s *State) dismiss() {
	for i, team := range s.Setup.Teams {
		from, to := int(team.To), int(s.Teams[i].To)
		copy(s.Cells[from*s.Stride:to*s.Stride], s.Start[from*s.Stride:])
		for f := from; f < to; f++ {
			s.Health[f], s.flags[f], s.ranks[f] = Health{Presence: InReserve}, 0, 0
		}
		s.Teams[i] = team
	}
}

// resetWithEndings is the part of Reset for the fighters. It passes over the reserves, who may be thousands.
func (s *State) resetWithEndings() {
	s.dismiss()
	for _, team := range s.Teams {
		from, to := int(team.From), int(team.To)
		copy(s.Cells[from*s.Stride:to*s.Stride], s.Start[from*s.Stride:])
		for f := from; f < to; f++ {
			s.Health[f], s.flags[f], s.ranks[f] = Health{Points: s.Fighters[f].Full, Standing: true}, 0, 0
			if s.Fighters[f].Arrives > 1 {
				s.Health[f].Presence, s.Health[f].Standing = Expected, false
			}
		}
	}
	copy(s.Shared(), s.Start[len(s.Start)-s.SharedMarks:])
}

// addComings notes who left and who joined in an encounter that has ended, and what finished it.
func (l *ledger) addComings(s *State, weight float64) {
	for i, team := range s.Teams {
		for f := team.From; f < team.To; f++ {
			kind, presence := s.Fighters[f].Kind, s.Health[f].Presence
			l.left[kind] += float64(weight * float64(bit(presence == Gone)))
			l.joined[kind] += float64(weight * float64(bit(presence != InReserve && f >= s.Setup.Teams[i].To)))
		}
	}
	for len(l.endings) <= int(s.ending.number) {
		l.endings = append(l.endings, 0)
	}
	l.endings[s.ending.number] += weight
}

package engine

import (
	"encoding/binary"
	"math"
)

// The bits that encode keeps with a fighter's flags.
const (
	standingBit = 4 << iota
	droppedBit
	hiddenBit
	newBit
	presenceShift = 6
)

// ignoresFallen is false while every fighter rolls initiative, as those whom an earlier roll fells still do.
func (s *State) ignoresFallen() bool {
	return s.IgnoresFallen && !(s.phase == ordering && s.byFighters && s.first == undecided)
}

// forgotten reports that nothing more can depend on a fighter's wounds or marks.
func (s *State) forgotten(f int) bool {
	return s.ignoresFallen() && s.Health[f].isDown() && s.flags[f]&due == 0 || s.Health[f].Presence == InReserve
}

// Encode appends all that decides a fight's future.
func (s *State) Encode(to []byte) []byte {
	a, b := &s.queues[0], &s.queues[1]
	to = append(to, byte(s.phase)|byte(s.first)<<4|byte(s.side)<<6|byte(bit(s.Hiding))<<7, byte(a.at), byte(b.at),
		byte(a.stage)|a.action<<2|byte(s.verdict)<<6, byte(b.stage)|b.action<<2)
	for _, n := range [...]int32{s.fight, min(s.round, int32(s.LastRound)), s.cursor, s.foe} {
		to = appendNumber(to, uint64(n))
	}
	for i := 0; s.byFighters && i < len(s.queues); i++ {
		to = append(to, byte(len(s.queues[i].order)))
		for _, f := range s.queues[i].order {
			to = appendNumber(to, uint64(f))
		}
	}
	if s.HasEndings {
		to = appendNumber(to, uint64(s.ending.number)<<2|uint64(s.ending.verdict))
	}
	for _, team := range s.Teams {
		if s.Reserves > 0 {
			to = appendNumber(to, uint64(team.To))
		}
		to = s.encodeTeam(to, team)
	}
	for _, cell := range s.Shared() {
		to = appendWord(to, cell)
	}
	return to
}

func (s *State) encodeTeam(to []byte, team Team) []byte {
	for f := int(team.From); f < int(team.To); f++ {
		h := &s.Health[f]
		bits := bit(h.Standing)*standingBit | bit(h.Dropped && !s.ignoresFallen())*droppedBit | bit(h.Hidden[0] > 0)*hiddenBit | bit(h.flags&isNew != 0)*newBit
		to = append(to, s.flags[f]|byte(bits)|byte(h.Presence)<<presenceShift)
		if s.phase == ordering {
			to = appendWord(to, math.Float64bits(s.ranks[f]))
		}
		if !h.Standing && s.forgotten(f) {
			continue
		}
		for pool := range s.Pools {
			to = appendNumber(to, uint64(h.Points[pool]-UnknownHP))
			if h.Hidden[0] > 0 {
				to = appendNumber(to, uint64(h.Hidden[pool]))
			}
		}
		for _, cell := range s.Marks(int32(f)) {
			to = appendWord(to, cell)
		}
	}
	return to
}

// appendNumber is binary.AppendUvarint, with its usual case first.
func appendNumber(to []byte, n uint64) []byte {
	if n < 0x80 {
		return append(to, byte(n))
	}
	return binary.AppendUvarint(to, n)
}

// smallKinds bounds the high half of a cell that holds a whole number or a truth.
const smallKinds = 2

// appendWord is short for the rules' small numbers and truths. It is not for their
// texts, whose numbers depend on what ran before, since length is charged as work.
func appendWord(to []byte, word uint64) []byte {
	if high, low := word>>32, uint64(uint32(word)); high < smallKinds && low < 16 {
		return append(to, byte(high<<4|low))
	}
	return binary.AppendUvarint(append(to, 0xff), word)
}

type reader string

func (r *reader) byte() byte {
	b := (*r)[0]
	*r = (*r)[1:]
	return b
}

func (r *reader) number() (n uint64) {
	for shift := 0; ; shift += 7 {
		b := r.byte()
		if n |= uint64(b&0x7f) << shift; b < 0x80 {
			return n
		}
	}
}

func (r *reader) word() uint64 {
	if b := uint64(r.byte()); b != 0xff {
		return b>>4<<32 | b&15
	}
	return r.number()
}

// Decode undoes Encode.
func (s *State) Decode(key string) {
	r := reader(key)
	head, aAt, bAt, aStage, bStage := r.byte(), r.byte(), r.byte(), r.byte(), r.byte()
	s.phase, s.first, s.side, s.Hiding, s.verdict = phase(head&15), int32(head>>4&3), int32(head>>6&1), head>>7 != 0, Verdict(aStage>>6)
	s.fight, s.round, s.cursor, s.foe = int32(r.number()), int32(r.number()), int32(r.number()), int32(r.number())
	for i := 0; s.byFighters && i < len(s.queues); i++ {
		q := &s.queues[i]
		q.order = q.order[:0]
		for range r.byte() {
			q.order = append(q.order, int32(r.number()))
		}
	}
	if s.HasEndings {
		n := r.number()
		s.ending = ending{int32(n >> 2), Verdict(n & 3)}
		s.dismiss()
	}
	for i := range s.Teams {
		if s.Reserves > 0 {
			s.Teams[i].To = int32(r.number())
		}
		s.decodeTeam(&r, s.Teams[i])
	}
	for i, shared := 0, s.Shared(); i < len(shared); i++ {
		shared[i] = r.word()
	}
	s.list(0)
	s.list(1)
	if !s.byFighters {
		s.lineUp()
	}
	a, b := &s.queues[0], &s.queues[1]
	a.at, a.stage, a.action = int32(aAt), stage(aStage&3), aStage>>2&15
	b.at, b.stage, b.action = int32(bAt), stage(bStage&3), bStage>>2&15
}

func (s *State) decodeTeam(r *reader, team Team) {
	for f := int(team.From); f < int(team.To); f++ {
		flags, h := r.byte(), &s.Health[f]
		s.flags[f], s.ranks[f] = flags&(due|engaged), 0
		*h = Health{Standing: flags&standingBit != 0, flags: uint8(bit(flags&newBit != 0) * isNew), Presence: Presence(flags >> presenceShift)}
		h.Dropped = flags&droppedBit != 0 || h.Presence == Gone
		if s.phase == ordering {
			s.ranks[f] = math.Float64frombits(r.word())
		}
		if s.forgotten(f) {
			continue
		}
		for pool := range s.Pools {
			h.Points[pool] = int32(r.number()) + UnknownHP
			if flags&hiddenBit != 0 {
				h.Hidden[pool] = int32(r.number())
			}
		}
		marks := s.Marks(int32(f))
		for i := range marks {
			marks[i] = r.word()
		}
	}
}

// CopyFrom puts a fight where another of the same Setup is. It is quicker than Decode, and leaves the totals alone.
func (s *State) CopyFrom(other *State) {
	copy(s.Health, other.Health)
	copy(s.Teams, other.Teams)
	for f := range int32(len(s.Health)) {
		copy(s.Marks(f), other.Marks(f))
	}
	copy(s.Shared(), other.Shared())
	own := s.position
	s.position, s.Hiding = other.position, other.Hiding
	s.ranks, s.flags = append(own.ranks[:0], other.ranks...), append(own.flags[:0], other.flags...)
	for i := range s.queues {
		s.queues[i].order = append(own.queues[i].order[:0], other.queues[i].order...)
	}
	for i := range s.standing {
		s.standing[i] = append(s.standing[i][:0], other.standing[i]...)
	}
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

package engine

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// place is a situation of a graph, and the table that it waits for.
type place struct {
	situation
	table *table
}

// places numbers situations. A Go map would allocate a second copy of each, and is slow to hash them.
type places struct {
	blocks [][]place // which never move
	count  int32
	slots  []slot // open addressing
}

type slot struct {
	hash   uint32
	number int32 // plus one
}

const placesInBlock = 64

func (p *places) at(n int32) *place { return &p.blocks[n/placesInBlock][n%placesInBlock] }

func (p *places) number(s *situation, t *table) (n int32, isNew bool) {
	if 2*int(p.count) >= len(p.slots) {
		p.grow()
	}
	hash := s.hash()
	for at := hash; ; at++ {
		switch found := &p.slots[int(at)&(len(p.slots)-1)]; {
		case found.number == 0:
			if p.count%placesInBlock == 0 {
				p.blocks = append(p.blocks, make([]place, placesInBlock))
			}
			*p.at(p.count) = place{*s, t}
			p.count++
			*found = slot{hash, p.count}
			return p.count - 1, true
		case found.hash == hash && p.at(found.number-1).situation == *s:
			return found.number - 1, false
		}
	}
}

func (p *places) grow() {
	old := p.slots
	p.slots = make([]slot, max(2*placesInBlock, 2*len(old)))
	for _, moved := range old {
		for at := int(moved.hash); moved.number != 0; at++ {
			if free := &p.slots[at&(len(p.slots)-1)]; free.number == 0 {
				*free, moved = moved, slot{}
			}
		}
	}
}

func (s *situation) hash() uint32 {
	mix := func(x, y uint64) uint64 {
		high, low := bits.Mul64(x^0xa0761d6478bd642f, y^0xe7037ed1a0b428db)
		return high ^ low
	}
	small := [...]uint8{s.standing[A], s.standing[B], s.due[A], s.due[B], uint8(s.phase), s.first, s.cursor, s.action}
	hash := mix(math.Float64bits(s.lead)+uint64(s.shared), binary.LittleEndian.Uint64(small[:]))
	for i := range bits.Len8(s.standing[A] | s.standing[B]) {
		a, b := s.fighters[A][i], s.fighters[B][i]
		hash = mix(hash+uint64(a.marks)<<32+uint64(a.health), uint64(b.marks)<<32+uint64(b.health))
	}
	return uint32(hash)
}

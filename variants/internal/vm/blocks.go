package vm

import (
	"math"

	"go.starlark.net/starlark"

	"riposte/variants/internal/schema"
	"riposte/variants/internal/value"
	"riposte/variants/internal/words"
)

// This file is short cuts for the records that outlive a run, as those in stats do, and for decks.
// What they remember is free to work out, so that no limit depends on what ran before.

// blocks is what is remembered until the machine is renewed.
type blocks struct {
	parts map[[2]Value]Value // by record and key; Unbound where it has none
	decks map[Value]*piles
}

func (m *Machine) importFree(x starlark.Value) Value {
	fuel, g := m.fuel, gateway{Machine: m}
	v := m.Intern(g.importValue(x))
	m.fuel = fuel
	return v
}

// part looks in a record. It gives Unbound for a part that is not there.
func (m *Machine) part(record, key Value) (v Value, isRecord bool) {
	if record.Tag() != value.TagBoxed || m.IsTemporary(record) || key.Tag() != value.TagText {
		return 0, false
	}
	v, isKnown := m.parts[[2]Value{record, key}]
	if !isKnown {
		block, isRecord := m.Object(record).Boxed.(*schema.StatBlock)
		if !isRecord {
			return 0, false
		}
		v = value.Unbound
		if x, found, _ := block.Get(starlark.String(m.Text(key))); found {
			v = m.importFree(x)
		}
		if m.parts == nil {
			m.parts = map[[2]Value]Value{}
		}
		m.parts[[2]Value{record, key}] = v
		m.Interned += 64
	}
	return v, true
}

// piles is a deck whose mark fits in a word. Package words says how that is made up.
type piles struct {
	cards []Value
	full  []uint64
}

// pilesOf gives nil for a deck that the word itself must look at.
func (m *Machine) pilesOf(cards Value) *piles {
	p, isKnown := m.decks[cards]
	if isKnown {
		return p
	}
	p, ways := new(piles), 1.0
	for _, pair := range m.Object(cards).Boxed.(*schema.StatBlock).Items() {
		full, _ := schema.AsWhole(pair[1])
		p.cards, p.full, ways = append(p.cards, m.importFree(pair[0])), append(p.full, uint64(full)), ways*float64(full+1)
	}
	if ways == 1 || ways >= words.MostWays {
		p = nil
	}
	if m.decks == nil {
		m.decks = map[Value]*piles{}
	}
	m.decks[cards] = p
	return p
}

func (m *Machine) deckOf(args []Value, names []string) (deck words.Deck, isUsual bool) {
	if len(args) != 2 || len(names) > 0 || !m.actsUnlogged() || args[0].Tag() != value.TagFighter || args[1].Tag() != value.TagText {
		return deck, false
	}
	deck, isUsual = m.Layout.Decks[m.Text(args[1])]
	return deck, isUsual
}

func nativeShuffle(m *Machine, args []Value, names []string) (Value, error) {
	deck, isUsual := m.deckOf(args, names)
	if !isUsual {
		return 0, errUnusual
	}
	return value.None, m.setMark(args[0].Int(), deck.Mark, 0)
}

func nativeDraw(m *Machine, args []Value, names []string) (Value, error) {
	deck, isUsual := m.deckOf(args, names)
	if !isUsual {
		return 0, errUnusual
	}
	f := args[0].Int()
	var cards Value
	if deck.IsOption {
		cards = m.option(deck.At)
	} else {
		cards, _ = m.get(f, words.Cell{Kind: words.Stat, At: deck.At}) // a cell is always known
	}
	p := m.pilesOf(cards)
	if p == nil {
		return 0, errUnusual
	}
	mark, _ := m.get(f, deck.Mark)
	out := uint64(mark)
	if mark.IsFloat() {
		out = math.Float64bits(mark.Float())
	}
	m.room, m.fuel = m.room[:0], m.fuel-4*len(p.full)
	digits := out
	for _, full := range p.full {
		if left := full - digits%(full+1); left > 0 {
			m.room = append(m.room, int(left))
		}
		digits /= full + 1
	}
	row, _, left, err := m.Env.Card(m.room)
	if err != nil {
		return 0, err
	}
	pile, unit := 0, uint64(1)
	for ; ; pile, unit = pile+1, unit*(p.full[pile]+1) {
		if row -= bit(out/unit%(p.full[pile]+1) < p.full[pile]); row < 0 {
			break
		}
	}
	if mark = Value(out + unit); left == 1 {
		mark = 0
	} else if out+unit > math.MaxInt32 {
		mark = value.Float(math.Float64frombits(out + unit))
	}
	return p.cards[pile], m.setMark(f, deck.Mark, mark)
}

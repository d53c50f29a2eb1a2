package words

import (
	"cmp"
	"fmt"
	"math"

	"go.starlark.net/starlark"

	"riposte/configs"
	"riposte/variants/internal/schema"
)

// A deck's mark is one number. It has a digit for each kind of card, which
// is how many are out, and whose base is one more than how many there are.
// One that is too large for an Int of the machine's, but under MostWays, is kept as the bits of a Float, which needs no memory.

// MostWays keeps those bits from being a NaN. It is enough for 61 different cards.
const MostWays = 1 << 62

func cardsOut(mark starlark.Value) starlark.Int {
	if bits, isFloat := mark.(starlark.Float); isFloat {
		return starlark.MakeUint64(math.Float64bits(float64(bits)))
	}
	return mark.(starlark.Int)
}

func markOfCards(out starlark.Int) starlark.Value {
	if n, fits := out.Uint64(); fits && n > math.MaxInt32 && n < MostWays {
		return starlark.Float(math.Float64frombits(n))
	}
	return out
}

func (e *Env) deckArgs(word string, args starlark.Tuple, kwargs []starlark.Tuple) (f int32, deck Deck, err error) {
	var who, label starlark.Value
	var name string
	unpacking := starlark.UnpackArgs(word, args, kwargs, "fighter", &who, "deck", &name, "label?", &label)
	if err := cmp.Or(unpacking, e.mayAffect(word)); err != nil {
		return 0, deck, err
	}
	if f, err = fighterArg(word, who); err != nil {
		return 0, deck, err
	}
	if deck, found := e.Layout.Decks[name]; found {
		return f, deck, nil
	}
	return 0, deck, fmt.Errorf("there is no deck %q: declare it with deck(...). %s", name, configs.Suggest(name, e.Declared.DeckNames()))
}

// Card is Row, for the piles that are left in a deck.
func (e *Env) Card(weights []int) (row, face, cards int, err error) {
	row, face, cards, err = e.Row(weights)
	e.AtCard = err != nil
	return row, face, cards, err
}

func (e *Env) draw(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	f, deck, err := e.deckArgs("draw", args, kwargs)
	if err != nil {
		return nil, err
	}
	mark, holder := deck.Mark, e.Fighter(f)
	var cards starlark.Value
	if deck.IsOption {
		cards = e.World.Option(deck.At)
	} else {
		cards = holder.stat(Cell{Stat, deck.At})
	}
	out := cardsOut(holder.stat(mark))
	type pile struct {
		card starlark.Value
		unit starlark.Int // of its digit
	}
	piles, weights := make([]pile, 0, 16), make([]int, 0, 16)
	digits, unit := out, starlark.MakeInt(1)
	for _, pair := range cards.(*schema.StatBlock).Items() {
		full, _ := schema.AsWhole(pair[1])
		base := starlark.MakeInt(full + 1)
		if drawn, _ := digits.Mod(base).Int64(); int(drawn) < full {
			piles, weights = append(piles, pile{pair[0], unit}), append(weights, full-int(drawn))
		}
		digits, unit = digits.Div(base), unit.Mul(base)
	}
	if _, fits := unit.Int64(); !fits {
		const longDigitCost = 200
		e.World.Charge(longDigitCost * len(piles))
	}
	if len(piles) == 0 {
		return nil, fmt.Errorf("the deck %q has no cards to draw", deck.Name)
	}
	row, _, left, err := e.Card(weights)
	if err != nil {
		return nil, err
	}
	if e.Notes != nil {
		e.note("%s draws %s from %s, out of %d", holder.label(), LogText(piles[row].card), deck.Name, left)
	}
	if out = out.Add(piles[row].unit); left == 1 {
		return piles[row].card, e.putBack(f, deck)
	}
	return piles[row].card, e.World.SetMark(f, mark, markOfCards(out))
}

func (e *Env) shuffle(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	f, deck, err := e.deckArgs("shuffle", args, kwargs)
	if err != nil {
		return nil, err
	}
	return starlark.None, e.putBack(f, deck)
}

func (e *Env) putBack(f int32, deck Deck) error {
	mark := deck.Mark
	if e.Notes != nil && mark.Kind == SharedMark {
		e.note("%s is shuffled", deck.Name)
	} else if e.Notes != nil {
		e.note("%s shuffles %s", e.Fighter(f).label(), deck.Name)
	}
	return e.World.SetMark(f, mark, starlark.MakeInt(0))
}

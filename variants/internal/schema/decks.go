package schema

import (
	"cmp"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"riposte/configs"
)

// Deck is some cards that are drawn without being put back. It is a setting, whose
// record says how many there are of each card, and a mark for those that are out.
type Deck struct {
	Name     string
	Setting  string // the name of its stat, or option
	IsOption bool
	Mark     string // which no rule can spell

	isShared bool
	cards    starlark.Value
	help     string
	at       configs.Place
}

func (d *Declarations) deck(c Call) error {
	deck := Deck{at: c.At}
	if err := c.unpack("name", &deck.Name, "cards", &deck.cards, "help?", &deck.help, "shared?", &deck.isShared); err != nil {
		return err
	}
	if err := checkName("deck", deck.Name, d.DeckNames()); err != nil {
		return err
	}
	_, isFunction := deck.cards.(Function)
	deck.IsOption, deck.Mark = deck.isShared && !isFunction, "drawn from "+deck.Name
	d.Decks = append(d.Decks, deck)
	return nil
}

// DeckNames lists the decks.
func (d *Declarations) DeckNames() (names []string) {
	for _, deck := range d.Decks {
		names = append(names, deck.Name)
	}
	return names
}

// buildDecks comes after the file's own stats, which a deck's function may read, and whose names win.
func (d *Declarations) buildDecks() error {
	for i := range d.Decks {
		deck, list, taken := &d.Decks[i], &d.Stats, d.fighterNames()
		if deck.Setting = deck.Name; deck.IsOption {
			list, taken = &d.Options, ParamNames(d.Options)
		}
		if _, isTaken := configs.Find(deck.Name, append(taken, "count", "weapon", "team", "name")); isTaken {
			deck.Setting += "_deck"
		}
		help := cmp.Or(deck.help, "A deck: how many there are of each card")
		args := starlark.Tuple{starlark.String(deck.Setting), deck.cards, starlark.String(help)}
		if err := d.param(Call{Word: "deck", Args: args, At: deck.at}, list); err != nil {
			return deck.at.Errorf("%v", err)
		}
		(*list)[len(*list)-1].isDeck = true
		d.Marks = append(d.Marks, Mark{Name: deck.Mark, Start: starlark.MakeInt(0), Shared: deck.isShared, At: deck.at})
	}
	return nil
}

// checkDecks makes sure that every fighter's decks are of whole cards, and that all agree on a shared one.
func (m *Matchup) checkDecks() error {
	for _, deck := range m.set.Decks {
		var all []Value
		if deck.IsOption {
			all = append(all, m.options[ParamIndex(m.set.Options, deck.Setting)])
		}
		for _, kind := range slices.Concat(m.sides[0].everyKind(), m.sides[1].everyKind()) {
			if !deck.IsOption && kind.fault == nil {
				all = append(all, kind.Stats[ParamIndex(m.set.Stats, deck.Setting)])
			}
		}
		for _, cards := range all {
			if err := checkCards(cards); err != nil {
				return deck.at.Errorf(`the deck %q must give each card and how many there are, as in {"miss": 1, 0: 6}, but %v`, deck.Name, err)
			} else if deck.isShared && cards != all[0] {
				return deck.at.Errorf("the shared deck %q is %s for one fighter but %s for another. "+
					"Work it out from options, and change it for both sides at once", deck.Name, all[0], cards)
			}
		}
	}
	return nil
}

func checkCards(cards Value) error {
	if cards.blockType() != Record {
		return fmt.Errorf("it is %s", cards.Brief())
	}
	for _, card := range cards.parts() {
		if n, isWhole := AsWhole(ToStarlark(card.value)); !isWhole || n < 0 || n > MaxNumber/1000 {
			return fmt.Errorf("it has %s of the card %s", card.value, card.key)
		}
	}
	return nil
}

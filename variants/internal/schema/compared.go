package schema

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"riposte/configs"
)

// comparedText is what the rules look for in a setting of free text, as "undead" is in foe.kind == "undead".
type comparedText struct {
	sought    []string
	written   map[string]bool // every text in the file
	spellings []string        // the same, where any may be what is looked for
}

// NoteCompared says that the rules compare an attribute with some text. written is every text in the file.
func (d *Declarations) NoteCompared(attribute, text string, written map[string]bool) {
	if attribute == "name" {
		d.soughtNames = append(d.soughtNames, text)
	}
	for _, p := range slices.Concat(d.Stats, d.Fields, d.Options) {
		if p.Name == attribute && (p.Type == Text || p.Type == List) && len(p.Choices) == 0 {
			p.compared.sought, p.compared.written = append(p.compared.sought, text), written
		}
	}
}

// NoteWritten gives every text in the file. A word in a list may be compared with any of
// them, or with any other setting's text, so in a file that has lists all take its spelling.
func (d *Declarations) NoteWritten(written map[string]bool) {
	if !d.HasBlocks() {
		return
	}
	spellings := slices.Sorted(maps.Keys(written))
	for _, p := range slices.Concat(d.Stats, d.Fields, d.Options) {
		p.compared.written, p.compared.spellings = written, spellings
	}
}

// split takes "cold fire" apart if the rules know both words, and "cold and fire" if they know either.
func (c comparedText) split(text string) []string {
	isKnown := func(word string) bool {
		_, found := configs.Find(word, c.spellings)
		return found
	}
	joined, spaced := strings.Split(text, " and "), strings.Fields(text)
	switch {
	case isKnown(text):
	case slices.ContainsFunc(joined, isKnown):
		return joined
	case !slices.ContainsFunc(spaced, func(word string) bool { return !isKnown(word) }):
		return spaced
	}
	return []string{text}
}

// parse takes "Undead" for the "undead" that the rules look for, and refuses "undaed".
func (c comparedText) parse(text string) (Value, error) {
	if c.written[text] {
		return Value{text}, nil
	}
	if spelling, found := configs.Find(text, c.sought); found {
		return Value{spelling}, nil
	} else if spelling, found := configs.Find(text, c.spellings); found {
		return Value{spelling}, nil
	}
	for _, other := range c.sought {
		if IsSlip(text, other) {
			return Value{}, fmt.Errorf("is %q, where the rules look for %q. Correct it or, if they really differ, "+
				"say so at the top of the rule file: EXPECTED = [%[1]q]", text, other)
		}
	}
	return Value{text}, nil
}

package schema

import (
	"fmt"
	"slices"

	"riposte/configs"
)

// comparedText is what the rules look for in a setting of free text, as "undead" is in foe.kind == "undead".
type comparedText struct {
	sought  []string
	written map[string]bool // every text in the file
}

// NoteCompared says that the rules compare an attribute with some text. written is every text in the file.
func (d *Declarations) NoteCompared(attribute, text string, written map[string]bool) {
	if attribute == "name" {
		d.soughtNames = append(d.soughtNames, text)
	}
	for _, p := range slices.Concat(d.Stats, d.Fields, d.Options) {
		if p.Name == attribute && p.Type == Text && len(p.Choices) == 0 {
			p.compared = comparedText{append(p.compared.sought, text), written}
		}
	}
}

// parse takes "Undead" for the "undead" that the rules look for, and refuses "undaed".
func (c comparedText) parse(text string) (Value, error) {
	if c.written[text] {
		return Value{text}, nil
	}
	if spelling, found := configs.Find(text, c.sought); found {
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

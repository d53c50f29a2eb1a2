package schema

import (
	"fmt"
	"slices"
	"strings"

	"riposte/configs"
	"riposte/variants/dice"
)

// This file reads a list or a record as it is typed in a setting or a cell.

func (p *Param) hasParts() bool { return p.Type == List || p.Type == Record }

// takes reports that a setting can hold some list or record. One that is none by default has not said what it is for.
func (p *Param) takes(v Value) bool {
	isOpen := p.Optional && p.Default.IsNone() && p.Type == Whole && len(p.Choices)+len(p.Grid)+len(p.Alternatives) == 0
	return v.blockType() != "" && (p.Type == v.blockType() || isOpen)
}

// noteItems learns from the file's own values what a list is of.
func (p *Param) noteItems(list Value) {
	if items := list.parts(); list.blockType() == List && p.item.IsNone() && len(items) > 0 {
		p.item = items[0].value
	}
}

// parseBlock reads [a, b] or {needs: 4}.
func (p *Param) parseBlock(text string) (Value, error) {
	data, err := configs.ParseData(text)
	if err != nil {
		return Value{}, fmt.Errorf("must be a %s, but %w", p.Type, err)
	}
	v := fromData(data)
	if p.Type == List && v.blockType() == Record {
		v = newBlock(false, []part{{value: v}})
	}
	switch {
	case !p.takes(v):
		return Value{}, fmt.Errorf("must be a %s, but this is a %s: %.60s. To read it, declare a stat that is one, as in stat(\"NAME\", %s), "+
			"and work %s out from that with a lambda", p.Type, v.blockType(), text, map[Type]string{List: "[]", Record: "record()"}[v.blockType()], p.Name)
	case v.blockType() == List:
		return p.listOf(v.parts())
	}
	// A card called "+1" is typed just as the number is.
	parts := v.parts()
	for i, typed := range parts {
		for _, own := range p.Default.parts() {
			if text, isText := own.key.of.(string); isText && typed.key == (Value{configs.ParseWord(text)}) {
				parts[i].key = own.key
			}
		}
	}
	return newBlock(true, parts), nil
}

// parseWords reads "cold, fire", "cold+fire" or "cold and fire" as a list.
func (p *Param) parseWords(text string) (Value, error) {
	if noneMark.MatchString(text) || text == "" {
		return newBlock(false, nil), nil
	}
	words := []string{text}
	_, notDice := dice.Parse(text)
	if i := slices.IndexFunc([]string{";", "|", ",", "/"}, func(s string) bool { return strings.Contains(text, s) }); i >= 0 {
		words = strings.Split(text, ";|,/"[i:i+1])
	} else if notDice != nil || !strings.ContainsAny(text, "dD") {
		words = strings.Split(strings.TrimPrefix(text, "+"), "+")
	}
	var items []part
	for _, word := range words {
		for _, word := range p.compared.split(strings.TrimPrefix(strings.TrimSpace(word), "and ")) {
			if word != "" {
				items = append(items, part{value: Value{configs.ParseWord(word)}})
			}
		}
	}
	return p.listOf(items)
}

// listOf holds items to what the file's own lists are of, and spells words as the rules do.
func (p *Param) listOf(items []part) (Value, error) {
	for i, item := range items {
		text, isText := item.value.of.(string)
		var err error
		if !p.item.IsNone() && p.item.blockType() != item.value.blockType() {
			err = fmt.Errorf("must be a list of the like of %.60s, but it has %.60s", p.item, item.value)
		} else if isText {
			items[i].value, err = p.compared.parse(text)
		}
		if err != nil {
			return Value{}, err
		}
	}
	return newBlock(false, items), nil
}

// HasBlocks reports that some setting is, or may be given, a list or a record.
func (d *Declarations) HasBlocks() bool {
	return slices.ContainsFunc(slices.Concat(d.Stats, d.Fields, d.Options), (*Param).hasParts)
}

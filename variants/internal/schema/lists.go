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
	if v = v.like(p.Default); p.Type == List {
		v = v.like(newBlock(false, []part{{value: p.item}}))
	}
	switch {
	case !p.takes(v):
		return Value{}, fmt.Errorf("must be a %s, but this is a %s: %.60s. To read it, declare a stat that is one, as in stat(\"NAME\", %s), "+
			"and work %s out from that with a lambda",
			p.Type, v.blockType(), text, map[Type]string{List: "[]", Record: "record()"}[v.blockType()], p.Name)
	case v.blockType() == List:
		return p.listOf(v.parts())
	}
	return v, nil
}

// like reads "4" as a number where the rules' own value has one, and 4 as text where that has dice or a card called "+4".
func (v Value) like(model Value) Value {
	text, isText := v.of.(string)
	_, isWhole := v.of.(int)
	_, wantsText := model.of.(string)
	if _, wantsNumber := model.Number(); isText && wantsNumber {
		if _, isNumber := (Value{configs.ParseWord(text)}).Number(); isNumber {
			return Value{configs.ParseWord(text)}
		}
	} else if isWhole && wantsText {
		return Value{v.String()}
	}
	if v.blockType() == "" || v.blockType() != model.blockType() {
		return v
	}
	parts, known := v.parts(), model.parts()
	for i, typed := range parts {
		isSame := func(own part) bool {
			return own.key == typed.key || typed.key == Value{configs.ParseWord(own.key.String())}
		}
		// In a list, the first record is the model for all. Other items may be of any kind.
		if at := slices.IndexFunc(known, isSame); at >= 0 && (v.blockType() == Record || typed.value.blockType() == Record) {
			parts[i] = part{known[at].key, typed.value.like(known[at].value)}
		}
	}
	return newBlock(v.blockType() == Record, parts)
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

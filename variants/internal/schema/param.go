package schema

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"riposte/configs"
	"riposte/variants/dice"
)

// Type is the kind of value that a setting takes.
type Type string

// The types of setting.
const (
	Whole  Type = "whole number"
	Number Type = "number"
	Truth  Type = "true or false"
	Text   Type = "text"
	Dice   Type = "dice"
	Plan   Type = "plan"
	Team   Type = "team"
	List   Type = "list"
	Record Type = "record"
)

// Param describes a setting. Do not change one: rule sets share them.
type Param struct {
	Name, Help string
	Type       Type
	Default    Value
	SameAs     string  // the stat that this one follows unless it is set
	Optional   bool    // none is allowed
	Min, Max   float64 // infinite where there is no limit
	Choices    []Value // if not empty, the only values allowed
	Grid       []Value

	Assumed      bool
	Alternatives []Value

	// Derived says that a function works the stat out unless it is set. Default
	// is what it gives a plain fighter, and Follows the stats that it read for that.
	Derived bool
	Follows []string

	parseOwn func(text string) (Value, error) // in place of its Type's way
	isDeck   bool
	formula  Function
	compared comparedText
	usual    []Value  // what "all" stands for, where that is not every value allowed
	unlisted []Value  // allowed by name, but not offered among the Choices
	actions  []string // of a plan
	roster   *roster  // of a team
	item     Value    // of a list: the first that the file gives
}

func newParam(name, help string) *Param {
	return &Param{Name: name, Help: help, Min: math.Inf(-1), Max: math.Inf(1)}
}

// All returns what the value "all" stands for: the grid, or every choice.
func (p *Param) All() []Value {
	switch {
	case len(p.Grid) > 0:
		return p.Grid
	case p.usual != nil:
		return slices.DeleteFunc(slices.Clone(p.usual), func(v Value) bool {
			n, isNumber := v.Number()
			return isNumber && (n < p.Min || n > p.Max)
		})
	case len(p.Choices) > 0:
		return p.Choices
	case p.Type == Truth:
		return []Value{{false}, {true}}
	case p.Type == Whole && p.Max-p.Min < 100:
		return wholeNumbers(p.Min, p.Max)
	}
	return nil
}

// best leaves a tactic for the analysis to choose.
const best = "best"

// IsTactic reports that a stat is a choice of how to fight, and so can be "best".
func (p *Param) IsTactic() bool {
	return (p.Type == Plan || p.Type == Text) && len(p.Choices) > 1 && p.Name != "weapon" && !slices.Contains(p.Choices, Value{best})
}

// Accepted is Choices, and those that "all" and "best" do not try.
func (p *Param) Accepted() []Value { return slices.Concat(p.Choices, p.unlisted) }

// infer sets the type from values that the file gives for the setting.
func (p *Param) infer(values []Value) error {
	seen := map[Type]bool{}
	for _, v := range values {
		switch x := v.of.(type) {
		case nil:
			p.Optional = true
		case int:
			seen[Whole] = true
		case float64:
			seen[Number] = true
		case bool:
			seen[Truth] = true
		case block:
			seen[v.blockType()] = true
			p.noteItems(v)
		case string:
			switch _, err := dice.Parse(x); {
			case err != nil && !dice.HasTwoReadings(err):
				seen[Text] = true
			case strings.ContainsAny(x, "dD"):
				seen[Dice] = true
			default:
				seen[""] = true // a number or a range in quotes: dice beside dice, otherwise text
			}
		}
	}
	numeric, textual := seen[Whole] || seen[Number], seen[Text] || seen[""]
	switch {
	case (seen[Truth] || seen[List] || seen[Record]) && len(seen) > 1, seen[Text] && numeric, seen[Dice] && seen[Number], seen[""] && numeric && !seen[Dice]:
		return fmt.Errorf("the values given for %s are not all of one kind: %s", p.Name, strings.Join(Texts(values), ", "))
	case seen[List]:
		p.Type = List
	case seen[Record]:
		p.Type = Record
	case seen[Truth]:
		p.Type = Truth
	case seen[Dice] && !seen[Text]:
		p.Type = Dice
	case textual:
		p.Type = Text
	case seen[Number]:
		p.Type = Number
	default:
		p.Type = Whole
	}
	return nil
}

// conform checks values from the file, and gives them the setting's type.
func (p *Param) conform(values []Value) error {
	for i, v := range values {
		if _, isText := v.of.(string); v.IsNone() && p.Optional || isText && p.Type == Text && len(p.Choices) == 0 {
			continue
		} else if p.takes(v) && (len(p.Choices) == 0 || slices.Contains(p.Choices, v)) {
			p.Type = v.blockType()
			p.noteItems(v)
			continue
		}
		var err error
		if values[i], err = p.parse(v.String()); err != nil {
			return fmt.Errorf("%s %w", p.Name, err)
		}
	}
	return nil
}

// follow holds the value of the stat that p is the same as to p's own limits.
func (p *Param) follow(leader Value) (Value, error) {
	if leader == (Value{best}) || (p.Type == Text || p.takes(leader)) && len(p.Choices) == 0 {
		return leader, nil
	}
	return p.parse(leader.String())
}

// parse reads a value as a designer types it. Its errors follow the setting's name.
func (p *Param) parse(text string) (Value, error) {
	text = strings.TrimSpace(text)
	if p.parseOwn != nil {
		return p.parseOwn(text)
	}
	if p.Optional && strings.EqualFold(text, "none") {
		return Value{}, nil
	}
	v, err := p.parseType(text)
	if err != nil || len(p.Choices) == 0 || p.Type == Plan || slices.Contains(p.Choices, v) || slices.Contains(p.unlisted, v) {
		return v, err
	}
	choices := Texts(p.Choices)
	if choice, found := configs.Find(v.String(), append(Texts(p.unlisted), choices...)); found && (p.Type == Text || p.Type == Dice) {
		return Value{choice}, nil
	}
	return v, fmt.Errorf("cannot be %q. %s", text, configs.Suggest(text, choices))
}

func (p *Param) parseType(text string) (Value, error) {
	if configs.IsData(text) && (p.hasParts() || p.isNumeric() || p.Type == Truth) {
		return p.parseBlock(text)
	}
	switch p.Type {
	case List:
		return p.parseWords(text)
	case Record:
		return Value{}, fmt.Errorf("must be a record, written as in {needs: 4, damage: d4}, not %q. To set one part, put a dot and its name after %s", text, p.Name)
	case Whole, Number:
		return p.parseNumber(text)
	case Truth:
		switch strings.ToLower(text) {
		case "true", "yes", "on":
			return Value{true}, nil
		case "false", "no", "off":
			return Value{false}, nil
		}
		return Value{}, fmt.Errorf("must be true or false, not %q. %s", text, configs.Suggest(text, []string{"true", "false"}))
	case Dice:
		return p.parseDice(text)
	case Plan:
		return p.parsePlan(text)
	case Team:
		fights, err := p.roster.parseTeam(text)
		return p.roster.spell(fights), err
	}
	// A number or a range in quotes, as in stat("damage", "1"), is text that the rules may roll.
	if _, err := dice.Parse(p.Default.String()); err == nil && len(p.Choices) == 0 {
		_, err := dice.Parse(text)
		if isDate(text) || dice.HasTwoReadings(err) && !dice.IsRange(text) {
			return p.parseDice(text)
		}
	}
	return p.compared.parse(text)
}

func (p *Param) parseNumber(text string) (Value, error) {
	n, err := readNumber(text)
	kind := string(p.Type)
	if p.Optional {
		kind += " or none"
	}
	var unclear *configs.Error
	switch {
	case err != nil && isDate(text):
		return Value{}, fmt.Errorf("must be a %s, but %s", kind, dateAdvice(text))
	case err != nil && strings.HasSuffix(text, "%"):
		return Value{}, fmt.Errorf("must be a %s, written without %%, not %q", kind, text)
	case err != nil && dashed.MatchString(text):
		return Value{}, fmt.Errorf("must be a %s, not %q. A range is written %s", kind, text, dashed.ReplaceAllString(text, "$1..$2"))
	case errors.As(err, &unclear) && strings.ContainsAny(text, "0123456789"):
		return Value{}, fmt.Errorf("must be a %s: %s", kind, unclear.Message)
	case err != nil, p.Type == Whole && n != math.Trunc(n):
		return Value{}, fmt.Errorf("must be a %s, not %q", kind, text)
	case n < max(p.Min, -MaxNumber):
		return Value{}, fmt.Errorf("must be at least %s, not %s", Value{max(p.Min, -MaxNumber)}, text)
	case n > min(p.Max, MaxNumber):
		return Value{}, fmt.Errorf("must be at most %s, not %s", Value{min(p.Max, MaxNumber)}, text)
	case p.Type == Whole:
		return Value{int(n)}, nil
	}
	return Value{n}, nil
}

// parseDice keeps the file's spelling of dice that it names, in case it compares them as text.
func (p *Param) parseDice(text string) (Value, error) {
	text, d, err := readDice(text)
	if err != nil {
		return Value{}, fmt.Errorf("must be dice: %w", err)
	}
	for _, known := range slices.Concat([]Value{p.Default}, p.Choices, p.Alternatives) {
		if spelling, isText := known.of.(string); isText {
			if other, err := dice.Parse(spelling); err == nil && other.String() == d.String() {
				return known, nil
			}
		}
	}
	return Value{text}, nil
}

// Texts gives values as they are typed.
func Texts(values []Value) []string {
	all := make([]string, len(values))
	for i, v := range values {
		all[i] = v.String()
	}
	return all
}

// ParamNames lists the names of some settings.
func ParamNames(params []*Param) []string {
	names := make([]string, len(params))
	for i, p := range params {
		names[i] = p.Name
	}
	return names
}

// ParamIndex finds a setting by its exact name, or gives -1.
func ParamIndex(params []*Param, name string) int {
	return slices.IndexFunc(params, func(p *Param) bool { return p.Name == name })
}

// Actions lists what a plan can be made of.
func (d *Declarations) Actions() []string {
	if p := d.PlanStat(); p != nil {
		return p.actions
	}
	return nil
}

package schema

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"riposte/configs"
	"riposte/engine"
)

// This file is how a side takes its decisions: a.play, a.never.NAME and a.always.NAME.

// Decisions is those that a file writes.
type Decisions struct {
	Known     []Decision
	HasOthers bool            // whose names are worked out
	Texts     map[string]bool // all that the file has in quotes
}

// Decision is one by its name, with the options that are written out.
type Decision struct {
	Name      string
	Options   []string
	HasOthers bool
}

// Add merges a decision with any other of its name.
func (all *Decisions) Add(d Decision) {
	at := slices.IndexFunc(all.Known, func(other Decision) bool { return other.Name == d.Name })
	if at < 0 {
		at, all.Known = len(all.Known), append(all.Known, Decision{Name: d.Name})
	}
	known := &all.Known[at]
	known.HasOthers = known.HasOthers || d.HasOthers
	for _, option := range d.Options {
		if !slices.Contains(known.Options, option) {
			known.Options = append(known.Options, option)
		}
	}
}

// Decides reports that the file has choose or choose_at_once.
func (d *Declarations) Decides() bool { return len(d.Decisions.Known) > 0 || d.Decisions.HasOthers }

// The cells of conductScope. For the last two, a target's part is the decision.
var (
	playCell   = cell{conductScope, 0}
	filterCell = map[string]cell{"never": {conductScope, 1}, "always": {conductScope, 2}}
)

const byChoice = "choose" // as a way of targeting

var playParam = func() *Param {
	p := choiceParam("play", "How decisions are taken: as well as can be, without thinking, by chance, or as learned from sampled fights",
		string(engine.PlayBest), string(engine.PlayHabit), string(engine.PlayRandom), string(engine.PlayLearned))
	p.usual = p.Choices[:3]
	return p
}()

// decisions lists the file's, with the choice of a target.
func (d *Declarations) decisions() Decisions {
	all := Decisions{Known: slices.Clone(d.Decisions.Known)}
	all.Add(Decision{Name: engine.TargetDecision, Options: d.FighterNames()})
	return all
}

func (all Decisions) names() (names []string) {
	for _, d := range all.Known {
		names = append(names, d.Name)
	}
	return names
}

// splitFilter reads a path as SIDE.never.NAME or SIDE.always.NAME.
func splitFilter(path string) (a address, prefix, name string, isFilter bool) {
	parts := append(strings.SplitN(path, ".", 3), "", "")
	side, word := slices.Index(SideNames[:eitherSide], configs.Fold(parts[0])), configs.Fold(parts[1])
	c, isWord := filterCell[word]
	if side < 0 || !isWord {
		return a, "", "", false
	}
	return address{c, side, everyone}, SideNames[side] + "." + word + ".", parts[2], true
}

// locateFilter is locate, for never and always.
func (d *Declarations) locateFilter(path string) (string, target, bool) {
	a, prefix, name, isFilter := splitFilter(path)
	if !isFilter || name == "" {
		return "", target{}, false
	}
	all, decision := d.decisions(), Decision{Name: name, HasOthers: true}
	if proper, found := configs.Find(name, all.names()); found {
		decision = all.Known[slices.Index(all.names(), proper)]
	} else if !d.Decisions.HasOthers {
		return "", target{}, false
	}
	p := newParam(decision.Name, "An option of this decision, or several joined by +")
	p.Type, p.Default, p.usual = Text, Value{"none"}, textValues(decision.Options)
	p.parseOwn = func(text string) (Value, error) { return d.parseOptions(decision, text) }
	return prefix + decision.Name, target{a, decision.Name, p}, true
}

func textValues(texts []string) (values []Value) {
	for _, text := range texts {
		values = append(values, Value{text})
	}
	return values
}

// nearestFilter gives advice for a path that names no decision, or "".
func (d *Declarations) nearestFilter(path string) string {
	_, prefix, name, isFilter := splitFilter(path)
	if !isFilter {
		return d.misspeltFilter(path)
	}
	names := d.decisions().names()
	if name == "" {
		return fmt.Sprintf("Say which decision, as in %s%s=VALUE.", prefix, names[0])
	}
	return fmt.Sprintf("It has no decision called %q. %s", name, configs.Suggest(name, names))
}

// misspeltFilter gives advice for a path that has a decision in it, as a.move and a.nevr.move do, or "".
func (d *Declarations) misspeltFilter(path string) string {
	side, word, name := SideNames[engine.A], "", ""
	for part := range strings.SplitSeq(configs.Fold(path), ".") {
		if slices.Contains(SideNames[:eitherSide], part) {
			side = part
		} else if proper, found := configs.Find(part, d.decisions().names()); found {
			name = proper
		} else if near, found := configs.Nearest(part, []string{"never", "always"}); found {
			word = near
		}
	}
	switch isSetting := ParamIndex(slices.Concat(d.Stats, d.Fields, d.Options), name) >= 0; {
	case name == "", word == "" && (isSetting || !slices.Contains(d.Decisions.names(), name)):
		return ""
	case word != "":
		return fmt.Sprintf("Did you mean %q?", side+"."+word+"."+name)
	}
	return fmt.Sprintf("%s is a decision: force an option with %s.always.%[1]s=OPTION, or strike one with %[2]s.never.%[1]s=OPTION.", name, side)
}

var truths = map[string]string{"yes": "true", "on": "true", "no": "false", "off": "false"}

func (d *Declarations) parseOptions(decision Decision, text string) (Value, error) {
	known, hasTables := slices.Clone(decision.Options), len(d.roster.fighters) > len(d.fighterRows) || len(d.Weapons) > len(d.rows)
	allowed := append(slices.Clone(known), "none")
	if decision.HasOthers {
		known = append(known, d.FighterNames()...)
		allowed = slices.Concat(allowed, known, []string{"true", "false"}, slices.Sorted(maps.Keys(d.Decisions.Texts)))
	}
	words := []string{text}
	if _, isOne := configs.Find(text, allowed); !isOne {
		words = strings.Split(text, "+")
	}
	for i, word := range words {
		word = strings.TrimSpace(word)
		proper, found := configs.Find(word, allowed)
		if !found {
			proper, found = configs.Find(truths[configs.Fold(word)], allowed)
		}
		n, notNumber := readNumber(word)
		switch {
		case found && word != "":
			words[i] = proper
		case notNumber == nil && (decision.HasOthers || slices.Contains(allowed, Value{n}.String())):
			words[i] = Value{n}.String()
		case decision.HasOthers && hasTables: // its options may come from a file of fighters or weapons
			words[i] = word
		default:
			return Value{}, fmt.Errorf("cannot be %q, which is no option of that decision. %s", word, suggestOption(decision, word, known))
		}
	}
	return Value{strings.Join(words, "+")}, nil
}

func suggestOption(decision Decision, word string, known []string) string {
	isKnown := func(part string) bool {
		_, found := configs.Find(part, known)
		return found
	}
	listed := slices.DeleteFunc(strings.FieldsFunc(word, func(r rune) bool { return strings.ContainsRune(" ,;/|&", r) }),
		func(part string) bool { return !isKnown(part) })
	switch {
	case len(listed) > 1:
		return "To name several options at once, join them with +: " + strings.Join(listed, "+")
	case len(known) > 0:
		return configs.Suggest(word, known)
	case decision.Name == engine.TargetDecision:
		return `A target is a fighter's name, and these rules have none. Declare each as in fighter("ogre", hp = 20), and field them with b.team.`
	}
	return "Its options are worked out in the fight, and `simulate log` shows them. A fighter can be named only if fighter(...) declares it."
}

// conductAt is valueAt, for a side.
func (m *Matchup) conductAt(t target) Value {
	for _, s := range m.sources(t.cell, t.side, everyone) {
		if s.part == t.part {
			return s.value
		}
	}
	if t.cell == playCell {
		return playParam.Default
	}
	return Value{"none"}
}

// Conduct says how a side takes its decisions.
func (m *Matchup) Conduct(side int) engine.Conduct {
	at := func(c cell, name string) string {
		return m.conductAt(target{address: address{c, side, everyone}, part: name}).String()
	}
	filter := func(c cell) (byName map[string][]string) {
		for _, s := range m.sources(c, side, everyone) {
			if byName == nil {
				byName = map[string][]string{}
			}
			text := at(c, s.part)
			byName[s.part] = slices.Compact(append(strings.Split(text, "+"), text)) // a name may have a + of its own
		}
		return byName
	}
	return engine.Conduct{Play: engine.Manner(at(playCell, "")), Never: filter(filterCell["never"]), Always: filter(filterCell["always"])}
}

// Decides reports that a side may have decisions to take.
func (m *Matchup) Decides(side int) bool {
	return m.set.Decides() || slices.ContainsFunc(m.sides[side].kinds, func(k settled) bool { return k.Targeting == byChoice })
}

// conductKey is "" unless a side has decisions, and takes them otherwise than its file says.
func (m *Matchup) conductKey(side int) string {
	if !m.Decides(side) {
		return ""
	}
	if own := fmt.Sprint(m.Conduct(side)); own != fmt.Sprint(m.set.newMatchup().Conduct(side)) {
		return fmt.Sprint(side, own)
	}
	return ""
}

// LearningKey is Key, but the same whether a side is set to best or to learned.
func (m *Matchup) LearningKey() string {
	key := m.fightKey()
	for side := range m.sides {
		conduct := m.Conduct(side)
		if conduct.Thinks() {
			conduct.Play = engine.PlayLearned
		}
		key += fmt.Sprint(m.Decides(side), conduct)
	}
	return key
}

package reports

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/reports/internal/page"
	"riposte/variants"
)

// Catalogue shows the built-in rule sets, examples and studies.
func Catalogue() (Answer, error) {
	aboutRules := func(name string) (string, error) {
		rules, err := variants.Load(name)
		if err != nil {
			return "", err
		}
		first, _, _ := strings.Cut(rules.Doc, "\n")
		return first, nil
	}
	aboutStudy := func(name string) (string, error) {
		study, err := configs.LoadStudy(name)
		if err != nil {
			return "", err
		}
		return study.Top.Title, nil
	}
	var blocks []page.Block
	var groups object
	rows := [][]string{{"kind", "name", "about"}}
	for _, kind := range []struct {
		key, head string
		names     []string
		about     func(string) (string, error)
	}{
		{"rules", "rule set", variants.Names(), aboutRules},
		{"examples", "example", variants.ExampleNames(), aboutRules},
		{"studies", "study", configs.StudyNames(), aboutStudy},
	} {
		t := page.Table{Head: []string{kind.head, "about"}}
		for _, name := range kind.names {
			about, err := kind.about(name)
			if err != nil {
				return Answer{}, err
			}
			t.Add(name, about)
			rows = append(rows, []string{kind.head, name, about})
		}
		blocks = append(blocks, t)
		groups = append(groups, field{kind.key, each(t.Rows, func(row []string) object { return object{{"name", row[0]}, {"about", row[1]}} })})
	}
	blocks = append(blocks, page.Note("simulate list NAME shows a rule set's settings. simulate new FILE --from NAME starts a file of your own from any of these."))
	return Answer{blocks: func() []page.Block { return blocks }, json: func() object { return groups }, csv: func() [][]string { return rows }}, nil
}

// listed is a setting under one of its paths.
type listed struct {
	path string
	*variants.Param
	given string // what defaults(...) makes of it, or ""
}

func listedParams(rules *variants.RuleSet) []listed {
	under := func(prefix string, params []*variants.Param) []listed {
		return each(params, func(p *variants.Param) listed { return listed{path: prefix + p.Name, Param: p} })
	}
	all := slices.Concat(under("both.", rules.Stats), under("both.weapon.", rules.Fields), under("options.", rules.Options), under("fight.", rules.Fight))
	for _, path := range []string{"fight.turns", "both.targeting", "both.arrives", "a.team", "b.team"} {
		// A file's own stat of the same name has been listed already.
		if _, p, _ := rules.Param(path, configs.Place{}); !slices.Contains(rules.Stats, p) && (p.Type != variants.Team || len(rules.FighterNames()) > 0) {
			all = append(all, listed{path: path, Param: p})
		}
	}
	if _, p, _ := rules.Param("both.play", configs.Place{}); rules.Decides() && !slices.Contains(rules.Stats, p) {
		all = append(all, listed{path: "both.play", Param: p})
	}
	m, _ := rules.Resolve(nil) // the defaults were checked on loading
	for i, l := range all {
		all[i].given = givenByDefaults(rules, m, l)
	}
	return all
}

func (l listed) initial() string {
	switch {
	case l.given != "":
		return l.given
	case strings.HasPrefix(l.path, "both.weapon."):
		return "by weapon"
	case len(l.Follows) > 0:
		return fmt.Sprintf("%s, from %s", l.Default, strings.Join(l.Follows, " and "))
	case l.SameAs != "":
		return "same as " + l.SameAs
	}
	return l.Default.Brief()
}

// takes says what values a setting can have.
func (l listed) takes() string {
	names := each(l.Choices, variants.Value.String)
	switch {
	case l.Type == variants.Plan:
		actions := each(names, func(plan string) string { return plan[:strings.Index(plan+"+", "+")] })
		return strings.Join(slices.Compact(actions), ", ") + ", joined by +; or best"
	case l.Type == variants.Team:
		return "fighters joined by +, as in NAME+3xNAME"
	case l.Type == variants.Record && len(names) == 0:
		return "record; set a part with " + l.path + ".PART"
	case l.Type == variants.List && len(names) == 0:
		return "list: words joined by +, or records, whose parts are set with " + l.path + ".NAME.PART"
	case len(names) > 0:
		return strings.Join(names, ", ")
	}
	text := string(l.Type)
	if !math.IsInf(l.Min, 0) {
		text += fmt.Sprintf(" from %.10g", l.Min)
	}
	if !math.IsInf(l.Max, 0) {
		text += fmt.Sprintf(" up to %.10g", l.Max)
	}
	if l.Optional {
		text += ", or none"
	}
	return text
}

// RuleSet shows a rule set's settings, assumptions and metrics.
func RuleSet(rules *variants.RuleSet) Answer {
	params := listedParams(rules)
	return Answer{
		blocks: func() []page.Block { return ruleSetBlocks(rules, params) },
		json:   func() object { return ruleSetJSON(rules, params) },
		csv: func() [][]string {
			return append([][]string{{"setting", "default", "takes", "assumed", "help"}}, each(params, func(p listed) []string {
				return []string{p.path, p.initial(), p.takes(), fmt.Sprint(p.Assumed), p.Help}
			})...)
		},
	}
}

func ruleSetBlocks(rules *variants.RuleSet, params []listed) []page.Block {
	settings := page.Table{Head: []string{"setting", "default", "meaning"}}
	for _, p := range params {
		meaning := strings.TrimSpace(p.Help + " (" + p.takes() + ")")
		if len(p.Grid) > 0 {
			meaning += fmt.Sprintf("; all is %s to %s", p.Grid[0], p.Grid[len(p.Grid)-1])
		}
		settings.Add(p.path, p.initial(), meaning)
	}
	blocks := []page.Block{page.Heading{Level: 2, Text: rules.Name}, page.Note(rules.Doc), settings, page.Note("Write a. or b. in place of both. to set one side alone, as in a.hp=20.")}
	if len(rules.Weapons) > 0 {
		m, _ := rules.Resolve(nil) // the defaults were checked on loading
		blocks = append(blocks, weaponTable(rules, m), page.Note("Change one for whoever holds it with weapons.NAME.FIELD=value."))
	}
	blocks = slices.Concat(blocks, fighterBlocks(rules), decisionList(rules))
	if assumptions := assumptionList(rules); len(assumptions) > 0 {
		blocks = append(blocks, page.Heading{Level: 3, Text: "Assumptions: choices made where the rules leave things open"}, assumptions)
	}
	own := slices.DeleteFunc(metrics.Of(rules), func(name string) bool { return strings.HasPrefix(name, "b.") })
	but := ""
	if slices.Contains(own, metrics.ScoreName) {
		but = ", but for the score"
	}
	return append(blocks, page.Heading{Level: 3, Text: "Metrics"}, page.Paragraph(strings.Join(own, ", ")+
		". Likewise for b"+but+". With --show, a.EVENT_any is the share of fights in which an event happened at all, and a.all_EVENT adds b's foe_EVENT to a's own."))
}

func decisionList(rules *variants.RuleSet) []page.Block {
	t := page.Table{Head: []string{"decision", "options"}}
	for _, d := range rules.Decisions() {
		options := slices.Clone(d.Options)
		if d.HasOthers {
			options = append(options, "those worked out in the fight")
		}
		t.Add(d.Name, strings.Join(options, ", "))
	}
	if len(t.Rows) == 0 {
		return nil
	}
	return []page.Block{t, page.Note("Strike an option with a.never.DECISION=OPTION, or force it with a.always.DECISION=OPTION. simulate advise says which decisions matter.")}
}

func weaponTable(rules *variants.RuleSet, m *variants.Matchup) page.Table {
	t := page.Table{Head: append([]string{"weapon"}, each(rules.Fields, func(p *variants.Param) string { return p.Name })...)}
	for _, w := range rules.Weapons {
		t.Add(append([]string{w.Name}, each(t.Head[1:], func(name string) string { return m.Value("weapons." + w.Name + "." + name).Brief() })...)...)
	}
	return t
}

func assumptionsJSON(rules *variants.RuleSet, set ...configs.Setting) []object {
	return each(rules.Assumptions(), func(a variants.Assumption) object {
		o := object{{"text", cmp.Or(a.Text, a.Path)}, {"alternatives", each(a.Alternatives, space.Spell)}}
		if a.Path != "" {
			o = append(o, field{"setting", a.Path})
		}
		if by := replacing(rules, a, set); len(by) > 0 {
			o = append(o, field{"replaced_by", space.Spell(by)})
		}
		return o
	})
}

func ruleSetJSON(rules *variants.RuleSet, params []listed) object {
	m, _ := rules.Resolve(nil) // the defaults were checked on loading
	return object{
		{"rules", rules.Ref}, {"about", rules.Doc}, {"settings", settingsJSON(m)},
		{"declared", each(params, func(p listed) object {
			return object{{"path", p.path}, {"type", p.Type}, {"default", defaultOf(m, p)}, {"same_as", p.SameAs}, {"help", p.Help},
				{"choices", append([]variants.Value{}, p.Choices...)}, {"grid", append([]variants.Value{}, p.Grid...)}, {"assumed", p.Assumed}}
		})},
		{"assumptions", assumptionsJSON(rules)}, {"metrics", metrics.Of(rules)}, {"fighters", fightersJSON(rules)},
		{"decisions", each(rules.Decisions(), func(d variants.Decision) object {
			return object{{"name", d.Name}, {"options", append([]string{}, d.Options...)}, {"has_others", d.HasOthers}}
		})},
	}
}

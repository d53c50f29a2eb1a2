package workbench

import (
	"fmt"
	"slices"
	"strings"

	"riposte/analysis/metrics"
	"riposte/configs"
	"riposte/engine"
	"riposte/variants"
)

// lineup is who is on each side, with the controls of each fighter that is fielded.
type lineup struct {
	Shape string // equal for lineups that differ only in their counts
	Sides [2]sideLineup
}

type sideLineup struct {
	Name     string
	Default  string // its team with nothing set; "" is plain fighters
	Fights   [][]fielded
	CanChain bool
	Choices  []string
}

// fielded is a group in a team. Only the first of its name on a side has the Rows.
type fielded struct {
	variants.Group
	ID           string
	Rows         []row
	First, Alone bool // in its fight; on a side that cannot be left empty
}

// hasRoster reports that there are named fighters, and that no stat of the file's has taken the word team.
func hasRoster(rules *variants.RuleSet) bool {
	_, p, err := rules.Param("a.team", configs.Place{})
	return err == nil && p.Type == variants.Team && len(rules.FighterNames()) > 0
}

// isLineup reports that a path says who is on a side, or how many.
func isLineup(path string) bool {
	side, rest, _ := strings.Cut(path, ".")
	return slices.Contains(metrics.Sides[:], side) && (rest == "team" || rest == "count" || strings.HasSuffix(rest, ".count"))
}

// nearestMatchup resolves as many of the settings as it can, so that the teams stay in sight while one is corrected.
func (v *view) nearestMatchup() (m *variants.Matchup, err error) {
	good := slices.DeleteFunc(slices.Clone(v.set), func(s configs.Setting) bool { return v.problems[s.Path] != "" })
	teams := slices.DeleteFunc(slices.Clone(good), func(s configs.Setting) bool { return !isLineup(s.Path) })
	for _, set := range [][]configs.Setting{good, teams, nil} {
		if m, err = v.rules.Resolve(set); err == nil {
			break
		}
	}
	return m, err
}

// sendLineup comes before any fight is played, with what Tune can search in it.
func (v *view) sendLineup(out stream) error {
	if !hasRoster(v.rules.RuleSet) {
		return nil
	}
	m, err := v.nearestMatchup()
	if err != nil {
		return nil // the results will say why
	}
	var markup strings.Builder
	if err := templates().ExecuteTemplate(&markup, "lineup", v.rules.lineup(m)); err != nil {
		return err
	}
	return out.fill(message{Lineup: markup.String(), Values: valuesOf(v.rules.RuleSet, m)}, part{"searches", "offers", v.searches()})
}

// valuesOf spells every setting. One in which a side's fighters differ is "".
func valuesOf(rules *variants.RuleSet, m *variants.Matchup) map[string]string {
	values := map[string]string{}
	if m.HasTeams() {
		for _, side := range metrics.Sides {
			for _, p := range rules.Stats {
				for _, p := range p.ByParts() {
					values[side+"."+p.Name] = ""
				}
			}
			for _, p := range rules.Fields {
				values[side+".weapon."+p.Name] = ""
			}
			values[side+".targeting"] = ""
		}
	}
	for _, path := range m.Paths() {
		if !strings.HasPrefix(path, "weapons.") { // which follow nothing, and may be thousands
			values[path] = m.Value(path).String()
			for name, part := range m.Value(path).Parts() {
				values[path+"."+name] = part.String()
			}
		}
	}
	return values
}

func (e *edition) lineup(m *variants.Matchup) lineup {
	l := lineup{Shape: e.version}
	usual, _ := e.Resolve(nil)
	for side, name := range metrics.Sides {
		s := sideLineup{Name: name, Choices: e.FighterNames()}
		if usual != nil && len(metrics.Fielded(usual, side)) > 0 && usual.Value(name+".count").String() == "1" {
			s.Default = usual.Value(name + ".team").String()
		}
		canEmpty := usual != nil && len(metrics.Fielded(usual, side)) == 0
		teams, seen := m.Teams(side), map[string]bool{}
		for n, team := range teams {
			var groups []fielded
			for i, g := range team {
				if g.Name == "" {
					continue
				}
				f := fielded{Group: g, ID: fmt.Sprintf("%s-%d-%d", name, n, i), First: i == 0, Alone: !canEmpty && len(teams) == 1 && len(team) == 1}
				if !seen[g.Name] {
					seen[g.Name], f.Rows = true, e.fighterRows(name, g.Name)
				}
				groups, l.Shape = append(groups, f), l.Shape+" "+f.ID+g.Name
			}
			if groups != nil {
				s.Fights, s.CanChain = append(s.Fights, groups), side == engine.B
			}
		}
		l.Sides[side] = s
	}
	return l
}

// fighterRows has a control for each stat of one side's fighters of one name.
func (e *edition) fighterRows(side, name string) []row {
	var rows []row
	params := slices.DeleteFunc(slices.Clone(e.Stats), func(p *variants.Param) bool { return p.Name == "count" })
	for _, path := range []string{"a.targeting", "a.arrives"} {
		if p := builtInParam(e.RuleSet, path); p != nil {
			params = append(params, p)
		}
	}
	for _, p := range params {
		path := side + "." + name + "." + p.Name
		if _, own, err := e.Param(path, configs.Place{}); err == nil {
			p = own // a plan's choices depend on the fighter
		}
		c := newControl(path, p, p.Default, nil)
		if c.Slider != nil {
			c.Slider = e.spans()[p.Name]
		}
		if c.Follows = true; p.IsTactic() && c.Choices != nil {
			c.Choices = append(c.Choices, "best")
		}
		rows = append(rows, row{p, label(p.Name), []control{c}})
	}
	return rows
}

// spansOf gives each numeric stat a slider that reaches every named fighter's value, with room beyond.
func spansOf(rules *variants.RuleSet) map[string]*slider {
	spans, fighters := map[string]*slider{}, rules.Fighters()
	for i, p := range rules.Stats {
		seen := slices.Concat([]variants.Value{p.Default}, p.Alternatives, p.Grid)
		for _, f := range fighters {
			if i < len(f.Stats) {
				seen = append(seen, f.Stats[i])
			}
		}
		seen = slices.DeleteFunc(seen, func(v variants.Value) bool { _, isNumber := v.Number(); return !isNumber })
		if len(p.Grid) == 0 && len(seen) > 0 { // only a few values get room round them
			bySize := func(x, y variants.Value) int {
				m, _ := x.Number()
				n, _ := y.Number()
				return slices.Compare([]float64{m}, []float64{n})
			}
			seen = []variants.Value{slices.MinFunc(seen, bySize), slices.MaxFunc(seen, bySize)}
		}
		spans[p.Name] = newSlider(p, seen)
	}
	return spans
}

// builtInParam is nil where a stat of the file's own has taken the path.
func builtInParam(rules *variants.RuleSet, path string) *variants.Param {
	_, p, err := rules.Param(path, configs.Place{})
	if err != nil || slices.Contains(rules.Stats, p) {
		return nil
	}
	return p
}

// orderRows has the controls for whom each side attacks, and who acts when.
func orderRows(rules *variants.RuleSet) []row {
	var rows []row
	if p := builtInParam(rules, "a.targeting"); p != nil {
		rows = append(rows, sidedRow(p, nil))
	}
	return append(rows, plainRows("fight.", []*variants.Param{builtInParam(rules, "fight.turns")})...)
}

// fighterSearches offers the number and the stats of each fighter that a view fields.
func (v *view) fighterSearches() (all []offer) {
	m, err := v.nearestMatchup()
	if err != nil {
		return nil
	}
	for _, side := range []int{engine.B, engine.A} {
		for _, o := range metrics.Fielded(m, side) {
			count, _ := o.Strength(m)
			all = append(all, offer{Name: o.Prefix() + "count", Values: fmt.Sprintf("1..%d", max(8, min(2*count, 50)))})
			all = append(all, searches(panel{Options: v.rules.fighterRows(metrics.Sides[side], o.Fighter)})...)
		}
	}
	return all
}

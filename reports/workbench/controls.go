package workbench

import (
	"math"
	"slices"
	"strconv"

	"riposte/variants"
)

// row is a setting as the rule file declares it: one control, or one for each side.
type row struct {
	*variants.Param
	Label    string
	Controls []control
}

// control is a list of choices, or a text box that may have a slider.
type control struct {
	Path, Side string
	Default    string
	Follows    bool // has another stat's value until it is set
	Choices    []string
	Hints      []string // offered by a text box
	Slider     *slider
}

// slider covers a setting's likely values. The text box takes any others.
type slider struct {
	Min, Max, Step float64
	None           bool // one step past Max is none
}

type weaponRows struct {
	Name string
	Rows []row
}

// panel is all the controls of a rule set.
type panel struct {
	Fighters, Options, Fight []row
	Order                    []row // targets and turns, where there are teams to build
	StartsWithTeams          bool
	Play, Limits             []row // how decisions are taken, and the options that are struck or forced
	Decides                  bool
	Held                     []row // in place of Weapons, where there are too many
	Weapons                  []weaponRows
}

func newPanel(rules *variants.RuleSet) panel {
	var all panel
	for _, p := range rules.Stats {
		// A follower goes wherever its leader does.
		var seen []variants.Value
		for _, leader := range rules.Stats {
			if slices.Contains(rules.Followers(leader.Name), p.Name) {
				seen = slices.Concat(seen, leader.Grid, leader.Alternatives)
			}
		}
		for _, p := range p.ByParts() {
			all.Fighters = append(all.Fighters, sidedRow(p, seen))
		}
	}
	weapons := rules.Weapons
	if len(weapons) > maxWeaponControls {
		weapons, all.Held = nil, heldRows(rules)
	}
	for _, w := range weapons {
		rows := weaponRows{Name: w.Name}
		for i, p := range rules.Fields {
			rows.Rows = append(rows.Rows, row{p, label(p.Name), []control{newControl("weapons."+w.Name+"."+p.Name, p, w.Values[i], column(rules, i))}})
		}
		all.Weapons = append(all.Weapons, rows)
	}
	all.Options, all.Fight = plainRows("options.", rules.Options), plainRows("fight.", rules.Fight)
	if hasRoster(rules) {
		all.Order, all.Fight = append(orderRows(rules), all.Fight...), nil
	}
	all.takeDefaults(rules)
	all.addDecisions(rules)
	if !rules.CanFight() { // a check is of one fighter
		all.Fight, all.Order = nil, nil
		all.Fighters = slices.DeleteFunc(all.Fighters, func(r row) bool { return r.Name == "count" || r.Name == "hp" && r.Max == 1 })
		for i := range all.Fighters {
			all.Fighters[i].Controls = all.Fighters[i].Controls[:1]
		}
	}
	return all
}

func sidedRow(p *variants.Param, seen []variants.Value) row {
	r := row{Param: p, Label: label(p.Name)}
	for _, side := range []string{"a", "b"} {
		c := newControl(side+"."+p.Name, p, p.Default, seen)
		if c.Side = side; p.IsTactic() {
			c.Choices = append(c.Choices, "best")
		}
		r.Controls = append(r.Controls, c)
	}
	return r
}

// takeDefaults gives the controls what the file's defaults(...) gives their settings.
func (p *panel) takeDefaults(rules *variants.RuleSet) {
	m, err := rules.Resolve(nil)
	if err != nil || len(rules.Defaults()) == 0 && p.Order == nil {
		return
	}
	p.StartsWithTeams = m.HasTeams()
	rows := slices.Concat(p.Fighters, p.Order, p.Options, p.Fight)
	for _, w := range p.Weapons {
		rows = append(rows, w.Rows...)
	}
	for _, r := range rows {
		for i := range r.Controls {
			c := &r.Controls[i]
			c.Default = m.Value(c.Path).String()
			if c.Side != "" && (m.HasTeams() || p.Order != nil) {
				c.Follows = true // each fighter has a value of its own, so any that is set is a change
			}
		}
	}
}

// maxWeaponControls keeps a published table of hundreds from freezing the page.
const maxWeaponControls = 40

func column(rules *variants.RuleSet, field int) []variants.Value {
	var values []variants.Value
	for _, w := range rules.Weapons {
		values = append(values, w.Values[field])
	}
	return values
}

// heldRows has controls for whichever weapon each side holds.
func heldRows(rules *variants.RuleSet) []row {
	var rows []row
	for i, p := range rules.Fields {
		r := row{Param: p, Label: label(p.Name)}
		for _, side := range []string{"a", "b"} {
			c := newControl(side+".weapon."+p.Name, p, rules.Weapons[0].Values[i], column(rules, i))
			c.Side, c.Follows = side, true
			r.Controls = append(r.Controls, c)
		}
		rows = append(rows, r)
	}
	return rows
}

func plainRows(prefix string, params []*variants.Param) []row {
	var rows []row
	for _, p := range params {
		for _, p := range p.ByParts() {
			rows = append(rows, row{p, label(p.Name), []control{newControl(prefix+p.Name, p, p.Default, nil)}})
		}
	}
	return rows
}

// newControl takes, in seen, other values that show the setting's scale.
func newControl(path string, p *variants.Param, initial variants.Value, seen []variants.Value) control {
	c := control{Path: path, Default: initial.String(), Follows: p.SameAs != "" || p.Derived}
	seen = slices.Concat([]variants.Value{initial}, p.Alternatives, p.Grid, seen)
	switch {
	case len(p.Choices) > 0 && p.Name == "targeting": // with choose
		c.Choices = texts(p.Accepted())
	case len(p.Choices) > 0:
		c.Choices = texts(p.Choices)
	case p.Type == variants.Truth:
		c.Choices = []string{"false", "true"}
	case p.Type == variants.Whole || p.Type == variants.Number:
		c.Slider = newSlider(p, seen)
	default:
		c.Hints = texts(seen)
	}
	if c.Choices != nil && p.Optional && !slices.Contains(c.Choices, "none") {
		c.Choices = append(c.Choices, "none")
	}
	return c
}

// texts spells values, each once.
func texts(values []variants.Value) []string {
	var all []string
	seen := map[variants.Value]bool{}
	for _, v := range values {
		if !seen[v] {
			all, seen[v] = append(all, v.String()), true
		}
	}
	return all
}

// newSlider spans a setting's grid or, without one, leaves room round the values seen.
func newSlider(p *variants.Param, seen []variants.Value) *slider {
	low, high, count := math.Inf(1), math.Inf(-1), 0
	for _, v := range seen {
		if n, ok := v.Number(); ok {
			low, high, count = min(low, n), max(high, n), count+1
		}
	}
	switch {
	case p.Max-p.Min <= 100:
		low, high = p.Min, p.Max
	case count == 0:
		low = max(0, min(p.Min, p.Max))
		high = low + 20
	case count < 8 && len(p.Grid) == 0 || low == high:
		room := 5.0
		if p.Type == variants.Number && high != 0 {
			room = 0
		}
		if low <= 0 && p.Type == variants.Whole {
			low -= room
		}
		low, high = min(0, low, 1.5*low), max(0, high+room, 1.5*high)
	}
	s := &slider{Step: 1, None: p.Optional}
	low, high = max(low, p.Min), min(high, p.Max)
	if high <= low {
		return nil
	}
	if p.Type == variants.Number {
		s.Step = math.Pow10(int(math.Floor(math.Log10((high - low) / 15))))
	}
	s.Min, s.Max = tidy(math.Ceil(tidy(low/s.Step))*s.Step), tidy(math.Floor(tidy(high/s.Step))*s.Step)
	return s
}

// End is the slider's last position.
func (s *slider) End() float64 {
	if s.None {
		return tidy(s.Max + s.Step)
	}
	return s.Max
}

// tidy rounds away the noise of decimal steps.
func tidy(x float64) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 12, 64), 64)
	if x == 0 {
		return 0 // not -0
	}
	return x
}

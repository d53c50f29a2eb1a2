package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"riposte/configs"
)

// A row is a weapon(...) or fighter(...) as written, before the fields' types are known.
type row struct {
	name   string
	fields []string
	values []Value
	at     configs.Place
}

func checkWeaponName(name string) error {
	if folded := configs.Fold(name); folded == "" || folded == "all" || folded == "best" {
		return fmt.Errorf("%q cannot name a weapon, since settings give it another meaning", name)
	}
	return nil
}

func (d *Declarations) weapon(c Call) error {
	row, err := readRow(c, d.rows, `fields that are each named, as in weapon("axe", damage = "1d8")`)
	d.rows = append(d.rows, row)
	return cmp.Or(err, checkWeaponName(row.name))
}

// readRow reads a weapon or a fighter that is to join others.
func readRow(c Call, others []row, example string) (row, error) {
	r := row{at: c.At}
	if len(c.Args) != 1 {
		return r, fmt.Errorf("a %s has a name, then %s", c.Word, example)
	}
	if err := (Call{Word: c.Word, Args: c.Args}).unpack("name", &r.name); err != nil {
		return r, err
	}
	if slices.ContainsFunc(others, func(other row) bool { return configs.Fold(other.name) == configs.Fold(r.name) }) {
		return r, fmt.Errorf("the %s %q is declared twice", c.Word, r.name)
	}
	if len(others) >= MaxDeclared {
		return r, fmt.Errorf("too many %ss: the limit is %d", c.Word, MaxDeclared)
	}
	for _, pair := range c.Kwargs {
		field := strings.Trim(pair[0].String(), `"`)
		v, unfit := HeldValue(pair[1])
		if actions, err := listOf(field, pair[1]); err == nil && c.Word == "fighter" && field == "plan" {
			v = Value{strings.Join(Texts(actions), "+")}
		}
		if unfit != nil {
			return r, fmt.Errorf("a %s's %s must be %s, not %w", c.Word, field, whatIsHeld, unfit)
		}
		r.fields, r.values = append(r.fields, field), append(r.values, v)
	}
	return r, nil
}

// buildWeapons makes the weapon table, and the stat that chooses from it.
func (d *Declarations) buildWeapons() error {
	if len(d.rows) == 0 {
		if len(d.Fields) > 0 {
			return d.places[d.Fields[0]].Errorf("a field is a column of the weapon table, but the file has no weapon(...). For a fighter's own number, use stat")
		}
		return nil
	}
	declared := len(d.Fields)
	for _, row := range d.rows {
		for _, field := range row.fields {
			if ParamIndex(d.Fields, field) >= 0 {
				continue
			}
			if declared > 0 {
				return row.at.Errorf("weapons have no field %q. %s", field, configs.Suggest(field, ParamNames(d.Fields)))
			}
			// A misspelt field would start a new column, and leave the real one none.
			for _, other := range ParamNames(d.Fields) {
				if IsSlip(field, other) && !slices.Contains(row.fields, other) {
					return row.at.Errorf("this weapon has %q where another has %q. If they really differ, declare each with field(...)", field, other)
				}
			}
			if err := checkName("field", field, append(ParamNames(d.Fields), "name")); err != nil {
				return row.at.Errorf("%v", err)
			}
			d.Fields = append(d.Fields, newParam(field, ""))
		}
		d.Weapons = append(d.Weapons, Weapon{Name: row.name})
	}
	for _, p := range d.Fields {
		if err := d.fillColumn(p); err != nil {
			return err
		}
	}
	return d.linkWeaponStat()
}

func (d *Declarations) fillColumn(p *Param) error {
	column := make([]Value, len(d.rows))
	for i, row := range d.rows {
		column[i] = p.Default
		if at := slices.Index(row.fields, p.Name); at >= 0 {
			column[i] = row.values[at]
		}
		if p.Type == "" {
			if err := newParam(p.Name, "").infer(column[:i+1]); err != nil {
				return row.at.Errorf("%v", err)
			}
		}
	}
	if p.Type == "" {
		_ = p.infer(column) // checked row by row above
		p.Default = column[0]
	}
	for i, row := range d.rows {
		if err := p.conform(column[i : i+1]); err != nil {
			return row.at.Errorf("%v", err)
		}
		d.Weapons[i].Values = append(d.Weapons[i].Values, column[i])
	}
	return nil
}

func (d *Declarations) linkWeaponStat() error {
	if ParamIndex(d.Stats, "weapon") < 0 {
		if err := checkName("stat", "weapon", d.fighterNames()); err != nil {
			return d.rows[0].at.Errorf("%v", err)
		}
		p := newParam("weapon", "")
		p.Default = Value{d.Weapons[0].Name}
		d.Stats = append(d.Stats, p)
	}
	p := d.Stats[ParamIndex(d.Stats, "weapon")]
	p.Type, p.Optional, p.SameAs, p.Choices = Text, false, "", weaponChoices(d.Weapons)
	if p.formula != nil {
		return nil // Complete checks it
	}
	delete(d.waiting, p)
	if err := p.complete(nil); err != nil {
		return d.places[p].Errorf("%v", err)
	}
	return nil
}

func weaponChoices(weapons []Weapon) []Value {
	choices := make([]Value, len(weapons))
	for i, w := range weapons {
		choices[i] = Value{w.Name}
	}
	return choices
}

package schema

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"riposte/configs"
)

func (d *Declarations) defaults(c Call) error {
	var text string
	if len(c.Args) != 1 || c.unpack("settings", &text) != nil {
		return errors.New(`defaults takes settings in one pair of quotes, as in defaults("a.team=knight b.team=3xgoblin")`)
	}
	settings, err := configs.ParseSettings(text)
	for _, s := range settings {
		s.At = c.At
		d.defaultsGiven = append(d.defaultsGiven, s)
	}
	return err
}

// applyDefaults checks some of what defaults(...) gave. Only settings for a side
// are kept as settings. The rest become the defaults that they name, which is
// what lists show and what a weapon or fighter file replaces.
func (r *RuleSet) applyDefaults(wanted func(path string) bool) error {
	seen := map[string]bool{}
	for _, s := range r.defaultsGiven {
		if !wanted(configs.Fold(s.Path)) {
			continue
		}
		s, a, v, err := r.check(s)
		if err != nil {
			return err
		}
		if seen[s.Path] {
			return s.At.Errorf("%s is given a default twice", s.Path)
		}
		over := func(old Value) Value { return settledFrom([]source{{value: v, part: a.part}}, old) }
		switch seen[s.Path] = true; {
		case a.scope == weaponScope:
			r.Weapons[a.owner].Values[a.number] = over(r.Weapons[a.owner].Values[a.number])
		case a.scope > weaponScope:
			r.paramAt(a.address).Default = over(r.paramAt(a.address).Default)
			r.limitsRounds = r.limitsRounds || a.cell == roundLimit
		case a.side == eitherSide:
			own := r.roster.fighters[a.owner].declared
			own[a.cell] = over(cmp.Or(own[a.cell], r.paramAt(a.address).Default))
		default:
			r.defaulted.set(a, v, s.At, false)
			r.sideDefaults = append(r.sideDefaults, s)
		}
	}
	return nil
}

// Defaults lists the settings for sides that defaults(...) gave, properly spelled.
func (d *Declarations) Defaults() []configs.Setting { return slices.Clone(d.sideDefaults) }

// Complete follows Finish, once the file's functions can be called. It works
// out the stats that follow others, and checks the fighters, the defaults and
// the assumptions. choosesFoe says that the file has a choose_foe hook.
func (d *Declarations) Complete(evaluate Evaluator, choosesFoe bool) error {
	d.evaluate = evaluate
	if choosesFoe {
		d.targeting.Default = Value{byRules}
		d.targeting.Choices = append([]Value{d.targeting.Default}, d.targeting.Choices...)
	}
	r := &RuleSet{Name: strings.TrimSuffix(filepath.Base(d.file), filepath.Ext(d.file)), Ref: d.file, Declarations: d}
	// A stat's function may read options and weapons, and the other defaults need its type.
	isEarly := func(path string) bool {
		return strings.HasPrefix(path, "options.") || strings.HasPrefix(path, "weapons.")
	}
	for _, step := range []func() error{
		func() error { return r.applyDefaults(isEarly) },
		r.typeDerived,
		d.buildRoster,
		func() error { return r.applyDefaults(func(path string) bool { return !isEarly(path) }) },
		r.checkChooseFoe,
		r.checkDeclared,
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// checkDeclared makes sure that the file's own matchups and fighters can be settled.
func (r *RuleSet) checkDeclared() error {
	for i, f := range r.Fighters() {
		if e, ok := errors.AsType[*configs.Error](f.Err); ok && e.File == "" {
			e.Place = r.fighterRows[i].at
		}
		if f.Err != nil {
			return f.Err
		}
	}
	m, err := r.Resolve(nil)
	if err == nil {
		err = cmp.Or(m.contradiction(), m.checkDecks())
	}
	if e, ok := errors.AsType[*configs.Error](err); ok && e.File == "" && len(r.defaultsGiven) > 0 {
		e.Place = r.defaultsGiven[0].At
	}
	for _, a := range r.assumed {
		for _, settings := range a.Alternatives {
			if err == nil {
				_, err = r.Resolve(settings)
			}
		}
	}
	return err
}

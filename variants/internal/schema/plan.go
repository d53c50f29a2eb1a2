package schema

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"riposte/configs"
	"riposte/engine"
)

func (d *Declarations) plan(c Call) error {
	var initial, help string
	var actions, alternatives starlark.Value
	err := c.unpack("default", &initial, "actions", &actions, "help?", &help, "alternatives??", &alternatives)
	for _, name := range []string{"plan", "action", "action_number"} {
		if err == nil {
			err = checkName("plan", name, d.fighterNames())
		}
	}
	if err != nil {
		return err
	}
	p := newParam("plan", help)
	p.Type, p.Default, p.Assumed = Plan, Value{initial}, alternatives != nil
	names, err := listOf("actions", actions)
	if err != nil {
		return err
	}
	for _, name := range Texts(names) {
		if err := checkName("plan's action", name, p.actions); err != nil {
			return err
		}
		p.actions = append(p.actions, name)
	}
	if p.Choices, err = plansOf(p.actions, planLength(p.Default)); err != nil {
		return err
	}
	if p.Alternatives, err = listOf("alternatives", alternatives); err != nil {
		return err
	}
	d.Stats, d.places[p] = append(d.Stats, p), c.At
	return p.complete(nil)
}

func planLength(plan Value) int { return strings.Count(plan.String(), "+") + 1 }

// plansOf lists every plan of one length.
func plansOf(actions []string, length int) ([]Value, error) {
	plans := []Value{{""}}
	for i := range length {
		if i >= maxActions || len(plans)*len(actions) > maxPlans {
			return nil, fmt.Errorf("this plan is too long: the limits are %d actions a turn and %d different plans", maxActions, maxPlans)
		}
		var longer []Value
		for _, plan := range plans {
			for _, action := range actions {
				longer = append(longer, Value{strings.TrimPrefix(plan.String()+"+"+action, "+")})
			}
		}
		plans = longer
	}
	return plans, nil
}

func (p *Param) parsePlan(text string) (Value, error) {
	steps := strings.Split(text, "+")
	for i, step := range steps {
		var found bool
		if steps[i], found = configs.Find(step, p.actions); !found {
			return Value{}, fmt.Errorf("has no action %q. %s", strings.TrimSpace(step), configs.Suggest(step, p.actions))
		}
	}
	if len(steps) > maxActions {
		return Value{}, fmt.Errorf("has %d actions, but the limit is %d a turn", len(steps), maxActions)
	}
	return Value{strings.Join(steps, "+")}, nil
}

// like returns the plan setting for a fighter whose plan is usual: its choices are as long as that.
func (p *Param) like(usual Value) (*Param, error) {
	if p.Type != Plan || planLength(usual) == planLength(p.Default) {
		return p, nil
	}
	plans, err := plansOf(p.actions, planLength(usual))
	if err != nil {
		return nil, fmt.Errorf("there are more than %d different plans of %d actions, which is too many to try them all", maxPlans, planLength(usual))
	}
	own := *p
	own.Default, own.Choices = usual, plans
	return &own, nil
}

// planAt gives the plan setting for whoever an address reaches, among some other settings.
func (r *RuleSet) planAt(a address, beside []configs.Setting) (*Param, error) {
	m, err := r.apply(beside)
	if err != nil {
		return nil, err
	}
	p, sides := r.paramAt(a), []int{a.side}
	if a.side == both {
		sides = []int{engine.A, engine.B}
	}
	var plans []Value
	for _, side := range sides {
		fighters := []int{a.owner}
		if a.owner == everyone {
			f, _, _ := m.teamOf(side) // whatever is wrong with it is reported on resolving
			for _, g := range slices.Concat(f.fights...) {
				fighters = append(fighters, g.fighter)
			}
			fighters = fighters[min(1, len(fighters)-1):]
		}
		for _, fighter := range fighters {
			if _, hasOwn := m.chosen.sided(a.cell, side, fighter); hasOwn && fighter != a.owner {
				continue
			}
			from := append([]source{{value: Value{best}}}, m.sources(a.cell, side, fighter)...)
			_, usual := new(settled).choose(p, from)
			plans = append(plans, usual)
		}
	}
	if len(plans) == 0 {
		return p, nil
	}
	if slices.ContainsFunc(plans, func(v Value) bool { return planLength(v) != planLength(plans[0]) }) {
		return nil, errors.New("these fighters have plans of different lengths. Vary one side's or one fighter's plan, as in a.plan=all or a.NAME.plan=all")
	}
	return p.like(plans[0])
}

// undecided lists the settings that would decide a side's open tactics. Each
// one's name is its path within the side: plan, or knight.plan.
func undecided(kinds []settled) ([]*Param, error) {
	var open []*Param
	for _, kind := range kinds {
		for _, o := range kind.open {
			p, err := o.param.like(o.usual)
			if err != nil {
				return nil, configs.Place{}.Errorf("%s cannot be best: %v", o.param.Name, err)
			}
			// One plan cannot serve fighters who have different numbers of actions.
			differs := func(other opening) bool {
				return other.param == o.param && other.owner == everyone && p.Type == Plan && planLength(other.usual) != planLength(o.usual)
			}
			if o.owner != everyone || slices.ContainsFunc(kinds, func(other settled) bool { return slices.ContainsFunc(other.open, differs) }) {
				own := *p
				own.Name, own.Default, p = kind.Name+"."+p.Name, o.usual, &own
			}
			if ParamIndex(open, p.Name) < 0 {
				open = append(open, p)
			}
		}
	}
	return open, nil
}

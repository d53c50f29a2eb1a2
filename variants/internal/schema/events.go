package schema

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"riposte/configs"
)

// EventRoles is what events(...) says of the events that a file counts. It changes no number, only how reports speak.
type EventRoles struct {
	// Named gives the event that is the "hit", the "fumble" or the "critical".
	// One that is there but empty says that the game has none.
	Named map[string]string
	// ByFoe lists events that are counted for an attack, but are the defender's doing.
	ByFoe []string

	at configs.Place
}

func (d *Declarations) events(c Call) error {
	if d.Roles.Named != nil {
		return errors.New("events(...) is used twice. Say it all in one")
	}
	var named [3]starlark.Value
	var byFoe starlark.Value
	if len(c.Args) > 0 {
		return errors.New(`events needs to be told which event is which, as in events(fumble = "critical_failure")`)
	}
	if err := c.unpack("hit?", &named[0], "fumble?", &named[1], "critical?", &named[2], "by_foe??", &byFoe); err != nil {
		return err
	}
	d.Roles = EventRoles{Named: map[string]string{}, at: c.At}
	for i, role := range []string{"hit", "fumble", "critical"} {
		if named[i] == nil {
			continue
		}
		event, isText := starlark.AsString(named[i])
		if !isText && named[i] != starlark.None {
			return fmt.Errorf("%s takes the name of an event in quotes, or None if the game has none, not %s", role, named[i])
		}
		d.Roles.Named[role] = event
	}
	if one, isText := byFoe.(starlark.String); isText {
		byFoe = starlark.Tuple{one}
	}
	events, err := listOf("by_foe", byFoe)
	for _, event := range events {
		d.Roles.ByFoe = append(d.Roles.ByFoe, event.String())
	}
	return err
}

// Check refuses a role for an event that is not among those counted.
func (r EventRoles) Check(counted []string) error {
	for _, event := range append([]string{r.Named["hit"], r.Named["fumble"], r.Named["critical"]}, r.ByFoe...) {
		if event != "" && !slices.Contains(counted, event) {
			return r.at.Errorf("events(...) names %q, which the file never counts. %s", event, configs.Suggest(event, counted))
		}
	}
	return nil
}

// tactic notes what stat(..., tactic = ...) says.
func (d *Declarations) tactic(p *Param, said starlark.Value, isStat bool) error {
	if said == nil {
		return nil
	}
	isTactic, isTruth := said.(starlark.Bool)
	if !isStat || !isTruth {
		return errors.New("tactic is True or False, and only for a stat")
	}
	if d.Tactics == nil {
		d.Tactics = map[string]bool{}
	}
	d.Tactics[p.Name] = bool(isTactic)
	return nil
}

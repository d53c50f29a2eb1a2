package words

import (
	"cmp"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"riposte/configs"
	"riposte/engine"
	"riposte/variants/internal/schema"
)

func (e *Env) leave(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	return starlark.None, e.putOut(engine.Leave, "leave", args, kwargs)
}

func (e *Env) join(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var who starlark.Value
	var name string
	if err := cmp.Or(starlark.UnpackArgs("join", args, kwargs, "fighter", &who, "name", &name), e.mayAffect("join")); err != nil {
		return nil, err
	}
	f, err := fighterArg("join", who)
	if err != nil {
		return nil, err
	}
	row, isFull := e.World.NextReserves(f)
	if isFull {
		return nil, fmt.Errorf("this would give a side more than %d fighters, counting the fallen, which is the limit. "+
			"Keep a mark of how many have joined, and stop there", schema.MaxTeam)
	}
	var names []string
	for other := row.From; other < row.To; other++ {
		own, _ := starlark.AsString(e.Fighter(other).stat(e.Layout.Name))
		names = append(names, own)
	}
	found, isKnown := configs.Find(name, names)
	if !isKnown {
		return nil, fmt.Errorf("there is no fighter %q to join. Declare it with fighter(...) or in a fighter file, "+
			"and have its whole name in quotes in the rules, or in a stat. %s", name, configs.Suggest(name, names))
	}
	joiner := row.From + int32(slices.Index(names, found))
	return e.Fighter(joiner), e.World.Affect(engine.Effect{Kind: engine.Join, Fighter: joiner, Slot: row.From, Amount: uint64(row.To)})
}

func (e *Env) finish(args starlark.Tuple, kwargs []starlark.Tuple) (_ starlark.Value, err error) {
	var name string
	var winner starlark.Value
	if err := cmp.Or(starlark.UnpackArgs("finish", args, kwargs, "name", &name, "winner??", &winner), e.mayAffect("finish")); err != nil {
		return nil, err
	}
	written := e.Declared.Endings
	effect := engine.Effect{Kind: engine.Finish, Slot: int32(1 + slices.Index(written, name))}
	if effect.Slot == 0 {
		if err := schema.CheckEnding(name); err != nil {
			return nil, err
		}
		effect.Slot, err = e.World.Event(engine.EndingPrefix + name)
		effect.Slot += int32(1 + len(written))
	}
	if winner != nil && err == nil {
		effect.Amount = 1
		effect.Fighter, err = fighterArg("finish", winner)
	}
	if err != nil {
		return nil, err
	}
	return starlark.None, e.World.Affect(effect)
}

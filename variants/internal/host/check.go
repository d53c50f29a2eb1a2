package host

import (
	"context"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"riposte/engine"
	"riposte/variants/internal/explain"
	"riposte/variants/internal/schema"
	"riposte/variants/internal/vm"
)

// A file's check is listed as the one step of a fight, in a copy of the file that keeps its result in a mark.
const (
	checkStep  = "_step_of_check"
	checkLines = `
mark("_result_of_check", None)
def ` + checkStep + `(me):
    me._result_of_check = check(me)
`
	checkBudget = 20e9 // of work, for one matchup
)

// definitionOf finds a function of the top level, or gives nil.
func definitionOf(tree *syntax.File, name string) *syntax.DefStmt {
	for _, s := range tree.Stmts {
		if def, isDef := s.(*syntax.DefStmt); isDef && def.Name.Name == name {
			return def
		}
	}
	return nil
}

// checkOf finds def check(me), which may have further parameters if they have defaults.
func checkOf(tree *syntax.File) *syntax.DefStmt {
	def := definitionOf(tree, "check")
	isNeeded := func(param syntax.Expr) bool { _, isPlain := param.(*syntax.Ident); return isPlain }
	if def == nil || len(def.Params) == 0 || slices.ContainsFunc(def.Params[1:], isNeeded) {
		return nil
	}
	return def
}

// Chance is how likely one result of a check is.
type Chance struct {
	Result schema.Value
	P      float64
}

// CheckOdds lists the results of check(me), for a's first fighter.
func (p *Program) CheckOdds(ctx context.Context, m *schema.Matchup) ([]Chance, error) {
	checker, err := p.checker()
	if err != nil {
		return nil, err
	}
	rules, err := checker.Rules(m)
	if err != nil {
		return nil, err
	}
	opened, err := rules.Open(ctx)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	run := opened.(*runner)
	run.List(checkBudget)
	run.state.Reset()
	run.state.Step = engine.Step{Hook: engine.StartTurn}
	outcomes, err := run.Outcomes()
	if err != nil {
		return nil, err
	}
	var odds []Chance
	places, mark := map[schema.Value]int{}, int32(rules.setup.Stride-1)
	for _, outcome := range outcomes {
		var returned starlark.Value = starlark.None
		for _, e := range outcome.Effects {
			if e.Kind == engine.SetMark && e.Fighter == 0 && e.Slot == mark {
				returned = run.Value(vm.Value(e.Amount))
			}
		}
		result, isPlain := schema.ValueOf(returned)
		if !isPlain || result.IsNone() {
			e := p.CheckAt.Errorf(`check must return the name of a result, such as "fumble", on every path. Here it can return %s`, returned)
			return nil, p.Source.Explain(e, rules.circumstances(-1, ""))
		}
		if _, isKnown := places[result]; !isKnown {
			places[result], odds = len(odds), append(odds, Chance{Result: result})
		}
		odds[places[result]].P += outcome.P
	}
	return odds, nil
}

func (p *Program) noteCheck(tree *syntax.File) {
	if def := checkOf(tree); def != nil {
		p.CheckAt = explain.PlaceOf(def.Name.NamePos)
	}
}

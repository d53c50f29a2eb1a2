package lint

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"riposte/configs"
	"riposte/variants/internal/schema"
	"riposte/variants/internal/syntaxtree"
)

// isBackwards catches act(foe, me), in which every fighter would strike itself.
func isBackwards(f schema.Function) bool {
	if f.NumParams() != 2 {
		return false
	}
	first, _ := f.Param(0)
	second, _ := f.Param(1)
	return first == "foe" || second == "me" || first == "b" && second == "a"
}

// checkHooks makes sure that the fight can call what it must.
func (s *scanner) checkHooks() error {
	globals, acts := s.Globals, false
	whole := configs.Place{File: s.Source.File()}
	for _, hook := range []struct {
		name, params string
	}{{"act", "me, foe"}, {"exchange", "a, b"}, {"start_round", "me"}, {"initiative", "me"}} {
		if globals[hook.name] == nil {
			continue
		}
		f, isFunction := globals[hook.name].(schema.Function)
		switch {
		case !isFunction:
			return whole.Errorf("%s must be a function: def %s(%s):", hook.name, hook.name, hook.params)
		case f.NumParams() != strings.Count(hook.params, ",")+1, isBackwards(f):
			return s.Source.ErrorAt(f.Position(), fmt.Sprintf("this must begin: def %s(%s):", hook.name, hook.params))
		case hook.name == "exchange" && acts:
			return s.Source.ErrorAt(f.Position(), "the file has both act and exchange: keep one")
		case hook.name == "exchange" && s.Declared.PlanStat() != nil:
			return s.Source.ErrorAt(f.Position(), "an exchange serves both fighters, so neither can have a plan: use act, or a stat with choices")
		}
		acts = acts || hook.name == "act" || hook.name == "exchange"
	}
	if !acts {
		missing := &configs.Error{Place: whole, Message: "the file has no function called act, so nobody does anything",
			Notes: []string{"Add one that begins: def act(me, foe):"}}
		for _, name := range globals.Keys() {
			if f, isFunction := globals[name].(schema.Function); isFunction && f.NumParams() == 2 {
				guess := s.Source.ErrorAt(f.Position(), missing.Message)
				guess.Notes = []string{fmt.Sprintf("If %s is meant to be it, rename it. Otherwise add one that begins: def act(me, foe):", name)}
				return guess
			}
		}
		return missing
	}
	return nil
}

// optionalHooks are hooks only in a file that does not use the name for something of its own.
var optionalHooks = []string{"start_turn", "end_turn", "end_round", "fallen_turn", "rest", "choose_foe"}

// Hooks lists which of start_turn, end_turn, end_round, fallen_turn, rest and
// choose_foe the fight is to call: each that is a top-level def with one
// parameter, to which nothing else refers. One that the file calls itself must
// not run twice. The tree must have been resolved.
func Hooks(tree *syntax.File) []string {
	mentions := map[string]int{}
	syntaxtree.Each(tree, func(id *syntax.Ident) {
		if b := binding(id); b != nil && b.Scope == resolve.Global {
			mentions[id.Name]++
		}
	})
	var hooks []string
	syntaxtree.Each(tree, func(def *syntax.DefStmt) {
		name := def.Name.Name
		if slices.Contains(optionalHooks, name) && binding(def.Name).Scope == resolve.Global && mentions[name] == 1 && takesOneFighter(def) {
			hooks = append(hooks, name)
		}
	})
	return hooks
}

func takesOneFighter(def *syntax.DefStmt) bool {
	if len(def.Params) != 1 {
		return false
	}
	_, isStarred := def.Params[0].(*syntax.UnaryExpr)
	return !isStarred
}

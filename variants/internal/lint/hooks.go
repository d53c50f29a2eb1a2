package lint

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"riposte/configs"
	"riposte/engine"
	"riposte/variants/internal/schema"
	"riposte/variants/internal/syntaxtree"
)

func arity(h engine.Signature) int { return strings.Count(h.Params, ",") + 1 }

func heading(h engine.Signature) string { return fmt.Sprintf("def %s(%s):", h.Name, h.Params) }

// HookNames lists the functions that a fight runs.
func HookNames() []string {
	names := make([]string, len(engine.Signatures))
	for i, h := range engine.Signatures {
		names[i] = h.Name
	}
	return names
}

// checkHooks makes sure that the fight can call what it must, and that nothing else does.
func (s *scanner) checkHooks() error {
	s.Hooks = map[string]schema.Function{}
	for _, h := range engine.Signatures {
		if err := s.checkHook(h); err != nil {
			return err
		}
	}
	switch act, exchange := s.Hooks["act"], s.Hooks[engine.Exchange]; {
	case act == nil && exchange == nil && !s.HasCheck:
		return s.missingAct()
	case act != nil && exchange != nil:
		return s.Source.ErrorAt(exchange.Position(), "the file has both act and exchange: keep one")
	case exchange != nil && s.Declared.PlanStat() != nil:
		return s.Source.ErrorAt(exchange.Position(), "an exchange serves both fighters, so neither can have a plan: use act, or a stat with choices")
	}
	return nil
}

func (s *scanner) checkHook(h engine.Signature) error {
	value := s.Globals[h.Name]
	defined, used := s.mentionsOf(h.Name)
	_, isCallable := value.(starlark.Callable)
	isWish := value != nil && used == nil && !isLate(h) && s.kindOfAll(1, s.assignments(defined)...) == someText // as in choose_foe = "weakest"
	if value == nil || !isCallable && !isWish && h.Runs != "" {
		return nil // a number or a table may have the name
	}
	f, isFunction := value.(schema.Function)
	if !isFunction {
		return s.Source.ErrorAt(defined.NamePos, fmt.Sprintf("%s must be a function: %s", h.Name, heading(h)))
	}
	fits := f.NumParams() == arity(h)
	switch {
	case used != nil && isLate(h) && (!fits || !s.knowsLateHooks()):
		return nil // the name is the file's own
	case used != nil && h.Runs != "":
		e := s.Source.ErrorAt(used.NamePos, fmt.Sprintf("the fight itself runs %s %s, so the file cannot also call it", h.Name, h.Runs))
		e.Notes = []string{
			fmt.Sprintf("If it should run only where you call it, give it another name, such as my_%s.", h.Name),
			fmt.Sprintf("If the fight should run it too, rename it likewise, and add the line: %s = my_%[1]s", h.Name),
		}
		return e
	case !fits || isBackwards(f):
		return s.Source.ErrorAt(f.Position(), "this must begin: "+heading(h))
	}
	s.Hooks[h.Name] = f
	return nil
}

// isLate reports that format 1 of rule files has no such hook, so a file may have its own use for the name.
func isLate(h engine.Signature) bool { return h.Hook.RunsOnce() || h.Hook == engine.Payoff }

// knowsLateHooks reports that a file has decisions, or one of those hooks that it leaves to the fight.
func (s *scanner) knowsLateHooks() bool {
	return s.Declared.Decides() || slices.ContainsFunc(engine.Signatures, func(h engine.Signature) bool {
		_, used := s.mentionsOf(h.Name)
		f, isFunction := s.Globals[h.Name].(schema.Function)
		return isLate(h) && isFunction && used == nil && f.NumParams() == arity(h)
	})
}

// mentionsOf finds where a global is defined, and where it is first used. Giving it to another hook is no use.
func (s *scanner) mentionsOf(name string) (defined, used *syntax.Ident) {
	given := map[syntax.Expr]bool{}
	syntaxtree.Each(s.Tree, func(a *syntax.AssignStmt) {
		if b := binding(a.LHS); b != nil && b.Scope == resolve.Global && slices.Contains(HookNames(), b.First.Name) {
			given[a.RHS] = true
		}
	})
	syntaxtree.Each(s.Tree, func(id *syntax.Ident) {
		b := binding(id)
		if b == nil || b.Scope != resolve.Global || id.Name != name {
			return
		}
		if defined = b.First; id != defined && used == nil && !given[id] {
			used = id
		}
	})
	return defined, used
}

// isBackwards catches act(foe, me), in which every fighter would strike itself.
func isBackwards(f schema.Function) bool {
	first, _ := f.Param(0)
	if f.NumParams() == 1 {
		return first == "foe"
	}
	second, _ := f.Param(1)
	return first == "foe" || first == "result" || second == "me" || first == "b" && second == "a"
}

func (s *scanner) missingAct() error {
	const message = "the file has no function called act, so nobody does anything"
	for _, name := range s.Globals.Keys() {
		if f, isFunction := s.Globals[name].(schema.Function); isFunction && f.NumParams() == 2 && s.Hooks[name] == nil {
			guess := s.Source.ErrorAt(f.Position(), message)
			guess.Notes = []string{fmt.Sprintf("If %s is meant to be it, rename it. Otherwise add one that begins: def act(me, foe):", name)}
			return guess
		}
	}
	return &configs.Error{Place: configs.Place{File: s.Source.File()}, Message: message, Notes: []string{"Add one that begins: def act(me, foe):"}}
}

var soundsLikeHook = regexp.MustCompile(`^(on|start|begin|end|before|after|new|each|every)_|_(start|end)$|initiative|^(choose|pick|select)_(foe|target|enemy)$`)

// checkUncalled catches a function that nothing calls, if it seems meant for the fight to run.
func (s *scanner) checkUncalled(id *syntax.Ident) {
	const spare = "If it is a spare, begin its name with _"
	name := id.Name
	if slices.Contains(HookNames(), name) {
		if binding(id).Scope != resolve.Global {
			s.refuse(id, "%s is inside another function, where it is never run. Start its def at the left margin", name)
		}
		return
	}
	if strings.HasPrefix(name, "_") {
		return
	}
	for _, h := range engine.Signatures {
		isNear := len(h.Name) > 4 && levenshtein.ComputeDistance(strings.ToLower(name), h.Name) <= 2
		if isNear || schema.IsSlip(name, h.Name) && h.Name != "act" {
			s.refuse(id, "nothing calls %s. Did you mean %q? %s", name, h.Name, spare)
			return
		}
	}
	if soundsLikeHook.MatchString(configs.Fold(name)) {
		s.refuse(id, "nothing calls %s: a fight runs only %s. Give it one of those names, or call it from one of them. %s",
			name, strings.Join(HookNames(), ", "), spare)
	}
}

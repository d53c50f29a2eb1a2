package lint

import (
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"riposte/variants/internal/schema"
	"riposte/variants/internal/syntaxtree"
)

// checkNames catches functions and variables whose names would leave them with no effect.
func (s *scanner) checkNames() {
	assigned := map[*syntax.Ident]bool{}
	syntaxtree.Each(s.Tree, func(a *syntax.AssignStmt) {
		if id, ok := a.LHS.(*syntax.Ident); ok && a.Op == syntax.EQ {
			assigned[id] = true
		}
	})
	// A variable is known by its first mention, which a nested function shares.
	mentions, isRead := map[*syntax.Ident]int{}, map[*syntax.Ident]bool{}
	syntaxtree.Each(s.Tree, func(id *syntax.Ident) {
		if b := binding(id); b != nil {
			mentions[b.First]++
			isRead[b.First] = isRead[b.First] || !assigned[id]
		}
	})
	syntaxtree.Each(s.Tree, func(def *syntax.DefStmt) {
		if mentions[def.Name] == 1 {
			s.checkUncalled(def)
		}
		locals := def.Function.(*resolve.Function).Locals
		for _, local := range locals {
			if assigned[local.First] && !isRead[local.First] {
				s.checkUnread(local.First, locals)
			}
		}
	})
	syntaxtree.Each(s.Tree, func(call *syntax.CallExpr) {
		b := binding(call.Fn)
		if b == nil || !assigned[b.First] || slices.Contains(yieldingWords, b.First.Name) || !slices.Contains(s.Words, b.First.Name) && !starlark.Universe.Has(b.First.Name) {
			return
		}
		if _, isFunction := s.Globals[b.First.Name].(starlark.Callable); !isFunction {
			s.refuse(b.First, "%s is a word of the rules, and a variable of that name hides it. Call the variable something else", b.First.Name)
			delete(assigned, b.First) // once is enough
		}
	})
}

var (
	// yieldingWords give way to a file's own names without complaint.
	yieldingWords = []string{"fighter", "defaults", "events", "heal", "pick", "rolls", "fight"}

	hookNames    = []string{"act", "exchange", "start_round", "initiative"}
	soundsLikeIt = regexp.MustCompile(`^(on|start|begin|end|before|after|new|each)_|_(start|end)$|initiative|^(choose|pick|select)_(foe|target|enemy)$`)
)

// checkUncalled catches a function that was meant to be run by the fight itself.
func (s *scanner) checkUncalled(def *syntax.DefStmt) {
	name := def.Name.Name
	if slices.Contains(hookNames, name) {
		if binding(def.Name).Scope != resolve.Global {
			s.refuse(def.Name, "%s is inside another function, where it is never run. Start its def at the left margin", name)
		}
		return
	}
	for _, hook := range hookNames[2:] {
		if levenshtein.ComputeDistance(strings.ToLower(name), hook) <= 2 {
			s.refuse(def.Name, "nothing calls %s. Did you mean %q?", name, hook)
			return
		}
	}
	if slices.Contains(optionalHooks, name) {
		if binding(def.Name).Scope != resolve.Global {
			s.doubt(def.Name, "%s is inside another function, where it is never run. Start its def at the left margin", name)
		} else if !takesOneFighter(def) {
			s.doubt(def.Name, "nothing calls %s. For the fight to run it, it must begin: def %[1]s(me):", name)
		}
		return
	}
	for _, hook := range optionalHooks {
		if schema.IsSlip(name, hook) || len(hook) > 4 && levenshtein.ComputeDistance(strings.ToLower(name), hook) <= 2 {
			s.doubt(def.Name, "nothing calls %s. Did you mean %q?", name, hook)
			return
		}
	}
	if soundsLikeIt.MatchString(name) {
		s.doubt(def.Name, "nothing calls %s: a fight runs only act or exchange, start_round, initiative, %s. Call it from one of those, or remove it",
			name, strings.Join(optionalHooks, ", "))
	}
}

// checkUnread catches an assignment that was meant for something else.
func (s *scanner) checkUnread(id *syntax.Ident, locals []*resolve.Binding) {
	const unread = "%s is given a value that nothing reads. "
	if slices.ContainsFunc(s.Declared.Marks, func(m schema.Mark) bool { return m.Name == id.Name }) {
		s.doubt(id, unread+"To change the mark, say whose it is: me.%[1]s or foe.%[1]s", id.Name)
		return
	}
	if s.Globals.Has(id.Name) {
		s.doubt(id, unread+"What is set up at the top of the file cannot change in a fight: use a mark for that", id.Name)
		return
	}
	for _, other := range locals {
		if schema.IsSlip(id.Name, other.First.Name) {
			s.doubt(id, unread+"Did you mean %q?", id.Name, other.First.Name)
			return
		}
	}
}

package lint

import (
	"fmt"
	"slices"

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
	syntaxtree.Each(s.Tree, func(a *syntax.AssignStmt) {
		if id, isName := a.LHS.(*syntax.Ident); isName && mentions[id] == 1 && (s.kindOf(a.RHS, 0) == aFunction || s.definition(id) != nil) {
			s.checkUncalled(id)
		}
	})
	syntaxtree.Each(s.Tree, func(def *syntax.DefStmt) {
		if mentions[def.Name] == 1 {
			s.checkUncalled(def.Name)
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

// yieldingWords give way to a file's own names without complaint.
var yieldingWords = []string{"fighter", "defaults", "events", "heal", "pick", "rolls", "fight", "record", "leave", "join", "finish", "deck", "draw", "shuffle"}

func (s *scanner) isStat(name string) bool { return schema.ParamIndex(s.Declared.Stats, name) >= 0 }

// checkUnread catches an assignment that was meant for something else.
func (s *scanner) checkUnread(id *syntax.Ident, locals []*resolve.Binding) {
	refuse := func(cure string, args ...any) {
		s.refuse(id, "%s is given a value that nothing reads. %s", id.Name, fmt.Sprintf(cure, args...))
		s.advise(id, "If the line is a spare, remove it.")
	}
	_, isMark := s.mark(id.Name)
	_, isFunction := s.Globals[id.Name].(starlark.Callable)
	switch {
	case isAll(s.assigned[id], func(e syntax.Expr) bool { return isAttribute(e, id.Name) }): // only a copy
	case isMark:
		refuse("To change the mark, say whose it is: me.%s or foe.%[1]s", id.Name)
	case id.Name == "hp" || id.Name == "hp_left":
		refuse("To change hit points, write hurt(foe, amount) or heal(me, amount)")
	case s.Globals.Has(id.Name) && !isFunction:
		refuse("What is set up at the top of the file cannot change in a fight: use a mark for that")
	default:
		for _, other := range locals {
			if schema.IsSlip(id.Name, other.First.Name) {
				refuse("Did you mean %q?", other.First.Name)
			}
		}
	}
}

package lint

import (
	"slices"

	"go.starlark.net/syntax"

	"riposte/configs"
	"riposte/variants/internal/explain"
	"riposte/variants/internal/syntaxtree"
)

// Reads reports whether the file may read a stat, field or option of some name.
func (f Findings) Reads(name string) bool { return f.readsAnything || f.attributes[name] }

func (s *scanner) findReads() {
	s.attributes = map[string]bool{}
	syntaxtree.Each(s.Tree, func(dot *syntax.DotExpr) { s.attributes[dot.Name.Name] = true })
	syntaxtree.Each(s.Tree, func(id *syntax.Ident) { s.readsAnything = s.readsAnything || builtInName(id) == "getattr" })
	if s.Hooks["act"] != nil {
		s.findOwnHealth()
	}
}

// findOwnHealth looks for a fighter reading its own hit points in its turn, or who stands on its side.
func (s *scanner) findOwnHealth() {
	isHealth := func(name string) bool {
		return slices.Contains([]string{"hp_left", "standing", "allies"}, name) && !s.hasAttribute(name)
	}
	for _, statement := range s.Tree.Stmts {
		def, isDef := statement.(*syntax.DefStmt)
		if !isDef || slices.Contains([]string{"start_fight", "each_round", "start_round", "initiative", "end_round", "rest"}, def.Name.Name) {
			continue
		}
		own := []string{"me", "attacker"}
		if def.Name.Name == "act" {
			first, _ := s.Hooks["act"].Param(0)
			own = []string{first}
		} else {
			own = append(own, s.givenMe(def)...)
		}
		syntaxtree.Each(def, func(dot *syntax.DotExpr) {
			if id, ok := dot.X.(*syntax.Ident); ok && isHealth(dot.Name.Name) && slices.Contains(own, id.Name) && s.OwnHealth == (configs.Place{}) {
				s.OwnHealth = explain.PlaceOf(id.NamePos)
			}
		})
	}
}

// givenMe lists a function's parameters to which some call passes me.
func (s *scanner) givenMe(def *syntax.DefStmt) (names []string) {
	syntaxtree.Each(s.Tree, func(call *syntax.CallExpr) {
		if b := binding(call.Fn); b == nil || b.First != def.Name {
			return
		}
		for i, arg := range call.Args[:min(len(call.Args), len(def.Params))] {
			given, _ := arg.(*syntax.Ident)
			if param, ok := def.Params[i].(*syntax.Ident); ok && given != nil && given.Name == "me" {
				names = append(names, param.Name)
			}
		}
	})
	return names
}

package lint

import (
	"slices"

	"go.starlark.net/syntax"

	"riposte/configs"
	"riposte/variants/internal/schema"
	"riposte/variants/internal/syntaxtree"
)

// findComings tells the declarations what the file does with leave, join and finish.
func (s *scanner) findComings() {
	c := &s.Declared.Comings
	plain, declaring := map[syntax.Expr]bool{}, map[syntax.Expr]bool{}
	syntaxtree.Each(s.Tree, func(call *syntax.CallExpr) {
		switch word := builtInName(call.Fn); {
		case word == "fighter" && len(call.Args) > 0:
			declaring[call.Args[0]] = true
		case word == "join" && len(call.Args) > 1:
			plain[call.Fn] = eachText(call.Args[1], func(name string, _ syntax.Expr) { c.Joiners = append(c.Joiners, name) })
		case word == "finish" && len(call.Args) > 0:
			plain[call.Fn] = eachText(call.Args[0], s.noteEnding)
		}
	})
	syntaxtree.Each(s.Tree, func(id *syntax.Ident) {
		switch builtInName(id) {
		case "leave":
			c.Leaves = true
		case "join":
			c.Joins, c.OpenJoiners = true, c.OpenJoiners || !plain[id]
		case "finish":
			c.Finishes, c.OpenEndings = true, c.OpenEndings || !plain[id]
		}
	})
	syntaxtree.Each(s.Tree, func(l *syntax.Literal) {
		if text, isText := literal(l); isText && c.OpenJoiners && !declaring[l] {
			c.Joiners = append(c.Joiners, text)
		}
	})
}

// eachText visits the texts that a value is written as, and reports that it can be no other.
func eachText(value syntax.Expr, visit func(text string, at syntax.Expr)) (isAll bool) {
	if either, ok := syntaxtree.Bare(value).(*syntax.CondExpr); ok {
		first, second := eachText(either.True, visit), eachText(either.False, visit)
		return first && second
	}
	text, isText := literal(syntaxtree.Bare(value))
	if isText {
		visit(text, value)
	}
	return isText
}

func (s *scanner) noteEnding(name string, at syntax.Expr) {
	endings := &s.Declared.Endings
	if err := schema.CheckEnding(name); err != nil {
		s.refuse(at, "%v", err)
	} else if other, isKnown := configs.Find(name, *endings); isKnown && other != name {
		s.refuse(at, "this ending is spelt %q elsewhere, so the two would be counted apart", other)
	} else if !slices.Contains(*endings, name) {
		*endings = append(*endings, name)
	}
}

package variants

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"riposte/configs"
)

// scanner reads from the syntax what running cannot tell: events that may
// never happen (here), and mistakes that would give a wrong number in silence
// (check_code.go, check_names.go and check_text.go).
type scanner struct {
	*program
	tree     *syntax.File
	globals  starlark.StringDict
	problems []*configs.Error
}

const maxProblems = 20

func (p *program) scan(tree *syntax.File, globals starlark.StringDict) error {
	s := &scanner{program: p, tree: tree, globals: globals}
	if len(tree.Stmts) > 0 {
		if first, ok := tree.Stmts[0].(*syntax.ExprStmt); ok {
			p.doc, _ = literal(first.X)
			p.doc = strings.TrimSpace(p.doc)
		}
	}
	each(tree, func(l *syntax.Literal) {
		if text, ok := literal(l); ok {
			p.literals[text] = true
		}
	})
	s.findEvents()
	s.checkCode()
	s.checkNames()
	s.checkComparisons()

	slices.SortStableFunc(s.problems, func(a, b *configs.Error) int { return cmp.Compare(a.Line, b.Line) })
	var all []error
	for _, problem := range s.problems {
		all = append(all, problem)
	}
	return errors.Join(all...)
}

// refuse is for what cannot be right.
func (s *scanner) refuse(at syntax.Node, format string, args ...any) {
	s.problems = s.add(s.problems, at, format, args)
}

// doubt is for what is probably a slip but might be meant. The file still runs, with a warning.
func (s *scanner) doubt(at syntax.Node, format string, args ...any) {
	s.doubts = s.add(s.doubts, at, format, args)
}

func (s *scanner) add(to []*configs.Error, at syntax.Node, format string, args []any) []*configs.Error {
	if len(to) == maxProblems {
		return to
	}
	problem := placeOf(syntax.Start(at)).Errorf(format, args...)
	problem.Source = s.line(problem.Line)
	return append(to, problem)
}

func (s *scanner) findEvents() {
	called := map[syntax.Expr]bool{}
	each(s.tree, func(call *syntax.CallExpr) {
		if builtInName(call.Fn) == "count" && len(call.Args) > 0 {
			called[call.Fn] = true
			s.noteEvents(call.Args[0])
		}
	})
	each(s.tree, func(id *syntax.Ident) {
		// Under another name, count could be given anything.
		s.openEvents = s.openEvents || builtInName(id) == "count" && !called[id]
	})
}

func (s *scanner) noteEvents(name syntax.Expr) {
	if either, ok := bare(name).(*syntax.CondExpr); ok {
		s.noteEvents(either.True)
		s.noteEvents(either.False)
		return
	}
	event, isLiteral := literal(bare(name))
	other, known := configs.Find(event, s.events)
	switch err := checkEvent(event); {
	case !isLiteral:
		s.openEvents = true
	case err != nil:
		s.refuse(name, "%v", err)
	case known && other != event:
		s.refuse(name, "this event is spelt %q elsewhere, so the two would be counted apart", other)
	case len(s.events) >= maxDeclared:
		s.refuse(name, "the rules count more than %d different events, which is the limit", maxDeclared)
	case !known:
		s.events = append(s.events, event)
	}
}

// each visits every node of one type.
func each[T syntax.Node](root syntax.Node, visit func(T)) {
	syntax.Walk(root, func(n syntax.Node) bool {
		if node, ok := n.(T); ok {
			visit(node)
		}
		return true
	})
}

// bare takes the brackets off an expression.
func bare(e syntax.Expr) syntax.Expr {
	if inner, ok := e.(*syntax.ParenExpr); ok {
		return bare(inner.X)
	}
	return e
}

func literal(e syntax.Expr) (string, bool) {
	if l, ok := e.(*syntax.Literal); ok && l.Token == syntax.STRING {
		return l.Value.(string), true
	}
	return "", false
}

// binding is nil for all but a variable's name.
func binding(e syntax.Expr) *resolve.Binding {
	id, ok := e.(*syntax.Ident)
	if !ok {
		return nil
	}
	b, _ := id.Binding.(*resolve.Binding)
	return b
}

// builtInName returns the rule word or Starlark built-in that e names, or "".
func builtInName(e syntax.Expr) string {
	if b := binding(e); b != nil && (b.Scope == resolve.Predeclared || b.Scope == resolve.Universal) {
		return e.(*syntax.Ident).Name
	}
	return ""
}

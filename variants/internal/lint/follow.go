package lint

import (
	"maps"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"riposte/variants/internal/syntaxtree"
)

// This file follows a value back through variables and functions.

// How far a value is followed, and along how many ways. These keep a vast file quick.
const mostHops, mostValues = 3, 8

// indexAssignments notes what each variable and each mark is given.
func (s *scanner) indexAssignments() {
	s.assigned, s.marked = map[*syntax.Ident][]syntax.Expr{}, map[string][]syntax.Expr{}
	plain, other := map[*syntax.Ident]bool{}, map[*syntax.Ident]bool{}
	unknown := func(target syntax.Expr) {
		syntaxtree.Each(target, func(id *syntax.Ident) {
			if b := binding(id); b != nil {
				other[b.First] = true
			}
		})
		syntaxtree.Each(target, func(dot *syntax.DotExpr) { s.marked[dot.Name.Name] = append(s.marked[dot.Name.Name], nil) })
	}
	syntaxtree.Each(s.Tree, func(a *syntax.AssignStmt) {
		dot, isDot := a.LHS.(*syntax.DotExpr)
		switch b := binding(a.LHS); {
		case isDot:
			s.marked[dot.Name.Name] = append(s.marked[dot.Name.Name], a.RHS)
		case b != nil && a.Op == syntax.EQ:
			s.assigned[b.First] = append(s.assigned[b.First], a.RHS)
			plain[a.LHS.(*syntax.Ident)] = true
		default:
			unknown(a.LHS)
		}
	})
	syntaxtree.Each(s.Tree, func(loop *syntax.ForStmt) { unknown(loop.Vars) })
	maps.DeleteFunc(s.assigned, func(first *syntax.Ident, _ []syntax.Expr) bool { return other[first] || !plain[first] })
}

// assignments lists what a variable is given, or nil if it also gets values in other ways.
func (s *scanner) assignments(variable syntax.Expr) []syntax.Expr {
	if b := binding(variable); b != nil {
		return s.assigned[b.First]
	}
	return nil
}

// localAssignments leaves out what is set at the top of the file, which a designer may use as a switch.
func (s *scanner) localAssignments(variable syntax.Expr) []syntax.Expr {
	if b := binding(variable); b == nil || b.Scope == resolve.Global {
		return nil
	}
	return s.assignments(variable)
}

// definition finds the top-level function that a name stands for, or nil.
func (s *scanner) definition(function syntax.Expr) *resolve.Function {
	b := binding(function)
	if b == nil || b.Scope != resolve.Global {
		return nil
	}
	if f, isFunction := s.Globals[b.First.Name].(interface{ Position() syntax.Position }); isFunction {
		return s.functions[f.Position()]
	}
	return nil
}

// indexFunctions notes each function by its place, which is how one that has been run is known.
func (s *scanner) indexFunctions() {
	s.functions = map[syntax.Position]*resolve.Function{}
	note := func(function any) { s.functions[function.(*resolve.Function).Pos] = function.(*resolve.Function) }
	syntaxtree.Each(s.Tree, func(def *syntax.DefStmt) { note(def.Function) })
	syntaxtree.Each(s.Tree, func(lambda *syntax.LambdaExpr) { note(lambda.Function) })
}

// eachIn visits every node of one type in a function, which may be nil.
func eachIn[T syntax.Node](f *resolve.Function, visit func(T)) {
	for i := 0; f != nil && i < len(f.Body); i++ {
		syntaxtree.Each(f.Body[i], visit)
	}
}

// results lists what a top-level function returns.
func (s *scanner) results(function syntax.Expr) (results []syntax.Expr) {
	eachIn(s.definition(function), func(r *syntax.ReturnStmt) { results = append(results, r.Result) })
	return results
}

// table lists the keys and entries of a table that is written out, in place or under a name. A list has only keys.
func (s *scanner) table(value syntax.Expr) (keys, entries []syntax.Expr) {
	if given := s.assignments(value); len(given) == 1 {
		value = given[0]
	}
	switch e := syntaxtree.Bare(value).(type) {
	case *syntax.ListExpr:
		keys = e.List
	case *syntax.TupleExpr:
		keys = e.List
	case *syntax.DictExpr:
		for _, entry := range e.List {
			keys, entries = append(keys, entry.(*syntax.DictEntry).Key), append(entries, entry.(*syntax.DictEntry).Value)
		}
	}
	return keys, entries
}

func isAll(values []syntax.Expr, test func(syntax.Expr) bool) bool {
	return len(values) > 0 && !slices.ContainsFunc(values, func(e syntax.Expr) bool { return !test(e) })
}

// number reads a number that is written out, with its sign.
func number(e syntax.Expr) (float64, bool) {
	switch e := syntaxtree.Bare(e).(type) {
	case *syntax.UnaryExpr:
		n, ok := number(e.X)
		return -n, ok && e.Op == syntax.MINUS
	case *syntax.Literal:
		if n, isInt := e.Value.(int64); isInt {
			return float64(n), true
		}
		n, isFloat := e.Value.(float64)
		return n, isFloat
	}
	return 0, false
}

func isAttribute(e syntax.Expr, name string) bool {
	dot, ok := syntaxtree.Bare(e).(*syntax.DotExpr)
	return ok && dot.Name.Name == name
}

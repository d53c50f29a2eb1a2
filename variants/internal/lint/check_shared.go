package lint

import (
	"fmt"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"riposte/variants/internal/syntaxtree"
)

// checkSharedSteps refuses a shared mark that every fighter moves on, in a hook that reads as if it ran once a round.
func (s *scanner) checkSharedSteps() {
	for _, name := range []string{"start_round", "end_round"} {
		if f := s.Hooks[name]; f != nil {
			w := &roundWalk{scanner: s, hook: name, seen: map[*resolve.Function]bool{}}
			w.function(s.functions[f.Position()])
		}
	}
}

// A roundWalk goes through the lines of a round's hook that every fighter reaches alike.
type roundWalk struct {
	*scanner
	hook string
	seen map[*resolve.Function]bool
}

func (w *roundWalk) function(f *resolve.Function) {
	if f != nil && !w.seen[f] {
		w.seen[f] = true
		w.statements(f.Body)
	}
}

// statements reports whether every fighter goes on alike after them.
func (w *roundWalk) statements(body []syntax.Stmt) bool {
	for _, statement := range body {
		switch statement := statement.(type) {
		case *syntax.IfStmt:
			w.checkCycle(statement)
			if !w.branch(statement, statement.Cond, statement.True, statement.False) {
				return false
			}
		case *syntax.WhileStmt:
			if !w.branch(statement, statement.Cond, statement.Body) {
				return false
			}
		case *syntax.ForStmt:
			if !w.branch(statement, statement.X, statement.Body) {
				return false
			}
		case *syntax.AssignStmt:
			w.assignment(statement)
			w.calls(statement)
		case *syntax.ExprStmt, *syntax.ReturnStmt:
			w.calls(statement)
		}
	}
	return true
}

func (w *roundWalk) branch(whole syntax.Stmt, condition syntax.Expr, bodies ...[]syntax.Stmt) (alike bool) {
	alike = true
	if w.tellsFightersApart(condition, mostHops) || w.isLatch(condition) {
		syntaxtree.Each(whole, func(*syntax.ReturnStmt) { alike = false })
		return alike
	}
	for _, body := range bodies {
		alike = w.statements(body) && alike
	}
	return alike
}

// checkCycle is for a mark that is tested, and given another value either way: day turns to night, and night to day.
func (w *roundWalk) checkCycle(choice *syntax.IfStmt) {
	test, _ := syntaxtree.Bare(choice.Cond).(*syntax.BinaryExpr)
	if test != nil && test.Op != syntax.EQL && test.Op != syntax.NEQ || w.tellsFightersApart(choice.Cond, mostHops) {
		return
	}
	set := func(body []syntax.Stmt) (dots []*syntax.DotExpr) {
		for _, statement := range body {
			syntaxtree.Each(statement, func(a *syntax.AssignStmt) {
				if dot, isDot := a.LHS.(*syntax.DotExpr); isDot && w.isShared(dot.Name.Name) && w.reads(choice.Cond, dot.Name.Name, mostHops) {
					dots = append(dots, dot)
				}
			})
		}
		return dots
	}
	for _, dot := range set(choice.True) {
		if slices.ContainsFunc(set(choice.False), func(other *syntax.DotExpr) bool { return other.Name.Name == dot.Name.Name }) {
			w.refuseStep(dot)
		}
	}
}

func (w *roundWalk) calls(statement syntax.Stmt) {
	syntax.Walk(statement, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.CondExpr:
			return !w.tellsFightersApart(n.Cond, mostHops)
		case *syntax.CallExpr:
			w.function(w.definition(n.Fn))
		}
		return true
	})
}

func (s *scanner) isShared(name string) bool {
	mark, _ := s.mark(name)
	return mark.Shared
}

// tellsFightersApart reports that a value may depend on which fighter the hook is run for.
func (w *roundWalk) tellsFightersApart(value syntax.Node, hops int) (tells bool) {
	syntax.Walk(value, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.DotExpr:
			tells = tells || !w.isShared(n.Name.Name) && builtInName(n.X) == ""
			return false
		case *syntax.Ident:
			if b := binding(n); b != nil && b.Scope != resolve.Global && builtInName(n) == "" {
				isAlike := func(e syntax.Expr) bool { return !w.tellsFightersApart(e, hops-1) }
				tells = tells || hops == 0 || !isAll(w.assignments(n), isAlike)
			}
		}
		return !tells
	})
	return tells
}

// isLatch reports that a condition reads a shared mark which the hook sets outright, to run something once.
func (w *roundWalk) isLatch(condition syntax.Expr) (latches bool) {
	for f := range w.seen {
		eachIn(f, func(a *syntax.AssignStmt) {
			if dot, isDot := a.LHS.(*syntax.DotExpr); isDot && !w.isStep(a, dot.Name.Name) {
				latches = latches || w.reads(condition, dot.Name.Name, mostHops) && !w.isStepped(f, dot.Name.Name)
			}
		})
	}
	return latches
}

func (w *roundWalk) isStepped(f *resolve.Function, name string) (stepped bool) {
	eachIn(f, func(a *syntax.AssignStmt) { stepped = stepped || isAttribute(a.LHS, name) && w.isStep(a, name) })
	return stepped
}

func (w *roundWalk) assignment(a *syntax.AssignStmt) {
	dot, isDot := a.LHS.(*syntax.DotExpr)
	if !isDot || !w.isShared(dot.Name.Name) || !w.isStep(a, dot.Name.Name) {
		return
	}
	isChosen := false
	syntaxtree.Each(a.RHS, func(e *syntax.CondExpr) { isChosen = isChosen || w.tellsFightersApart(e.Cond, mostHops) })
	if !isChosen {
		w.refuseStep(dot)
	}
}

func (w *roundWalk) refuseStep(dot *syntax.DotExpr) {
	name := dot.Name.Name
	w.refuse(dot, "%s is shared, and %s runs for every standing fighter, so this changes it several times a round", name, w.hook)
	w.advise(dot, fmt.Sprintf("To change it once a round, move the line to def each_round(a, b): and write a.%s there.", name),
		"If every fighter should change it, put this above the line, and indent the line under it: if me.standing:")
}

// isStep reports that an assignment gives a mark another value each time that it runs.
func (w *roundWalk) isStep(a *syntax.AssignStmt, name string) bool {
	return a.Op != syntax.EQ || w.steps(a.RHS, name, mostHops)
}

// steps spares a value that only bounds the mark, as max(me.most, me.hp_left) does.
func (w *roundWalk) steps(value syntax.Expr, name string, hops int) bool {
	steps := func(e syntax.Expr) bool { return w.steps(e, name, hops) }
	switch e := syntaxtree.Bare(value).(type) {
	case *syntax.DotExpr:
		return false
	case *syntax.Ident:
		return hops > 0 && slices.ContainsFunc(w.localAssignments(e), func(e syntax.Expr) bool { return w.steps(e, name, hops-1) })
	case *syntax.BinaryExpr:
		if e.Op == syntax.AND || e.Op == syntax.OR {
			return steps(e.X) || steps(e.Y)
		}
	case *syntax.CallExpr:
		if word := builtInName(e.Fn); word == "min" || word == "max" {
			return slices.ContainsFunc(e.Args, steps)
		}
	}
	return w.reads(value, name, hops)
}

// reads reports that a value is worked out from an attribute.
func (s *scanner) reads(value syntax.Expr, name string, hops int) (reads bool) {
	syntaxtree.Each(value, func(dot *syntax.DotExpr) { reads = reads || dot.Name.Name == name })
	syntaxtree.Each(value, func(id *syntax.Ident) {
		for _, e := range slices.Concat(s.localAssignments(id), s.results(id)) {
			reads = reads || hops > 0 && e != nil && s.reads(e, name, hops-1)
		}
	})
	return reads
}

package host

import (
	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"riposte/engine"
	"riposte/variants/internal/words"
)

// reach is how much of a fight a file can look at, as far as its syntax tells.
type reach struct {
	sight     engine.Sight
	fallen    bool // fighters who are down
	drops     bool
	lastRound int // rounds after this one are all alike to it
}

func predeclared(e syntax.Expr) string {
	if id, ok := e.(*syntax.Ident); ok {
		if b, ok := id.Binding.(*resolve.Binding); ok && (b.Scope == resolve.Predeclared || b.Scope == resolve.Universal) {
			return id.Name
		}
	}
	return ""
}

func reachOf(tree *syntax.File, layout *words.Layout) (r reach) {
	compared := map[syntax.Expr]bool{} // uses of fight that only test the round against a number
	syntax.Walk(tree, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.BinaryExpr:
			dot, isDot := n.X.(*syntax.DotExpr)
			literal, isLiteral := n.Y.(*syntax.Literal)
			if isDot && isLiteral && predeclared(dot.X) == "fight" && n.Op >= syntax.LT && n.Op <= syntax.NEQ {
				if round, isWhole := literal.Value.(int64); isWhole && round < engine.MaxRounds {
					compared[dot.X], r.lastRound = true, max(r.lastRound, int(round)+1)
				}
			}
		case *syntax.DotExpr:
			name := n.Name.Name
			_, isField := layout.Fields[name]
			_, isOption := layout.Options[name]
			if kind, found := words.TeamNames[name]; found && layout.Names[name].Kind == kind {
				r.sight, r.fallen = max(r.sight, engine.MaySeeOthers), r.fallen || kind == words.Team
				if !isField && !isOption {
					r.sight = engine.SeesAll
				}
			}
		case *syntax.Ident:
			switch predeclared(n) {
			case "heal":
				r.sight, r.fallen = engine.SeesAll, true
			case "drop":
				r.drops = true
			case "leave", "join", "finish":
				r.sight = engine.SeesAll
			case "getattr":
				r.sight, r.fallen = max(r.sight, engine.MaySeeOthers), true
			case "fight":
				r.sight = engine.SeesAll
				if !compared[n] {
					r.lastRound = engine.MaxRounds
				}
			}
		}
		return true
	})
	return r
}

// maxNesting bounds brackets and operators inside one another, which the
// resolver, the checks and the compiler all follow by recursion.
const maxNesting = 2000

func checkNesting(tree *syntax.File) (err error) {
	depth := 0
	var statement syntax.Stmt
	syntax.Walk(tree, func(n syntax.Node) bool {
		if s, isStatement := n.(syntax.Stmt); isStatement {
			statement = s
		}
		switch {
		case n == nil:
			depth--
		case depth < maxNesting:
			depth++
		case err == nil:
			err = resolve.ErrorList{{Pos: syntax.Start(statement), Msg: "this has too many brackets or operators inside one another. Split it into several lines"}}
			fallthrough
		default:
			return false
		}
		return true
	})
	return err
}

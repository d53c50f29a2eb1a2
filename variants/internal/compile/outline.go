package compile

import (
	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"riposte/variants/internal/syntaxtree"
)

// Outline is what the compiler must know of the whole file before it starts.
type Outline struct {
	topLevel  *resolve.Function
	functions []*resolve.Function
	numbers   map[*resolve.Function]int32
	inline    map[*syntax.LambdaExpr]bool // keys that are compiled in place
	captured  map[*syntax.Ident]bool      // variables that another function shares, by first binding
}

// NewOutline numbers a resolved file's functions.
func NewOutline(tree *syntax.File) *Outline {
	o := &Outline{
		numbers: map[*resolve.Function]int32{}, inline: map[*syntax.LambdaExpr]bool{}, captured: map[*syntax.Ident]bool{},
	}
	o.topLevel = &resolve.Function{
		Name: "<toplevel>", Pos: syntax.MakePosition(&tree.Path, 1, 1),
		Body: tree.Stmts, Locals: tree.Module.(*resolve.Module).Locals,
	}
	add := func(f *resolve.Function) {
		o.numbers[f] = int32(len(o.functions))
		o.functions = append(o.functions, f)
		for _, b := range f.FreeVars {
			o.captured[b.First] = true
		}
	}
	syntax.Walk(tree, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.CallExpr:
			_, key := keyOf(n)
			if lambda, ok := key.(*syntax.LambdaExpr); ok && isSimple(lambda) {
				o.inline[lambda] = true
			}
		case *syntax.LambdaExpr:
			if !o.inline[n] {
				add(n.Function.(*resolve.Function))
			}
		case *syntax.DefStmt:
			add(n.Function.(*resolve.Function))
		}
		return true
	})
	return o
}

// isSimple reports that a lambda has one parameter, and no other variable or function of its own.
func isSimple(lambda *syntax.LambdaExpr) bool {
	simple := len(lambda.Params) == 1 && len(lambda.Function.(*resolve.Function).Locals) == 1
	if simple {
		_, simple = lambda.Params[0].(*syntax.Ident)
	}
	syntaxtree.Each(lambda.Body, func(*syntax.LambdaExpr) { simple = false })
	return simple
}

// builtinName returns the rule word or Starlark built-in that e names, or "".
func builtinName(e syntax.Expr) string {
	if id, ok := syntaxtree.Bare(e).(*syntax.Ident); ok {
		if b, ok := id.Binding.(*resolve.Binding); ok && (b.Scope == resolve.Predeclared || b.Scope == resolve.Universal) {
			return id.Name
		}
	}
	return ""
}

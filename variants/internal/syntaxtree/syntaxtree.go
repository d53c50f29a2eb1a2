// Package syntaxtree reads a rule file's syntax tree, for the checks and the compiler alike.
package syntaxtree

import "go.starlark.net/syntax"

// Each visits every node of one type.
func Each[T syntax.Node](root syntax.Node, visit func(T)) {
	syntax.Walk(root, func(n syntax.Node) bool {
		if node, ok := n.(T); ok {
			visit(node)
		}
		return true
	})
}

// Bare takes the brackets off an expression.
func Bare(e syntax.Expr) syntax.Expr {
	if inner, ok := e.(*syntax.ParenExpr); ok {
		return Bare(inner.X)
	}
	return e
}

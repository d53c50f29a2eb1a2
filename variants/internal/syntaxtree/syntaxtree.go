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

// Argument returns the one that a call gives by position or by name, or nil.
func Argument(call *syntax.CallExpr, place int, name string) syntax.Expr {
	for i, arg := range call.Args {
		named, isNamed := arg.(*syntax.BinaryExpr)
		if isNamed = isNamed && named.Op == syntax.EQ; isNamed && named.X.(*syntax.Ident).Name == name {
			return named.Y
		} else if !isNamed && i == place {
			return arg
		}
	}
	return nil
}

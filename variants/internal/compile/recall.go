package compile

import (
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"riposte/variants/internal/code"
	"riposte/variants/internal/syntaxtree"
	"riposte/variants/internal/words"
)

// A calculation makes lists on its way to one number, as in max([abs(p - q) for p, q in zip(me.at, foe.at)]).
// It throws no dice and changes nothing, so in play its result can be looked up by what it reads.
// One that loops only over constants is left to be unrolled, which does better.

var (
	reducers    = strings.Fields("all any len max min sum")
	calculators = append(strings.Fields("abs ceil enumerate floor int list range reversed round sorted tuple zip"), reducers...)
)

// calculation is what an expression reads.
type calculation struct {
	*compiler
	inputs  []syntax.Expr          // variables, their stats and marks, and options
	looped  []bool                 // by input: a loop goes through it
	own     map[*syntax.Ident]bool // the variables of its loops
	isSound bool
}

// recalled compiles an expression if it is a calculation, and reports that it has.
func (c *compiler) recalled(to code.Register, e syntax.Expr) bool {
	at, mayReduce := reduction(e)
	if !mayReduce || c.hook == nil || c.isRecalling {
		return false
	}
	found := calculation{compiler: c, own: map[*syntax.Ident]bool{}, isSound: true}
	syntaxtree.Each(e, func(loop *syntax.ForClause) { found.bind(loop.Vars) })
	if found.read(e, false); !found.isSound || !slices.Contains(found.looped, true) {
		return false
	}
	info := code.Info{Pos: at, Looped: found.looped}
	for _, input := range found.inputs {
		cell := int32(code.Itself)
		if dot, isDot := input.(*syntax.DotExpr); isDot && builtinName(dot.X) == "" {
			input, cell = dot.X, int32(c.Layout.Names[dot.Name.Name].At)
		}
		info.Args, info.Cells = append(info.Args, c.operand(input)), append(info.Cells, cell)
	}
	result := c.temps(at, 2)
	skip := c.emit(code.Instr{Op: code.Recall, A: result}, info)
	c.isRecalling = true
	c.into(result, e)
	c.isRecalling = false
	c.emit(code.Instr{Op: code.Remember, A: result, B: result, C: result + 1}, code.Info{})
	c.land(skip)
	c.move(to, result)
	return true
}

// reduction reports that an expression may get one value from a list.
func reduction(e syntax.Expr) (syntax.Position, bool) {
	switch e := e.(type) {
	case *syntax.CallExpr:
		return e.Lparen, slices.Contains(reducers, builtinName(e.Fn))
	case *syntax.IndexExpr:
		return e.Lbrack, true
	}
	return syntax.Position{}, false
}

func (c *calculation) bind(target syntax.Expr) {
	if id, isName := syntaxtree.Bare(target).(*syntax.Ident); isName {
		c.own[firstBinding(id)] = true
		return
	}
	c.isSound = c.isSound && len(partsOf(target)) > 0 // as in "for me.rage in"
	for _, part := range partsOf(target) {
		c.bind(part)
	}
}

func (c *calculation) read(root syntax.Node, isLooped bool) {
	add := func(input syntax.Expr, isSound bool) {
		c.inputs, c.looped = append(c.inputs, input), append(c.looped, isLooped)
		c.isSound = c.isSound && isSound
	}
	syntax.Walk(root, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.ForClause:
			c.read(n.X, true)
		case *syntax.CallExpr:
			a, name := argumentsOf(n), builtinName(n.Fn)
			hasNoKey := name != "sorted" && a.are(len(a.positional)) || name == "sorted" && a.are(1, "reverse")
			c.isSound = c.isSound && hasNoKey && slices.Contains(calculators, name)
			for _, arg := range slices.Concat(a.positional, a.named) {
				c.read(arg, isLooped)
			}
		case *syntax.DotExpr:
			_, isOption := c.Layout.Options[n.Name.Name]
			cell, isCell := c.Layout.Names[n.Name.Name]
			isCell = isCell && (cell.Kind == words.Stat || cell.Kind == words.Mark)
			add(n, isOption && builtinName(n.X) == "options" || isCell && c.isOuter(n.X))
		case *syntax.Ident:
			if _, isKnown := c.known(n); !isKnown && !c.own[firstBinding(n)] {
				add(n, c.isOuter(n))
			}
		case *syntax.LambdaExpr:
			c.isSound = false
		default:
			return true
		}
		return false
	})
}

// isOuter reports that an expression is a variable of the function round the calculation.
func (c *calculation) isOuter(e syntax.Expr) bool {
	_, isVariable := c.variable(e)
	return isVariable && !c.own[firstBinding(e.(*syntax.Ident))]
}

package compile

import (
	"go.starlark.net/syntax"

	"riposte/variants/internal/code"
	"riposte/variants/internal/syntaxtree"
	"riposte/variants/internal/value"
)

// These built-ins are compiled as loops, so that a run can pause at a roll inside them.

// keyed compiles min, max and sorted with a key, which then costs no call if it is a simple lambda.
func (c *compiler) keyed(to code.Register, call *syntax.CallExpr) bool {
	a, key := keyOf(call)
	lambda, _ := key.(*syntax.LambdaExpr)
	inline := c.inline[lambda]
	if f, isKnown := c.known(key); !inline && (!isKnown || f.Tag() != value.TagFunction) {
		return false
	}
	name, at := builtinName(call.Fn), call.Lparen
	info := code.Info{Pos: at, Name: name, Builtin: c.Predeclared[name]}
	items := a.positional[0]
	if len(a.positional) > 1 {
		items = &syntax.TupleExpr{Lparen: at, List: a.positional}
	}
	var source, reverse code.Register
	if e := a.called("reverse"); e != nil {
		source, reverse = c.operand(items), c.operand(e)
	} else {
		source, reverse = c.borrowed(items), c.constant(value.False)
	}
	sorts, sign := name == "sorted", int32(-1)
	if name == "min" {
		sign = 1
	}
	if inline && !sorts && c.isHPLeft(lambda) {
		skipLoop := c.emit(code.Instr{Op: code.ByPoints, A: to, B: source, M: sign}, info)
		defer c.land(skipLoop)
	}
	state := c.temps(at, 3)
	found := c.temps(at, 2) // the keys, or the best item and its key
	var variable syntax.Expr
	if inline {
		id := lambda.Params[0].(*syntax.Ident)
		c.variables[id], variable = c.temps(at, 1), id
	}
	if sorts {
		c.emit(code.Instr{Op: code.List, A: found, N: value.TagList}, info)
	} else {
		c.move(found, c.constant(value.Unbound))
		c.move(found+1, c.constant(value.Unbound))
	}
	c.emit(code.Instr{Op: code.Iterate, A: state, B: source}, info)
	l := &loop{iterated: []code.Register{state + 2}}
	c.loopOver(code.Instr{Op: code.Next, B: state}, code.Info{Pos: at}, l, variable, func(item code.Register) {
		var k code.Register
		if inline {
			c.inlined = &code.Inlining{Name: "lambda", Call: at, Outer: c.inlined}
			k = c.operand(lambda.Body)
			c.inlined = c.inlined.Outer
		} else {
			k = c.temps(at, 1)
			c.emit(code.Instr{Op: code.CallValue, A: k, B: c.operand(key)}, code.Info{Pos: at, Args: []code.Register{item}})
		}
		if sorts {
			c.emit(code.Instr{Op: code.Append, A: found, B: k}, info)
		} else {
			c.emit(code.Instr{Op: code.Prefer, A: found, B: item, C: k, N: sign}, info)
		}
	})
	if sorts {
		info.Args = []code.Register{reverse}
		c.emit(code.Instr{Op: code.SortBy, A: to, B: state, C: found}, info)
	} else {
		c.emit(code.Instr{Op: code.Preferred, A: to, B: found}, info)
	}
	return true
}

// keyOf returns the key of an ordinary call of min, max or sorted, or nil.
func keyOf(call *syntax.CallExpr) (arguments, syntax.Expr) {
	a, name := argumentsOf(call), builtinName(call.Fn)
	sorts := name == "sorted" && a.are(1, "key", "reverse")
	chooses := (name == "min" || name == "max") && a.are(max(1, len(a.positional)), "key")
	if key := a.called("key"); key != nil && (sorts || chooses) {
		return a, syntaxtree.Bare(key)
	}
	return a, nil
}

// summed compiles sum([...]) and len([...]) of a comprehension as running
// totals. Twenty dice then have a hundred states, and not a list of each.
func (c *compiler) summed(to code.Register, call *syntax.CallExpr) bool {
	name := builtinName(call.Fn)
	if name != "sum" && name != "len" || !argumentsOf(call).are(1) {
		return false
	}
	e, ok := syntaxtree.Bare(call.Args[0]).(*syntax.Comprehension)
	if !ok || e.Curly {
		return false
	}
	total := c.temps(call.Lparen, 1)
	c.move(total, c.constant(value.Int(0)))
	c.clauses(e.Clauses, code.Info{Orderless: hasNoEffect(e)}, func() {
		item := c.operand(e.Body)
		if name == "len" {
			item = c.constant(value.Int(1))
		}
		c.emit(code.Instr{Op: code.AddTo, A: total, B: item}, code.Info{Pos: call.Lparen})
	})
	c.move(to, total)
	return true
}

// hand lets [roll("d10") for _ in range(5)] be listed as one throw, if the order of its dice is never
// read. Then a second hand is 2,002 ways for each of the first's, with no states for its parts.
// It returns the jump past the loop, if there is one.
func (c *compiler) hand(to code.Register, e *syntax.Comprehension) []int32 {
	throw, isCall := syntaxtree.Bare(e.Body).(*syntax.CallExpr)
	loop, _ := e.Clauses[0].(*syntax.ForClause)
	if c.hook != nil || !isCall || builtinName(throw.Fn) != "roll" || !argumentsOf(throw).are(1) || len(e.Clauses) > 1 {
		return nil
	}
	turns, isRange := c.simpleRange(loop.X)
	die, isKnown := c.known(throw.Args[0])
	if _, isName := loop.Vars.(*syntax.Ident); !isName || !isRange || len(turns.Args) > 1 || !isKnown || c.DieSides(die) == 0 {
		return nil
	}
	if !hasNoEffect(turns.Args[0]) { // the loop works it out again
		return nil
	}
	in := code.Instr{Op: code.Hand, A: to, B: c.constant(die), C: c.operand(turns.Args[0])}
	return []int32{c.emit(in, code.Info{Pos: throw.Lparen, Name: "roll"})}
}

// namedDict compiles dict(hit = True) as {"hit": True}.
func (c *compiler) namedDict(to code.Register, call *syntax.CallExpr) bool {
	a := argumentsOf(call)
	if builtinName(call.Fn) != "dict" || len(a.named) < len(call.Args) {
		return false
	}
	dict := &syntax.DictExpr{Lbrace: call.Lparen}
	for i, name := range a.names {
		key := &syntax.Literal{Token: syntax.STRING, Value: name}
		dict.List = append(dict.List, &syntax.DictEntry{Key: key, Colon: call.Lparen, Value: a.named[i]})
	}
	c.into(to, dict)
	return true
}

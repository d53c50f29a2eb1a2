package vm

import (
	"math/big"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"riposte/variants/internal/syntaxtree"
	"riposte/variants/internal/words"
)

// known returns the value of an expression that is the same every time.
func (c *compiler) known(e syntax.Expr) (Value, bool) {
	switch e := syntaxtree.Bare(e).(type) {
	case *syntax.Literal:
		switch x := e.Value.(type) {
		case int64:
			return c.keep(c.importScalar(starlark.MakeInt64(x))), true
		case *big.Int:
			return c.keep(c.importScalar(starlark.MakeBigInt(x))), true
		case float64:
			return floatValue(x), true
		case string:
			if e.Token == syntax.BYTES {
				return c.keep(c.importScalar(starlark.Bytes(x))), true
			}
			return c.keep(c.text(x)), true
		}
	case *syntax.Ident:
		switch b := e.Binding.(*resolve.Binding); b.Scope {
		case resolve.Predeclared, resolve.Universal:
			return c.predeclared[e.Name], true
		case resolve.Global:
			return c.globals[b.Index], c.Env.Layout != nil && c.globals[b.Index] != unbound
		}
	case *syntax.UnaryExpr:
		if literal, isLiteral := e.X.(*syntax.Literal); isLiteral && e.Op == syntax.MINUS {
			if v, _ := c.known(literal); v.tag() == tagInt {
				return smallInt(-v.int()), true
			}
		}
	case *syntax.TupleExpr:
		items := make([]Value, len(e.List))
		for i, item := range e.List {
			if _, nested := syntaxtree.Bare(item).(*syntax.TupleExpr); nested {
				return 0, false
			}
			v, ok := c.known(item)
			if items[i] = v; !ok || !v.isScalar() {
				return 0, false
			}
		}
		return c.internTuple(items), true
	}
	return 0, false
}

// value returns a register that holds an expression's value. The caller must not write to it.
func (c *compiler) value(e syntax.Expr) register {
	e = syntaxtree.Bare(e)
	if v, ok := c.known(e); ok {
		return c.constant(v)
	}
	if r, direct := c.variable(e); direct {
		if id := e.(*syntax.Ident); c.unsure[id.Binding.(*resolve.Binding).First] {
			c.emit(instr{op: opCheck, b: r}, note{pos: id.NamePos, name: id.Name})
		}
		return r
	}
	r := c.temps(c.topLevel.Pos, 1)
	c.into(r, e)
	return r
}

func (c *compiler) values(all []syntax.Expr) []register {
	registers := make([]register, len(all))
	for i, e := range all {
		registers[i] = c.value(e)
	}
	return registers
}

// into puts an expression's value in a register. It writes there last of all,
// since the expression may read the variable that is being assigned.
func (c *compiler) into(to register, e syntax.Expr) {
	defer func(free int) { c.next = free }(c.next)
	e = syntaxtree.Bare(e)
	if v, ok := c.known(e); ok {
		c.move(to, c.constant(v))
		return
	}
	switch e := e.(type) {
	case *syntax.Ident:
		if b := e.Binding.(*resolve.Binding); b.Scope == resolve.Global {
			c.emit(instr{op: opGlobal, a: to, n: int32(b.Index)}, note{pos: e.NamePos, name: e.Name})
		} else if c.captured[b.First] {
			c.emit(instr{op: opGetCell, a: to, b: c.variables[b.First]}, note{pos: e.NamePos, name: e.Name})
		} else {
			c.move(to, c.value(e))
		}
	case *syntax.CondExpr:
		c.either(e.Cond, func() { c.into(to, e.True) }, func() { c.into(to, e.False) })
	case *syntax.UnaryExpr:
		if e.Op == syntax.NOT {
			c.truthOf(to, e)
		} else {
			c.emit(instr{op: opUnary, a: to, b: c.value(e.X)}, note{pos: e.OpPos, token: e.Op})
		}
	case *syntax.BinaryExpr:
		c.binary(to, e)
	case *syntax.IndexExpr:
		c.emit(instr{op: opIndex, a: to, b: c.value(e.X), c: c.value(e.Y)}, note{pos: e.Lbrack})
	case *syntax.SliceExpr:
		first := len(c.out.notes)
		x, n := c.value(e.X), note{}
		for _, bound := range []syntax.Expr{e.Lo, e.Hi, e.Step} {
			if bound == nil {
				n.args = append(n.args, c.constant(none))
			} else {
				n.args = append(n.args, c.value(bound))
			}
		}
		n.pos = c.slicePlace(e, first)
		c.emit(instr{op: opSlice, a: to, b: x}, n)
	case *syntax.DotExpr:
		c.attribute(to, c.value(e.X), e)
	case *syntax.CallExpr:
		c.call(to, e)
	case *syntax.LambdaExpr:
		c.closure(to, e.Function.(*resolve.Function))
	case *syntax.TupleExpr:
		if len(e.List) <= maxInRegisters {
			args := c.values(e.List)
			c.emit(c.listArguments(instr{op: opTuple, a: to}, args), note{pos: e.Lparen, args: args})
		} else {
			c.emit(instr{op: opAsTuple, a: to, b: c.list(e.Lparen, e.List)}, note{pos: e.Lparen})
		}
	case *syntax.ListExpr:
		c.move(to, c.list(e.Lbrack, e.List))
	case *syntax.DictExpr:
		table := c.temps(e.Lbrace, 1)
		c.emit(instr{op: opDict, a: table, n: tagDict}, note{pos: e.Lbrace})
		for _, entry := range e.List {
			c.entry(table, entry.(*syntax.DictEntry), true)
		}
		c.move(to, table)
	case *syntax.Comprehension:
		result := c.temps(e.Lbrack, 1)
		if e.Curly {
			c.emit(instr{op: opDict, a: result, n: tagDict}, note{pos: e.Lbrack})
			c.clauses(e.Clauses, note{}, func() { c.entry(result, e.Body.(*syntax.DictEntry), false) })
		} else {
			c.emit(instr{op: opList, a: result, n: tagList}, note{pos: e.Lbrack})
			c.clauses(e.Clauses, note{orderless: c.isQuiet(e) && isNumeric(e.Body, soleVariable(e)), orderTo: []register{result}}, func() { c.add(result, e.Body, e.Lbrack) })
		}
		c.move(to, result)
	}
}

// slicePlace is where Starlark puts a mistake in a slice: at the last part that has a place.
func (c *compiler) slicePlace(e *syntax.SliceExpr, first int) syntax.Position {
	for _, part := range []syntax.Expr{e.Step, e.Hi, e.Lo, e.X} {
		switch part := syntaxtree.Bare(part).(type) {
		case nil, *syntax.Literal:
		case *syntax.Ident:
			if part.Binding.(*resolve.Binding).Scope != resolve.Universal {
				return part.NamePos
			}
		case *syntax.UnaryExpr:
			return part.OpPos
		case *syntax.DotExpr:
			return part.Dot
		default:
			if last := len(c.out.notes) - 1; last >= first && c.out.notes[last].pos.IsValid() {
				return c.out.notes[last].pos
			}
		}
	}
	return e.Lbrack
}

// maxInRegisters is the longest tuple that is made in one instruction.
const maxInRegisters = 16

func (c *compiler) list(at syntax.Position, items []syntax.Expr) register {
	list := c.temps(at, 1)
	c.emit(instr{op: opList, a: list, n: tagList}, note{pos: at})
	for _, item := range items {
		c.add(list, item, at)
	}
	return list
}

func (c *compiler) add(list register, item syntax.Expr, at syntax.Position) {
	free := c.next
	c.emit(instr{op: opAppend, a: list, b: c.value(item)}, note{pos: at})
	c.next = free
}

func (c *compiler) entry(table register, e *syntax.DictEntry, mustBeNew bool) {
	free := c.next
	c.emit(instr{op: opPut, a: table, b: c.value(e.Key), c: c.value(e.Value), n: int32(bit(mustBeNew))}, note{pos: e.Colon})
	c.next = free
}

func (c *compiler) clauses(clauses []syntax.Node, n note, body func()) {
	if len(clauses) == 0 {
		body()
		return
	}
	rest := func() { c.clauses(clauses[1:], n, body) }
	switch clause := clauses[0].(type) {
	case *syntax.IfClause:
		skip := c.branch(clause.Cond, false)
		rest()
		c.land(skip...)
	case *syntax.ForClause:
		c.forEach(clause.For, clause.Vars, clause.X, n, rest)
	}
}

func (c *compiler) either(condition syntax.Expr, ifTrue, ifFalse func()) {
	otherwise := c.branch(condition, false)
	ifTrue()
	done := c.jump()
	c.land(otherwise...)
	ifFalse()
	c.land(done)
}

func (c *compiler) truthOf(to register, condition syntax.Expr) {
	c.either(condition, func() { c.move(to, c.constant(trueValue)) }, func() { c.move(to, c.constant(falseValue)) })
}

func isComparison(op syntax.Token) bool {
	return slices.Contains([]syntax.Token{syntax.LT, syntax.GT, syntax.LE, syntax.GE, syntax.EQL, syntax.NEQ, syntax.IN, syntax.NOT_IN}, op)
}

func (c *compiler) binary(to register, e *syntax.BinaryExpr) {
	tuple, isTuple := syntaxtree.Bare(e.Y).(*syntax.TupleExpr)
	_, isWritten := syntaxtree.Bare(e.X).(*syntax.Literal)
	switch {
	case isComparison(e.Op):
		c.truthOf(to, e)
	case e.Op == syntax.AND || e.Op == syntax.OR:
		x, test := c.value(e.X), opIf
		if e.Op == syntax.OR {
			test = opUnless
		}
		second := c.emit(instr{op: test, b: x}, note{})
		c.move(to, x)
		done := c.jump()
		c.land(second)
		c.into(to, e.Y)
		c.land(done)
	case e.Op == syntax.PERCENT && isWritten && isTuple && len(tuple.List) < cachedOperands:
		c.emit(instr{op: opFormat, a: to, b: c.value(e.X)}, note{pos: e.OpPos, args: c.values(tuple.List)})
	default:
		x := c.value(e.X)
		c.operate(to, x, c.value(e.Y), e.Op, e.OpPos)
	}
}

var arithmetic = map[syntax.Token]opcode{
	syntax.PLUS: opAdd, syntax.MINUS: opSubtract, syntax.STAR: opMultiply, syntax.SLASHSLASH: opFloorDivide, syntax.PERCENT: opRemainder,
}

// plainOperator turns += into +, and so on.
func plainOperator(op syntax.Token) syntax.Token {
	if op >= syntax.PLUS_EQ && op <= syntax.GTGT_EQ {
		return op - syntax.PLUS_EQ + syntax.PLUS
	}
	return op
}

func (c *compiler) operate(to, x, y register, token syntax.Token, at syntax.Position) {
	op, quick := arithmetic[plainOperator(token)]
	if !quick {
		op = opBinary
	}
	c.emit(instr{op: op, a: to, b: x, c: y}, note{pos: at, token: token})
}

var cellOpcodes = map[words.CellKind]opcode{
	words.Stat: opCell, words.Mark: opCell, words.HeldWeapon: opWeapon, words.Points: opHPLeft, words.Standing: opStanding, words.Foes: opFoes,
}

// attribute guesses what x.NAME is asked of. A wrong guess costs only time.
func (c *compiler) attribute(to, x register, e *syntax.DotExpr) {
	in, name := instr{op: opAttr, a: to, b: x}, e.Name.Name
	if l := c.Env.Layout; l != nil {
		holder, isDot := syntaxtree.Bare(e.X).(*syntax.DotExpr)
		field, isField := l.Fields[name]
		cell, isCell := l.Names[name]
		option, isOption := l.Options[name]
		switch owner, _ := c.known(e.X); {
		case owner == c.predeclared["options"] && isOption:
			in.op, in.n = opOption, int32(option)
		case isField && (!isCell || isDot && holder.Name.Name == "weapon"):
			in.op, in.n = opField, int32(field.At)
		case isCell && cellOpcodes[cell.Kind] != opHalt:
			in.op, in.n = cellOpcodes[cell.Kind], int32(cell.At)
		}
	}
	c.emit(in, note{pos: e.Dot, name: name})
}

func (c *compiler) setAttribute(x register, e *syntax.DotExpr, from register) {
	in := instr{op: opSetAttr, b: x, c: from}
	if l := c.Env.Layout; l != nil && l.Names[e.Name.Name].Kind == words.Mark {
		in.op, in.n = opSetMark, int32(l.Names[e.Name.Name].At)
	}
	c.emit(in, note{pos: e.Dot, name: e.Name.Name})
}

func (c *compiler) closure(to register, f *resolve.Function) {
	n := note{pos: f.Pos}
	for _, e := range defaultsOf(f) {
		if e == nil {
			n.args = append(n.args, c.constant(unbound))
		} else {
			n.args = append(n.args, c.value(e))
		}
	}
	for _, b := range f.FreeVars {
		n.args = append(n.args, c.variables[b.First])
	}
	c.emit(instr{op: opFunction, a: to, n: c.numbers[f]}, n)
}

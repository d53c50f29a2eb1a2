package compile

import (
	"math/big"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"riposte/variants/internal/code"
	"riposte/variants/internal/syntaxtree"
	"riposte/variants/internal/value"
	"riposte/variants/internal/words"
)

// known returns the value of an expression that is the same every time.
func (c *compiler) known(e syntax.Expr) (value.Value, bool) {
	switch e := syntaxtree.Bare(e).(type) {
	case *syntax.Literal:
		switch x := e.Value.(type) {
		case int64:
			return c.Literal(starlark.MakeInt64(x)), true
		case *big.Int:
			return c.Literal(starlark.MakeBigInt(x)), true
		case float64:
			return value.Float(x), true
		case string:
			if e.Token == syntax.BYTES {
				return c.Literal(starlark.Bytes(x)), true
			}
			return c.Literal(starlark.String(x)), true
		}
	case *syntax.Ident:
		switch b := e.Binding.(*resolve.Binding); b.Scope {
		case resolve.Predeclared, resolve.Universal:
			return c.Predeclared[e.Name], true
		case resolve.Global:
			return c.Globals[b.Index], c.Layout != nil && c.Globals[b.Index] != value.Unbound
		}
	case *syntax.UnaryExpr:
		if literal, isLiteral := e.X.(*syntax.Literal); isLiteral && e.Op == syntax.MINUS {
			if v, _ := c.known(literal); v.Tag() == value.TagInt {
				return value.Int(-v.Int()), true
			}
		}
	case *syntax.TupleExpr:
		items := make([]value.Value, len(e.List))
		for i, item := range e.List {
			if _, nested := syntaxtree.Bare(item).(*syntax.TupleExpr); nested {
				return 0, false
			}
			v, isKnown := c.known(item)
			if !isKnown || !v.IsScalar() {
				return 0, false
			}
			items[i] = v
		}
		return c.Tuple(items), true
	}
	return 0, false
}

// operand returns a register that holds an expression's value. The caller must not write to it.
func (c *compiler) operand(e syntax.Expr) code.Register {
	e = syntaxtree.Bare(e)
	if v, ok := c.known(e); ok {
		return c.constant(v)
	}
	if r, isVariable := c.variable(e); isVariable {
		if id := e.(*syntax.Ident); c.unsure[id.Binding.(*resolve.Binding).First] {
			c.emit(code.Instr{Op: code.Check, B: r}, code.Info{Pos: id.NamePos, Name: id.Name})
		}
		return r
	}
	r := c.temps(c.topLevel.Pos, 1)
	c.into(r, e)
	return r
}

func (c *compiler) operands(all []syntax.Expr) []code.Register {
	registers := make([]code.Register, len(all))
	for i, e := range all {
		registers[i] = c.operand(e)
	}
	return registers
}

// into puts an expression's value in a register. It writes there last of all,
// since the expression may read the variable that is being assigned.
func (c *compiler) into(to code.Register, e syntax.Expr) {
	defer func(free int) { c.next = free }(c.next)
	e = syntaxtree.Bare(e)
	if v, ok := c.known(e); ok {
		c.move(to, c.constant(v))
		return
	} else if c.recalled(to, e) {
		return
	}
	switch e := e.(type) {
	case *syntax.Ident:
		if b := e.Binding.(*resolve.Binding); b.Scope == resolve.Global {
			c.emit(code.Instr{Op: code.Global, A: to, N: int32(b.Index)}, code.Info{Pos: e.NamePos, Name: e.Name})
		} else if c.captured[b.First] {
			c.emit(code.Instr{Op: code.GetCapture, A: to, B: c.variables[b.First]}, code.Info{Pos: e.NamePos, Name: e.Name})
		} else {
			c.move(to, c.operand(e))
		}
	case *syntax.CondExpr:
		c.either(e.Cond, func() { c.into(to, e.True) }, func() { c.into(to, e.False) })
	case *syntax.UnaryExpr:
		if e.Op == syntax.NOT {
			c.truthOf(to, e)
		} else {
			c.emit(code.Instr{Op: code.Unary, A: to, B: c.operand(e.X), N: int32(e.Op)}, code.Info{Pos: e.OpPos, Token: e.Op})
		}
	case *syntax.BinaryExpr:
		c.binary(to, e)
	case *syntax.IndexExpr:
		c.emit(code.Instr{Op: code.Index, A: to, B: c.operand(e.X), C: c.operand(e.Y)}, code.Info{Pos: e.Lbrack})
	case *syntax.SliceExpr:
		first := len(c.out.Infos)
		x, info := c.sliced(e), code.Info{}
		for _, bound := range []syntax.Expr{e.Lo, e.Hi, e.Step} {
			if bound == nil {
				info.Args = append(info.Args, c.constant(value.None))
			} else {
				info.Args = append(info.Args, c.operand(bound))
			}
		}
		info.Pos = c.slicePlace(e, first)
		c.emit(code.Instr{Op: code.Slice, A: to, B: x}, info)
	case *syntax.DotExpr:
		c.attribute(to, c.operand(e.X), e)
	case *syntax.CallExpr:
		c.call(to, nil, e)
	case *syntax.LambdaExpr:
		c.closure(to, e.Function.(*resolve.Function))
	case *syntax.TupleExpr:
		if len(e.List) <= code.MaxListed {
			args := c.operands(e.List)
			c.emit(c.listArguments(code.Instr{Op: code.Tuple, A: to}, args), code.Info{Pos: e.Lparen, Args: args})
		} else {
			c.emit(code.Instr{Op: code.AsTuple, A: to, B: c.list(e.Lparen, e.List)}, code.Info{Pos: e.Lparen})
		}
	case *syntax.ListExpr:
		c.move(to, c.list(e.Lbrack, e.List))
	case *syntax.DictExpr:
		dict := c.temps(e.Lbrace, 1)
		c.emit(code.Instr{Op: code.Dict, A: dict, N: value.TagDict}, code.Info{Pos: e.Lbrace})
		for _, entry := range e.List {
			c.entry(dict, entry.(*syntax.DictEntry), true)
		}
		c.move(to, dict)
	case *syntax.Comprehension:
		result := c.temps(e.Lbrack, 1)
		if e.Curly {
			c.emit(code.Instr{Op: code.Dict, A: result, N: value.TagDict}, code.Info{Pos: e.Lbrack})
			c.clauses(e.Clauses, code.Info{}, func() { c.entry(result, e.Body.(*syntax.DictEntry), false) })
		} else {
			skipLoop := c.hand(result, e)
			c.emit(code.Instr{Op: code.List, A: result, N: value.TagList}, code.Info{Pos: e.Lbrack})
			info := code.Info{Orderless: hasNoEffect(e) && isNumeric(e.Body, soleVariable(e)), OrderTo: []code.Register{result}}
			c.clauses(e.Clauses, info, func() { c.add(result, e.Body, e.Lbrack) })
			c.land(skipLoop...)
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
		case *syntax.CallExpr:
			return part.Lparen
		case *syntax.IndexExpr:
			return part.Lbrack
		default:
			if last := len(c.out.Infos) - 1; last >= first && c.out.Infos[last].Pos.IsValid() {
				return c.out.Infos[last].Pos
			}
		}
	}
	return e.Lbrack
}

func (c *compiler) list(at syntax.Position, items []syntax.Expr) code.Register {
	list := c.temps(at, 1)
	c.emit(code.Instr{Op: code.List, A: list, N: value.TagList}, code.Info{Pos: at})
	for _, item := range items {
		c.add(list, item, at)
	}
	return list
}

func (c *compiler) add(list code.Register, item syntax.Expr, at syntax.Position) {
	free := c.next
	c.emit(code.Instr{Op: code.Append, A: list, B: c.operand(item)}, code.Info{Pos: at})
	c.next = free
}

func (c *compiler) entry(dict code.Register, e *syntax.DictEntry, mustBeNew bool) {
	free := c.next
	in := code.Instr{Op: code.Put, A: dict, B: c.operand(e.Key), C: c.operand(e.Value)}
	if mustBeNew {
		in.N = 1
	}
	c.emit(in, code.Info{Pos: e.Colon})
	c.next = free
}

func (c *compiler) clauses(clauses []syntax.Node, info code.Info, body func()) {
	if len(clauses) == 0 {
		body()
		return
	}
	rest := func() { c.clauses(clauses[1:], info, body) }
	switch clause := clauses[0].(type) {
	case *syntax.IfClause:
		skip := c.branch(clause.Cond, false)
		rest()
		c.land(skip...)
	case *syntax.ForClause:
		c.forEach(clause.For, clause.Vars, clause.X, info, rest)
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

func (c *compiler) truthOf(to code.Register, condition syntax.Expr) {
	c.either(condition, func() { c.move(to, c.constant(value.True)) }, func() { c.move(to, c.constant(value.False)) })
}

func isComparison(op syntax.Token) bool {
	_, hasOpposite := opposites[op]
	return hasOpposite || op == syntax.IN || op == syntax.NOT_IN
}

func (c *compiler) binary(to code.Register, e *syntax.BinaryExpr) {
	tuple, isTuple := syntaxtree.Bare(e.Y).(*syntax.TupleExpr)
	_, isWritten := syntaxtree.Bare(e.X).(*syntax.Literal)
	switch {
	case isComparison(e.Op):
		c.truthOf(to, e)
	case e.Op == syntax.AND || e.Op == syntax.OR:
		x, test := c.operand(e.X), code.If
		if e.Op == syntax.OR {
			test = code.Unless
		}
		second := c.emit(code.Instr{Op: test, B: x}, code.Info{})
		c.move(to, x)
		done := c.jump()
		c.land(second)
		c.into(to, e.Y)
		c.land(done)
	case e.Op == syntax.PERCENT && isWritten && isTuple && len(tuple.List) < code.MaxFormatted:
		c.emit(code.Instr{Op: code.Format, A: to, B: c.operand(e.X)}, code.Info{Pos: e.OpPos, Args: c.operands(tuple.List)})
	default:
		x := c.operand(e.X)
		c.operate(to, x, c.operand(e.Y), e.Op, e.OpPos)
	}
}

var arithmetic = map[syntax.Token]code.Opcode{
	syntax.PLUS: code.Add, syntax.MINUS: code.Subtract, syntax.STAR: code.Multiply,
	syntax.SLASHSLASH: code.FloorDivide, syntax.PERCENT: code.Remainder,
}

func (c *compiler) operate(to, x, y code.Register, token syntax.Token, at syntax.Position) {
	op, hasOpcode := arithmetic[code.BaseOperator(token)]
	if !hasOpcode {
		op = code.Binary
	}
	c.emit(code.Instr{Op: op, A: to, B: x, C: y, N: int32(code.BaseOperator(token))}, code.Info{Pos: at, Token: token})
}

var cellOpcodes = map[words.CellKind]code.Opcode{
	words.Stat: code.Cell, words.Mark: code.Cell, words.SharedMark: code.Shared, words.HeldWeapon: code.Weapon,
	words.Points: code.HPLeft, words.Standing: code.Standing, words.Foes: code.Foes,
}

// attribute guesses what x.NAME is asked of.
func (c *compiler) attribute(to, x code.Register, e *syntax.DotExpr) {
	in, name := code.Instr{Op: code.Attr, A: to, B: x}, e.Name.Name
	if l := c.Layout; l != nil {
		holder, isDot := syntaxtree.Bare(e.X).(*syntax.DotExpr)
		field, isField := l.Fields[name]
		cell, isCell := l.Names[name]
		option, isOption := l.Options[name]
		switch owner, _ := c.known(e.X); {
		case owner == c.Predeclared["options"] && isOption:
			in.Op, in.N = code.Option, int32(option)
		case owner == c.Predeclared["fight"] && name == "round":
			in.Op = code.Round
		case isField && (!isCell || isDot && holder.Name.Name == "weapon"):
			in.Op, in.N = code.Field, int32(field.At)
		case isCell && cellOpcodes[cell.Kind] != code.Halt:
			in.Op, in.N = cellOpcodes[cell.Kind], int32(cell.At)
		}
	}
	c.emit(in, code.Info{Pos: e.Dot, Name: name})
}

func (c *compiler) setAttribute(x code.Register, e *syntax.DotExpr, from code.Register) {
	in := code.Instr{Op: code.SetAttr, B: x, C: from}
	if c.Layout != nil {
		switch cell := c.Layout.Names[e.Name.Name]; cell.Kind {
		case words.Mark:
			in.Op, in.N = code.SetMark, int32(cell.At)
		case words.SharedMark:
			in.Op, in.N = code.SetShared, int32(cell.At)
		}
	}
	c.emit(in, code.Info{Pos: e.Dot, Name: e.Name.Name})
}

func (c *compiler) closure(to code.Register, f *resolve.Function) {
	info := code.Info{Pos: f.Pos}
	for _, e := range defaultsOf(f) {
		if e == nil {
			info.Args = append(info.Args, c.constant(value.Unbound))
		} else {
			info.Args = append(info.Args, c.operand(e))
		}
	}
	for _, b := range f.FreeVars {
		info.Args = append(info.Args, c.variables[b.First])
	}
	c.emit(code.Instr{Op: code.Function, A: to, N: c.numbers[f]}, info)
}

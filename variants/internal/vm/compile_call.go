package vm

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"riposte/variants/internal/schema"
	"riposte/variants/internal/syntaxtree"
)

// arguments is those of a call, as they were written.
type arguments struct {
	positional, named []syntax.Expr
	names             []string
	star, starStar    syntax.Expr
}

func argumentsOf(call *syntax.CallExpr) (a arguments) {
	for _, arg := range call.Args {
		if named, ok := arg.(*syntax.BinaryExpr); ok && named.Op == syntax.EQ {
			a.names, a.named = append(a.names, named.X.(*syntax.Ident).Name), append(a.named, named.Y)
		} else if spread, ok := arg.(*syntax.UnaryExpr); ok && spread.Op == syntax.STAR {
			a.star = spread.X
		} else if ok && spread.Op == syntax.STARSTAR {
			a.starStar = spread.X
		} else {
			a.positional = append(a.positional, arg)
		}
	}
	return a
}

// are reports that there are so many arguments by position, and none but some by name.
func (a arguments) are(positional int, names ...string) bool {
	return a.star == nil && a.starStar == nil && len(a.positional) == positional &&
		!slices.ContainsFunc(a.names, func(name string) bool { return !slices.Contains(names, name) })
}

func (a arguments) called(name string) syntax.Expr {
	if i := slices.Index(a.names, name); i >= 0 {
		return a.named[i]
	}
	return nil
}

// callNote works out a call's arguments.
func (c *compiler) callNote(call *syntax.CallExpr) note {
	a := argumentsOf(call)
	n := note{pos: call.Lparen, names: a.names, star: a.star != nil, starStar: a.starStar != nil}
	all := slices.DeleteFunc(slices.Concat(a.positional, a.named, []syntax.Expr{a.star, a.starStar}), func(e syntax.Expr) bool { return e == nil })
	if n.name = builtinName(call.Fn); n.name != "" {
		n.builtin = c.predeclared[n.name]
	}
	if (n.name == "len" || n.name == "pick") && a.are(1) {
		n.args = []register{c.viewed(all[0])}
	} else {
		n.args = c.values(all)
	}
	return n
}

// simpleRange returns a range whose numbers are sure to be small, and so can be counted in a register.
func (c *compiler) simpleRange(e syntax.Expr) (*syntax.CallExpr, bool) {
	call, ok := syntaxtree.Bare(e).(*syntax.CallExpr)
	if !ok || builtinName(call.Fn) != "range" {
		return nil, false
	} else if !argumentsOf(call).are(2) {
		return call, argumentsOf(call).are(1)
	}
	from, isKnown := c.known(call.Args[0])
	return call, isKnown && from.tag() == tagInt && from.int() <= schema.MaxNumber
}

func (c *compiler) call(to register, call *syntax.CallExpr) {
	if dot, isMethod := syntaxtree.Bare(call.Fn).(*syntax.DotExpr); isMethod {
		receiver := c.value(dot.X)
		n := c.callNote(call)
		n.name, n.dot = dot.Name.Name, dot.Dot
		in := instr{op: opMethod, a: to, b: receiver}
		c.native(&in, &n)
		c.emit(in, n)
		return
	}
	if c.keyed(to, call) || c.summed(to, call) {
		return
	}
	in := instr{op: opCallValue, a: to, b: c.value(call.Fn)}
	n := c.callNote(call)
	if f, ok := c.known(call.Fn); ok && f.tag() == tagFunction {
		if c.direct(&in, &n, c.object(f)); in.op == opCall && c.inlineCall(to, in.n, n.args, n.pos) {
			return
		}
	} else if n.name != "" {
		c.shortCut(&in, n, argumentsOf(call))
		c.native(&in, &n)
	}
	c.emit(in, n)
}

// direct matches a call's arguments to a known function's parameters now, if they fit.
func (c *compiler) direct(in *instr, n *note, f *object) {
	r := &c.out.routines[f.routine]
	if n.star || n.starStar || r.varargs || r.kwargs || r.free > 0 {
		return
	}
	// Each argument stands in for itself by its register, which no default can be.
	standIns, params := make([]Value, len(n.args)), make([]Value, len(r.params))
	for i, arg := range n.args {
		standIns[i] = tagged(tagCell, int32(arg))
	}
	if c.bind(params, r, f, standIns, n.names) != nil {
		return
	}
	n.args, n.names = nil, nil
	for _, v := range params {
		if v.tag() == tagCell {
			n.args = append(n.args, register(v.int()))
		} else {
			n.args = append(n.args, c.constant(v))
		}
	}
	*in = c.listArguments(instr{op: opCall, a: in.a, n: f.routine}, n.args)
}

// listArguments puts an instruction's arguments where the hot loop can find them.
func (c *compiler) listArguments(in instr, args []register) instr {
	in.c, in.cost = register(len(args)), int32(len(c.out.arguments))
	c.out.arguments = append(c.out.arguments, args...)
	return in
}

// native has the hot loop try a call of a built-in or method, in a hook that is being compiled for Playing.
func (c *compiler) native(in *instr, n *note) {
	call := nativeCall{names: n.names}
	if in.op == opMethod && len(n.names) == 0 {
		call.native = nativeMethod(n.name)
	} else if in.op == opCallValue && len(n.args) > len(n.names) {
		call.native = natives[n.name]
	}
	if c.hook == nil || call.native == nil || n.star || n.starStar || len(n.args) >= maxInRegisters {
		return
	}
	n.tried = in.op
	in.op, in.n, c.out.nativeCalls = opNative, int32(len(c.out.nativeCalls)), append(c.out.nativeCalls, call)
	*in = c.listArguments(*in, append([]register{in.b}[:bit(n.tried == opMethod)], n.args...))
}

// shortCut gives the commonest calls of built-ins an instruction of their own.
func (c *compiler) shortCut(in *instr, n note, a arguments) {
	use := func(op opcode) {
		if in.op, in.b = op, n.args[0]; len(n.args) > 1 {
			in.c = n.args[1]
		}
	}
	first := none
	if len(a.positional) > 0 {
		if v, ok := c.known(a.positional[0]); ok {
			first = v
		}
	}
	switch {
	case n.name == "print" && a.star == nil && a.starStar == nil:
		in.op = opPrint
	case n.name == "min" && a.are(2):
		use(opMin)
	case n.name == "max" && a.are(2):
		use(opMax)
	case n.name == "len" && a.are(1):
		use(opLength)
	case n.name == "hurt" && a.are(2):
		use(opHurt)
	case n.name == "pick" && a.are(1, "label"):
		use(opPick)
	case n.name == "roll" && a.are(1, "label"):
		if use(opRoll); c.sidesOf(first) != 0 {
			in.op, in.n = opDie, c.sidesOf(first)
		}
	case n.name == "count" && first.tag() == tagText && (a.are(1, "times") || a.are(2, "times")) && c.Env.Layout != nil:
		name := c.texts[first.int()]
		if schema.CheckEvent(name) != nil {
			return
		}
		event, err := c.Event(name)
		if err != nil {
			return
		}
		in.op, in.n, in.b, in.c = opCount, event, c.constant(none), c.constant(smallInt(1))
		if len(a.positional) == 2 {
			in.b = n.args[1]
		}
		if len(a.names) == 1 {
			in.c = n.args[len(n.args)-1]
		}
	}
}

// keyed compiles min, max and sorted with a key as loops, so that the key
// costs no call, and a run can stop at a roll inside it.
func (c *compiler) keyed(to register, call *syntax.CallExpr) bool {
	a, key := keyOf(call)
	lambda, inline := key.(*syntax.LambdaExpr)
	if inline = inline && c.inline[lambda]; !inline {
		if f, ok := c.known(key); !ok || f.tag() != tagFunction {
			return false
		}
	}
	name, at := builtinName(call.Fn), call.Lparen
	n := note{pos: at, name: name, builtin: c.predeclared[name]}
	items := a.positional[0]
	if len(a.positional) > 1 {
		items = &syntax.TupleExpr{Lparen: at, List: a.positional}
	}
	var source, reverse register
	if e := a.called("reverse"); e != nil {
		source, reverse = c.value(items), c.value(e)
	} else {
		source, reverse = c.viewed(items), c.constant(falseValue)
	}
	sign := int32(2*bit(name == "min") - 1)
	if inline && name != "sorted" && c.byPoints(lambda) {
		defer c.land(c.emit(instr{op: opByPoints, a: to, b: source, cost: sign}, n))
	}
	state, found := c.temps(at, 3), c.temps(at, 2)
	var variable syntax.Expr
	if inline {
		id := lambda.Params[0].(*syntax.Ident)
		c.variables[id], variable = c.temps(at, 1), id
	}
	if name == "sorted" {
		c.emit(instr{op: opList, a: found, n: tagList}, n)
	} else {
		c.move(found, c.constant(unbound))
		c.move(found+1, c.constant(unbound))
	}
	c.emit(instr{op: opIterate, a: state, b: source}, n)
	c.repeat(at, opNext, state, &loop{iterated: []register{state + 2}}, note{}, variable, func(item register) {
		var k register
		if outer := c.inlined; inline {
			c.inlined = &inlining{name: "lambda", call: at, outer: outer, number: -1}
			k, c.inlined = c.value(lambda.Body), outer
		} else {
			k = c.temps(at, 1)
			c.emit(instr{op: opCallValue, a: k, b: c.value(key)}, note{pos: at, args: []register{item}})
		}
		if name == "sorted" {
			c.emit(instr{op: opAppend, a: found, b: k}, n)
		} else {
			c.emit(instr{op: opPrefer, a: found, b: item, c: k, n: sign}, n)
		}
	})
	if name == "sorted" {
		n.args = []register{reverse}
		c.emit(instr{op: opSortBy, a: to, b: state, c: found}, n)
	} else {
		c.emit(instr{op: opPreferred, a: to, b: found}, n)
	}
	return true
}

// keyOf returns the key of a plain call of min, max or sorted, or nil.
func keyOf(call *syntax.CallExpr) (arguments, syntax.Expr) {
	a, name := argumentsOf(call), builtinName(call.Fn)
	if name == "sorted" && a.are(1, "key", "reverse") || (name == "min" || name == "max") && a.are(max(1, len(a.positional)), "key") {
		if key := a.called("key"); key != nil {
			return a, syntaxtree.Bare(key)
		}
	}
	return a, nil
}

// summed compiles sum([...]) and len([...]) of a comprehension as running
// totals. Twenty dice then have a hundred states, and not a list of each.
func (c *compiler) summed(to register, call *syntax.CallExpr) bool {
	name := builtinName(call.Fn)
	if name != "sum" && name != "len" || !argumentsOf(call).are(1) {
		return false
	}
	e, ok := syntaxtree.Bare(call.Args[0]).(*syntax.Comprehension)
	if !ok || e.Curly {
		return false
	}
	total := c.temps(call.Lparen, 1)
	c.move(total, c.constant(smallInt(0)))
	c.clauses(e.Clauses, note{orderless: c.isQuiet(e)}, func() {
		item := c.value(e.Body)
		if name == "len" {
			item = c.constant(smallInt(1))
		}
		c.emit(instr{op: opAddTo, a: total, b: item}, note{pos: call.Lparen})
	})
	c.move(to, total)
	return true
}

// isQuiet reports that working something out rolls nothing and changes nothing.
func (c *compiler) isQuiet(root syntax.Node) bool {
	quiet := true
	syntaxtree.Each(root, func(call *syntax.CallExpr) {
		quiet = quiet && slices.Contains([]string{"min", "max", "abs", "len", "int", "floor", "ceil", "round"}, builtinName(call.Fn)) && len(argumentsOf(call).names) == 0
	})
	return quiet
}

// isOrderless reports that a loop only adds to some totals, as when it counts successes.
func (c *compiler) isOrderless(s *syntax.ForStmt) bool {
	item, ok := s.Vars.(*syntax.Ident)
	if !ok {
		return false
	}
	first := func(id *syntax.Ident) *syntax.Ident {
		if b, ok := id.Binding.(*resolve.Binding); ok {
			return b.First
		}
		return nil
	}
	totals, read := map[*syntax.Ident]bool{}, map[*syntax.Ident]bool{}
	reads := func(e syntax.Expr) bool {
		syntaxtree.Each(e, func(id *syntax.Ident) { read[first(id)] = true })
		return c.isQuiet(e)
	}
	var adds func([]syntax.Stmt) bool
	adds = func(body []syntax.Stmt) bool {
		return !slices.ContainsFunc(body, func(s syntax.Stmt) bool {
			switch s := s.(type) {
			case *syntax.IfStmt:
				return !reads(s.Cond) || !adds(s.True) || !adds(s.False)
			case *syntax.AssignStmt:
				total, isVariable := s.LHS.(*syntax.Ident)
				amount, _ := c.known(s.RHS)
				id, isName := s.RHS.(*syntax.Ident)
				_, isLiteral := s.RHS.(*syntax.Literal)
				if !isVariable || s.Op != syntax.PLUS_EQ && s.Op != syntax.MINUS_EQ {
					return true
				}
				totals[first(total)] = true
				return !(isLiteral && amount.tag() == tagInt || isName && first(id) == first(item))
			}
			return true
		})
	}
	if _, direct := c.variable(item); !direct || !adds(s.Body) || totals[first(item)] {
		return false
	}
	for total := range totals {
		if read[total] {
			return false
		}
	}
	return true
}

// soleVariable returns the variable of a comprehension that has only one, or "".
func soleVariable(e *syntax.Comprehension) string {
	id, isName := e.Clauses[0].(*syntax.ForClause).Vars.(*syntax.Ident)
	if !isName || slices.ContainsFunc(e.Clauses[1:], func(n syntax.Node) bool { _, loops := n.(*syntax.ForClause); return loops }) {
		return ""
	}
	return id.Name
}

// isNumeric reports that a quiet expression is a number or a truth whenever one
// variable is. Only those add up to the same in any order: text and tuples do not.
func isNumeric(e syntax.Expr, variable string) bool {
	is := func(e syntax.Expr) bool { return isNumeric(e, variable) }
	switch e := syntaxtree.Bare(e).(type) {
	case *syntax.Ident:
		return e.Name == variable || builtinName(e) != ""
	case *syntax.Literal:
		return e.Token == syntax.INT || e.Token == syntax.FLOAT
	case *syntax.UnaryExpr:
		return true
	case *syntax.CondExpr:
		return is(e.True) && is(e.False)
	case *syntax.CallExpr:
		name := builtinName(e.Fn)
		return name != "min" && name != "max" || len(e.Args) > 1 && slices.ContainsFunc(e.Args, is)
	case *syntax.BinaryExpr:
		return isComparison(e.Op) || is(e.X) && is(e.Y) || slices.Contains([]syntax.Token{syntax.PLUS, syntax.MINUS, syntax.SLASH, syntax.SLASHSLASH}, e.Op) && (is(e.X) || is(e.Y))
	}
	return false
}

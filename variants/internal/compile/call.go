package compile

import (
	"slices"

	"go.starlark.net/syntax"

	"riposte/variants/internal/code"
	"riposte/variants/internal/schema"
	"riposte/variants/internal/syntaxtree"
	"riposte/variants/internal/value"
)

// arguments is those of a call, as they were written.
type arguments struct {
	positional, named []syntax.Expr
	names             []string
	star, starStar    syntax.Expr
}

func argumentsOf(call *syntax.CallExpr) (a arguments) {
	for _, arg := range call.Args {
		named, isBinary := arg.(*syntax.BinaryExpr)
		spread, isUnary := arg.(*syntax.UnaryExpr)
		switch {
		case isBinary && named.Op == syntax.EQ:
			a.names = append(a.names, named.X.(*syntax.Ident).Name)
			a.named = append(a.named, named.Y)
		case isUnary && spread.Op == syntax.STAR:
			a.star = spread.X
		case isUnary && spread.Op == syntax.STARSTAR:
			a.starStar = spread.X
		default:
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

// callInfo compiles a call's arguments.
func (c *compiler) callInfo(call *syntax.CallExpr) code.Info {
	a, name := argumentsOf(call), builtinName(call.Fn)
	info := code.Info{Pos: call.Lparen, Name: name, Builtin: c.Predeclared[name], Names: a.names}
	info.Star, info.StarStar = a.star != nil, a.starStar != nil
	if (name == "len" || name == "pick") && a.are(1) {
		info.Args = []code.Register{c.borrowed(a.positional[0])}
		return info
	}
	if slices.Contains([]string{"list", "set", "sorted", "tuple"}, name) && len(a.positional) > 0 {
		c.onlyLooped[syntaxtree.Bare(a.positional[0])] = true
	}
	all := slices.Concat(a.positional, a.named, []syntax.Expr{a.star, a.starStar})
	info.Args = c.operands(slices.DeleteFunc(all, func(e syntax.Expr) bool { return e == nil }))
	return info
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
	return call, isKnown && from.Tag() == value.TagInt && from.Int() <= schema.MaxNumber
}

// call reports whether it was compiled in place. If so, the result goes to parts, unless that is nil.
func (c *compiler) call(to code.Register, parts *unpacking, call *syntax.CallExpr) (isInPlace bool) {
	if dot, isMethod := syntaxtree.Bare(call.Fn).(*syntax.DotExpr); isMethod {
		receiver := c.operand(dot.X)
		info := c.callInfo(call)
		info.Name, info.Dot = dot.Name.Name, dot.Dot
		in := code.Instr{Op: code.Method, A: to, B: receiver}
		if info.Name == "elems" && c.onlyLooped[call] {
			c.native(&in, &info, code.Letters)
		} else {
			c.native(&in, &info, info.Name)
		}
		c.emit(in, info)
		return false
	}
	if c.keyed(to, call) || c.summed(to, call) || c.namedDict(to, call) {
		return false
	}
	in := code.Instr{Op: code.CallValue, A: to, B: c.operand(call.Fn)}
	info := c.callInfo(call)
	if f, ok := c.known(call.Fn); ok && f.Tag() == value.TagFunction {
		c.callDirectly(&in, &info, c.Object(f))
		if in.Op == code.Call && c.inPlace(to, parts, in.N, info.Args, info.Pos) {
			return true
		}
	} else if info.Name != "" {
		c.shortCut(&in, info, argumentsOf(call))
		c.native(&in, &info, info.Name)
	}
	c.emit(in, info)
	return false
}

// callDirectly matches a call's arguments to a known function's parameters now, if they fit.
func (c *compiler) callDirectly(in *code.Instr, info *code.Info, f *value.Object) {
	r := &c.out.Routines[f.Routine]
	if info.Star || info.StarStar || r.Varargs || r.Kwargs || r.Captures > 0 {
		return
	}
	// Each argument is stood in for by its register, under a tag that no default can have.
	standIns, params := make([]value.Value, len(info.Args)), make([]value.Value, len(r.Params))
	for i, arg := range info.Args {
		standIns[i] = value.Tagged(value.TagCapture, int32(arg))
	}
	if c.Bind(params, r, f, standIns, info.Names) != nil {
		return
	}
	info.Args, info.Names = nil, nil
	for _, v := range params {
		if v.Tag() == value.TagCapture {
			info.Args = append(info.Args, code.Register(v.Int()))
		} else {
			info.Args = append(info.Args, c.constant(v))
		}
	}
	*in = c.listArguments(code.Instr{Op: code.Call, A: in.A, N: f.Routine}, info.Args)
}

// listArguments puts an instruction's arguments where the hot loop can find them.
func (c *compiler) listArguments(in code.Instr, args []code.Register) code.Instr {
	in.C, in.M = code.Register(len(args)), int32(len(c.out.Arguments))
	c.out.Arguments = append(c.out.Arguments, args...)
	return in
}

// native has the hot loop try a call of a built-in or method, in a hook that is to be specialised.
func (c *compiler) native(in *code.Instr, info *code.Info, name string) {
	isMethod := in.Op == code.Method
	isUsual := isMethod && len(info.Names) == 0 || in.Op == code.CallValue && len(info.Args) > len(info.Names)
	if c.hook == nil || !isUsual || info.Star || info.StarStar || len(info.Args) > code.MaxNative || isMethod && len(info.Args) == code.MaxNative {
		return
	}
	number, exists := c.Native(name, isMethod, info.Names)
	if !exists {
		return
	}
	args := info.Args
	if isMethod {
		args = append([]code.Register{in.B}, args...)
	}
	info.StandsFor = in.Op
	in.Op, in.N = code.Native, number
	*in = c.listArguments(*in, args)
	c.out.PadArguments()
}

// shortCut gives the commonest calls of built-ins an instruction of their own.
func (c *compiler) shortCut(in *code.Instr, info code.Info, a arguments) {
	use := func(op code.Opcode) {
		in.Op, in.B = op, info.Args[0]
		if len(info.Args) > 1 {
			in.C = info.Args[1]
		}
	}
	first := value.None
	if len(a.positional) > 0 {
		if v, isKnown := c.known(a.positional[0]); isKnown {
			first = v
		}
	}
	switch name := info.Name; {
	case name == "print" && a.star == nil && a.starStar == nil:
		in.Op = code.Print
	case name == "min" && a.are(2):
		use(code.Min)
	case name == "max" && a.are(2):
		use(code.Max)
	case name == "abs" && a.are(1):
		use(code.Abs)
	case name == "len" && a.are(1):
		use(code.Length)
	case name == "hurt" && a.are(2):
		use(code.Hurt)
	case name == "pick" && a.are(1, "label"):
		use(code.Pick)
	case name == "roll" && a.are(1, "label"):
		use(code.Roll)
		if sides := c.DieSides(first); sides != 0 {
			in.Op, in.N = code.Die, sides
		}
	case name == "count" && first.Tag() == value.TagText && (a.are(1, "times") || a.are(2, "times")) && c.Layout != nil:
		if schema.CheckEvent(c.Text(first)) != nil {
			return
		}
		event, err := c.Event(c.Text(first))
		if err != nil {
			return
		}
		in.Op, in.N = code.Count, event
		in.B, in.C = c.constant(value.None), c.constant(value.Int(1))
		if len(a.positional) == 2 {
			in.B = info.Args[1]
		}
		if len(a.names) == 1 {
			in.C = info.Args[len(info.Args)-1]
		}
	}
}

package lint

import (
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"riposte/variants/internal/schema"
	"riposte/variants/internal/syntaxtree"
)

// A kind is what a value surely is, unless it is None. Values of different kinds are never equal.
type kind string

const (
	unsure    kind = ""
	aNumber   kind = "a number"
	someText  kind = "text"
	aTruth    kind = "True or False"
	aTuple    kind = "several values (a tuple)"
	aList     kind = "a list"
	aRange    kind = "a range"
	aFighter  kind = "a fighter"
	aRecord   kind = "a record"
	aFunction kind = "a function"
)

var (
	wordKinds = map[string]kind{
		"len": aNumber, "abs": aNumber, "floor": aNumber, "ceil": aNumber, "round": aNumber, "int": aNumber, "mean": aNumber, "highest": aNumber,
		"any": aTruth, "all": aTruth, "bool": aTruth, "str": someText, "rolls": aTuple, "tuple": aTuple, "sorted": aList, "list": aList, "range": aRange,
		"record": aRecord, "join": aFighter,
	}
	fighterKinds = map[string]kind{
		"hp_left": aNumber, "number": aNumber, "arrives": aNumber, "action_number": aNumber, "standing": aTruth, "name": someText,
		"foes": aList, "allies": aList, "team": aList, "hp_at": aFunction,
	}
	settingKinds = map[schema.Type]kind{schema.Whole: aNumber, schema.Number: aNumber, schema.Truth: aTruth, schema.Text: someText, schema.Dice: someText,
		schema.List: aTuple, schema.Record: aRecord}
	startKinds = map[string]kind{"int": aNumber, "float": aNumber, "bool": aTruth, "string": someText, "tuple": aTuple}
)

func (s *scanner) kindOf(value syntax.Expr, hops int) kind {
	switch e := syntaxtree.Bare(value).(type) {
	case *syntax.Literal:
		return map[syntax.Token]kind{syntax.INT: aNumber, syntax.FLOAT: aNumber, syntax.STRING: someText}[e.Token]
	case *syntax.TupleExpr:
		return aTuple
	case *syntax.ListExpr:
		return aList
	case *syntax.LambdaExpr:
		return aFunction
	case *syntax.Comprehension:
		if !e.Curly {
			return aList
		}
	case *syntax.CondExpr:
		return s.kindOfAll(hops, e.True, e.False)
	case *syntax.UnaryExpr:
		if e.Op == syntax.NOT {
			return aTruth
		}
		return aNumber
	case *syntax.BinaryExpr:
		return s.kindOfOperation(e, hops)
	case *syntax.CallExpr:
		return s.kindOfCall(e, hops)
	case *syntax.DotExpr:
		return s.kindOfAttribute(e, hops)
	case *syntax.Ident:
		return s.kindOfName(e, hops)
	}
	return unsure
}

// kindOfAll gives the kind that some values share. A nil among them stands for one that is not known.
func (s *scanner) kindOfAll(hops int, values ...syntax.Expr) kind {
	if hops == 0 || len(values) == 0 || len(values) > mostValues || slices.Contains(values, nil) {
		return unsure
	}
	first := s.kindOf(values[0], hops-1)
	if first == unsure || slices.ContainsFunc(values[1:], func(e syntax.Expr) bool { return s.kindOf(e, hops-1) != first }) {
		return unsure
	}
	return first
}

func (s *scanner) kindOfOperation(e *syntax.BinaryExpr, hops int) kind {
	switch e.Op {
	case syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE, syntax.IN, syntax.NOT_IN:
		return aTruth
	case syntax.AND, syntax.OR, syntax.STAR:
		return s.kindOfAll(hops, e.X, e.Y)
	case syntax.SLASH, syntax.SLASHSLASH:
		return aNumber
	case syntax.PLUS, syntax.MINUS, syntax.PERCENT: // whatever is on the right, the answer is like the left
		return s.kindOf(e.X, hops)
	}
	return unsure
}

func (s *scanner) kindOfCall(call *syntax.CallExpr, hops int) kind {
	word := builtInName(call.Fn)
	if word != "roll" || len(call.Args) == 0 {
		if word != "" {
			return wordKinds[word]
		}
		return s.kindOfAll(hops, s.results(call.Fn)...)
	}
	// Text is dice, even where it is set at the top of the file. A table or a function can give anything.
	rolled := call.Args[0]
	if s.kindOf(rolled, hops) == someText || s.kindOfAll(hops, s.assignments(rolled)...) == someText {
		return aNumber
	}
	return s.kindOfAll(hops, s.results(rolled)...)
}

func (s *scanner) kindOfName(id *syntax.Ident, hops int) kind {
	b := binding(id)
	switch name := builtInName(id); {
	case name == "True", name == "False":
		return aTruth
	case name == "None", name == "options", name == "fight", b == nil:
		return unsure
	case name != "", s.definition(id) != nil && s.isFixedFunction(b), s.isDef[b.First]:
		return aFunction
	case s.fighters[b.First]:
		return aFighter
	case s.isResult[b.First]:
		return someText
	}
	return s.kindOfAll(hops, s.localAssignments(id)...)
}

// isFixedFunction spares a global that may be a function or None, as a switch.
func (s *scanner) isFixedFunction(b *resolve.Binding) bool {
	return isAll(s.assigned[b.First], func(e syntax.Expr) bool { return s.kindOf(e, 0) == aFunction && binding(e) == nil })
}

func (s *scanner) kindOfAttribute(dot *syntax.DotExpr, hops int) kind {
	name := dot.Name.Name
	if builtInName(dot.X) == "fight" {
		return aNumber
	}
	p, isSure := s.setting(dot)
	mark, isMark := s.mark(name)
	switch {
	case !isSure:
		return unsure
	case p != nil && (p.Derived || name == "weapon"):
		return unsure
	case p != nil:
		return settingKinds[p.Type]
	case !isMark && s.kindOf(dot.X, 0) != aFighter && name != "hp_left" && name != "standing":
		return unsure // text and lists have methods too
	case !isMark:
		return fighterKinds[name]
	}
	start := unsure
	if _, isFunction := mark.Start.(starlark.Callable); !isFunction {
		start = startKinds[mark.Start.Type()]
	}
	if given := s.marked[name]; len(given) > 0 && s.kindOfAll(hops, given...) != start {
		return unsure
	}
	return start
}

// sureText gives one of the texts that a value can be, if it is always text that counts as true.
func (s *scanner) sureText(value syntax.Expr, hops int) string {
	ofAll := func(values ...syntax.Expr) string {
		if hops == 0 || len(values) > mostValues || !isAll(values, func(e syntax.Expr) bool { return s.sureText(e, hops-1) != "" }) {
			return ""
		}
		return s.sureText(values[len(values)-1], hops-1)
	}
	switch e := syntaxtree.Bare(value).(type) {
	case *syntax.Literal:
		text, _ := literal(e)
		return text
	case *syntax.CondExpr:
		return ofAll(e.True, e.False)
	case *syntax.Ident:
		if s.holdsResult(e) {
			return "win"
		}
		return ofAll(s.localAssignments(e)...)
	case *syntax.CallExpr:
		source := e.Fn
		if builtInName(source) == "roll" && len(e.Args) > 0 {
			if _, entries := s.table(e.Args[0]); entries != nil {
				return ofAll(entries...)
			}
			source = e.Args[0]
		}
		if f := s.definition(source); f != nil {
			if _, returns := f.Body[len(f.Body)-1].(*syntax.ReturnStmt); returns {
				return ofAll(s.results(source)...)
			}
		}
	case *syntax.DotExpr:
		p, _ := s.setting(e)
		if p == nil || p.Type != schema.Text || p.Optional || p.Derived {
			break
		}
		if texts := schema.Texts(p.Choices); len(texts) > 0 && !slices.Contains(texts, "") {
			return texts[0]
		} else if text := p.Default.String(); slices.Contains([]string{"yes", "no", "true", "false"}, strings.ToLower(text)) {
			return text
		}
	}
	return ""
}

// setting finds the stat, field or option that an attribute reads, or nil. It is not sure
// where a variable could hold a weapon, a record or the options as well as a fighter.
func (s *scanner) setting(dot *syntax.DotExpr) (p *schema.Param, isSure bool) {
	d, name := s.Declared, dot.Name.Name
	params := d.Stats
	switch {
	case isAttribute(dot.X, "weapon"):
		params = d.Fields
	case builtInName(dot.X) == "options":
		params = d.Options
	case s.kindOf(dot.X, 0) != aFighter && (s.hasRecords || schema.ParamIndex(slices.Concat(d.Fields, d.Options), name) >= 0):
		return nil, false
	}
	if i := schema.ParamIndex(params, name); i >= 0 {
		p = params[i]
	}
	return p, true
}

func (s *scanner) mark(name string) (schema.Mark, bool) {
	i := slices.IndexFunc(s.Declared.Marks, func(m schema.Mark) bool { return m.Name == name })
	if i < 0 {
		return schema.Mark{}, false
	}
	return s.Declared.Marks[i], true
}

// indexNames notes the names that surely stand for a function, or for a fighter: the parameters of a hook.
func (s *scanner) indexNames() {
	s.isDef, s.fighters = map[*syntax.Ident]bool{}, map[*syntax.Ident]bool{}
	syntaxtree.Each(s.Tree, func(def *syntax.DefStmt) { s.isDef[def.Name] = true })
	s.hasRecords = s.Declared.HasBlocks()
	syntaxtree.Each(s.Tree, func(id *syntax.Ident) { s.hasRecords = s.hasRecords || builtInName(id) == "record" })
	for name, f := range s.Hooks {
		for i, param := range s.functions[f.Position()].Params {
			if id, isPlain := param.(*syntax.Ident); isPlain && (name != "payoff" || i == 0) { // whose second is the result
				s.fighters[id] = true
			}
		}
	}
	forget := func(target syntax.Expr) {
		if _, isMark := target.(*syntax.DotExpr); isMark {
			return
		}
		syntaxtree.Each(target, func(id *syntax.Ident) {
			if b := binding(id); b != nil {
				delete(s.isDef, b.First)
				delete(s.fighters, b.First)
			}
		})
	}
	syntaxtree.Each(s.Tree, func(a *syntax.AssignStmt) { forget(a.LHS) })
	syntaxtree.Each(s.Tree, func(loop *syntax.ForStmt) { forget(loop.Vars) })
}

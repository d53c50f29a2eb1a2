package recipes

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/syntax"
)

// file is a rule file that is being added to. It is edited as lines, so that its comments and layout stay.
type file struct {
	lines []line
	tree  *syntax.File // of the lines as they now are; empty if they cannot be read
}

type line struct {
	text  string
	isNew bool
}

func newFile(text string) *file {
	f := &file{}
	for text := range strings.SplitSeq(strings.TrimSuffix(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), "\n") {
		f.lines = append(f.lines, line{text: text})
	}
	f.parse()
	return f
}

func (f *file) parse() {
	var err error
	if f.tree, err = new(syntax.FileOptions).Parse("", f.text(), 0); err != nil {
		f.tree = &syntax.File{}
	}
}

func (f *file) text() string {
	var all strings.Builder
	for _, l := range f.lines {
		all.WriteString(l.text + "\n")
	}
	return all.String()
}

func (f *file) added() (numbers []int) {
	for i, l := range f.lines {
		if l.isNew && l.text != "" {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

// insert puts code after so many lines.
func (f *file) insert(after int, indent, code string) {
	var lines []line
	for text := range strings.SplitSeq(code, "\n") {
		if strings.Contains(f.text(), "\n\t") {
			text = strings.ReplaceAll(text, "    ", "\t")
		}
		if text != "" {
			text = indent + text
		}
		lines = append(lines, line{text, true})
	}
	f.lines = slices.Insert(f.lines, after, lines...)
	f.parse()
}

func first(n syntax.Node) int { return int(syntax.Start(n).Line) }
func last(n syntax.Node) int  { return int(syntax.End(n).Line) }

func (f *file) indent(s syntax.Stmt) string {
	text := f.lines[first(s)-1].text
	return text[:len(text)-len(strings.TrimLeft(text, " \t"))]
}

// before keeps a statement with the comments that are above it.
func (f *file) before(s syntax.Stmt, code string) {
	above := first(s) - 1
	for above > 0 && strings.HasPrefix(strings.TrimSpace(f.lines[above-1].text), "#") {
		above--
	}
	f.insert(above, f.indent(s), code)
}

func (f *file) after(s syntax.Stmt, code string) { f.insert(last(s), f.indent(s), code) }

// source is the text of a statement or a call that is on one line, and otherwise "".
func (f *file) source(n syntax.Node) string {
	start, end := n.Span()
	if start.Line != end.Line {
		return ""
	}
	letters := []rune(f.lines[start.Line-1].text)
	return string(letters[start.Col-1 : min(int(end.Col-1), len(letters))])
}

// spot is a statement, and what it is inside.
type spot struct {
	syntax.Stmt
	block  []syntax.Stmt
	parent syntax.Stmt
	def    *syntax.DefStmt
}

// find lists the statements in a function that pass a test.
func find(def *syntax.DefStmt, test func(syntax.Stmt) bool) (found []spot) {
	var search func(parent syntax.Stmt, block []syntax.Stmt)
	search = func(parent syntax.Stmt, block []syntax.Stmt) {
		for _, s := range block {
			if test(s) {
				found = append(found, spot{s, block, parent, def})
			}
			switch s := s.(type) {
			case *syntax.IfStmt:
				search(s, s.True)
				search(s, s.False)
			case *syntax.ForStmt:
				search(s, s.Body)
			case *syntax.WhileStmt:
				search(s, s.Body)
			}
		}
	}
	search(def, def.Body)
	return found
}

// only returns the one spot that was found, if lines can go next to it. what is how to write it.
func (f *file) only(found []spot, what string) (spot, error) {
	switch {
	case len(found) == 0:
		return spot{}, fmt.Errorf("it needs a line like %s in the attack, and these rules have none", what)
	case len(found) > 1:
		return spot{}, fmt.Errorf("these rules have more than one line like %s, so its place is not clear", what)
	case int(syntax.Start(found[0]).Col) != len(f.indent(found[0]))+1:
		return spot{}, fmt.Errorf("it needs %s to be on a line of its own", what)
	}
	return found[0], nil
}

// def returns a function of the file, or nil.
func (f *file) def(name string) *syntax.DefStmt {
	for _, s := range f.tree.Stmts {
		if def, ok := s.(*syntax.DefStmt); ok && def.Name.Name == name {
			return def
		}
	}
	return nil
}

// word is a name, or some text in quotes, and otherwise "".
func word(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.Ident:
		return e.Name
	case *syntax.Literal:
		if text, ok := e.Value.(string); ok {
			return `"` + text + `"`
		}
	}
	return ""
}

// starts says whether a list of arguments or parameters starts with some words.
func starts(list []syntax.Expr, words ...string) bool {
	same := func(e syntax.Expr, w string) bool { return word(e) == w }
	return len(list) >= len(words) && slices.EqualFunc(list[:len(words)], words, same)
}

// calls tests for a statement that is a call, with at least those arguments.
func calls(name string, args ...string) func(syntax.Stmt) bool {
	return func(s syntax.Stmt) bool {
		call := callOf(s)
		return call != nil && word(call.Fn) == name && starts(call.Args, args...)
	}
}

func callOf(s syntax.Stmt) (call *syntax.CallExpr) {
	if s, ok := s.(*syntax.ExprStmt); ok {
		call, _ = s.X.(*syntax.CallExpr)
	}
	return call
}

// assigns tests for a statement that gives a variable a value with a sign, such as = or +=.
func assigns(name string, sign syntax.Token) func(syntax.Stmt) bool {
	return func(s syntax.Stmt) bool {
		a, ok := s.(*syntax.AssignStmt)
		return ok && a.Op == sign && word(a.LHS) == name
	}
}

// has says whether any part of a node passes a test.
func has(n syntax.Node, test func(syntax.Node) bool) (found bool) {
	syntax.Walk(n, func(n syntax.Node) bool {
		found = found || (n != nil && test(n))
		return !found
	})
	return found
}

func mentions(n syntax.Node, name string) bool {
	return has(n, func(n syntax.Node) bool {
		e, ok := n.(*syntax.Ident)
		return ok && e.Name == name
	})
}

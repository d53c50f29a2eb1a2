package lint

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"riposte/configs"
	"riposte/variants/internal/explain"
	"riposte/variants/internal/schema"
	"riposte/variants/internal/syntaxtree"
)

// File is a rule file whose top level has run.
type File struct {
	Source   *explain.Source
	Tree     *syntax.File // resolved
	Globals  starlark.StringDict
	Declared *schema.Declarations
	Words    []string // that the file can use without defining them
}

// Findings is what the syntax of an acceptable file tells.
type Findings struct {
	Doc        string          // the opening string
	Events     []string        // counted by a name written in the file
	OpenEvents bool            // the file also works out event names as it goes
	Literals   map[string]bool // every string written in it
	Doubts     []*configs.Error
	OwnHP      configs.Place // where a fighter first reads its own hp_left in its turn, if one does

	attributes    map[string]bool
	readsAnything bool
}

type scanner struct {
	File
	Findings
	problems []*configs.Error
	assigned map[*syntax.Ident][]syntax.Expr // by a variable's first mention
}

const maxProblems = 20

// Check reads a file's syntax, and refuses the file for what cannot be right.
func Check(file File) (Findings, error) {
	s, tree := &scanner{File: file, Findings: Findings{Literals: map[string]bool{}}}, file.Tree
	if err := s.checkHooks(); err != nil {
		return s.Findings, err
	}
	if len(tree.Stmts) > 0 {
		if first, ok := tree.Stmts[0].(*syntax.ExprStmt); ok {
			s.Doc, _ = literal(first.X)
			s.Doc = strings.TrimSpace(s.Doc)
		}
	}
	syntaxtree.Each(tree, func(l *syntax.Literal) {
		if text, ok := literal(l); ok {
			s.Literals[text] = true
		}
	})
	s.findEvents()
	s.checkCode()
	s.checkNames()
	s.checkComparisons()
	s.checkValues()
	s.findReads()

	slices.SortStableFunc(s.problems, func(a, b *configs.Error) int { return cmp.Compare(a.Line, b.Line) })
	var all []error
	for _, problem := range s.problems {
		all = append(all, problem)
	}
	return s.Findings, errors.Join(all...)
}

// refuse is for what cannot be right.
func (s *scanner) refuse(at syntax.Node, format string, args ...any) {
	s.problems = s.add(s.problems, at, format, args)
}

// doubt is for what is probably a slip but might be meant. The file still runs, with a warning.
func (s *scanner) doubt(at syntax.Node, format string, args ...any) {
	s.Doubts = s.add(s.Doubts, at, format, args)
}

func (s *scanner) add(to []*configs.Error, at syntax.Node, format string, args []any) []*configs.Error {
	if len(to) == maxProblems {
		return to
	}
	problem := explain.PlaceOf(syntax.Start(at)).Errorf(format, args...)
	problem.Source = s.Source.Line(problem.Line)
	return append(to, problem)
}

func (s *scanner) findEvents() {
	called := map[syntax.Expr]bool{}
	syntaxtree.Each(s.Tree, func(call *syntax.CallExpr) {
		if builtInName(call.Fn) == "count" && len(call.Args) > 0 {
			called[call.Fn] = true
			s.noteEvents(call.Args[0])
		}
	})
	syntaxtree.Each(s.Tree, func(id *syntax.Ident) {
		// Under another name, count could be given anything.
		s.OpenEvents = s.OpenEvents || builtInName(id) == "count" && !called[id]
	})
}

func (s *scanner) noteEvents(name syntax.Expr) {
	if either, ok := syntaxtree.Bare(name).(*syntax.CondExpr); ok {
		s.noteEvents(either.True)
		s.noteEvents(either.False)
		return
	}
	event, isLiteral := literal(syntaxtree.Bare(name))
	other, known := configs.Find(event, s.Events)
	switch err := schema.CheckEvent(event); {
	case !isLiteral:
		s.OpenEvents = true
	case err != nil:
		s.refuse(name, "%v", err)
	case known && other != event:
		s.refuse(name, "this event is spelt %q elsewhere, so the two would be counted apart", other)
	case len(s.Events) >= schema.MaxDeclared:
		s.refuse(name, "the rules count more than %d different events, which is the limit", schema.MaxDeclared)
	case !known:
		s.Events = append(s.Events, event)
	}
}

func literal(e syntax.Expr) (string, bool) {
	if l, ok := e.(*syntax.Literal); ok && l.Token == syntax.STRING {
		return l.Value.(string), true
	}
	return "", false
}

// binding is nil for all but a variable's name.
func binding(e syntax.Expr) *resolve.Binding {
	id, ok := e.(*syntax.Ident)
	if !ok {
		return nil
	}
	b, _ := id.Binding.(*resolve.Binding)
	return b
}

// builtInName returns the rule word or Starlark built-in that e names, or "".
func builtInName(e syntax.Expr) string {
	if b := binding(e); b != nil && (b.Scope == resolve.Predeclared || b.Scope == resolve.Universal) {
		return e.(*syntax.Ident).Name
	}
	return ""
}

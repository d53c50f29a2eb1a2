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
	HasCheck bool     // so it needs no act
}

// Findings is what the syntax of a file tells.
type Findings struct {
	Slips      error                      // the lines to refuse it for
	Doc        string                     // the opening string
	Events     []string                   // counted by a name written in the file
	OpenEvents bool                       // the file also works out event names as it goes
	Literals   map[string]bool            // every string written in it
	Hooks      map[string]schema.Function // by name
	OwnHealth  configs.Place              // where a fighter first reads its own hp_left or standing in its turn, if one does

	attributes    map[string]bool
	readsAnything bool
}

type scanner struct {
	File
	Findings
	problems   []*configs.Error
	hasRecords bool // so an attribute may be a part of one

	// A variable is known by its first mention.
	assigned        map[*syntax.Ident][]syntax.Expr
	isDef, fighters map[*syntax.Ident]bool
	isResult        map[*syntax.Ident]bool   // of the fight, as payoff is told it
	marked          map[string][]syntax.Expr // what each mark is given
	functions       map[syntax.Position]*resolve.Function
}

const maxProblems = 20

// Check reads a file's syntax. It fails if the file has no hooks that a fight could run.
func Check(file File) (Findings, error) {
	s, tree := &scanner{File: file, Findings: Findings{Literals: map[string]bool{}}}, file.Tree
	s.indexAssignments()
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
	s.Declared.NoteWritten(s.Literals)
	s.indexFunctions()
	s.indexNames()
	s.findResults()
	s.findEvents()
	s.findComings()
	s.checkCode()
	s.checkNames()
	s.checkComparisons()
	s.checkTests()
	s.checkValues()
	s.checkSharedSteps()
	s.findReads()

	slices.SortStableFunc(s.problems, func(a, b *configs.Error) int { return cmp.Compare(a.Line, b.Line) })
	var all []error
	for _, problem := range s.problems {
		all = append(all, problem)
	}
	s.Slips = errors.Join(all...)
	return s.Findings, nil
}

// refuse keeps the first problem on a line, since any others mostly follow from it.
func (s *scanner) refuse(at syntax.Node, format string, args ...any) {
	problem := explain.PlaceOf(syntax.Start(at)).Errorf(format, args...)
	problem.Source = s.Source.Line(problem.Line)
	if len(s.problems) < maxProblems && !slices.ContainsFunc(s.problems, func(e *configs.Error) bool { return e.Line == problem.Line }) {
		s.problems = append(s.problems, problem)
	}
}

// advise adds notes to the problem at a place.
func (s *scanner) advise(at syntax.Node, notes ...string) {
	for _, problem := range s.problems {
		if problem.Place == explain.PlaceOf(syntax.Start(at)) {
			problem.Notes = notes
		}
	}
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

package variants

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"riposte/configs"
)

// explain turns Starlark's errors into ones with a place, the line and advice.
func (p *program) explain(err error, notes ...string) error {
	var (
		parse    syntax.Error
		resolved resolve.ErrorList
		run      *starlark.EvalError
		placed   *configs.Error
	)
	switch {
	case errors.As(err, &parse):
		return p.explainSyntax(parse)
	case errors.As(err, &resolved):
		var all []error
		for _, e := range resolved {
			all = append(all, p.errorAt(e.Pos, p.undefined(e.Msg)))
		}
		return errors.Join(all...)
	case errors.As(err, &run):
		return p.explainRun(run, notes)
	case errors.As(err, &placed):
		placed.Source = p.line(placed.Line)
		placed.Notes = append(placed.Notes, notes...)
	}
	return err
}

func (p *program) explainSyntax(e syntax.Error) error {
	// Starlark reads on inside an open bracket, and complains lines later.
	if at, found := p.unclosed(); found && at.Line < e.Pos.Line && !strings.Contains(e.Msg, "in string") {
		return p.errorAt(at, "this bracket is never closed")
	}
	return p.errorAt(p.syntaxPlace(e), "cannot read this line: "+e.Msg)
}

// bracketsAndText matches a bracket, or a comment or string that may hide one.
var bracketsAndText = regexp.MustCompile(`(?s)""".*?"""|'''.*?'''|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'|#[^\n]*|[][(){}]`)

// unclosed finds the first bracket that is still open at the end of the file.
func (p *program) unclosed() (at syntax.Position, found bool) {
	text := strings.Join(p.lines, "\n")
	var open []int
	for _, match := range bracketsAndText.FindAllStringIndex(text, -1) {
		if c := text[match[0]]; c == '(' || c == '[' || c == '{' {
			open = append(open, match[0])
		} else if (c == ')' || c == ']' || c == '}') && len(open) > 0 {
			open = open[:len(open)-1]
		}
	}
	if len(open) == 0 {
		return at, false
	}
	before := text[:open[0]]
	column := utf8.RuneCountInString(before[strings.LastIndex(before, "\n")+1:]) + 1
	return syntax.MakePosition(&p.file, int32(strings.Count(before, "\n")+1), int32(column)), true
}

// syntaxPlace moves an error found at the very start of a line back to the end
// of the line before, where a colon or bracket is missing.
func (p *program) syntaxPlace(e syntax.Error) syntax.Position {
	if strings.HasPrefix(e.Msg, "got newline") && e.Pos.Col == 1 && e.Pos.Line > 1 {
		e.Pos.Line--
		e.Pos.Col = int32(len([]rune(p.line(int(e.Pos.Line))))) + 1
	}
	return e.Pos
}

func (p *program) undefined(message string) string {
	rest, isUndefined := strings.CutPrefix(message, "undefined: ")
	if !isUndefined {
		return message
	}
	name, guess, _ := strings.Cut(rest, " ")
	return fmt.Sprintf("%q is not defined. %s", name, p.meaning(name, guess))
}

// meaning guesses what an undefined name was meant to be. The file has not run
// yet, so its declarations are looked for in the text.
func (p *program) meaning(name, starlarksGuess string) string {
	declares := func(words string) bool {
		return slices.ContainsFunc(p.lines, regexp.MustCompile(`^\s*(`+words+`)\(\s*["']`+regexp.QuoteMeta(name)+`["']`).MatchString)
	}
	switch {
	case declares("stat|mark"), name == "hp_left":
		return fmt.Sprintf("Say whose it is: me.%s or foe.%[1]s.", name)
	case declares("option"):
		return fmt.Sprintf("It is an option: write options.%s.", name)
	case name == "me", name == "foe":
		return "A fighter is known only inside a function that has it between the brackets of its def line."
	case regexp.MustCompile(`^[dD](\d+|F)$`).MatchString(name):
		return fmt.Sprintf("Dice go in quotes: roll(%q).", name)
	case name == "random", name == "randint":
		return `All chance comes from roll, as in roll("d100") <= 30.`
	case name == "math":
		return "round, floor, ceil, sum, min, max and abs are built in."
	}
	if nearest, found := strings.CutPrefix(strings.TrimSuffix(starlarksGuess, "?)"), "(did you mean "); found {
		return fmt.Sprintf("Did you mean %q?", nearest)
	}
	for _, known := range append(new(runner).words().Keys(), starlark.Universe.Keys()...) {
		if isSlip(name, known) {
			return fmt.Sprintf("Did you mean %q?", known)
		}
	}
	return "Check its spelling. If it is meant as text, put it in quotes."
}

var wrongArguments = regexp.MustCompile(`^function \S+ (missing|accepts|got) `)

func (p *program) explainRun(run *starlark.EvalError, notes []string) error {
	message := strings.TrimPrefix(run.Msg, "Starlark computation cancelled: ")
	var frames []starlark.CallFrame // innermost first
	for i := range run.CallStack {
		if frame := run.CallStack.At(i); frame.Pos.Filename() == p.file && frame.Pos.Line > 0 {
			frames = append(frames, frame)
		}
	}
	if len(frames) == 0 {
		return &configs.Error{Place: configs.Place{File: p.file}, Message: message, Notes: notes}
	}
	if len(frames) > 1 && wrongArguments.MatchString(message) {
		frames = frames[1:] // Starlark blames the function, but the mistake is in the call
	}
	if strings.HasPrefix(message, endless) {
		frames = p.blameLoop(frames)
	}
	e := p.errorAt(frames[0].Pos, message)
	for i := 1; i < min(len(frames), 4); i++ {
		e.Notes = append(e.Notes, fmt.Sprintf("%s was called from line %d.", frames[i-1].Name, frames[i].Pos.Line))
	}
	e.Notes = append(slices.Compact(e.Notes), notes...)
	return e
}

// endless starts the message of a run that was stopped for taking too long.
const endless = "this seems to go on for ever"

type span struct{ start, end syntax.Position }

func loopsOf(tree *syntax.File) (loops []span) {
	each(tree, func(loop *syntax.WhileStmt) { loops = append(loops, span{loop.While, syntax.End(loop)}) })
	return loops
}

// blameLoop moves the error from wherever the run was stopped to the while round it.
func (p *program) blameLoop(frames []starlark.CallFrame) []starlark.CallFrame {
	for i, frame := range frames {
		for _, loop := range slices.Backward(p.loops) {
			if loop.start.Line <= frame.Pos.Line && frame.Pos.Line <= loop.end.Line {
				frames[i].Pos = loop.start
				return frames[i:]
			}
		}
	}
	// A loop in which nothing can fail leaves the position at a line before it.
	for _, loop := range p.loops {
		if loop.start.Line > frames[0].Pos.Line && strings.HasPrefix(strings.TrimSpace(p.line(int(loop.start.Line))), "while True") {
			frames[0].Pos = loop.start
			break
		}
	}
	return frames
}

func (p *program) line(n int) string {
	if n < 1 || n > len(p.lines) {
		return ""
	}
	return p.lines[n-1]
}

func (p *program) errorAt(at syntax.Position, message string) *configs.Error {
	source := p.line(int(at.Line))
	return &configs.Error{Place: placeOf(at), Message: reword(strings.TrimSpace(message)), Source: source, Notes: advise(message, source)}
}

func placeOf(at syntax.Position) configs.Place {
	return configs.Place{File: at.Filename(), Line: int(at.Line), Column: int(at.Col)}
}

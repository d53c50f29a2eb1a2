package explain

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
	"riposte/variants/internal/schema"
)

// Source is the text of a rule file, which errors quote.
type Source struct {
	file  string
	lines []string
	words []string // that the file can use without defining them
	loops []span   // outer before inner
}

// NewSource takes a file's name and text, and the rule words, which are offered for misspelt names.
func NewSource(file, text string, words []string) *Source {
	return &Source{file: file, lines: strings.Split(text, "\n"), words: slices.Sorted(slices.Values(words))}
}

// File returns the file's name.
func (s *Source) File() string { return s.file }

// Explain turns Starlark's errors into ones with a place, the line and advice.
func (s *Source) Explain(err error, notes ...string) error {
	var (
		parse    syntax.Error
		resolved resolve.ErrorList
		run      *starlark.EvalError
		placed   *configs.Error
	)
	switch {
	case errors.As(err, &parse):
		return s.explainSyntax(parse)
	case errors.As(err, &resolved):
		var all []error
		for _, e := range resolved {
			all = append(all, s.ErrorAt(e.Pos, s.undefined(e.Msg, s.Line(int(e.Pos.Line)))))
		}
		return errors.Join(all...)
	case errors.As(err, &run):
		return s.explainRun(run, errors.As(err, new(Endless)), notes)
	case errors.As(err, &placed):
		placed.Source = s.Line(placed.Line)
		placed.Notes = append(placed.Notes, notes...)
	}
	return err
}

func (s *Source) explainSyntax(e syntax.Error) error {
	// Starlark reads on inside an open bracket, and complains lines later.
	if at, found := s.unclosed(); found && at.Line < e.Pos.Line && !strings.Contains(e.Msg, "in string") {
		return s.ErrorAt(at, "this bracket is never closed")
	}
	return s.ErrorAt(s.syntaxPlace(e), "cannot read this line: "+e.Msg)
}

// bracketsAndText matches a bracket, or a comment or string that may hide one.
var bracketsAndText = regexp.MustCompile(`(?s)""".*?"""|'''.*?'''|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'|#[^\n]*|[][(){}]`)

// unclosed finds the first bracket that is still open at the end of the file.
func (s *Source) unclosed() (at syntax.Position, found bool) {
	text := strings.Join(s.lines, "\n")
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
	return syntax.MakePosition(&s.file, int32(strings.Count(before, "\n")+1), int32(column)), true
}

// syntaxPlace moves an error found at the very start of a line back to the end
// of the line before, where a colon or bracket is missing.
func (s *Source) syntaxPlace(e syntax.Error) syntax.Position {
	if strings.HasPrefix(e.Msg, "got newline") && e.Pos.Col == 1 && e.Pos.Line > 1 {
		e.Pos.Line--
		e.Pos.Col = int32(len([]rune(s.Line(int(e.Pos.Line))))) + 1
	}
	return e.Pos
}

func (s *Source) undefined(message, line string) string {
	rest, isUndefined := strings.CutPrefix(message, "undefined: ")
	if !isUndefined {
		return message
	}
	name, guess, _ := strings.Cut(rest, " ")
	return fmt.Sprintf("%q is not defined. %s", name, s.meaning(name, guess, line))
}

// meaning guesses what an undefined name was meant to be. The file has not run
// yet, so its declarations are looked for in the text.
func (s *Source) meaning(name, starlarksGuess, line string) string {
	declares := func(words string) bool {
		return slices.ContainsFunc(s.lines, regexp.MustCompile(`^\s*(`+words+`)\(\s*["']`+regexp.QuoteMeta(name)+`["']`).MatchString)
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
	for _, w := range ourWords {
		if regexp.MustCompile(`(?i)^(?:`+w.theirs+`)$`).MatchString(name) && regexp.MustCompile(`\b`+name+`\s*\(|^\s*`+name+`\s*$`).MatchString(line) {
			return w.ours
		}
	}
	if nearest, found := strings.CutPrefix(strings.TrimSuffix(starlarksGuess, "?)"), "(did you mean "); found {
		return fmt.Sprintf("Did you mean %q?", nearest)
	}
	for _, known := range slices.Concat(s.words, starlark.Universe.Keys()) {
		if schema.IsSlip(name, known) {
			return fmt.Sprintf("Did you mean %q?", known)
		}
	}
	// Quotes are no cure in a test, or beside a roll: there text would only hide the mistake.
	wantsText := `(\b(count|stat|option|field|mark|weapon|fighter|location|hp_at|print)\(|\b(at|label) *=|\.\w+ *[=!]?=) *` + regexp.QuoteMeta(name) + `\b`
	if regexp.MustCompile(wantsText).MatchString(line) {
		return "Check its spelling. If it is meant as text, put it in quotes."
	}
	return fmt.Sprintf("Check its spelling, or work it out on a line above, as in: %s = ...", name)
}

var wrongArguments = regexp.MustCompile(`^function \S+ (missing|accepts|got) `)

func (s *Source) explainRun(run *starlark.EvalError, endless bool, notes []string) error {
	message := run.Msg
	var frames []starlark.CallFrame // innermost first
	for i := range run.CallStack {
		if frame := run.CallStack.At(i); frame.Pos.Filename() == s.file && frame.Pos.Line > 0 {
			frames = append(frames, frame)
		}
	}
	if len(frames) == 0 {
		return &configs.Error{Place: configs.Place{File: s.file}, Message: message, Notes: notes}
	}
	if len(frames) > 1 && wrongArguments.MatchString(message) {
		frames = frames[1:] // Starlark blames the function, but the mistake is in the call
	}
	if endless {
		frames = s.blameLoop(frames)
	}
	e := s.ErrorAt(frames[0].Pos, message)
	e.Refusal = strings.HasPrefix(message, "fail: ")
	for i := 1; i < min(len(frames), 4); i++ {
		e.Notes = append(e.Notes, fmt.Sprintf("%s was called from line %d.", frames[i-1].Name, frames[i].Pos.Line))
	}
	e.Notes = append(slices.Compact(e.Notes), notes...)
	return e
}

// Endless is a run that was stopped for taking too long.
type Endless struct{ *starlark.EvalError }

func (e Endless) Unwrap() error { return e.EvalError }

type span struct{ start, end syntax.Position }

// FindLoops notes where the file's loops are, so that an Endless error can point to one.
func (s *Source) FindLoops(tree *syntax.File) {
	syntax.Walk(tree, func(n syntax.Node) bool {
		if loop, ok := n.(*syntax.WhileStmt); ok {
			s.loops = append(s.loops, span{loop.While, syntax.End(loop)})
		}
		return true
	})
}

// blameLoop moves the error from wherever the run was stopped to the while round it.
func (s *Source) blameLoop(frames []starlark.CallFrame) []starlark.CallFrame {
	for i, frame := range frames {
		for _, loop := range slices.Backward(s.loops) {
			if loop.start.Line <= frame.Pos.Line && frame.Pos.Line <= loop.end.Line {
				frames[i].Pos = loop.start
				return frames[i:]
			}
		}
	}
	return frames
}

// Lines is how many there are.
func (s *Source) Lines() int { return len(s.lines) }

// Line returns a line by its number from 1, or "".
func (s *Source) Line(n int) string {
	if n < 1 || n > len(s.lines) {
		return ""
	}
	return s.lines[n-1]
}

// ErrorAt makes an error that quotes its line, reworded and with advice.
func (s *Source) ErrorAt(at syntax.Position, message string) *configs.Error {
	source := s.Line(int(at.Line))
	if isSentence(message, source) {
		return &configs.Error{Place: PlaceOf(at), Message: sentenceMessage, Source: source, Notes: []string{sentenceAdvice}}
	}
	return &configs.Error{Place: PlaceOf(at), Message: reword(strings.TrimSpace(message)), Source: source, Notes: advise(message, source)}
}

// PlaceOf converts Starlark's position.
func PlaceOf(at syntax.Position) configs.Place {
	return configs.Place{File: at.Filename(), Line: int(at.Line), Column: int(at.Col)}
}

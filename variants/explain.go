package variants

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/agnivade/levenshtein"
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
		return p.errorAt(p.syntaxPlace(parse), "cannot read this line: "+parse.Msg)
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
	name, hint, _ := strings.Cut(rest, " ")
	known := append(new(runner).words().Keys(), starlark.Universe.Keys()...)
	if nearest, found := strings.CutPrefix(strings.TrimSuffix(hint, "?)"), "(did you mean "); found {
		hint = fmt.Sprintf("Did you mean %q?", nearest)
	} else if hint = configs.Suggest(name, known); !strings.HasPrefix(hint, "Did you mean") {
		hint = fmt.Sprintf("A stat is read as me.%s, an option as options.%s, and text or dice go in quotes.", name, name)
	}
	return fmt.Sprintf("%q is not defined. %s", name, hint)
}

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
	e := p.errorAt(frames[0].Pos, message)
	for i := 1; i < min(len(frames), 4); i++ {
		e.Notes = append(e.Notes, fmt.Sprintf("%s was called from line %d.", frames[i-1].Name, frames[i].Pos.Line))
	}
	e.Notes = append(e.Notes, notes...)
	return e
}

func (p *program) line(n int) string {
	if n < 1 || n > len(p.lines) {
		return ""
	}
	return p.lines[n-1]
}

func (p *program) errorAt(at syntax.Position, message string) *configs.Error {
	e := &configs.Error{Place: placeOf(at), Message: strings.TrimSpace(message), Source: p.line(int(at.Line))}
	for _, a := range advice {
		if regexp.MustCompile(a.message).MatchString(message) && regexp.MustCompile(a.line).MatchString(e.Source) {
			e.Notes = append(e.Notes, a.note)
			break
		}
	}
	return e
}

func placeOf(at syntax.Position) configs.Place {
	return configs.Place{File: at.Filename(), Line: int(at.Line), Column: int(at.Col)}
}

// advice puts Starlark's terser messages in a designer's terms. The first whose
// patterns match both the message and the line is used.
var advice = []struct{ message, line, note string }{
	{`unexpected input character`, `[“”‘’]`, `A word processor has curled these quotes. Use straight ones: "`},
	{`cannot read`, `roll\(\s*\d+[dD]`, `Dice go in quotes: roll("2d6")`},
	{`cannot read`, `^\s*(import|from) `, "A rule file cannot import anything. round, floor, ceil, sum, min, max and abs are built in."},
	{`cannot read`, `\bf"`, `There are no f"..." strings. Write "%dd6" % me.skill`},
	{`cannot read`, `\belse if\b`, "Write elif for else if."},
	{`cannot read`, `\bis (not )?None`, "Write == None or != None."},
	{`does not associate`, ``, "Write a < b and b < c, not a < b < c."},
	{`got '=', want ':'`, ``, "To compare, write ==. A single = assigns."},
	{`want ':'`, ``, "A line that starts with def, if, elif, else, for or while ends with a colon."},
	{`indent`, ``, "Lines in one block must start with the same number of spaces, and a block cannot be empty."},
	{`in string`, ``, "A closing quote is missing."},
	{`want '[,)\]}]'`, ``, "Look for a missing comma or closing bracket, here or on the line above."},
	{`frozen`, ``, "What is set up at the top of the file cannot change in a fight. Use a mark for that."},
	{`referenced before assignment`, ``, "It has no value yet on this path. To keep something between actions, use a mark."},
	{`NoneType`, ``, "One of these is None: a setting that is none, or a function that ended without return."},
	{`unknown binary op.*string`, ``, `Text and numbers do not mix. To throw dice, write roll("d6"); to build dice, "%dd6" % number.`},
	{`unknown binary op.*bool`, ``, "True and False are not numbers. Write (1 if ... else 0)."},
	{`got float, want int`, ``, "/ always gives a decimal. Use // to divide and round down."},
	{`out of range`, ``, "Lists are numbered from 0."},
}

func nearlySpells(name, word string) bool {
	return levenshtein.ComputeDistance(strings.ToLower(name), word) <= 2
}

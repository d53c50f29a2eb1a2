package words

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"riposte/engine"
	"riposte/internal/wyrand"
	"riposte/variants/internal/explain"
	"riposte/variants/internal/schema"
)

// World is the fight as the step in hand has left it so far.
type World interface {
	// Get returns nil for a mark or an action that has no value just now.
	Get(fighter int32, c Cell) (starlark.Value, error)
	Option(i int) starlark.Value
	Round() int
	SetMark(fighter int32, c Cell, v starlark.Value) error
	Affect(e engine.Effect) error
	// NextReserves gives those from whom the next to join a fighter's team comes.
	NextReserves(fighter int32) (row engine.Team, isFull bool)
	// Event numbers an event.
	Event(name string) (int32, error)
	// Actors lists those for whom an event counts if no fighter is named.
	Actors() []int32
	// Branch is asked, while outcomes are being listed, which of some results to follow.
	// No odds stands for too many to list.
	Branch(odds []float64) (int, error)
	// Decide returns the Place of the option that each choice takes.
	Decide(choices []engine.Choice) ([2]int32, error)
	// Charge counts some work towards the limit of one run.
	Charge(steps int)
	// Place is where the word in hand was written.
	Place() syntax.Position
}

// Env is what the words of one running copy of a file share.
type Env struct {
	World    World
	Declared *schema.Declarations
	Written  *Written
	Layout   *Layout // nil while the top level runs

	Acting  bool // false while starting values are worked out
	Listing bool // every outcome is followed, and no die is thrown
	Probing bool // hasattr or its like is asking what a fighter has

	// AtCard says that the run has paused at a draw. Its odds come from a mark, and not from the word's arguments alone.
	AtCard bool

	DiceWork float64 // what the run in hand has spent on new dice

	Random wyrand.Source
	Notes  *[]string // set when the fight is being logged
	Logged int       // about the bytes of that log so far

	// IsNegativePool tells "%dd6" % -1 from a "-1d4" that somebody wrote on purpose.
	IsNegativePool func(text string) bool
}

type word = func(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error)

func builtin(name string, w word) *starlark.Builtin {
	call := func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		return w(args, kwargs)
	}
	return starlark.NewBuiltin(name, call)
}

// Predeclared returns every name that a rule file can use without defining it.
func (e *Env) Predeclared() starlark.StringDict {
	all := starlark.StringDict{"options": options{handle{e}}, "fight": fight{handle{e}}}
	for name, w := range map[string]word{
		"roll": e.roll, "rolls": e.rolls, "pick": e.pick, "mean": e.mean, "highest": e.highest,
		"count": e.count, "hurt": e.hurt, "heal": e.heal, "drop": e.drop, "print": e.print,
		"draw": e.draw, "shuffle": e.shuffle, "leave": e.leave, "join": e.join, "finish": e.finish,
		"choose": e.choose, "choose_at_once": e.chooseAtOnce,
		"same_as": schema.SameAsWord, "record": schema.RecordWord, "sum": sum, "range": boundedRange,
		"round": rounder("round", Round), "floor": rounder("floor", Floor), "ceil": rounder("ceil", Ceil),
	} {
		all[name] = builtin(name, w)
	}
	for name, declare := range e.Declared.Words() {
		all[name] = builtin(name, func(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
			if e.Layout != nil {
				return nil, fmt.Errorf("%s(...) belongs at the top of the file, outside any function that runs in a fight", name)
			}
			return starlark.None, declare(schema.Call{Word: name, Args: args, Kwargs: kwargs, At: explain.PlaceOf(e.World.Place())})
		})
	}
	return all
}

func (e *Env) note(format string, args ...any) {
	line := fmt.Sprintf(format, args...)
	*e.Notes = append(*e.Notes, line)
	e.Logged += LineBytes + len(line)
}

// LineBytes is about what a line of a log takes, besides its text.
const LineBytes = 200

// print adds a line to a logged fight.
func (e *Env) print(args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	if e.Notes != nil {
		parts := make([]string, len(args))
		for i, arg := range args {
			parts[i] = LogText(arg)
		}
		e.note("%s", strings.Join(parts, " "))
	}
	return starlark.None, nil
}

// LogText gives a value as a log shows it.
func LogText(v starlark.Value) string {
	if setting, ok := schema.ValueOf(v); ok {
		return setting.String()
	} else if f, ok := v.(Fighter); ok {
		return f.label()
	} else if record, ok := v.(*schema.StatBlock); ok {
		if name, found, _ := record.Get(starlark.String("name")); found {
			return LogText(name)
		}
	}
	return v.String()
}

func sum(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var items starlark.Iterable
	var total starlark.Value = starlark.MakeInt(0)
	if err := starlark.UnpackArgs("sum", args, kwargs, "items", &items, "start?", &total); err != nil {
		return nil, err
	}
	for item := range starlark.Elements(items) {
		if truth, ok := item.(starlark.Bool); ok { // as in Python, so that successes can be summed
			item = starlark.MakeInt(0)
			if truth {
				item = starlark.MakeInt(1)
			}
		}
		var err error
		if total, err = starlark.Binary(syntax.PLUS, total, item); err != nil {
			return nil, err
		}
	}
	return total, nil
}

// IsPure reports that a built-in gives the same result for the same scalars, and does nothing else.
func IsPure(name string) bool { return slices.Contains(pure, name) }

var pure = strings.Fields("abs chr float hash int len max min ord repr str type floor ceil round mean highest")

// MaxRange is the most numbers in a range.
const MaxRange = 1_000_000

func boundedRange(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	v, err := starlark.Universe["range"].(*starlark.Builtin).CallInternal(nil, args, kwargs)
	if err == nil && starlark.Len(v) > MaxRange {
		return nil, fmt.Errorf("this range would go on almost for ever: the limit is %d steps", MaxRange)
	}
	return v, err
}

// Round rounds halves away from zero. Like Floor and Ceil, it forgives the noise in a sum.
func Round(x float64) float64 { return math.Round(x + math.Copysign(schema.Slack, x)) }

// Floor rounds down.
func Floor(x float64) float64 { return math.Floor(x + schema.Slack) }

// Ceil rounds up.
func Ceil(x float64) float64 { return math.Ceil(x - schema.Slack) }

func rounder(name string, rounded func(float64) float64) word {
	return func(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		var number starlark.Value
		if err := starlark.UnpackPositionalArgs(name, args, kwargs, 1, &number); err != nil {
			return nil, err
		}
		switch x := number.(type) {
		case starlark.Int:
			return x, nil
		case starlark.Float:
			return starlark.NumberToInt(starlark.Float(rounded(float64(x))))
		}
		return nil, fmt.Errorf("%s needs a number, not %s", name, number)
	}
}

package words

import (
	"errors"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"strings"

	"go.starlark.net/starlark"

	"riposte/variants/internal/schema"
)

func (e *Env) diceArg(word string, v starlark.Value) (*Dice, error) {
	text, isText := starlark.AsString(v)
	if !isText {
		n, isWhole := schema.AsWhole(v)
		if !isWhole {
			return nil, fmt.Errorf("%s needs dice in quotes, such as \"2d6\", not %s", word, v)
		}
		if n > 1 {
			return nil, fmt.Errorf(`%s was given the number %d, which could mean "d%[2]d" or just %[2]d. `+
				`For a die, write "d%[2]d", or "d%%d" %% sides. For a fixed amount, write "%[2]d", or str(amount)`, word, n)
		}
		text = fmt.Sprint(n)
	}
	if strings.HasPrefix(text, "-") && e.IsNegativePool != nil && e.IsNegativePool(text) {
		return nil, fmt.Errorf("%q is fewer than no dice. Keep the number of dice from going below 0, with max(0, ...). "+
			"To take dice away from a total, subtract their roll", text)
	}
	return e.Dice(text)
}

func (e *Env) soleDice(word string, args starlark.Tuple, kwargs []starlark.Tuple) (*Dice, error) {
	var v starlark.Value
	if err := starlark.UnpackPositionalArgs(word, args, kwargs, 1, &v); err != nil {
		return nil, err
	}
	return e.diceArg(word, v)
}

func (e *Env) mean(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	d, err := e.soleDice("mean", args, kwargs)
	if err != nil {
		return nil, err
	}
	return starlark.Float(d.Mean()), nil
}

func (e *Env) highest(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	d, err := e.soleDice("highest", args, kwargs)
	if err != nil {
		return nil, err
	}
	if d.Explodes() {
		return nil, fmt.Errorf("%s explodes, so it has no highest total. Leave out the ! or x to ask about its first throw", d)
	}
	return starlark.MakeInt(d.Max()), nil
}

// checkThrow makes sure that a word can throw just now, and returns the label for the log, which may be "".
func (e *Env) checkThrow(word string, args starlark.Tuple, kwargs []starlark.Tuple) (label string, err error) {
	for _, pair := range kwargs {
		if pair[0] != starlark.String("label") {
			return "", fmt.Errorf("%s has no %s: only label can be given by name", word, pair[0])
		}
		if e.Notes != nil {
			label = LogText(pair[1])
		}
	}
	switch {
	case !e.Acting:
		return "", errors.New("dice can be rolled only once the fight has begun: " +
			"inside act, or another function that the fight runs")
	case len(args) == 0 && word == "pick":
		return "", errors.New("pick needs a list to pick from, as in pick(me.foes)")
	case len(args) == 0:
		return "", fmt.Errorf(`%s needs something to roll, as in %[1]s("2d6")`, word)
	}
	return label, nil
}

// logThrow notes a throw under its label, or else its line.
func (e *Env) logThrow(label, format string, args ...any) {
	if e.Notes == nil {
		return
	}
	if label == "" {
		label = fmt.Sprintf("line %d", e.World.Place().Line)
	}
	e.note("%s: %s", label, fmt.Sprintf(format, args...))
}

// roll throws dice or a table. Whatever runs the file's functions takes roll(function) itself.
func (e *Env) roll(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	label, err := e.checkThrow("roll", args, kwargs)
	if err != nil {
		return nil, err
	}
	if len(args) > 1 {
		return nil, errors.New(`roll takes one set of dice: write roll("1d6+1d4"), or add two rolls`)
	}
	if table, isTable := args[0].(table); isTable {
		return e.rollTable(table, label)
	}
	d, err := e.diceArg("roll", args[0])
	if err != nil {
		return nil, err
	}
	if e.Notes == nil {
		total, err := e.Total(d)
		return starlark.MakeInt(total), err
	}
	total, faces := d.Show(rand.New(&e.Random))
	if faces == fmt.Sprint(total) {
		faces = ""
	} else if faces != "" {
		faces = ", from " + faces
	}
	e.logThrow(label, "%s gives %d%s", LogText(args[0]), total, faces)
	return starlark.MakeInt(total), nil
}

// Total throws some dice, or follows one of their totals.
func (e *Env) Total(d *Dice) (int, error) {
	switch {
	case e.Listing:
		totals, odds := d.listed()
		i, err := e.World.Branch(odds)
		return totals[i], err
	case d.Drawn():
		return int(d.Draw(e.Random.Uint64())), nil
	}
	e.World.Charge(min(d.Max()-d.Min(), 4000))
	return d.Throw(rand.New(&e.Random)), nil
}

// Below returns one of the numbers under n, each as likely.
func (e *Env) Below(n int) int {
	high, _ := bits.Mul64(e.Random.Uint64(), uint64(n))
	return int(high)
}

// Row rolls on a table as one die, with so many faces for each row in turn. Each has at least one.
func (e *Env) Row(weights []int) (row, face, faces int, err error) {
	for _, n := range weights {
		faces += n
	}
	if e.Listing {
		odds := make([]float64, len(weights))
		for i, n := range weights {
			odds[i] = float64(n) / float64(faces)
		}
		row, err = e.World.Branch(odds)
		return row, 0, faces, err
	}
	face = e.Below(faces) + 1
	for left := face; left > weights[row]; row++ {
		left -= weights[row]
	}
	return row, face, faces, nil
}

// A table is a dict, or the record that a stat makes of one.
type table interface{ Items() []starlark.Tuple }

func (e *Env) rollTable(table table, label string) (starlark.Value, error) {
	var results []starlark.Value
	var weights []int
	for _, row := range table.Items() {
		result, weight := row[0], row[1]
		n, ok := schema.AsWhole(weight)
		if !ok || n < 0 {
			return nil, fmt.Errorf(`a table gives each result a whole number of faces, `+
				`as in {"head": 1, "body": 5}, but %s has %s`, result, weight)
		}
		if n > 0 {
			results = append(results, result)
			weights = append(weights, n)
		}
	}
	if len(results) == 0 {
		return nil, errors.New("this table has nothing to roll")
	}
	row, face, faces, err := e.Row(weights)
	if e.Notes != nil {
		e.logThrow(label, "d%d gives %d, %s", faces, face, LogText(results[row]))
	}
	return results[row], err
}

// Any returns one of the numbers under n, or follows one.
func (e *Env) Any(n int) (int, error) {
	if !e.Listing {
		return e.Below(n), nil
	}
	odds := make([]float64, n)
	for i := range odds {
		odds[i] = 1 / float64(n)
	}
	return e.World.Branch(odds)
}

func (e *Env) pick(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	label, err := e.checkThrow("pick", args, kwargs)
	if err != nil {
		return nil, err
	}
	items, isList := args[0].(starlark.Indexable)
	if _, isIterable := args[0].(starlark.Iterable); !isList || !isIterable || len(args) > 1 {
		return nil, errors.New(`pick takes one list, as in pick(me.foes) or pick(["left", "right"])`)
	}
	if items.Len() == 0 {
		return nil, errors.New("there is nothing to pick from: the list is empty. Test it with an if first")
	}
	i, err := e.Any(items.Len())
	if e.Notes != nil && items.Len() > 1 {
		e.logThrow(label, "picks %s, out of %d", LogText(items.Index(i)), items.Len())
	}
	return items.Index(i), err
}

func (e *Env) rolls(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	label, err := e.checkThrow("rolls", args, kwargs)
	if err != nil {
		return nil, err
	}
	d, err := e.soleDice("rolls", args, nil)
	if err != nil {
		return nil, err
	}
	faces, err := e.Faces(d, nil)
	tuple, shown := make(starlark.Tuple, len(faces)), make([]string, len(faces))
	for i, face := range faces {
		tuple[i], shown[i] = starlark.MakeInt(face), fmt.Sprint(face)
	}
	if len(faces) == 0 {
		shown = []string{"nothing"}
	}
	if err == nil {
		e.logThrow(label, "%s gives %s", LogText(args[0]), strings.Join(shown, ", "))
	}
	return tuple, err
}

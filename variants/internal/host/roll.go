package host

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"riposte/variants/dice"
	"riposte/variants/internal/explain"
	"riposte/variants/internal/schema"
)

// odds is everything that a roll can give.
type odds []chance

type chance struct {
	value starlark.Value
	p     float64
}

type knownDice struct {
	*dice.Dice
	odds odds // worked out when first tabulated
}

func (r *runner) diceArg(word string, v starlark.Value) (*knownDice, error) {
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
	if strings.HasPrefix(text, "-") && r.rules != nil && r.rules.isNegativePool(text) {
		return nil, fmt.Errorf("%q is fewer than no dice. Keep the number of dice from going below 0, with max(0, ...). To take dice away from a total, subtract their roll", text)
	}
	if known := r.dice[text]; known != nil {
		return known, nil
	}
	d, err := dice.Parse(text)
	if err != nil {
		return nil, err
	}
	if len(r.dice) > 4096 {
		clear(r.dice)
	}
	r.dice[text] = &knownDice{Dice: d}
	return r.dice[text], nil
}

var negativeCount = regexp.MustCompile(`^-\d+[dD]`)

// isNegativePool tells "%dd6" % -1 from a "-1d4" that somebody wrote on purpose.
func (u *rules) isNegativePool(text string) bool {
	start := negativeCount.FindString(text)
	if start == "" {
		return false
	}
	for written := range u.Literals {
		if strings.HasPrefix(written, start) {
			return false
		}
	}
	a, b := u.lineup.A[0], u.lineup.B[0][0]
	return !slices.ContainsFunc(slices.Concat(u.lineup.Options, a.Stats, b.Stats, a.Weapon, b.Weapon), func(v schema.Value) bool {
		return strings.HasPrefix(v.String(), start)
	})
}

func (r *runner) soleDice(word string, args starlark.Tuple, kwargs []starlark.Tuple) (*knownDice, error) {
	var v starlark.Value
	if err := starlark.UnpackPositionalArgs(word, args, kwargs, 1, &v); err != nil {
		return nil, err
	}
	return r.diceArg(word, v)
}

func (r *runner) mean(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	d, err := r.soleDice("mean", args, kwargs)
	if err != nil {
		return nil, err
	}
	return starlark.Float(d.Mean()), nil
}

func (r *runner) highest(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	d, err := r.soleDice("highest", args, kwargs)
	if err != nil {
		return nil, err
	}
	if d.Explodes() {
		return nil, fmt.Errorf("%s explodes, so it has no highest total. Leave out the ! or x to ask about its first throw", d)
	}
	return starlark.MakeInt(d.Max()), nil
}

func (r *runner) roll(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if r.replay != nil {
		if v, again := r.replay.repeat(); again {
			return v, nil
		}
	} else if r.throws++; r.throws > maxThrows {
		return nil, fmt.Errorf("%s: one action made more than %d rolls. Check that the loop can end", explain.Endless, maxThrows)
	}
	label := r.label
	for _, pair := range kwargs {
		if pair[0] != starlark.String("label") {
			return nil, fmt.Errorf("roll has no %s: only label can be given by name. Give a rolled function its arguments in order", pair[0])
		}
		if r.notes != nil {
			label = plainText(pair[1])
		}
	}
	switch {
	case !r.acting:
		return nil, errors.New("dice can be rolled only once the fight has begun: inside act, exchange, start_round or initiative")
	case len(args) == 0:
		return nil, errors.New(`roll needs something to roll, as in roll("2d6")`)
	}
	if f, isFunction := args[0].(*starlark.Function); isFunction {
		return r.rollFunction(f, args[1:], label)
	}
	if len(args) > 1 {
		return nil, errors.New(`roll takes one set of dice: write roll("1d6+1d4"), or add two rolls`)
	}
	if r.notes != nil && label == "" {
		label = fmt.Sprintf("line %d", r.thread.CallFrame(1).Pos.Line)
	}
	if table, isTable := args[0].(*starlark.Dict); isTable {
		return r.rollTable(table, label)
	}
	return r.rollDice(args[0], label)
}

func (r *runner) rollDice(v starlark.Value, label string) (starlark.Value, error) {
	d, err := r.diceArg("roll", v)
	switch {
	case err != nil:
		return nil, err
	case r.replay != nil:
		if d.odds == nil {
			for _, c := range d.Odds() {
				d.odds = append(d.odds, chance{starlark.MakeInt(c.Value), c.P})
			}
		}
		return r.replay.branch(d.odds)
	case r.notes == nil:
		return starlark.MakeInt(d.Throw(r.random)), nil
	}
	total, faces := d.Show(r.random)
	if faces == fmt.Sprint(total) {
		faces = ""
	} else if faces != "" {
		faces = ", from " + faces
	}
	r.note("%s: %s gives %d%s", label, plainText(v), total, faces)
	return starlark.MakeInt(total), nil
}

// rollTable rolls on {result: weight}, as one die with that many faces for each result in turn.
func (r *runner) rollTable(table *starlark.Dict, label string) (starlark.Value, error) {
	var rows odds
	faces := 0
	for result, weight := range table.Entries() {
		n, ok := schema.AsWhole(weight)
		if !ok || n < 0 {
			return nil, fmt.Errorf(`a table gives each result a whole number of faces, as in {"head": 1, "body": 5}, but %s has %s`, result, weight)
		}
		if n > 0 {
			rows, faces = append(rows, chance{result, float64(n)}), faces+n
		}
	}
	if faces == 0 {
		return nil, errors.New("this table has nothing to roll")
	}
	if r.replay != nil {
		for i := range rows {
			rows[i].p /= float64(faces)
		}
		return r.replay.branch(rows)
	}
	face := r.random.IntN(faces) + 1
	for left := face; left > int(rows[0].p); rows = rows[1:] {
		left -= int(rows[0].p)
	}
	if r.notes != nil {
		r.note("%s: d%d gives %d, %s", label, faces, face, plainText(rows[0].value))
	}
	return rows[0].value, nil
}

func (r *runner) rollFunction(f *starlark.Function, args starlark.Tuple, label string) (starlark.Value, error) {
	name, isTopLevel := r.topLevel[f]
	if !isTopLevel {
		return nil, errors.New("a rolled function must be defined at the top of the file, with def, and be given what it needs as arguments")
	}
	key, err := encode([]byte(name+"\x00"), args)
	if err != nil {
		return nil, fmt.Errorf("a rolled function cannot be given %w", err)
	}
	if r.replay != nil {
		r.inside++
		found, err := r.tableFor(string(key), func() (starlark.Value, error) { return r.run(f, args) }, f)
		r.inside--
		if err != nil {
			return nil, err
		}
		return r.replay.branch(found.odds)
	}
	outer := r.label
	r.inside, r.label = r.inside+1, label
	v, err := starlark.Call(r.thread, f, args, nil)
	r.inside, r.label = r.inside-1, outer
	if err == nil {
		r.scratch, err = encodeResult(r.scratch[:0], f, v)
	}
	return v, err
}

func encodeResult(to []byte, f *starlark.Function, v starlark.Value) ([]byte, error) {
	to, err := encode(to, v)
	if err != nil {
		err = fmt.Errorf("%s is rolled, so it cannot return %w", f.Name(), err)
	}
	return to, err
}

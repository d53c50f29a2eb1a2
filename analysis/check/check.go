// Package check works out the chances of a roll that is no part of a fight: a
// file's check(me), or a test typed on one line, which becomes such a file.
// Every chance is exact.
package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/variants"
)

// maxResults bounds the different results of one check.
const maxResults = 2000

// Success and Failure are the results of a check that gives True or False.
const (
	Success = "success"
	Failure = "failure"
)

// A Question is a check, and the values to try it at.
type Question struct {
	Rules *variants.RuleSet
	Test  string // as it was typed, if the rules were made from one
	Set   []configs.Setting
	Axes  []space.Axis

	// Names has what the designer calls each path, where that is not the path itself.
	Names map[string]string
}

// Odds is the chance of each result, for every combination of some axes.
type Odds struct {
	Question
	Results []string
	Cells   [][]float64 // by combination, with the last axis moving fastest, and then by result
	// AreNumbers says that the results are numbers, in rising order.
	AreNumbers bool
}

// Name is what the designer calls a path, or several joined by "/".
func (q Question) Name(path string) string {
	paths := strings.Split(path, "/")
	for i, path := range paths {
		paths[i] = cmp.Or(q.Names[path], path)
	}
	return strings.Join(paths, "/")
}

// OfRules asks about a file's check. A setting needs no prefix. If none has several values,
// the check is tried along the first stat or option that has a grid, changes it, and is not set.
// The usual settings hold unless they are of that one.
func OfRules(ctx context.Context, rules *variants.RuleSet, settings []configs.Setting, usual ...configs.Setting) (Question, error) {
	q := Question{Rules: rules, Names: map[string]string{}}
	if !rules.HasCheck() {
		return q, fmt.Errorf(`%s has no check. Add a function that begins "def check(me):" `+
			`and returns the name of a result, such as "fumble"`, rules.Name)
	}
	settings = slices.Clone(settings)
	for i, s := range settings {
		paths := strings.Split(s.Path, "/")
		for j, path := range paths {
			paths[j] = q.prefixed(strings.TrimSpace(path))
		}
		settings[i].Path = strings.Join(paths, "/")
	}
	var err error
	if q.Set, q.Axes, err = analysis.Spread(rules, settings); err != nil || len(q.Axes) > 0 {
		return q, err
	}
	given := q.Set
	q.Set = space.Override(usual, given...)
	for _, p := range slices.Concat(rules.Stats, rules.Options) {
		isSet := func(s configs.Setting) bool { return strings.HasSuffix(s.Path, "."+p.Name) }
		if len(p.Grid) < 2 || slices.ContainsFunc(given, isSet) {
			continue
		}
		axis, err := space.NewAxis(rules, configs.Setting{Path: q.prefixed(p.Name), Value: "all"})
		if err != nil {
			return q, err
		}
		along := q
		along.Axes = []space.Axis{axis}
		along.Set = slices.DeleteFunc(slices.Clone(q.Set), func(s configs.Setting) bool { return s.Path == axis.Name })
		if odds, err := Run(ctx, along); err != nil || odds.varies() {
			return along, err
		}
	}
	return q, nil
}

func (o *Odds) varies() bool {
	return slices.ContainsFunc(o.Cells, func(cell []float64) bool { return !slices.Equal(cell, o.Cells[0]) })
}

// prefixed finds the setting that a name with no prefix stands for.
func (q Question) prefixed(name string) string {
	for _, prefix := range []string{"", "a.", "options."} {
		if path, _, err := q.Rules.Param(prefix+name, configs.Place{}); err == nil {
			q.Names[path] = strings.TrimPrefix(path, prefix)
			return path
		}
	}
	return name
}

// Run works out every chance.
func Run(ctx context.Context, q Question) (*Odds, error) {
	if err := analysis.CheckCells(q.Axes); err != nil {
		return nil, err
	}
	cells := make([]map[string]float64, int(space.Size(q.Axes)))
	values := map[string]variants.Value{}
	for i := range cells {
		settings := space.Override(q.Set, space.Combine(q.Axes, i).Settings...)
		chances, err := q.oddsAt(ctx, settings)
		if err != nil {
			return nil, err
		}
		total := 0.0 // is 1 but for rounding, and so a certain result comes out as certain
		for _, c := range chances {
			total += c.P
		}
		cells[i] = map[string]float64{}
		for _, c := range chances {
			name := cmp.Or(map[string]string{"true": Success, "false": Failure}[c.Result.String()], c.Result.String())
			cells[i][name], values[name] = min(1, cells[i][name]+c.P/total), c.Result
		}
		if len(values) > maxResults {
			return nil, fmt.Errorf("this check has more than %d different results, which is the limit. "+
				"Compare its total with a number, or name a few bands", maxResults)
		}
	}
	odds := &Odds{Question: q}
	odds.order(values)
	for _, cell := range cells {
		row := make([]float64, len(odds.Results))
		for i, name := range odds.Results {
			row[i] = cell[name]
		}
		odds.Cells = append(odds.Cells, row)
	}
	return odds, nil
}

func (q Question) oddsAt(ctx context.Context, settings []configs.Setting) ([]variants.Chance, error) {
	m, err := q.Rules.Resolve(settings)
	if err != nil {
		return nil, err
	}
	chances, err := m.CheckOdds(ctx)
	if err != nil && q.Test != "" {
		err = q.inOwnWords(err, settings)
	}
	return chances, err
}

// order puts numbers in rising order, and names as the file has them.
func (o *Odds) order(values map[string]variants.Value) {
	isTruth := func(name string) bool { return values[name].String() == "true" || values[name].String() == "false" }
	o.AreNumbers = true
	for name, v := range values {
		_, isNumber := v.Number()
		o.Results, o.AreNumbers = append(o.Results, name), o.AreNumbers && isNumber
	}
	if !slices.ContainsFunc(o.Results, func(name string) bool { return !isTruth(name) }) {
		o.Results = []string{Success, Failure}
		return
	}
	slices.SortFunc(o.Results, func(a, b string) int {
		lineA, columnA := o.Rules.LineOfResult(a)
		lineB, columnB := o.Rules.LineOfResult(b)
		return cmp.Or(cmp.Compare(space.Magnitude(values[a]), space.Magnitude(values[b])), lineA-lineB, columnA-columnB, cmp.Compare(a, b))
	})
}

// IsPassOrFail reports that the chance of the first result says all.
func (o *Odds) IsPassOrFail() bool { return slices.Equal(o.Results, []string{Success, Failure}) }

// Mean is that of one cell's results, if they are numbers.
func (o *Odds) Mean(cell int) (mean float64) {
	for i, name := range o.Results {
		n, _ := configs.ParseWord(name).(float64)
		if whole, isWhole := configs.ParseWord(name).(int); isWhole {
			n = float64(whole)
		}
		mean += float64(n * o.Cells[cell][i])
	}
	return mean
}

package rating

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"riposte/analysis"
	"riposte/analysis/fact"
	"riposte/analysis/space"
	"riposte/analysis/tune"
	"riposte/configs"
	"riposte/engine"
	"riposte/variants"
)

const (
	maxFighters   = 2000 // the fit's matrix grows with the square
	maxRows       = 200
	defaultPoints = 10
)

// Pricing is what to rate and what to say of it, as it is typed. The zero value
// rates every fighter.
type Pricing struct {
	Only    string       // the fighters to rate, as in goblin+ogre
	Base    string       // as in goblin=10; otherwise the weakest is 10
	Against string       // a stat, or a column of the fighter file, that holds the designer's own prices
	For     string       // the party for an encounter table
	Vary    []space.Axis // the table's rows: settings of the party
	Grades  []string     // as in "hard: a.win=80%"; each replaces the usual one of its name, or adds one
	Quick   bool         // about a third of the work, for wider intervals
}

// DefaultGrades are the grades of an encounter table, unless a Pricing changes them.
var DefaultGrades = []string{"easy: a.fallen_any=10%", "hard: a.win=85%", "deadly: a.win=50%"}

// job is a Pricing, checked.
type job struct {
	between    analysis.Request
	roster     []fighter
	base       int // -1 for the weakest
	basePoints float64
	against    string
	table      *tableJob
}

// Check reports the mistakes in a pricing, without playing anything.
func Check(q analysis.Question, p Pricing) error {
	_, err := p.check(q)
	return err
}

func (p Pricing) check(q analysis.Question) (*job, error) {
	switch {
	case q.Method == configs.Exact:
		return nil, errors.New("points come from thousands of sampled matchups, so the method cannot be exact")
	case q.Precision > 0:
		return nil, errors.New("points cannot be had to a precision. For more or fewer fights in each matchup, give a number of duels")
	case p.For == "" && len(p.Vary) > 0:
		return nil, fmt.Errorf("%s has several values, which only an encounter table can use. Give it one, or name a party with --for",
			p.Vary[0].Name)
	case p.For == "" && len(p.Grades) > 0:
		return nil, errors.New("grades belong to an encounter table: name its party with --for")
	}
	j := &job{base: -1, basePoints: defaultPoints}
	var err error
	if j.between, err = p.between(q); err != nil {
		return nil, err
	}
	names, err := p.names(q.Rules)
	if err != nil {
		return nil, err
	}
	if j.roster, err = readRoster(j.between, names); err != nil {
		return nil, err
	}
	var errs [3]error
	if p.Base != "" {
		j.base, j.basePoints, errs[0] = parseBase(p.Base, names)
	}
	if p.Against != "" {
		j.against, errs[1] = readPrices(q.Rules, p.Against, j.roster)
	}
	if p.For != "" {
		j.table, errs[2] = p.tableJob(q)
	}
	return j, errors.Join(errs[:]...)
}

// between returns the request for fights between rated teams. Beside an encounter
// table, a's settings describe the party and b's the fighters that are rated.
func (p Pricing) between(q analysis.Question) (analysis.Request, error) {
	between := analysis.Ask(q)
	between.Set, between.Show = nil, nil
	var ofFoes []configs.Setting
	for _, s := range q.Set {
		side, rest, _ := strings.Cut(s.Path, ".")
		isSided := side == "a" || side == "b" || side == "both"
		switch {
		case isSided && rest == "team", isSided && (rest == "count" || strings.HasSuffix(rest, ".count")) && (side != "a" || p.For == ""):
			return between, s.At.Errorf("%s cannot be set, since rating chooses its own teams. "+
				"To rate only some fighters use --only, and to name a party use --for", s.Path)
		case p.For != "" && side == "b":
			s.Path = "both." + rest
			ofFoes = append(ofFoes, s)
		case p.For == "" || side != "a":
			between.Set = append(between.Set, s)
		}
	}
	if p.For == "" {
		return between, nil
	}
	return between.With(ofFoes...).ByHabit(), nil
}

// names lists the fighters to rate.
func (p Pricing) names(rules *variants.RuleSet) ([]string, error) {
	names := rules.FighterNames()
	if p.Only != "" {
		var only []string
		for terms := strings.Split(p.Only, "+"); len(terms) > 0; terms = terms[1:] {
			name, found := configs.Find(strings.TrimSpace(terms[0]), names)
			if len(terms) > 1 { // as in "knight +1"
				if longer, isOne := configs.Find(strings.TrimSpace(terms[0]+"+"+terms[1]), names); isOne {
					name, found, terms = longer, true, terms[1:]
				}
			}
			if !found {
				return nil, fmt.Errorf("there is no fighter %q to rate. Join names with +. %s", terms[0], configs.Suggest(terms[0], names))
			}
			only = append(only, name)
		}
		names = slices.DeleteFunc(names, func(name string) bool { return !slices.Contains(only, name) })
	}
	switch {
	case len(names) < 2:
		e := configs.Place{}.Errorf("points set fighters against each other, and %s has %s to rate. "+
			"Declare some with fighter(...), or give a fighter file",
			rules.Name, []string{"0 named fighters", "1 named fighter"}[len(names)])
		e.Flags = "A fighter file is given with --fighters."
		return nil, e
	case len(names) > maxFighters:
		return nil, fmt.Errorf("there are %d fighters, and the limit is %d. Rate them in parts that share a base", len(names), maxFighters)
	}
	return names, nil
}

// fightersOf lists the names in a's team.
func fightersOf(q analysis.Request) (names []string, err error) {
	m, err := q.Rules.Resolve(q.Set)
	if err != nil {
		return nil, err
	}
	for _, g := range m.Teams(engine.A)[0] {
		names = append(names, g.Name)
	}
	return names, nil
}

func parseBase(text string, names []string) (base int, points float64, err error) {
	typed, number, hasNumber := strings.Cut(text, "=")
	name, found := configs.Find(strings.TrimSpace(typed), names)
	if !found {
		return 0, 0, fmt.Errorf("the base is written like %s=10, and there is no fighter %q to rate. %s",
			names[0], typed, configs.Suggest(typed, names))
	}
	points = defaultPoints
	if hasNumber {
		points, err = strconv.ParseFloat(strings.TrimSpace(number), 64)
		if err != nil || !(points >= 1e-3 && points <= 1e9) {
			return 0, 0, fmt.Errorf("the base needs a number of points from 0.001 to a billion, as in %s=10, not %q", name, number)
		}
	}
	return slices.Index(names, name), points, nil
}

func errBase(f fact.Rated) error {
	return fmt.Errorf("%w. So it cannot be the base: choose another", f.Err())
}

// tableJob is an encounter table, checked.
type tableJob struct {
	fact.EncounterTable
	q     analysis.Request
	party []string // everyone who is in it in any row
}

func (p Pricing) tableJob(q analysis.Question) (*tableJob, error) {
	t := &tableJob{q: analysis.Ask(q)}
	single, parties, err := analysis.Spread(q.Rules, []configs.Setting{space.Setting("a.team", p.For)})
	if err != nil {
		return nil, fmt.Errorf("in the party: %w", err)
	}
	t.q, t.Axes = t.q.With(single...), slices.Concat(parties, p.Vary)
	if len(single) > 0 {
		t.Party = single[0].Value
	}
	if rows := space.Size(t.Axes); rows > maxRows {
		return nil, fmt.Errorf("the encounter table would have %.0f rows, and the limit is %d", rows, maxRows)
	}
	if err := space.DistinctPaths(t.q.Set, t.Axes); err != nil {
		return nil, err
	}
	for row := range int(space.Size(t.Axes)) {
		names, err := fightersOf(t.q.With(space.Combine(t.Axes, row).Settings...))
		if err != nil {
			return nil, err
		}
		t.party = append(t.party, names...)
	}
	for _, s := range space.SettingsOf(t.Axes) {
		ofMember := func(name string) bool { return strings.HasPrefix(s.Path, "fighters."+name+".") }
		if !strings.HasPrefix(s.Path, "a.") && !slices.ContainsFunc(t.party, ofMember) {
			return nil, s.At.Errorf("%s would change the foes' points from row to row. "+
				"An encounter table can vary only the party, as in a.level=1..10", s.Path)
		}
	}
	for _, text := range slices.Concat(DefaultGrades, p.Grades) {
		g, err := parseGrade(q.Rules, text)
		if err != nil {
			return nil, err
		}
		isNamesake := func(other fact.Grade) bool { return configs.Fold(other.Name) == configs.Fold(g.Name) }
		if at := slices.IndexFunc(t.Grades, isNamesake); at >= 0 {
			t.Grades[at] = g
		} else {
			t.Grades = append(t.Grades, g)
		}
	}
	t.q.Show = nil
	for _, g := range t.Grades {
		t.q.Show = append(t.q.Show, g.Target.Metric)
	}
	return t, nil
}

// parseGrade reads "hard: a.win=80%". A range stands for its middle, or for its one end.
func parseGrade(rules *variants.RuleSet, text string) (fact.Grade, error) {
	at := strings.IndexAny(text, ":=")
	if at < 0 || strings.TrimSpace(text[:at]) == "" || text[at] == '=' && !strings.ContainsAny(text[at+1:], "=<>") {
		return fact.Grade{}, fmt.Errorf("a grade is a name and a target, as in 'hard: a.win=80%%', not %q", text)
	}
	name := strings.TrimSpace(text[:at])
	target, err := configs.ParseTarget(strings.TrimSpace(text[at+1:]))
	if err != nil {
		return fact.Grade{}, fmt.Errorf("in the grade %s: %w", name, err)
	}
	checked, err := tune.CheckTargets(rules, []configs.Target{target})
	if err != nil {
		return fact.Grade{}, fmt.Errorf("in the grade %s: %w", name, err)
	}
	if target = checked[0]; target.Seek != 0 {
		return fact.Grade{}, fmt.Errorf("the grade %s needs a value to aim at, as in a.win=80%%", name)
	}
	switch {
	case math.IsInf(target.Low, 0):
		target.Low = target.High
	case !math.IsInf(target.High, 0):
		target.Low = (target.Low + target.High) / 2
	}
	target.High, target.Aim = target.Low, true
	return fact.Grade{Name: name, Target: target}, nil
}

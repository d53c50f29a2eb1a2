package schema

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"riposte/configs"
	"riposte/engine"
)

// Comings is what a file's syntax tells of those who leave and join, and of how fights are finished.
type Comings struct {
	Leaves, Joins, Finishes bool
	Endings                 []string // written in the file
	OpenEndings             bool     // it also works some out
	Joiners                 []string // texts that may name one who joins
	OpenJoiners             bool     // so may a fighter's own name, or the text in its stats
}

// CheckEnding keeps the name of an ending fit for a list of metrics.
func CheckEnding(name string) error {
	if name == "" || len(name) > 90 || strings.ContainsAny(name, ",=") || strings.ContainsFunc(name, unicode.IsControl) {
		return fmt.Errorf("%q cannot name an ending: use 1 to 90 characters, with no comma or =", name)
	}
	return nil
}

var arrival = func() *Param {
	p := newParam("arrives", "The round in which it comes on")
	p.Type, p.Default, p.Min, p.Max, p.usual = Whole, Value{1}, 1, engine.MaxRounds, wholeNumbers(1, usualCount)
	return p
}()

// HasLatecomers reports that somebody arrives after the first round.
func (m *Matchup) HasLatecomers() bool {
	isLate := func(kind settled) bool { return kind.Arrives > 1 }
	return slices.ContainsFunc(m.sides[engine.A].kinds, isLate) || slices.ContainsFunc(m.sides[engine.B].kinds, isLate)
}

// ArrivesLate reports that a side's fighters of some name do.
func (m *Matchup) ArrivesLate(side int, name string) bool {
	return slices.ContainsFunc(m.sides[side].kinds, func(kind settled) bool { return kind.Name == name && kind.Arrives > 1 })
}

// Reserves names the fighters who may join either side.
func (m *Matchup) Reserves() (names []string) {
	for _, kind := range m.sides[engine.A].reserves {
		names = append(names, kind.Name)
	}
	return names
}

// callUp settles everyone who may join, for both sides.
func (m *Matchup) callUp() error {
	d := m.set
	var wanted []int
	var want func(v Value)
	want = func(v Value) {
		if text, isText := v.of.(string); isText {
			if i, found := d.roster.numbers[configs.Fold(text)]; found && !slices.Contains(wanted, i) {
				wanted = append(wanted, i)
			}
		}
		for _, p := range v.parts() {
			want(p.key)
			want(p.value)
		}
	}
	wantFrom := func(kinds ...settled) {
		for i := 0; d.OpenJoiners && i < len(kinds); i++ {
			for _, v := range slices.Concat([]Value{{kinds[i].Name}}, kinds[i].Stats, kinds[i].Weapon, m.options) {
				want(v)
			}
		}
	}
	for _, name := range d.Joiners {
		want(Value{name})
	}
	wantFrom(slices.Concat(m.sides[engine.A].kinds, m.sides[engine.B].kinds)...)
	for i := 0; i < len(wanted); i++ {
		for side := range m.sides {
			kind, err := m.settle(side, wanted[i], 1)
			if err != nil {
				return err
			}
			kind.Arrives = 1
			m.sides[side].reserves = append(m.sides[side].reserves, kind)
			wantFrom(kind)
		}
	}
	// Each place that is left in a team is laid out for each of them.
	const mostPlaces = 60_000
	if teams := 1 + len(m.sides[engine.B].teams); len(wanted)*teams*MaxTeam > mostPlaces {
		return configs.Place{}.Errorf("%d different fighters might join, and in %d fights in a row the limit is %d. "+
			"Write their names in join(...)",
			len(wanted), teams-1, mostPlaces/MaxTeam/teams)
	}
	return nil
}

package variants

import (
	"context"
	"strconv"
	"strings"

	"riposte/internal/shell"
	"riposte/variants/internal/host"
)

// Chance is how likely one result of a check is.
type Chance = host.Chance

// HasCheck reports that the file has def check(me).
func (r *RuleSet) HasCheck() bool { return r.program.CheckAt.Line > 0 }

// CanFight is false for a file that has a check, and no act or exchange.
func (r *RuleSet) CanFight() bool { return r.program.CanFight() }

// CheckOdds lists the results of the file's check for a's first fighter, with their exact chances.
func (m *Matchup) CheckOdds(ctx context.Context) ([]Chance, error) {
	if err := m.resolved().Playable(); err != nil {
		return nil, err
	}
	return m.program.CheckOdds(ctx, m.resolved())
}

// LineOfResult is where the file first returns a result or, failing that, writes it. It is 0 if it never does.
func (r *RuleSet) LineOfResult(name string) (line, column int) {
	source := r.program.Source
	for _, word := range []string{"return", ""} {
		for line = 1; line <= source.Lines(); line++ {
			text := source.Line(line)
			column = max(strings.Index(text, strconv.Quote(name)), strings.Index(text, "'"+name+"'"))
			if column >= 0 && strings.Contains(text, word) {
				return line, column
			}
		}
	}
	return 0, 0
}

func (m *Matchup) onlyChecks() error {
	e := m.program.CheckAt.Errorf("the file has a check but no function called act, so there is no fight to play")
	e.Notes = []string{"For a fight, add a function that begins: def act(me, foe):"}
	e.Flags = "For the chances of the check, run: simulate check " + shell.Quote(m.rules.Ref)
	return e
}

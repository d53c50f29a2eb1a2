package measure

import (
	"riposte/variants"
	"riposte/variants/dice"
)

// WarnOfDice passes on the notes of dice from settings and tables that other
// tools read differently. A row that is not in any fight draws none.
func (l *Lab) WarnOfDice(matchups ...*variants.Matchup) {
	seen := map[string]bool{}
	for _, m := range matchups {
		for name, text := range m.GivenDice() {
			if seen[text] {
				continue
			}
			seen[text] = true
			if d, err := dice.Parse(text); err == nil {
				for _, note := range d.Notes() {
					l.Warn("dice "+note, "in %s, %s", name, note)
				}
			}
		}
	}
}

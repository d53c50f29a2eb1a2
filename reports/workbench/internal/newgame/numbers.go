package newgame

import (
	"fmt"
	"math"

	"riposte/variants/dice"
)

// numbers are what a game starts from, so that its first fights are neither hopeless nor certain.
type numbers struct {
	Skill, Defence, Deflects int
	Grid                     string
	Critical, Fumble         int // the rolls that have about one chance in twenty, at each end
}

func numbersFor(attack *dice.Dice, test string, pool int) numbers {
	variance := 0.0
	for _, c := range attack.Odds() {
		variance += c.P * math.Pow(float64(c.Value)-attack.Mean(), 2)
	}
	skill := max(1, int(math.Sqrt(variance)))
	if skill > 10 {
		skill -= skill % 5
	}
	n := numbers{Skill: skill, Deflects: max(1, skill*2/5), Grid: grid(0, 2*skill)}
	n.Defence = rollAt(attack, 0.5) + skill
	n.Fumble = max(attack.Min(), rollAt(attack, 0.051)-1)
	n.Critical = min(attack.Max(), rollAt(attack, 0.949)+1)
	switch test {
	case "under", "parry":
		n.Skill, n.Grid = rollAt(attack, 0.6), grid(rollAt(attack, 0.05), rollAt(attack, 0.95))
		n.Skill = min(n.Skill, attack.Max()-1) // or every parry would succeed
		n.Critical, n.Fumble = n.Fumble, n.Critical
	case "pool", "pools":
		n.Skill, n.Defence, n.Grid, n.Fumble = pool, 0, grid(1, 2*pool), 0
	}
	return n
}

// rollAt is the lowest total that, with all below it, has a given chance.
func rollAt(d *dice.Dice, chance float64) int {
	for _, c := range d.Odds() {
		if chance -= c.P; chance < 1e-9 {
			return c.Value
		}
	}
	return d.Max()
}

func grid(from, to int) string {
	if step := (to - from) / 18; step > 1 {
		return fmt.Sprintf("%d..%d:%d", from, to, step)
	}
	return fmt.Sprintf("%d..%d", from, max(to, from+1))
}

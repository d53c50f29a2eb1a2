package schema

import (
	"fmt"
	"math"
	"slices"

	"riposte/engine"
)

// The defaults of the settings for encounters.
const (
	bySides  = "sides"
	firstFoe = "first"
	byRules  = "rules" // if the file has choose_foe
)

// usualCount is the most fighters that "all" tries. More can be asked for by number.
const usualCount = 8

func choiceParam(name, help string, choices ...string) *Param {
	p := newParam(name, help)
	p.Type, p.Default = Text, Value{choices[0]}
	for _, choice := range choices {
		p.Choices = append(p.Choices, Value{choice})
	}
	return p
}

// roundLimit is fight.max_rounds.
var roundLimit = cell{fightScope, 1}

func fightParams() []*Param {
	initiative := choiceParam("initiative", "Who goes first",
		string(engine.Once), string(engine.Rerolled), string(engine.AFirst), string(engine.BFirst), string(engine.Simultaneous))
	// Scripts count on what "all" gives, so at_once has to be named.
	initiative.usual, initiative.Choices = slices.Clone(initiative.Choices), append(initiative.Choices, Value{"at_once"})
	rounds := newParam("max_rounds", "A fight still going after this many rounds is unfinished")
	rounds.Type, rounds.Default, rounds.Min, rounds.Max = Whole, Value{100}, 1, engine.MaxRounds
	return []*Param{initiative, rounds}
}

func turnsParam() *Param {
	return choiceParam("turns", "How a round is divided: a whole side at a time, fighter by fighter, or an action each in turn", bySides, "fighters", "alternate")
}

func targetingParam() *Param {
	p := choiceParam("targeting", "Which standing foe to attack", firstFoe, "random", "weakest", "strongest", "spread")
	p.unlisted = []Value{{byChoice}} // it is no one way, for "all" and "best" to try
	return p
}

func countParam(help string, least float64) *Param {
	p := newParam("count", help)
	p.Type, p.Default, p.Min, p.Max, p.usual = Whole, Value{1}, least, MaxTeam, wholeNumbers(1, usualCount)
	return p
}

var fighterCount = countParam("How many of this fighter the side has; 0 leaves it out", 0)

func wholeNumbers(from, to float64) (all []Value) {
	for n := int(math.Ceil(from)); float64(n) <= to; n++ {
		all = append(all, Value{n})
	}
	return all
}

var engineLimits = map[string]float64{"hp": engine.MaxHP, "count": MaxTeam}

func isEngineStat(name string) bool { return engineLimits[name] > 0 }

// limitEngineStat holds the stats that the engine reads to what it can play.
func limitEngineStat(p *Param) error {
	if !isEngineStat(p.Name) {
		return nil
	}
	if p.Type != Whole && p.Type != Number || p.Optional {
		return fmt.Errorf("%s must be a whole number", p.Name)
	}
	p.Type, p.Min, p.Max = Whole, max(p.Min, 1), min(p.Max, engineLimits[p.Name])
	if n, _ := p.Default.Number(); p.Name == "count" && n <= usualCount && len(p.Choices) == 0 {
		p.usual = wholeNumbers(p.Min, min(p.Max, usualCount))
	}
	return nil
}

package workbench

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"riposte/analysis"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/engine"
	"riposte/reports/wording"
)

// This file is a logged fight in which the designer takes one side's decisions. The options taken
// so far are only in the buttons' requests, so any change of rules, settings or fight starts afresh.

// hand reads "side" and "taken", and gives the settings of the fight. As in the advice,
// the other side plays its best unless it has been set not to. With no side, there is no hand.
func (v *view) hand() (*analysis.Hand, []configs.Setting, error) {
	if v.query.Get("side") == "" {
		return nil, v.set, nil
	}
	hand := &analysis.Hand{Side: slices.Index(metrics.Sides[:], v.query.Get("side"))}
	if hand.Side < 0 {
		return nil, nil, errors.New("the side to decide for must be a or b")
	}
	for word := range strings.FieldsFuncSeq(v.query.Get("taken"), func(r rune) bool { return r == '.' }) {
		option, err := strconv.Atoi(word)
		if err != nil {
			return nil, nil, errors.New("the list of options taken is damaged: start the fight again")
		}
		hand.Taken = append(hand.Taken, option)
	}
	m, err := v.rules.Resolve(v.set)
	if err != nil {
		return nil, nil, err
	} else if !m.CanDecide(hand.Side) {
		return nil, nil, fmt.Errorf("%s has no decisions to take. Write one in the rules with choose(...), or set its targeting to choose", metrics.Sides[hand.Side])
	} else if builtInParam(v.rules.RuleSet, "a.play") == nil {
		return nil, nil, errors.New("these rules have a stat of their own called play, so their decisions cannot be taken here. Rename it")
	}
	set := v.set
	for side, name := range metrics.Sides {
		isSet := slices.ContainsFunc(v.set, func(s configs.Setting) bool { return s.Path == name+".play" })
		if side == hand.Side || m.CanDecide(side) && !m.Thinks(side) && !isSet {
			set = space.Override(set, space.Setting(name+".play", string(engine.PlayBest)))
		}
	}
	return hand, set, nil
}

// handView shows the designer's part in a fight to its template.
type handView struct {
	Intro       string
	Question    string
	Options     []optionButton // of the decision that waits, which must give no hint of what is best
	Undo        string
	Costs       []costRow // once the fight is over
	Sum, Method string
}

type optionButton struct{ Text, Ask string }

type costRow struct {
	Round                   int
	Name, Taken, Best, Lost string
}

func takenQuery(taken []int) string {
	words := make([]string, len(taken))
	for i, option := range taken {
		words[i] = strconv.Itoa(option)
	}
	return "taken=" + strings.Join(words, ".")
}

func showHand(fight *analysis.Log) *handView {
	side, taken, foe := fight.Hand.Side, fight.Hand.Taken, fight.Play
	foe.Manners[side] = ""
	h := &handView{Intro: "You decide for " + metrics.Sides[side] + ". " + strings.TrimPrefix(wording.Play(foe), "Play: ")}
	if len(taken) > 0 {
		h.Undo = takenQuery(taken[:len(taken)-1])
	}
	switch {
	case len(taken) == 0 && fight.Waiting == nil:
		h.Sum = metrics.Sides[side] + " had no decision to take in this fight."
	case fight.Play.Manners[side] != engine.PlayBest:
		h.Sum = "This fight could not be solved, so what your decisions cost is not known."
	case len(taken) > 0:
		h.addCosts(fight)
	}
	if d := fight.Waiting; d != nil {
		h.Costs, h.Question = nil, fmt.Sprintf("Decide %s for %s", d.Name, fight.Cast[d.Who].Label)
		if d.IsSecret {
			h.Question += ", in secret"
		}
		for i, option := range d.Options {
			h.Options = append(h.Options, optionButton{option, takenQuery(append(slices.Clip(taken), i))})
		}
	}
	return h
}

func (h *handView) addCosts(fight *analysis.Log) {
	percent, sum, anySecret := !fight.Question.Rules.HasPayoff(), 0.0, false
	spell := func(lost float64) string {
		if lost == 0 {
			return "nothing"
		}
		return wording.ScoreGap(lost, percent)
	}
	for _, m := range fight.Moments {
		for _, line := range m.Lines {
			if d := line.Decided; d != nil && fight.IsByHand(d) && d.Scores != nil {
				best, lost := fight.Cost(d)
				sum, anySecret = sum+lost, anySecret || d.IsSecret
				h.Costs = append(h.Costs, costRow{m.Round, d.Name, d.Options[d.Taken], d.Options[best], spell(lost)})
			}
		}
	}
	when := "in all"
	if fight.Waiting != nil {
		when = "so far"
	}
	h.Sum = fmt.Sprintf("Your %s cost %s %s.", wording.Count(len(h.Costs), "decision"), spell(sum), when)
	h.Method = "A cost is the score given up against the best option, with best play from there on, whatever the dice then did."
	if anySecret {
		h.Method += " A secret choice is judged against the foe's mix, not against the option that it happened to take."
	}
}

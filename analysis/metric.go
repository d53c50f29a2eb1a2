package analysis

import (
	"errors"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"riposte/analysis/internal/stats"
	"riposte/configs"
	"riposte/engine"
	"riposte/variants"
)

var sides = [2]string{"a", "b"}

type form int

const (
	ofFights form = iota // a share of fights
	perAttack
	perFight
)

// metric is a ratio of totals.
type metric struct {
	over, under []engine.Measure
	form        form
	event       string // if it is about one
	watch       *engine.Watch
}

func counted(side int, event string) engine.Measure {
	return engine.Measure{Kind: engine.Counted, Side: side, Name: event}
}

func one(kind engine.Kind, side int) []engine.Measure {
	return []engine.Measure{{Kind: kind, Side: side}}
}

// parseMetric reads a properly spelled name. Whatever it does not know after
// "a." or "b." is an event. all_EVENT adds the other side's foe_EVENT, unless
// the rules count an event of that very name.
func parseMetric(rules *variants.RuleSet, name string) metric {
	fights := one(engine.Fights, 0)
	switch name {
	case "draw":
		return metric{over: one(engine.Draws, 0), under: fights}
	case "unfinished":
		return metric{over: one(engine.Unfinished, 0), under: fights}
	case "rounds":
		return metric{over: one(engine.Rounds, 0), under: fights, form: perFight}
	}
	prefix, rest, _ := strings.Cut(name, ".")
	side := max(0, slices.Index(sides[:], prefix))
	attacks := []engine.Measure{counted(side, engine.Attack)}
	switch rest {
	case "win":
		return metric{over: one(engine.Wins, side), under: fights}
	case "share":
		return metric{over: one(engine.Wins, side), under: append(one(engine.Wins, engine.A), one(engine.Wins, engine.B)...)}
	case "wound":
		return metric{over: one(engine.Wounds, side), under: attacks, form: perAttack}
	case "damage":
		return metric{over: one(engine.Damage, side), under: attacks, form: perAttack}
	}
	m := metric{under: attacks, form: perAttack, event: rest}
	if event, found := strings.CutSuffix(rest, "_per_duel"); found {
		m = metric{under: fights, form: perFight, event: event}
	} else if event, found := strings.CutSuffix(rest, "_any"); found {
		m = metric{under: fights, form: ofFights, event: event}
	}
	m.over = []engine.Measure{counted(side, m.event)}
	if event, found := strings.CutPrefix(m.event, "all_"); found && !rules.Mentions(m.event) {
		m.event, m.over = event, []engine.Measure{counted(side, event), counted(1-side, "foe_"+event)}
	}
	if m.form == ofFights {
		m.watch, m.over = &engine.Watch{Name: name, Of: m.over}, []engine.Measure{{Kind: engine.Seen, Name: name}}
	}
	return m
}

// Metrics lists a rule set's metrics, but for those that are worked out only
// when asked for: EVENT_any, and the forms of all_EVENT.
func Metrics(rules *variants.RuleSet) []string { return metricNames(rules.Events) }

func metricNames(events []string) []string {
	names := []string{"a.win", "b.win", "draw", "unfinished", "a.share", "b.share", "rounds"}
	events = slices.DeleteFunc(slices.Clone(events), func(e string) bool { return e == engine.Attack })
	for _, side := range sides {
		for _, event := range append(slices.Clone(events), "wound", "damage") {
			names = append(names, side+"."+event)
		}
		for _, event := range append([]string{engine.Attack}, events...) {
			names = append(names, side+"."+event+"_per_duel")
		}
	}
	return names
}

// CheckMetrics returns the proper spelling of some metrics, or says which do not exist.
func CheckMetrics(rules *variants.RuleSet, words []configs.Word) ([]string, error) {
	valid := Metrics(rules)
	for _, event := range append([]string{engine.Attack}, rules.Events...) {
		for _, side := range sides {
			for _, name := range []string{event, event + "_any", "all_" + event, "all_" + event + "_per_duel", "all_" + event + "_any"} {
				if !slices.Contains(valid, side+"."+name) {
					valid = append(valid, side+"."+name)
				}
			}
		}
	}
	var names []string
	var problems []error
	for _, word := range words {
		name, found := configs.Find(word.Text, valid)
		if text := strings.TrimSpace(word.Text); !found && rules.OpenEvents && (strings.HasPrefix(text, "a.") || strings.HasPrefix(text, "b.")) {
			name, found = text, true // checkEvents has the last word
		}
		if !found {
			near := word.Text
			if _, sided := configs.Find("a."+near, valid); sided {
				near = "a." + near
			}
			problems = append(problems, word.At.Errorf("%s has no metric %q. %s", rules.Name, word.Text, configs.Suggest(near, valid)))
		} else if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names, errors.Join(problems...)
}

// checkEvents refuses a metric of an event that the file neither names nor
// counted, which would otherwise pass for one that never happened.
func checkEvents(rules *variants.RuleSet, metrics, events []string) error {
	for _, name := range metrics {
		event := parseMetric(rules, name).event
		if event != "" && event != engine.Attack && !slices.Contains(events, event) && !rules.Mentions(event) {
			return configs.Place{}.Errorf("%s has no metric %q. %s", rules.Name, name, configs.Suggest(name, metricNames(events)))
		}
	}
	return nil
}

func (m metric) isAmount() bool {
	return m.form == perFight || m.over[0].Kind == engine.Damage
}

// estimate works a metric out from a reading.
func (m metric) estimate(r *reading) *Estimate {
	over, under := r.tally.Total(m.over...), r.tally.Total(m.under...)
	if under == 0 {
		return nil
	}
	value := over / under
	percent := !m.isAmount() && value <= 1+tie
	if r.duels == 0 {
		return exactly(value, percent)
	}
	e := &Estimate{Value: value, Percent: percent}
	if m.form == ofFights {
		e.Low, e.High = stats.Wilson(over, under)
		return e
	}
	ratio := stats.Ratio{Over: byGroup(r.tally, m.over), Under: byGroup(r.tally, m.under), Fights: float64(r.duels), Share: !m.isAmount(), Most: 1}
	switch m.over[0].Kind {
	case engine.Rounds:
		ratio.Least, ratio.Most = 1, float64(r.maxRounds)
	case engine.Damage:
		for measure := range r.tally {
			if measure.Kind == engine.Blows && measure.Side == m.over[0].Side {
				ratio.Most = max(ratio.Most, float64(measure.Size))
			}
		}
	}
	e.Low, e.High = ratio.Interval()
	if m.over[0].Kind == engine.Rounds {
		e.High = min(e.High, ratio.Most)
	}
	return e
}

func byGroup(t engine.Tally, measures []engine.Measure) []float64 {
	sums := make([]float64, engine.Groups)
	for _, m := range measures {
		if totals := t[m]; totals != nil {
			floats.Add(sums, totals)
		}
	}
	return sums
}

// Describe says in a few words what a metric is.
func Describe(rules *variants.RuleSet, name string) string {
	if text, found := map[string]string{"draw": "both sides fall", "unfinished": "fights left unfinished", "rounds": "mean rounds a fight"}[name]; found {
		return text
	}
	side, rest, _ := strings.Cut(name, ".")
	if text, found := map[string]string{
		"win": " wins", "share": "'s share of the wins", "wound": "'s attacks that wound", "damage": "'s damage per attack",
	}[rest]; found {
		return side + text
	}
	m := parseMetric(rules, name)
	event, defending := strings.ReplaceAll(m.event, "_", " "), ""
	if strings.HasPrefix(rest, "all_"+m.event) {
		defending = ", defence included"
	}
	switch m.form {
	case ofFights:
		return "fights with at least one " + event + " by " + side + defending
	case perFight:
		return side + "'s " + event + " count per fight" + defending
	}
	return side + "'s " + event + " rate per attack" + defending
}

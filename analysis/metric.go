package analysis

import (
	"riposte/analysis/internal/measure"
	"riposte/configs"
	"riposte/internal/metrics"
	"riposte/internal/wording"
	"riposte/variants"
)

// Metrics lists a rule set's metrics, but for those that are worked out only
// when asked for: EVENT_any, and the forms of all_EVENT. Rules with named fighters
// have each side's costs too, such as a.fallen; other rules have them when asked.
func Metrics(rules *variants.RuleSet) []string {
	names := metrics.Names(rules.Events)
	for side := 0; side < 2 && len(rules.FighterNames()) > 0; side++ {
		names = append(names, metrics.CostNames(rules, metrics.Owner{Side: side})...)
	}
	return names
}

// FighterMetrics lists the metrics of a side's fighters of one name, such as a.knight.fallen.
func FighterMetrics(rules *variants.RuleSet, side int, fighter string) []string {
	return metrics.FighterNames(rules, metrics.Owner{Side: side, Fighter: fighter}, rules.Events)
}

// AllMetrics lists the metrics that some results have between them, then any others in show.
func AllMetrics(show []string, results ...*Result) []string {
	return measure.AllMetrics(show, results...)
}

// CheckMetrics returns the proper spelling of some metrics, or says which do not exist.
func CheckMetrics(rules *variants.RuleSet, words []configs.Word) ([]string, error) {
	return metrics.Check(rules, words)
}

// Describe says in a few words what a metric is.
func Describe(rules *variants.RuleSet, name string) string {
	return wording.Metric(metrics.Parse(rules, name))
}

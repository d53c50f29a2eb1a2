package analysis

import (
	"riposte/analysis/internal/measure"
	"riposte/configs"
	"riposte/internal/metrics"
	"riposte/internal/wording"
	"riposte/variants"
)

// Metrics lists a rule set's metrics, but for those that are worked out only
// when asked for: EVENT_any, and the forms of all_EVENT.
func Metrics(rules *variants.RuleSet) []string { return metrics.Names(rules.Events) }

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

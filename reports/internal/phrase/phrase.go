// Package phrase words the things that the terminal, reports and the workbench all say.
package phrase

import (
	"fmt"
	"slices"
	"strconv"

	"riposte/analysis"
	"riposte/configs"
)

// Thousands writes 1,000,000.
func Thousands(n int64) string {
	if n < 1000 {
		return strconv.FormatInt(n, 10)
	}
	return fmt.Sprintf("%s,%03d", Thousands(n/1000), n%1000)
}

// Standing says whether a candidate meets the targets. An aim is always met,
// which says nothing, so with only aims to meet it is "".
func Standing(c analysis.Candidate, targets []configs.Target) string {
	switch {
	case c.Standing == analysis.Failed:
		return "not met"
	case c.Standing == analysis.TooClose:
		return c.Standing.String()
	case slices.ContainsFunc(targets, func(t configs.Target) bool { return !t.Aim }):
		return "met"
	}
	return ""
}

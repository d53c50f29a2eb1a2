package space

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"riposte/configs"
	"riposte/internal/shell"
	"riposte/variants"
)

// Setting gives a path a value.
func Setting(path string, value any) configs.Setting {
	return configs.Setting{Path: path, Value: fmt.Sprint(value)}
}

// Override returns set with more settings, which replace any on the same paths.
func Override(set []configs.Setting, settings ...configs.Setting) []configs.Setting {
	return append(slices.DeleteFunc(slices.Clone(set), func(old configs.Setting) bool {
		return slices.ContainsFunc(settings, func(s configs.Setting) bool { return s.Path == old.Path })
	}), settings...)
}

// Magnitude orders numbers, with none above them all: it is the absence of a limit.
func Magnitude(v variants.Value) float64 {
	if n, isNumber := v.Number(); isNumber {
		return n
	}
	return math.Inf(1)
}

// IsNumeric reports that a setting takes numbers.
func IsNumeric(p *variants.Param) bool { return p.Type == variants.Whole || p.Type == variants.Number }

// Thin keeps at most n items, evenly spread, with both ends.
func Thin[T any](items []T, n int) []T {
	if len(items) <= n {
		return items
	}
	kept := make([]T, n)
	for i := range kept {
		kept[i] = items[(i*(len(items)-1)+(n-1)/2)/(n-1)]
	}
	return kept
}

// Spell writes settings as they would be typed in a shell.
func Spell(settings []configs.Setting) string {
	words := make([]string, len(settings))
	for i, s := range settings {
		words[i] = shell.Quote(s.String())
	}
	return strings.Join(words, " ")
}

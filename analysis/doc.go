// Package analysis turns a matchup into numbers. Each question that a designer
// can ask, such as compare, tune or study, is a package under it that takes a [Lab].
// They all return numbers and facts, which reports puts into words.
//
// [Lab.Measure] is the one way from a [Request] to a [Result]: it solves or
// samples, and plays each side's best plan where one is left open.
// [Lab.MeasureAll] and [Lab.Grid] spread many over the workers, and [Lab.Review]
// warns of what the designer may not have meant.
//
// A seed depends on the matchup alone, so no number depends on the workers or on
// what else was asked. Drafts that are to be subtracted share their seeds instead:
// see [Lab.Pair] and [Result.Minus].
package analysis

package configs

import (
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

// A Target is what the designer wants of a metric. Percentages are fractions.
type Target struct {
	Metric    string  // as typed
	Low, High float64 // both included; an open end is infinite
	Aim       bool    // one value to come as near as can be; Low equals High
	Seek      int     // 1 for the most that can be had, and -1 for the least. Both ends are then open
	At        Place

	percent bool // whether it was written in percent
}

var seeks = map[string]int{"max": 1, "maximum": 1, "most": 1, "min": -1, "minimum": -1, "least": -1}

var (
	toWord    = regexp.MustCompile(`(?i)^(.*[\d%]) *to *([\d.+-].*)$`)
	dashRange = regexp.MustCompile(`^(.*?[\d%]) *-{1,2} *([\d.].*)$`)
)

// ParseTarget reads a target: a.share=50%, a.share=45%..55%, rounds=..6 or
// a.fumble=0.01.. are the canonical forms, and 45-55%, 45% to 55%, rounds<=6
// and rounds>=2 are understood too. a.win=max and rounds=min are for a search.
func ParseTarget(text string) (Target, error) {
	text = unquote(text)
	t, err := parseTarget(plain(text))
	if err != nil {
		return Target{}, errorf("target %s: %v", quote(text), err)
	}
	return t, nil
}

func parseTarget(text string) (Target, error) {
	const forms = "write it like a.share=50%, a.share=45%..55% or rounds=..6"
	split := strings.IndexAny(text, "=:<>")
	if split <= 0 {
		return Target{}, errorf("it needs a metric and a value: %s", forms)
	}
	t := Target{Metric: trim(text[:split]), Low: math.Inf(-1), High: math.Inf(1)}
	value := unquote(strings.TrimLeft(text[split:], "=: "))
	if t.Seek = seeks[Fold(value)]; t.Seek != 0 {
		return t, nil
	}
	low, high, aim, err := cutBounds(value)
	if err != nil {
		return Target{}, err
	}
	if low == "" && high == "" {
		return Target{}, errorf("it needs a value: %s", forms)
	}
	t.Aim = aim
	t.percent = strings.HasSuffix(low, "%") || strings.HasSuffix(high, "%")

	var bare [2]float64 // the ends that have no "%" of their own, as written
	for i, end := range []*float64{&t.Low, &t.High} {
		written := []string{low, high}[i]
		if written == "" {
			continue
		}
		digits, signed := strings.CutSuffix(written, "%")
		n, err := parseDecimal(digits)
		if err != nil {
			return Target{}, err
		}
		if !signed {
			bare[i] = toFloat(n)
		}
		if t.percent {
			n = times(n, 1, 100)
		}
		*end = toFloat(n)
	}
	switch {
	// One "%" serves both ends, unless the other makes sense as a fraction too.
	case t.percent && (0 < bare[0] && bare[0] <= min(t.High, 1) || 0 < bare[1] && bare[1] <= 1):
		return Target{}, errorf("one end could be a fraction or a percentage: put a %% on both ends or on neither")
	case t.Low > t.High:
		return Target{}, errorf("its low end is above its high end")
	case t.High < 0:
		return Target{}, errorf(`no metric is below 0. For "at most 6", write ..6`)
	}
	return t, nil
}

// cutBounds splits what follows a target's metric into its ends. An open end is "".
func cutBounds(text string) (low, high string, aim bool, err error) {
	text = plain(text)
	switch {
	case strings.HasPrefix(text, "<="):
		return "", trim(text[2:]), false, nil
	case strings.HasPrefix(text, ">="):
		return trim(text[2:]), "", false, nil
	case strings.HasPrefix(text, "<"), strings.HasPrefix(text, ">"):
		return "", "", false, errorf("a target includes its ends: write %s= in place of %[1]s", text[:1])
	}
	if low, high, found, err := cutDots(text); found {
		return low, high, false, err
	}
	for _, pattern := range []*regexp.Regexp{toWord, dashRange} {
		if m := pattern.FindStringSubmatch(text); m != nil {
			return m[1], m[2], false, nil
		}
	}
	return text, text, true, nil
}

// String returns the target in canonical form, in percent if it was written so.
func (t Target) String() string {
	switch {
	case t.Seek > 0:
		return t.Metric + "=max"
	case t.Seek < 0:
		return t.Metric + "=min"
	case t.Aim:
		return t.Metric + "=" + t.end(t.Low)
	}
	return t.Metric + "=" + t.end(t.Low) + ".." + t.end(t.High)
}

// IsBound reports that a value can fail the target.
func (t Target) IsBound() bool { return !t.Aim && t.Seek == 0 }

func (t Target) end(value float64) string {
	if math.IsInf(value, 0) {
		return ""
	}
	text := strconv.FormatFloat(value, 'f', -1, 64)
	if n, ok := new(big.Rat).SetString(text); ok && t.percent {
		return decimalText(times(n, 100, 1)) + "%" // 0.07 * 100 is not 7 in floats
	}
	return text
}

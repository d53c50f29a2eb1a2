package configs

import (
	"math/big"
	"regexp"
	"slices"
	"strings"
)

// MaxValues is the most values that one setting may have.
const MaxValues = 10_000

// An Axis is one setting with its values spelled out.
type Axis struct {
	Paths []string
	Steps [][]Setting // each step has one single-valued Setting for each path
}

// Expand spells out the setting's values: a plain value, a range (5..100:5), the
// word "all", or a list of those. A range stops at its last step that is not
// past its end. Commas separate a list, unless it has semicolons, which leave
// the comma free for decimals. Paths joined by "/" move in step, and each item
// of their list has a part for each path.
//
// The all function gives the values that "all" stands for. It may be nil.
func (s Setting) Expand(all func(path string) ([]string, error)) (Axis, error) {
	axis, err := s.expand(all)
	if err != nil {
		e := placed(s.At, err)
		e.Message = quote(s.String()) + ": " + e.Message
		return Axis{}, e
	}
	return axis, nil
}

func (s Setting) expand(all func(string) ([]string, error)) (Axis, error) {
	axis := Axis{Paths: s.paths()}
	seen := map[string]bool{}
	for _, path := range axis.Paths {
		if path == "" {
			return Axis{}, errorf("a setting's name is missing")
		}
		if seen[Fold(path)] {
			return Axis{}, errorf("%s is given twice", quote(path))
		}
		seen[Fold(path)] = true
	}
	items, err := splitList(s.Value)
	if err != nil {
		return Axis{}, err
	}
	clear(seen)
	for _, item := range items {
		columns, err := expandItem(axis.Paths, item, all, MaxValues-len(axis.Steps))
		if err != nil {
			return Axis{}, err
		}
		for i := range columns[0] {
			var step []Setting
			var values, keys []string
			for j, path := range axis.Paths {
				value := columns[j][i]
				step = append(step, Setting{Path: path, Value: value, At: s.At})
				values, keys = append(values, value), append(keys, valueKey(value))
			}
			key := strings.Join(keys, "/")
			if seen[key] {
				return Axis{}, errorf("the value %s comes twice%s", quote(strings.Join(values, "/")), decimalHint(s.Value))
			}
			seen[key] = true
			axis.Steps = append(axis.Steps, step)
		}
	}
	return axis, nil
}

// valueKey returns the form in which values are compared: 1 is 1.0.
func valueKey(value string) string {
	if n, err := parseDecimal(value); err == nil {
		return n.RatString()
	}
	return strings.ReplaceAll(strings.ReplaceAll(Fold(value), "_+", "+"), "+_", "+")
}

var (
	tightComma  = regexp.MustCompile(`\d,\d`)
	commaZero   = regexp.MustCompile(`\d,0\d`)
	commaRange  = regexp.MustCompile(`\d,(\d+) *\.\.+ *(\d+)`)
	spacedComma = regexp.MustCompile(`, `)
)

func decimalHint(value string) string {
	if tightComma.MatchString(value) && !strings.Contains(value, ";") {
		return " (commas separate values here, so write a half as 0.5)"
	}
	return ""
}

// splitList splits a value into its items.
func splitList(value string) ([]string, error) {
	separator, outside := ",", unbracketed(value)
	if strings.Contains(outside, ";") {
		separator = ";"
	} else if err := checkCommas(outside); err != nil {
		return nil, err
	}
	if strings.Count(value, separator) >= MaxValues {
		return nil, tooManyValues()
	}
	var items []string
	for part := range strings.SplitSeq(outside, separator) {
		items, value = append(items, trim(value[:len(part)])), value[min(len(part)+1, len(value)):]
	}
	return items, nil
}

var bracketed = regexp.MustCompile(`\{[^{}]*\}|\([^()]*\)|\[[^\[\]]*\]`)

// unbracketed blanks what is between brackets, where commas and dots belong to
// the value: d{1,2,4}, d{0..9}, "17 (hide, shield)". The length stays the same.
func unbracketed(text string) string {
	for range maxDepth {
		if !bracketed.MatchString(text) {
			break
		}
		text = bracketed.ReplaceAllStringFunc(text, func(inside string) string { return strings.Repeat("_", len(inside)) })
	}
	return text
}

// checkCommas refuses a list whose commas look as if some belong to numbers:
// "0,05", "1,000", "0,5, 1,25" or "0,5..2".
func checkCommas(list string) error {
	list = plain(list)
	chunks := spacedComma.Split(list, -1)
	doubtful := commaZero.MatchString(list) ||
		len(chunks) > 1 && slices.ContainsFunc(chunks, func(c string) bool { return strings.Contains(c, ",") && numberPattern.MatchString(c) })
	for _, m := range commaRange.FindAllStringSubmatch(list, -1) {
		from, _ := ParseNumber(m[1])
		to, _ := ParseNumber(m[2])
		doubtful = doubtful || from > to
	}
	if doubtful {
		return errorf("a comma here could separate two values or belong to a number. " +
			"Write numbers like 0.5 and 1000, or put a space after every comma that separates")
	}
	return nil
}

func tooManyValues() error {
	return errorf("too many values: the limit for one setting is %d", MaxValues)
}

// expandItem returns the values of one item of a list, a column for each path.
// The columns are equally long, and no longer than room.
func expandItem(paths []string, item string, all func(string) ([]string, error), room int) ([][]string, error) {
	parts := []string{item}
	if len(paths) > 1 && item != "" {
		if parts = splitTrimmed(item, "/"); len(parts) != len(paths) {
			return nil, errorf(`%d settings move in step, so each value needs %d parts joined by "/", but %s has %d`,
				len(paths), len(paths), quote(item), len(parts))
		}
	}
	var columns [][]string
	for i, part := range parts {
		values, err := expandPart(paths[i], part, all, room)
		switch {
		case err != nil:
			return nil, err
		case len(values) > room || len(values)*len(paths) > 10*MaxValues:
			return nil, tooManyValues()
		case i > 0 && len(values) != len(columns[0]):
			return nil, errorf("settings that move in step need equally many values, but %s has %d and %s has %d",
				quote(parts[0]), len(columns[0]), quote(part), len(values))
		}
		columns = append(columns, values)
	}
	return columns, nil
}

func expandPart(path, part string, all func(string) ([]string, error), room int) ([]string, error) {
	switch {
	case part == "":
		return nil, errorf("a value is missing")
	case strings.Contains(unbracketed(plain(part)), ".."):
		return expandRange(part, room)
	case Fold(part) != "all":
		return []string{part}, nil
	case all == nil:
		return nil, errorf(`"all" cannot be used here: list the values`)
	}
	values, err := all(path)
	if err == nil && len(values) == 0 {
		err = errorf(`"all" stands for no values here: list them`)
	}
	return values, err
}

// expandRange spells out "from..to:step", counting the values first.
func expandRange(text string, room int) ([]string, error) {
	ends, stride, stepped := strings.Cut(plain(text), ":")
	if !stepped {
		stride = "1"
	}
	first, last, _, err := cutDots(ends)
	if err != nil {
		return nil, err
	}
	var numbers [3]*big.Rat
	for i, part := range []string{first, last, stride} {
		if trim(part) == "" {
			return nil, errorf("a number is missing from the range: write it like 5..100 or 5..100:5")
		}
		if numbers[i], err = parseAmount(part); err != nil {
			return nil, errorf("%v. A range is written like 5..100 or 5..100:5", err)
		}
	}
	from, to, step := numbers[0], numbers[1], numbers[2]
	if step.Sign() <= 0 {
		return nil, errorf("the step must be more than 0, even in a range that counts down%s", decimalHint(text))
	}
	if to.Cmp(from) < 0 {
		step.Neg(step)
	}
	span := new(big.Rat).Sub(to, from)
	span.Quo(span, step)
	if span.Cmp(big.NewRat(int64(room), 1)) >= 0 {
		return nil, tooManyValues()
	}
	steps := int(new(big.Int).Quo(span.Num(), span.Denom()).Int64())
	if steps == 0 && span.Sign() != 0 {
		return nil, errorf(`a step of %s is longer than the range: give a shorter one after a ":", as in 0..0.5:0.1`, trim(stride))
	}
	values := make([]string, steps+1)
	for i := range values {
		values[i] = decimalText(from)
		from.Add(from, step)
	}
	return values, nil
}

// cutDots splits plain text round ".." or an ellipsis.
func cutDots(text string) (low, high string, found bool, err error) {
	low, high, found = strings.Cut(text, "..")
	low = trim(low)
	if rest, third := strings.CutPrefix(high, "."); third {
		// In ".4...6" and "0...05" the third dot may be a decimal point.
		if pointless.MatchString(rest) && (strings.HasPrefix(low, ".") || leadingZero.MatchString(rest)) || strings.HasPrefix(rest, ".") {
			return "", "", true, errorf("the dots in %s could mean two things: write two of them, and decimals like 0.5", quote(text))
		}
		high = rest
	}
	return low, trim(high), found, nil
}

var (
	pointless   = regexp.MustCompile(`^\d+ *%?$`)
	leadingZero = regexp.MustCompile(`^0\d`)
)

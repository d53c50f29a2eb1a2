package configs

import (
	"math"
	"math/big"
	"regexp"
	"strings"
)

// MaxDuels is the most duels that one matchup may ask for.
const MaxDuels = 100_000_000_000

var (
	numberPattern = regexp.MustCompile(`^([+-]?) *(\d+(?:\.\d*|,\d+)?|\.\d+)([eE][+-]?\d{1,3})?$`)
	// "1,000" is a thousand in London and one in Berlin.
	commaThousand = regexp.MustCompile(`^[1-9]\d{0,2},\d{3}$`)
	pointThousand = regexp.MustCompile(`^[1-9]\d{0,2}\.\d{3}$`)
	groupedDigits = regexp.MustCompile(`^[1-9]\d{0,2}(?:(?:,\d{3})+|(?:\.\d{3}){2,}|(?: \d{3})+|(?:['’]\d{3})+)$|^\d+(?:_\d+)+$`)
	duelsPattern  = regexp.MustCompile(`^(.*?) *(k|thousand|m|million|b|billion)?$`)
	notDigit      = regexp.MustCompile(`\D`)
)

// ParseNumber reads one number as people type it: with a typographic minus, a
// leading plus, a decimal comma or leading zeros. It refuses "1,000" and
// "1.000", which have two readings.
func ParseNumber(text string) (float64, error) {
	n, err := parseAmount(text)
	if err != nil {
		return 0, err
	}
	return toFloat(n), nil
}

// CheckPoint refuses a number whose point may stand between thousands, as in 1.250.
func CheckPoint(text string) error {
	text = plain(text)
	if !pointThousand.MatchString(strings.TrimLeft(text, "+-")) {
		return nil
	}
	decimal := strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	if decimal == text {
		decimal += "0"
	}
	return errorf("%s could mean two things: write %s or %s", quote(text), strings.Replace(text, ".", "", 1), decimal)
}

// parseAmount is parseDecimal for what may run to thousands. It takes 1.125 and refuses
// 1.120, as a decimal seldom ends with 0 but a thousand often does.
func parseAmount(text string) (*big.Rat, error) {
	if err := CheckPoint(text); err != nil && strings.HasSuffix(plain(text), "0") {
		return nil, err
	}
	return parseDecimal(text)
}

// parseDecimal is ParseNumber without rounding, so that steps and percentages
// come out as they would on paper.
func parseDecimal(text string) (*big.Rat, error) {
	const longest = 400 // room for any float64 written out
	text = trim(text)
	m := numberPattern.FindStringSubmatch(plain(text))
	if m == nil || len(text) > longest {
		return nil, errorf("%s is not a number", quote(text))
	}
	sign, digits, exponent := m[1], m[2], m[3]
	pointed := strings.Replace(digits, ",", ".", 1)
	if commaThousand.MatchString(digits) {
		return nil, errorf("%s could mean two things: write %s or %s", quote(text),
			sign+strings.Replace(digits, ",", "", 1), sign+strings.TrimSuffix(strings.TrimRight(pointed, "0"), "."))
	}
	n, ok := new(big.Rat).SetString(sign + pointed + exponent)
	if !ok {
		return nil, errorf("%s is not a number", quote(text))
	}
	if f := toFloat(n); math.IsInf(f, 0) || f == 0 && n.Sign() != 0 {
		return nil, errorf("%s is too large or too small a number", quote(text))
	}
	return n, nil
}

func toFloat(n *big.Rat) float64 {
	f, _ := n.Float64()
	return f
}

// decimalText writes n in full, with no needless digit.
func decimalText(n *big.Rat) string {
	places, _ := n.FloatPrec()
	return n.FloatString(places)
}

// times returns n multiplied by the fraction over/under.
func times(n *big.Rat, over, under int64) *big.Rat {
	return new(big.Rat).Mul(n, big.NewRat(over, under))
}

// ParseDuels reads a number of duels, from 1 to [MaxDuels]: 1e6, 1_000_000,
// 1,000,000, 500k, 1.5M or 1B.
func ParseDuels(text string) (int64, error) {
	text = trim(text)
	m := duelsPattern.FindStringSubmatch(strings.ToLower(plain(text)))
	digits, suffix := m[1], m[2]
	unit := int64(1)
	switch {
	case suffix != "":
		unit = map[byte]int64{'k': 1e3, 't': 1e3, 'm': 1e6, 'b': 1e9}[suffix[0]]
	case groupedDigits.MatchString(digits): // duels are whole, so "1,000" has one reading
		digits = notDigit.ReplaceAllString(digits, "")
	case pointThousand.MatchString(digits):
		return 0, errorf("%s could mean two things: write the number of duels without a point", quote(text))
	}
	n, err := parseDecimal(digits)
	if err != nil {
		return 0, errorf("%s is not a number of duels: write it like 100000, 500k or 1.5M", quote(text))
	}
	n = times(n, unit, 1)
	switch {
	case n.Cmp(big.NewRat(MaxDuels, 1)) > 0:
		return 0, errorf("%s is too many duels: the limit is 100 billion", quote(text))
	case !n.IsInt() || n.Sign() <= 0:
		return 0, errorf("the number of duels must be a whole number, 1 or more, not %s", quote(text))
	}
	return n.Num().Int64(), nil
}

// ParsePrecision reads half the width of an interval, as "0.1%" or "0.001",
// and returns it as a fraction. It must be at least 0.001% and under 50%.
func ParsePrecision(text string) (float64, error) {
	text = trim(text)
	digits, percent := strings.CutSuffix(strings.TrimPrefix(plain(text), "±"), "%")
	n, err := parseDecimal(digits)
	if err != nil {
		return 0, errorf("%s is not a precision: write it like 0.1%% or 0.001", quote(text))
	}
	if percent {
		n = times(n, 1, 100)
	} else if n.Cmp(big.NewRat(1, 20)) > 0 && n.Cmp(big.NewRat(1, 2)) < 0 {
		return 0, errorf("%s could be %s%% or %s%%: write the one that you mean", quote(text), decimalText(n), decimalText(times(n, 100, 1)))
	}
	if n.Cmp(big.NewRat(1, 100_000)) < 0 || n.Cmp(big.NewRat(1, 2)) >= 0 {
		return 0, errorf("the precision must be at least 0.001%% and under 50%%, but %s is %s%%",
			quote(text), decimalText(times(n, 100, 1)))
	}
	return toFloat(n), nil
}

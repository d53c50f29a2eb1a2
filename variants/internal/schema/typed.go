package schema

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"riposte/configs"
	"riposte/variants/dice"
)

// This file reads numbers and dice as they stand in rule books and
// spreadsheets. Whatever has two readings is refused, never guessed at.

const months = `(?:jan|feb|f[eé]v|m[aä]r|mrz|a[pvb]r|ma[iy]|mei|jun|jui|jul|aug|ao[uû]|ago|sep|o[ck]t|nov|d[eéi][cz]|ene)\pL*\.?`

var (
	date = regexp.MustCompile(`(?i)^(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d\d|\d{4}))(?:[ T]\d\d?:.*)?$|^0\d-\d\d$|^\d\d?\.\d\d?\.$|` +
		`^\d\d?(?:[-/]|\. ?)` + months + `(?:[-/ ]\d{2,4})?$|^` + months + `[-/ ]\d{1,4}(?:, \d{4})?$|` +
		`^\d\d? (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?: \d{2,4})?$|^\d\d?月\d\d?日$`)
	dashed = regexp.MustCompile(`^(\d+) *\p{Pd} *(\d+)$`)

	fraction = regexp.MustCompile(`^([+-]?)(?:(\d{1,6}) +)?(\d\d?) *[/⁄] *(\d\d?)$`)
	vulgar   = regexp.MustCompile(`[¼-¾⅐-⅞]`)

	withBrackets = regexp.MustCompile(`^([^()\[\]]+?) *[(\[]([^()\[\]]*)[)\]]([^()\[\]]*)$`)
	withWords    = regexp.MustCompile(`^(.*?[^\pL ]|.*?\d[dD][fF]|[dD][fF])((?:[ ,]+\pL+(?:[-/’']\pL+)*\.?)+)$`)
	onlyWords    = regexp.MustCompile(`^[\pL ,./’'-]*$`)
	// These would change the value that they follow, so they cannot be passed over.
	operativeWord = regexp.MustCompile(`(?i)(?:^|\PL)(?:plus|minus|times|twice|thrice|doubled?|half|halved|per|each|keep|drop|highest|lowest|best|worst|` +
		`explod\pL*|re-?roll\pL*|(?:dis)?adv(?:antage)?|max\pL*|min(?:imum)?|mod\pL*|bonus|str|dex|less|more|x|k|hundred|thousand|million)(?:\PL|$)`)
)

func isDate(text string) bool { return date.MatchString(text) }

func dateAdvice(text string) string {
	return fmt.Sprintf("%q is a date. A spreadsheet makes one of what is typed as 1-6 or 1/4: format the column as text, and type it again", text)
}

// readNumber also takes a fraction, and a remark in brackets: "1/4", "17 (natural armour)".
func readNumber(text string) (float64, error) {
	n, err := configs.ParseNumber(text)
	if err == nil {
		return n, nil
	}
	bare := strings.TrimRight(text, "*†")
	if m := withBrackets.FindStringSubmatch(bare); m != nil && isRemark(m[3]) {
		if _, notNumber := configs.ParseNumber(m[2]); notNumber != nil { // "2 (3)" could be either
			bare = m[1]
		}
	}
	bare = strings.TrimSpace(vulgar.ReplaceAllStringFunc(bare, func(sign string) string { return " " + norm.NFKC.String(sign) }))
	if m := fraction.FindStringSubmatch(bare); m != nil {
		units, _ := strconv.Atoi(m[2])
		over, _ := strconv.ParseInt(m[3], 10, 64)
		under, _ := strconv.ParseInt(m[4], 10, 64)
		// Nobody writes a third as 20/60, which is a short and a long range.
		if under > 1 && under <= 16 && big.NewRat(over, under).Denom().Int64() == under {
			n = float64(units) + float64(over)/float64(under)
			if m[1] == "-" {
				n = -n
			}
			return n, nil
		}
	} else if n, other := configs.ParseNumber(bare); other == nil {
		return n, nil
	}
	return 0, err
}

func isRemark(text string) bool {
	return onlyWords.MatchString(text) && !operativeWord.MatchString(text)
}

// cutWords takes a remark off the end, as in "1d10 piercing" or "30 ft.".
func cutWords(text string) (value, words string) {
	if m := withWords.FindStringSubmatch(text); m != nil && isRemark(m[2]) {
		return m[1], strings.Trim(m[2], " ,.")
	}
	return text, ""
}

// readDice also takes a range, a remark and a stated average: "1-6", "1d10 piercing", "7 (2d6)".
// It returns the text of the dice alone.
func readDice(text string) (string, *dice.Dice, error) {
	if isDate(text) {
		return "", nil, errors.New(dateAdvice(text))
	}
	d, err := dice.Parse(text)
	if err == nil && dice.IsRange(text) {
		return d.String(), d, nil
	}
	if err == nil || dice.HasTwoReadings(err) {
		return text, d, err
	}
	if bare, _ := cutWords(strings.TrimRight(text, "*†")); bare != text {
		return readDice(bare)
	}
	m := withBrackets.FindStringSubmatch(text)
	if m == nil || !isRemark(m[3]) {
		return "", nil, err
	}
	outside, inside := m[1], strings.TrimSpace(m[2])
	if isRemark(inside) {
		return readDice(outside)
	}
	for _, pair := range [][2]string{{outside, inside}, {inside, outside}} {
		average, notNumber := configs.ParseNumber(pair[0])
		if spelling, d, notDice := readDice(pair[1]); notNumber == nil && notDice == nil && d.Min() < d.Max() {
			if math.Abs(d.Mean()-average) >= 1 {
				return "", nil, fmt.Errorf("in %q, %s is not the average of %s: keep the one that you mean", text, pair[0], pair[1])
			}
			return spelling, d, nil
		}
	}
	return "", nil, err
}

package schema

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"riposte/configs"
	"riposte/variants/dice"
)

// This file reads a table's cell, which may be looser than a setting.

var (
	noneMark   = regexp.MustCompile(`(?i)^(?:[\p{Pd}−]+|n/?a|nil|null|none)$`)
	sheetError = regexp.MustCompile(`^(?:#[A-Z/0]+[!?]|#N/A|###+|Err:\d+)$`)

	grouped       = regexp.MustCompile(`^[1-9]\d{0,2}(?:[ '’]\d{3})+$`)
	signedAside   = regexp.MustCompile(`^\(([+\p{Pd}−]\d+)\)$`) // an account writes -2 as (2)
	markedNumber  = regexp.MustCompile(`^(\d+)["”″+]$`)
	labelledExtra = regexp.MustCompile(`^(.+?)[,;] *(\pL[\pL -]*) [+-]?\d+$`)
	alternative   = regexp.MustCompile(`(?i)^(?:or|and|to|then|now)\b`)
	total         = regexp.MustCompile(`^([^()]+?) *\((\d+) *(\pL[\pL ]*)?\)$`)
	hitDice       = regexp.MustCompile(`(?i)^[\d +½/.,*-]+(?:\(d\d+|[(\[]?(?:hd|hit di[ec]e?|dice|die|dv|tw|levels?|lvl))\b`)
)

// parseCell also returns the unit that followed a number.
func (p *Param) parseCell(text string) (v Value, unit string, err error) {
	switch {
	case text == configs.Uncalculated:
		return v, "", errors.New("is a formula that was never worked out: open the workbook in a spreadsheet, recalculate it and save it")
	case sheetError.MatchString(text):
		return v, "", fmt.Errorf("is %s, which is a spreadsheet's error", text)
	case p.isNumeric() && !configs.IsData(text):
		text = p.bareNumber(text)
	}
	if err := p.checkHitDice(text); err != nil {
		return v, "", err
	}
	if v, err = p.parse(text); err == nil {
		return v, "", nil
	}
	switch lower := strings.ToLower(text); {
	case p.Optional && noneMark.MatchString(text):
		return Value{}, "", nil
	case p.Type == Truth && slices.Contains([]string{"y", "1", "✓", "✔"}, lower):
		return Value{true}, "", nil
	case p.Type == Truth && (lower == "n" || lower == "0" || noneMark.MatchString(text)):
		return Value{false}, "", nil
	case p.isNumeric() && !isDate(text):
		if bare, unit := cutWords(text); unit != "" {
			v, err = p.parse(p.bareNumber(bare))
			return v, configs.Fold(unit), err
		}
	}
	return v, "", err
}

func (p *Param) isNumeric() bool { return p.Type == Whole || p.Type == Number }

// bareNumber finds the number in "1 200", "(+2)", "4+", "2d8+2 (11 hp)" and "14, touch 12".
func (p *Param) bareNumber(text string) string {
	const mostExtras = 8
	for range mostExtras {
		if m := labelledExtra.FindStringSubmatch(text); m != nil && isRemark(m[2]) && !alternative.MatchString(m[2]) {
			text = m[1]
		}
	}
	if grouped.MatchString(text) {
		return strings.NewReplacer(" ", "", "'", "", "’", "").Replace(text)
	} else if m := signedAside.FindStringSubmatch(text); m != nil {
		return m[1]
	} else if m := markedNumber.FindStringSubmatch(text); m != nil && p.Name != "hp" { // there, 4+ is hit dice
		return m[1]
	} else if m := total.FindStringSubmatch(text); m != nil {
		d, err := dice.Parse(m[1])
		n, _ := strconv.ParseFloat(m[2], 64)
		isRolled := err == nil && d.Min() < d.Max()
		if isRolled && m[3] == "" && math.Abs(d.Mean()-n) < 1 || (isRolled || hitDice.MatchString(m[1])) && isNameFor(m[3], p.Name) {
			return m[2]
		}
	}
	return text
}

// checkHitDice refuses hit points whose first number is, or may be, a number of dice.
func (p *Param) checkHitDice(text string) error {
	if p.Name != "hp" {
		return nil
	} else if m := total.FindStringSubmatch(text); m != nil && isNameFor(m[3], "hp") && m[1] != m[2] {
		return fmt.Errorf("is %q, which could mean two things: write %s or %s", text, m[1], m[2])
	} else if hitDice.MatchString(text) {
		return fmt.Errorf("is %q, which is not a number of hit points: write the hit points that it comes to", text)
	}
	return nil
}

// isDateSerial is for the years 1982 to 2064. A round number was more likely typed.
func isDateSerial(text string) bool {
	n, err := strconv.Atoi(text)
	return err == nil && 30_000 <= n && n <= 60_000 && n%5000 != 0
}

func (p *Param) dateSerialError(text string) error {
	meant := text + "+0"
	if p.Type != Dice {
		meant = text + " (meant)"
	}
	return fmt.Errorf("is %s, which may be the serial number of a date: a spreadsheet makes one of what is typed as 1-6 or 1/4. "+
		"Type it again as text, or write %q if the number is right", text, meant)
}

// checkCopied refuses a setting that was copied from a table, and does not mean what it would be read as.
func (p *Param) checkCopied(text string) error {
	isOwn := func(v Value) bool { return v.String() == text }
	if p.Type == Dice && isDateSerial(text) && !isOwn(p.Default) && !slices.ContainsFunc(p.All(), isOwn) {
		return p.dateSerialError(text)
	}
	return p.checkHitDice(text)
}

package dice

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Old books give dice by their range: 1-8 is a d8, and 2-7 is 1d6+1.
var rangePattern = regexp.MustCompile(`^\s*(\d{1,6}) *(?:[\p{Pd}−~]|to) *(\d{1,6})(?: *([+-]) *(\d{1,6}))?\s*$`)

// IsRange reports that some text gives dice by their range.
func IsRange(text string) bool { return rangeReadings(text) != nil }

// rangeReadings lists the dice that a range could stand for, or gives nil if the text is no range.
func rangeReadings(text string) (readings []string) {
	m := rangePattern.FindStringSubmatch(text)
	if m == nil {
		return nil
	}
	low, _ := strconv.Atoi(m[1])
	high, _ := strconv.Atoi(m[2])
	added, _ := strconv.Atoi(m[3] + m[4])
	const mostDice = 20
	for count := min(max(low, 1), mostDice); count >= 1 && low < high; count-- {
		if (high-low)%count == 0 {
			reading := fmt.Sprintf("%dd%d%+d", count, (high-low)/count+1, low-count+added)
			readings = append(readings, strings.TrimSuffix(reading, "+0"))
		}
	}
	return readings
}

var rangeInSum = regexp.MustCompile(`^(\d{1,6})-(\d{1,6}) *(?:$|[-+,}\[])`)

// mayBeRange reports that one number less another could be dice. Late in a sum, 1-2 is only a bonus and a penalty.
func mayBeRange(low, high int, isFirst bool) bool { return high-low >= 3 || isFirst && low < high }

// checkRange is for 1-6+1d4, where a range is one part of a sum.
func (s *scanner) checkRange(isFirst bool) error {
	if !s.checksReadings || s.computed && !isFirst {
		return nil
	}
	m := rangeInSum.FindStringSubmatch(strings.Map(plain, string(s.runes[s.at:])))
	if m == nil {
		return nil
	}
	low, _ := strconv.Atoi(m[1])
	high, _ := strconv.Atoi(m[2])
	if !mayBeRange(low, high, isFirst) {
		return nil
	}
	written := m[1] + "-" + m[2]
	respelled := func(with string) string { return s.respelled(s.at, s.at+len(written), with) }
	return s.twoReadings(s.at, written+" could be a range, or one number less another",
		option{"for dice", respelled(rangeReadings(written)[0])}, option{"to subtract", respelled(m[1] + "+-" + m[2])})
}

func parseRange(text string, readings []string) (*Dice, error) {
	if len(readings) == 1 {
		return newScanner(readings[0]).whole()
	}
	const mostOffered = 4
	if len(readings) > mostOffered {
		readings = append(readings[:mostOffered-1], readings[len(readings)-1])
	}
	reason := "it is a range, which different dice can give: write " + strings.Join(readings, " or ")
	return nil, &Error{Text: text, Column: 1, Reason: reason, twoReadings: true}
}

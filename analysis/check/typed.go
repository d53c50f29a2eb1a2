package check

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/configs"
	"riposte/variants"
	"riposte/variants/dice"
)

// This file turns a test such as "2d6 + skill >= difficulty" into a rule file.

const (
	name       = `[\pL_][\pL\d_]*`
	bracketed  = `\((?:[^()]|\([^()]*\))*\)`
	amount     = `(?:\d+|` + bracketed + `)`
	comparison = `(?:[<>=!]=|[<>=])`
	// Dice keep the comparison after a step that takes one, as in cs>=5. Any other is a token of its own.
	diceSteps = `(?:(?:cs|df|ro|rr|x|e|f)(?:(?:[<>]=?|=)(?:` + amount + `|` + name + `)|` + amount + `)?|` +
		`(?:kh|kl|dh|dl|k|min|max|mi|ma)` + amount + `?|!)*`
	someDice = `(?i:(?:` + amount + `?d(?:` + amount + `|%|f\b|\{[^{}]*\})|\{[^{}]*\})` + diceSteps + `)`
)

var (
	token        = regexp.MustCompile(`^(?:` + someDice + `|` + name + `|\d*\.?\d+|` + comparison + `|//|[-+*/(),])`)
	isDice       = regexp.MustCompile(`^` + someDice + `$`)
	isName       = regexp.MustCompile(`^` + name + `$`)
	isComparison = regexp.MustCompile(`^` + comparison + `$`)
	inDice       = regexp.MustCompile(bracketed + `|[<>=]` + name)
	anyDice      = regexp.MustCompile(`(?i)(?:^|[^\pL_])d(?:\d|%|f\b|[({])|[<>=]`)
	nameAsCount  = regexp.MustCompile(`(` + name + `|\d+) +([dD][\d%({])`)

	keyboard = strings.NewReplacer("≥", ">=", "≤", "<=", "≠", "<>", "!=", "<>", "=>", ">=", "=<", "<=",
		"−", "-", "–", "-", "×", "*", "÷", "/", "\u00a0", " ")

	joiners   = []string{"and", "or", "not"}
	functions = []string{"min", "max", "abs", "floor", "ceil", "round"}
)

// IsTest reports that some text is a test, and not the name of a rule file.
func IsTest(text string) bool {
	return anyDice.MatchString(text) && !strings.HasSuffix(strings.ToLower(text), ".star") && !slices.Contains(variants.AllNames(), text)
}

// A translator writes a test in the language of rule files.
type translator struct {
	names  []string // that have been given values, folded
	isDice []bool
	used   []bool
}

// OfTest asks about a test, whose names take their values from some settings.
func OfTest(test string, settings []configs.Setting) (Question, error) {
	q := Question{Test: strings.TrimSpace(test), Names: map[string]string{}}
	var t translator
	var file strings.Builder
	settings = slices.Clone(settings)
	for i, s := range settings {
		axis, err := s.Expand(nil)
		if err != nil {
			return q, err
		}
		paths := make([]string, len(axis.Paths))
		for j, own := range axis.Paths {
			usual, err := t.declare(own, axis, j)
			if err != nil {
				return q, err
			}
			fmt.Fprintf(&file, "stat(\"v%d\", %s)\n", len(t.names)-1, usual)
			paths[j] = fmt.Sprintf("a.v%d", len(t.names)-1)
			q.Names[paths[j]] = own
		}
		settings[i].Path = strings.Join(paths, "/")
	}
	code, err := t.translate(keyboard.Replace(q.Test))
	if err != nil {
		return q, fmt.Errorf("cannot read the test %q: %w", q.Test, err)
	} else if i := slices.Index(t.used, false); i >= 0 {
		return q, fmt.Errorf("the test %q has no %s in it, so that value would change nothing", q.Test, t.names[i])
	}
	if q.Rules, err = variants.Parse("check.star", file.String()+"def check(me):\n    return "+code+"\n"); err != nil {
		return q, q.inOwnWords(err, nil)
	}
	q.Set, q.Axes, err = analysis.Spread(q.Rules, settings)
	return q, err
}

// declare takes a name's values, and gives a default of their kind.
func (t *translator) declare(own string, axis configs.Axis, column int) (usual string, err error) {
	if slices.Contains(t.names, configs.Fold(own)) {
		return "", fmt.Errorf("%s is given twice. For several values, list them: %[1]s=1,2", own)
	}
	usual = "0"
	for _, step := range axis.Steps {
		text := step[column].Value
		if n, err := configs.ParseNumber(text); err == nil && n != float64(int(n)) && usual == "0" {
			usual = "0.5"
		} else if _, notDice := dice.Parse(text); err != nil && (notDice != nil || dice.IsRange(text)) {
			return "", fmt.Errorf("%s must be a number or dice, not %q. A range is written 1..6", own, text)
		} else if err != nil {
			usual = `"d6"`
		}
	}
	t.names, t.isDice, t.used = append(t.names, configs.Fold(own)), append(t.isDice, usual == `"d6"`), append(t.used, false)
	return usual, nil
}

// A piece is a token, and whether it follows the last with no space.
type piece struct {
	text    string
	isTight bool
}

func split(text string) (pieces []piece, err error) {
	text = nameAsCount.ReplaceAllStringFunc(text, func(found string) string {
		m := nameAsCount.FindStringSubmatch(found)
		if slices.Contains(joiners, strings.ToLower(m[1])) {
			return found
		}
		return "(" + m[1] + ")" + m[2]
	})
	for rest := strings.TrimSpace(text); rest != ""; {
		bare := strings.TrimSpace(rest)
		found := token.FindString(bare)
		if strings.HasPrefix(bare, "<>") {
			found, bare = "!=", "!="+bare[2:]
		} else if word := regexp.MustCompile(`^` + name).FindString(bare); len(word) > len(found) {
			found = word
		}
		if found == "" {
			return nil, fmt.Errorf("did not expect %q", string([]rune(bare)[:1]))
		}
		pieces, rest = append(pieces, piece{found, len(bare) == len(rest)}), bare[len(found):]
	}
	return pieces, nil
}

// countingDice gives dice the comparison that follows them closely, in a test that has another: 6d6>=5 >= 2.
func countingDice(pieces []piece) (joined []piece) {
	for len(pieces) > 0 {
		end := 1
		for end < len(pieces) && pieces[end].text != "and" && pieces[end].text != "or" {
			end++
		}
		clause, comparisons := slices.Clone(pieces[:end]), 0
		for _, p := range clause {
			if isComparison.MatchString(p.text) {
				comparisons++
			}
		}
		for i := 0; i+2 < len(clause) && comparisons > 1; i++ {
			if isComparison.MatchString(clause[i].text) && comparisons == 2 && len(clause) == end {
				break // 1<d6<4 is a band of totals
			} else if isDice.MatchString(clause[i].text) && isComparison.MatchString(clause[i+1].text) &&
				clause[i+1].isTight && clause[i+2].isTight {
				clause[i].text += "cs" + strings.Replace(clause[i+1].text, "==", "=", 1) + clause[i+2].text
				clause, comparisons = slices.Delete(clause, i+1, i+3), comparisons-1
			}
		}
		joined, pieces = append(joined, clause...), pieces[end:]
	}
	return joined
}

func (t *translator) translate(text string) (string, error) {
	pieces, err := split(text)
	if err != nil {
		return "", err
	}
	pieces = countingDice(pieces)
	code := make([]string, len(pieces))
	for i, p := range pieces {
		lower := strings.ToLower(p.text)
		switch isCall := i+1 < len(pieces) && pieces[i+1].text == "("; {
		case isDice.MatchString(p.text):
			code[i], err = t.roll(p.text)
		case slices.Contains(joiners, lower), isCall && slices.Contains(functions, lower):
			code[i] = lower
		case isName.MatchString(p.text):
			code[i], err = t.value(p.text)
		case p.text == "=":
			code[i] = "=="
		case len(p.text) > 1 && strings.Trim(p.text, "0123456789") == "": // d100 <= 05
			code[i] = strings.TrimLeft(p.text[:len(p.text)-1], "0") + p.text[len(p.text)-1:]
		default:
			code[i] = p.text
		}
		if err != nil {
			return "", err
		}
	}
	return strings.Join(code, " "), nil
}

func (t *translator) value(own string) (string, error) {
	i := slices.Index(t.names, configs.Fold(own))
	if i < 0 {
		if near, found := configs.Nearest(own, t.names); found {
			return "", fmt.Errorf("%s has no value. Did you mean %q? A number of dice is written (%[2]s)d6", own, near)
		}
		return "", fmt.Errorf("%s has no value. Give it one, or several, as in %[1]s=0..4", own)
	}
	if t.used[i] = true; t.isDice[i] {
		return fmt.Sprintf("roll(me.v%d)", i), nil
	}
	return fmt.Sprintf("me.v%d", i), nil
}

// roll adds 0, since a rule file is refused for a test that a bare roll can never meet.
func (t *translator) roll(text string) (code string, err error) {
	var values []string
	pattern := inDice.ReplaceAllStringFunc(strings.ReplaceAll(text, "%", "100"), func(found string) string {
		sign := found[:len(found)-len(strings.TrimLeft(found, "<>="))]
		value, failed := t.translate(found[len(sign):])
		values, err = append(values, value), errors.Join(err, failed)
		return sign + "%d"
	})
	if values == nil {
		_, err = dice.Parse(pattern)
		return fmt.Sprintf("(roll(%q) + 0)", pattern), err
	}
	return fmt.Sprintf("roll(%q %% (%s,))", pattern, strings.Join(values, ", ")), err
}

// inOwnWords takes from an error all that belongs to the file that the test became.
func (q Question) inOwnWords(err error, settings []configs.Setting) error {
	e, isPlaced := errors.AsType[*configs.Error](err)
	switch {
	case !isPlaced:
		return err
	case strings.Contains(e.Message, "does not associate"):
		return fmt.Errorf("the test %q has two comparisons in a row. Join two tests with and, or count successes as in 6d6cs>=5 >= 2", q.Test)
	case settings == nil && q.Rules == nil:
		return fmt.Errorf("cannot read the test %q. It is written as in: 2d6 + skill >= difficulty", q.Test)
	}
	where := ""
	for _, s := range settings {
		where += " " + q.Name(s.Path) + "=" + s.Value
	}
	return fmt.Errorf("the test %q cannot be worked out%s: %s", q.Test, strings.Replace(where, " ", " at ", 1), e.Message)
}

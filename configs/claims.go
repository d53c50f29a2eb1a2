package configs

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
)

// A Claim is something said of a metric, which a study checks and gives a verdict on.
type Claim struct {
	Text     string // as written
	Metric   string // as typed
	Relation Relation
	Bound    Target // for Within
	// Of and Than are what Higher, Lower and Same compare, and Where the only
	// matchups meant. Each is a rule set, a draft, or varied settings.
	Of, Than, Where string
	Along           string // the varied setting that Flat, Rises or Falls is about, if it is named
	// Margin is the least difference that counts, or the most that Flat and Same allow.
	Margin float64
	At     Place
}

// Relation is what a claim says of its metric.
type Relation int

// The relations.
const (
	Within Relation = iota
	Flat
	Rises
	Falls
	Higher
	Lower
	Same
)

const claimMargin = `([+\d.][\d.,]* ?(?:%|points?)?)`

var (
	claimStop  = regexp.MustCompile(`([^.])\.$`) // a full stop, not an open range
	claimWhere = regexp.MustCompile(`(?i)^(.+) where (.+)$`)
	claimForms = []struct {
		relation Relation
		pattern  *regexp.Regexp // metric, two names, margin
	}{
		{Flat, regexp.MustCompile(`(?i)^(.+?) is flat(?: (?:along|with) (\S+))?()(?: within ` + claimMargin + `)?$`)},
		{Rises, regexp.MustCompile(`(?i)^(.+?) rises(?: (?:along|with) (\S+))?()()$`)},
		{Falls, regexp.MustCompile(`(?i)^(.+?) falls(?: (?:along|with) (\S+))?()()$`)},
		{Higher, regexp.MustCompile(`(?i)^(.+?) is higher (?:under|with|in|at) (["“'‘].+?["”'’]|.+?) than (?:under )?(.+?)(?: by ` + claimMargin + `)?$`)},
		{Lower, regexp.MustCompile(`(?i)^(.+?) is lower (?:under|with|in|at) (["“'‘].+?["”'’]|.+?) than (?:under )?(.+?)(?: by ` + claimMargin + `)?$`)},
		{Same, regexp.MustCompile(`(?i)^(.+?) is the same (?:under|with|in|at) (["“'‘].+?["”'’]|.+?) (?:and|as) (?:under )?(.+?)(?: within ` + claimMargin + `)?$`)},
	}
	claimBound = regexp.MustCompile(`^[^=<>\s]+\s*[=<>]`)
)

func parseClaim(text string) (Claim, error) {
	c := Claim{Text: oneLine(text)}
	text = claimStop.ReplaceAllString(plain(c.Text), "$1")
	if m := claimWhere.FindStringSubmatch(text); m != nil {
		text, c.Where = m[1], unquote(m[2])
	}
	var err error
	for _, form := range claimForms {
		m := form.pattern.FindStringSubmatch(text)
		if m == nil {
			continue
		}
		c.Metric, c.Relation = m[1], form.relation
		if c.Relation < Higher {
			c.Along = m[2]
		} else {
			c.Of, c.Than = unquote(m[2]), unquote(m[3])
		}
		c.Margin, err = parseMargin(m[4])
		return c, claimError(c, err)
	}
	if !claimBound.MatchString(text) {
		return c, claimError(c, errorf(`write it like "a.hit = 40%%..60%%", "a.hit is flat", "a.hit rises", "a.hit is higher under X than Y" or "a.hit is the same under X and Y"`))
	}
	c.Bound, err = parseTarget(text)
	c.Metric = c.Bound.Metric
	return c, claimError(c, err)
}

func claimError(c Claim, err error) error {
	if err == nil {
		return nil
	}
	return errorf("claim %s: %v", quote(c.Text), err)
}

// parseMargin reads 2, 5% or 5 points. The last two are both 0.05.
func parseMargin(text string) (float64, error) {
	if text == "" {
		return 0, nil
	}
	digits := strings.TrimRight(strings.ToLower(text), " %points")
	n, err := parseDecimal(digits)
	if err != nil {
		return 0, err
	}
	if len(digits) < len(text) {
		n = times(n, 1, 100)
	}
	return toFloat(n), nil
}

func (r *studyReader) claims(n *yaml.Node) []Claim {
	var claims []Claim
	seen := map[string]Place{}
	for _, item := range items(n) {
		word, ok := r.scalar(item, `each claim, such as "a.fumble is flat",`)
		if !ok {
			continue
		}
		c, err := parseClaim(word.Text)
		if c.At = word.At; err != nil {
			r.add(word.At, err)
		} else if r.once(seen, c.Text, word) {
			claims = append(claims, c)
		}
	}
	return claims
}

// sides reads what the study's sentences are to call a and b.
func (r *studyReader) sides(n *yaml.Node) (names [2]string) {
	const form = `write sides like {a: the veteran, b: the rabble}`
	r.leaves(n, func(e entry) {
		side := strings.Index("ab", Fold(e.key.Text))
		if word, ok := r.value(e); len(e.key.Text) != 1 || side < 0 {
			r.addf(e.key.At, "there is no side %s: %s", quote(e.key.Text), form)
		} else if ok {
			names[side] = oneLine(word.Text)
		}
	}, func(word Word) { r.addf(word.At, form) })
	return names
}

package configs

import (
	"slices"

	"go.yaml.in/yaml/v4"
)

// A Rate asks a study's section for the fighters' points. Its texts are as typed.
type Rate struct {
	Only, Base, Against, For string
	Grades                   []string // as in "hard: a.win=80%"
	Quick                    bool
	At                       Place
}

var rateKeys = []string{"only", "base", "against", "for", "grades", "quick"}

// rate reads "rate: yes", "rate: no", or a group of rateKeys.
func (r *studyReader) rate(e entry) *Rate {
	rate := &Rate{At: e.key.At}
	if e.value.Kind != yaml.MappingNode {
		if isNull(e.value) || r.yesOrNo(e) {
			return rate
		}
		return nil
	}
	texts := map[string]*string{"only": &rate.Only, "base": &rate.Base, "against": &rate.Against, "for": &rate.For}
	for _, e := range r.entries(e.value) {
		switch key := Fold(e.key.Text); {
		case key == "base" && e.value.Kind == yaml.MappingNode: // goblin: 10
			if pairs := r.pairs(e, "="); len(pairs) == 1 {
				rate.Base = pairs[0]
			} else {
				r.addf(e.key.At, `the base is one fighter, as in "base: goblin=10"`)
			}
		case texts[key] != nil:
			word, _ := r.value(e)
			*texts[key] = word.Text
		case key == "grades":
			rate.Grades = r.pairs(e, ": ")
		case key == "quick":
			rate.Quick = r.yesOrNo(e)
		default:
			r.addf(e.key.At, `%s is not a key of "rate". %s`, quote(e.key.Text), Suggest(e.key.Text, rateKeys))
		}
	}
	return rate
}

// pairs reads "name: value" lines, or a list of texts.
func (r *studyReader) pairs(e entry, joint string) (pairs []string) {
	r.leaves(e.value, func(pair entry) {
		if word, ok := r.value(pair); ok {
			pairs = append(pairs, pair.key.Text+joint+word.Text)
		}
	}, func(word Word) { pairs = append(pairs, word.Text) })
	return pairs
}

func (r *studyReader) yesOrNo(e entry) bool {
	word, ok := r.value(e)
	yes := slices.Contains([]string{"yes", "true", "on", "all"}, Fold(word.Text))
	if ok && !yes && !slices.Contains([]string{"no", "false", "off", "none"}, Fold(word.Text)) {
		r.addf(word.At, "%s must be yes or no, not %s", quote(e.key.Text), quote(word.Text))
	}
	return yes
}

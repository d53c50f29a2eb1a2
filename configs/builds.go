package configs

import (
	"strings"

	"go.yaml.in/yaml/v4"
)

// Builds asks a study's section for the best way to spend some points. Its texts are as typed.
type Builds struct {
	Spend, On, Against string
	Each, Costs        []string // as in "0..5", or "might=0..3"
	At                 Place
}

var buildsKeys = []string{"spend", "on", "each", "cost", "against"}

func (r *studyReader) builds(e entry) *Builds {
	if e.value.Kind != yaml.MappingNode {
		r.addf(e.key.At, `"builds" needs lines under it, such as "spend: 10" and "on: might, agility"`)
		return nil
	}
	b := &Builds{At: e.key.At}
	for _, e := range r.entries(e.value) {
		switch Fold(e.key.Text) {
		case "spend":
			word, _ := r.value(e)
			b.Spend = word.Text
		case "against":
			word, _ := r.value(e)
			b.Against = word.Text
		case "on":
			b.On = r.joined(e)
		case "each":
			b.Each = r.perStat(e)
		case "cost", "costs":
			b.Costs = r.perStat(e)
		default:
			r.addf(e.key.At, `%s is not a key of "builds". %s`, quote(e.key.Text), Suggest(e.key.Text, buildsKeys))
		}
	}
	return b
}

// joined reads a list, or one text with commas, as the latter.
func (r *studyReader) joined(e entry) string {
	var texts []string
	for _, word := range r.words(e) {
		texts = append(texts, word.Text)
	}
	return strings.Join(texts, ",")
}

// perStat reads one list for every stat, or "stat: list" lines, in which "others" stands for the rest.
func (r *studyReader) perStat(e entry) (texts []string) {
	var loose []string
	r.leaves(e.value, func(pair entry) {
		if Fold(pair.key.Text) == "others" {
			texts = append(texts, r.joined(pair))
		} else {
			texts = append(texts, pair.key.Text+"="+r.joined(pair))
		}
	}, func(word Word) {
		if strings.Contains(word.Text, "=") {
			texts = append(texts, word.Text)
		} else {
			loose = append(loose, word.Text)
		}
	})
	if len(loose) > 0 {
		texts = append(texts, strings.Join(loose, ","))
	}
	return texts
}

package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"riposte/analysis/fact"
	"riposte/analysis/rating"
	"riposte/analysis/space"
	"riposte/analysis/study"
	"riposte/engine"
	"riposte/reports/wording"
)

// A remark is a sentence or two of a study's answer.
type remark struct {
	study.Remark
	text string
}

// remarksOf words all that a section has to say: its ratings, its own remarks, then its parts'.
func remarksOf(s *study.Section) []remark {
	var all []remark
	for _, r := range s.Ratings {
		for _, text := range ratingSentences(r) {
			if len(s.Ratings) > 1 {
				text = r.Question.Rules.Name + ": " + text
			}
			all = append(all, remark{study.Remark{Lead: true}, text})
		}
	}
	ofParts := each(s.Parts, func(p *study.Part) []study.Remark { return p.Remarks })
	for _, r := range slices.Concat(s.Remarks, slices.Concat(ofParts...)) {
		text := sentence(s, wording.About(r.Opponents), r.Fact)
		if r.Rules != "" {
			text = wording.Under(r.Rules, text)
		}
		all = append(all, remark{r, text})
	}
	return all
}

// sentence words the fact of a remark.
func sentence(s *study.Section, v wording.About, f any) string {
	switch f := f.(type) {
	case fact.Balance:
		return v.Balance(f)
	case fact.Champion:
		return wording.Champion(f)
	case fact.ChoiceEffect:
		return wording.ChoiceEffect(f)
	case fact.Conclusion:
		return v.Advice(f)
	case fact.Contrast:
		return v.Contrast(f)
	case fact.Effects:
		return v.Effects(f)
	case fact.EncounterSummary:
		return wording.EncounterSummary(f)
	case fact.Enough:
		return v.Enough(f)
	case fact.Numbers:
		return cmp.Or(wording.Tipping(f), wording.Numbers(f))
	case fact.PlacedVerdict:
		return v.Target(f)
	case fact.Ranking:
		return v.Ranking(f)
	case []fact.Role:
		return wording.Roles(engine.A, f)
	case fact.Spans:
		return v.Spans(f)
	case fact.Summary:
		return v.Summary(f)
	case fact.WidestGaps:
		return v.Widest(f)
	case fact.Worth:
		return wording.Worth(f, true)
	case []*study.Topic:
		return headlines(f, standardParts(s))
	}
	panic(fmt.Sprintf("no words for a %T", f))
}

func ratingSentences(r *rating.Rating) []string {
	texts := []string{strings.TrimSpace(wording.PointsRange(&r.Rating) + " " + wording.Fairness(&r.Rating)), wording.Dependents(&r.Rating)}
	if r.Audit != nil {
		texts = append(texts, wording.Audit(r.Audit))
	}
	if t := r.Encounters; t != nil {
		texts = append(texts, wording.Encounters(t, func(row int) string { return space.Recite(space.Combine(t.Axes, row).Settings) }))
	}
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

func standardParts(s *study.Section) []*study.Part {
	return slices.DeleteFunc(slices.Clone(s.Parts), func(p *study.Part) bool { return p.Curves == nil })
}

// headlines says how the headline figures go with the main stat.
func headlines(topics []*study.Topic, parts []*study.Part) string {
	opening := wording.StatTrendsLead(each(parts, func(p *study.Part) string { return p.Curves.Stat }))
	var texts []string
	for i, t := range topics {
		// Rules that count no attacks have only the length of a fight to tell.
		if t.Headline || i == 0 {
			texts = append(texts, wording.Capital(opening+wording.About(t.Opponents).StatTrends(t.Trends, len(parts))))
			opening = ""
		}
	}
	return strings.Join(texts, " ")
}

// topicSentences is the caption of a topic's plot.
func topicSentences(s *study.Section, t *study.Topic) []string {
	v, parts := wording.About(t.Opponents), standardParts(s)
	var texts, lacking []string
	for i, c := range t.Trends {
		texts = append(texts, under(parts, t.Parts[i], wording.Capital(v.StatTrend(c))))
	}
	if len(t.Comparisons) > 0 {
		compared := each(t.Comparisons, func(f any) string { return sentence(s, v, f) })
		texts = append(texts, wording.BetweenEquals(strings.Join(compared, " ")))
	}
	for _, p := range parts {
		if !slices.Contains(t.Parts, p) {
			lacking = append(lacking, p.Question.Rules.Name)
		}
	}
	if len(lacking) > 0 {
		texts = append(texts, wording.Lacking(lacking))
	}
	return texts
}

// under names a part's rule set, if it is one of several.
func under(parts []*study.Part, p *study.Part, text string) string {
	if len(parts) == 1 {
		return text
	}
	return wording.Under(p.Question.Rules.Name, text)
}

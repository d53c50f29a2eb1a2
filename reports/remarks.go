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
	text    string
	detail  string // what it rests on
	assumed bool   // another reading of an assumption overturns it
}

// remarksOf words all that a section has to say: its ratings, its own remarks, then its parts'.
func remarksOf(s *study.Section) []remark {
	all := buildsRemarks(s)
	for _, r := range s.Ratings {
		for _, text := range ratingSentences(r) {
			if len(s.Ratings) > 1 {
				text = r.Question.Rules.Name + ": " + text
			}
			all = append(all, remark{Remark: study.Remark{Lead: true}, text: text})
		}
	}
	ofParts := each(s.Parts, func(p *study.Part) []study.Remark { return p.Remarks })
	for _, r := range slices.Concat(s.Remarks, slices.Concat(ofParts...)) {
		v := wording.About(r.Opponents)
		told := remark{Remark: r, text: wording.Qualified(sentence(s, v, r.Fact), r.Partial)}
		switch f := r.Fact.(type) {
		case fact.Balance:
			told.detail, told.assumed = v.BalanceCaveats(f), wording.RestsOnAssumptions(f.Caveats)
		case fact.Enough:
			told.detail, told.assumed = v.EnoughCaveats(f), wording.RestsOnAssumptions(f.Caveats)
			if f.Advised {
				told.text = strings.Join(strings.Fields(told.text+" "+v.AtMost(f)+" "+v.Risk(f.Caveats)), " ")
			}
		case fact.Caveats:
			told.detail = v.Caveats(f)
		}
		if r.Rules != "" && told.text != "" {
			told.text = wording.Under(r.Rules, told.text)
		}
		all = append(all, told)
	}
	return all
}

// sentence words the fact of a remark.
func sentence(s *study.Section, v wording.About, f any) string {
	switch f := f.(type) {
	case fact.Balance:
		return v.Balance(f)
	case fact.BestPlay:
		return v.BestPlay(f)
	case fact.Champion:
		return wording.Champion(f)
	case fact.ChoiceEffect:
		return wording.EffectOnWins(f)
	case fact.Conclusion:
		return v.Advice(f)
	case fact.Contrast:
		return v.Contrast(f)
	case fact.Caveats:
		return v.Risk(f)
	case []fact.Reversal:
		return wording.Reversals(f)
	case fact.Cast:
		return v.Cast(f)
	case fact.Ends:
		return v.Ends(f)
	case fact.Effect:
		return v.Effect(f)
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
	case fact.Trends:
		return v.Trends(f)
	case fact.Summary:
		return v.Summary(f)
	case fact.WidestGaps:
		return v.Widest(f)
	case fact.Worth:
		return wording.Worth(f, true)
	case []*study.Topic:
		return headlines(s)
	}
	panic(fmt.Sprintf("no words for a %T", f))
}

func ratingSentences(r *rating.Rating) []string {
	texts := []string{strings.TrimSpace(wording.PointsRange(&r.Rating) + " " + wording.Fairness(&r.Rating)), wording.Dependents(&r.Rating)}
	if r.Pair != nil && r.Pair.IsBetter {
		texts = append(texts, wording.TwoNumbers(&r.Rating))
	}
	if len(r.Basis.Shifts) > 0 {
		texts = append(texts, wording.Basis(r.Basis))
	}
	if r.Audit != nil { // it is what was asked
		texts = slices.Insert(texts, 0, wording.Audit(r.Audit))
	}
	if t := r.Encounters; t != nil {
		texts = append(texts, wording.Encounters(t, func(row int) string { return space.Recite(space.Combine(t.Axes, row).Settings) }))
	}
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

func standardParts(s *study.Section) []*study.Part {
	return slices.DeleteFunc(slices.Clone(s.Parts), func(p *study.Part) bool { return p.Curves == nil })
}

func headlineTopics(s *study.Section) []*study.Topic {
	return slices.DeleteFunc(slices.Clone(s.Topics), func(t *study.Topic) bool { return !t.Headline })
}

// headlines says how the headline figures go with the main stat.
func headlines(s *study.Section) string {
	topics, parts := headlineTopics(s), standardParts(s)
	if len(topics) == 0 {
		return ""
	}
	v := wording.About(topics[0].Opponents)
	if len(parts) == 1 {
		return v.Headlines(each(topics, func(t *study.Topic) fact.StatTrend { return t.Trends[0] }))
	}
	return v.HeadlinesCompared(each(topics, func(t *study.Topic) []fact.StatTrend { return t.Trends }), len(parts))
}

// topicSentence says what a topic's plot shows of one of its rule sets.
func topicSentence(s *study.Section, t *study.Topic, i int) string {
	return under(standardParts(s), t.Parts[i], wording.About(t.Opponents).StatTrend(t.Trends[i]))
}

// under names a part's rule set, if it is one of several.
func under(parts []*study.Part, p *study.Part, text string) string {
	if len(parts) == 1 {
		return text
	}
	return wording.Under(p.Question.Rules.Name, text)
}

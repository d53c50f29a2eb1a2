package wording

import (
	"fmt"
	"slices"
	"strings"

	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/internal/numeral"
)

// Refused says how many combinations were passed over and why, or is "".
func Refused(r fact.Refused, noun string) string {
	if r.Count == 0 {
		return ""
	}
	why, _, _ := strings.Cut(r.Why.Error(), "\n")
	return fmt.Sprintf("The rules refuse %s, which %s passed over%s %s (%s).", Count(r.Count, noun),
		either(r.Count == 1, "was", "were"), either(r.Count == 1, ":", ", such as"), r.First, strings.TrimSuffix(why, "."))
}

// Build names a build, as in "might 3, agility 2".
func Build(f *fact.Builds, b fact.Build) string {
	var parts []string
	for i, v := range b.Values {
		parts = append(parts, f.Stats[i].Name+" "+v.String())
	}
	return strings.Join(parts, ", ")
}

// Opponent names what the scores of some builds are against.
func Opponent(f *fact.Builds) string {
	return either(f.OfFoe, "the foe", either(len(f.Mix) == 1, "the best build", "the mix"))
}

// BestBuilds answers "is there one best way to spend my points?".
func BestBuilds(f *fact.Builds) string {
	ways := fmt.Sprintf("%s to spend %s %s", Count(f.Count, "way"), typed(f.Spend), either(f.Spend == 1, "point", "points"))
	best, exact := f.Mix[0], f.Effort.IsExact()
	isProved := exact && !f.Screened
	if len(f.Rivals) == 0 && len(f.Mix) == 1 {
		return "The rules allow only one build: " + Build(f, best) + "."
	}
	var next, nextScore string
	if len(f.Rivals) > 0 {
		next, nextScore = Build(f, f.Rivals[0]), estimate.Beside(f.Rivals[0].Score, 0.5)
	}
	others := Count(f.Level, "other build")
	if f.Screened && f.Level >= len(f.Rivals) {
		others = "At least " + others // those that were screened out are not counted
	}
	level := others + either(exact, either(f.Level == 1, " does", " do")+" just as well", " cannot be told from it in these fights")
	switch {
	case f.Beaten:
		return fmt.Sprintf("No answer was settled among the %s: %s still scores %s against the best that was found.", ways, next, nextScore)
	case f.OfFoe && f.Level > 0:
		return fmt.Sprintf("Of the %s, %s does as well as any against this foe, and scores %s. %s.",
			ways, Build(f, best), best.Score.Brief(), level)
	case f.OfFoe:
		own, rival := estimate.Pair(best.Score, f.Rivals[0].Score)
		return fmt.Sprintf("Of the %s, the best against this foe is %s, which scores %s. Next is %s, with %s.",
			ways, Build(f, best), own, next, rival)
	case len(f.Mix) == 1 && f.Level > 0:
		return fmt.Sprintf("Of the %s, none %s %s. %s.", ways, either(isProved, "beats", "was found to beat"), Build(f, best), level)
	case len(f.Mix) == 1:
		return fmt.Sprintf("One of the %s is dominant: %s beats every other. The nearest is %s, which scores %s against it.",
			ways, Build(f, best), next, nextScore)
	}
	var parts []string
	for _, b := range f.Mix[:min(len(f.Mix), 4)] {
		parts = append(parts, fmt.Sprintf("%s (%s)", Build(f, b), MixPart(b.Weight)))
	}
	text := fmt.Sprintf("%s among the %s. %s a mix of %d, drawn before the fight%s %s.",
		either(isProved, "There is no one best build", "No one best build was found"), ways,
		either(isProved, "Nothing beats", "Nothing was found to beat"), len(f.Mix),
		either(len(parts) < len(f.Mix), ", led by", ":"), strings.Join(parts, "; "))
	return text + either(exact, "", " The weights come from samples, so they are rough.")
}

// MixPart writes a build's part in a mix.
func MixPart(part float64) string {
	return either(part < 0.0005, "under 0.1", numeral.Fixed(100*part, 1)) + "%"
}

// BuildAdvice names the stats that are never worth buying or always worth their most, a sentence each.
func BuildAdvice(f *fact.Builds) (texts []string) {
	for _, s := range f.Stats {
		least, most := s.Levels[0], s.Levels[len(s.Levels)-1]
		score := func() string {
			text, _ := estimate.Pair(s.Otherwise, f.Mix[0].Score)
			return text + " against " + Opponent(f)
		}
		switch s.Advice {
		case fact.NeverBuy:
			texts = append(texts, fmt.Sprintf("%s is never worth buying%s: the best build that spends more on it scores %s.",
				s.Name, either(least.Cost == 0, "", " past "+least.Value.String()), score()))
		case fact.AlwaysBuy:
			texts = append(texts, fmt.Sprintf("%s is always worth its most, %s: the best build that spends less on it scores %s.",
				s.Name, most.Value, score()))
		}
	}
	if len(texts) == 0 && f.Level == 0 && !f.Beaten {
		return []string{"No stat is always left at its least or taken to its most."}
	}
	return texts
}

// BuildsEffort says how the scores were had, with all that is needed to repeat them.
func BuildsEffort(f *fact.Builds, seed uint64) string {
	if f.Screened && f.Effort.IsExact() {
		return fmt.Sprintf("The scores are exact. The builds were first screened by samples, seed %d.", seed)
	}
	return Effort(f.Effort, seed)
}

// BuildsMethod says what a score is, and how the builds were tried.
func BuildsMethod(f *fact.Builds, hasPayoff bool) string {
	text := "A score is the share of fights won against " + Opponent(f) + ", with a half for those that nobody wins. "
	if hasPayoff {
		text += "It is not the rules' payoff: for that, tune with the target a.score=max. "
	}
	if f.Plays.IsLearned() {
		text += "Its interval leaves out the luck of learning. "
	}
	if f.Screened {
		text += "Every build was tried, and those that trailed were dropped after a few fights."
	} else {
		text += "Every build was tried."
	}
	if slices.ContainsFunc(slices.Concat(f.Mix, f.Rivals), func(b fact.Build) bool { return b.Spent < f.Spend }) {
		text += " A build may leave points that can buy nothing more."
	}
	return text
}

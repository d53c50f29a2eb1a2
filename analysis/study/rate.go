package study

import (
	"context"
	"errors"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/rating"
	"riposte/configs"
	"riposte/variants"
)

// rateJob is a section's rating under one rule set, checked and not yet played.
type rateJob struct {
	q analysis.Question
	p rating.Pricing
}

// rate plans a section that asks for points. What it varies makes the rows of its encounter table.
func (p *studyReader) rate(section *Section, s configs.Section, part *Part) {
	if len(s.Tune)+len(s.Drafts)+len(s.Targets)+len(s.Claims) > 0 {
		p.note(s.Rate.At.Errorf("a section with rate cannot have tune, drafts, targets or claims: give those a section of their own"))
		return
	}
	// A study's duels and method are meant for single matchups, not for thousands.
	q := analysis.Question{Rules: part.Question.Rules, Set: part.Question.Set, Seed: part.Question.Seed}
	q.Set = slices.DeleteFunc(slices.Clone(q.Set), func(s configs.Setting) bool { // the teams of its other sections
		return slices.Contains([]string{"a.team", "b.team", "both.team"}, s.Path)
	})
	job := rateJob{q, rating.Pricing{
		Only: s.Rate.Only, Base: s.Rate.Base, Against: s.Rate.Against, For: s.Rate.For,
		Grades: s.Rate.Grades, Quick: s.Rate.Quick, Vary: part.vary,
	}}
	if errors.Join(p.problems...) != nil {
		return
	}
	if err := rating.Check(job.q, job.p); err != nil {
		p.note(s.Rate.At.Errorf("%v", err))
	}
	section.toRate = append(section.toRate, job)
}

// withPricesNoted keeps a column of prices from being reported as passed over.
func withPricesNoted(sections []configs.Section) []configs.Section {
	sections = slices.Clone(sections)
	for _, s := range sections {
		if s.Rate == nil || s.Rate.Against == "" || len(s.Rules) != 1 {
			continue
		}
		rules, err := variants.LoadWith(s.Rules[0].Text, configs.TableFiles{
			Weapons: s.Weapons.Text, Fighters: s.Fighters.Text, Columns: s.Columns,
		})
		if err != nil || !rules.IsSpareColumn(s.Rate.Against) {
			continue
		}
		for i, other := range sections {
			if other.Fighters.Text == s.Fighters.Text && other.Columns == s.Columns && len(other.Rules) == 1 &&
				other.Rules[0].Text == s.Rules[0].Text {
				sections[i].Columns = strings.TrimPrefix(s.Columns+", notes="+configs.Fold(s.Rate.Against), ", ")
			}
		}
	}
	return sections
}

// roughPerUnit is how many of a rating's short matchups take about as long as one of a study's.
const roughPerUnit = 20

func (j rateJob) units() int {
	return rating.Units(len(j.q.Rules.FighterNames()), j.p.Quick) / roughPerUnit
}

// ratingBar passes a rating's progress on in a study's units.
type ratingBar struct{ analysis.Progress }

func (s ratingBar) Advance(units float64) { s.Progress.Advance(units / roughPerUnit) }

// answerRatings plays a section's ratings.
func answerRatings(ctx context.Context, l *analysis.Lab, s *Section, bar *oneBar) error {
	l.Progress = ratingBar{bar}
	defer func() { l.Progress = bar }()
	for _, job := range s.toRate {
		bar.next(job.units())
		r, err := rating.Run(ctx, l, job.q, job.p)
		if err != nil {
			return err
		}
		s.Ratings = append(s.Ratings, r)
	}
	return nil
}

package study

import (
	"context"
	"errors"

	"riposte/analysis"
	"riposte/analysis/builds"
	"riposte/configs"
)

// buildsUnits is about how many matchups a search for builds measures.
const buildsUnits = 100

// builds plans a section that asks for the best build. Its answers hold only their questions until it is played.
func (p *studyReader) builds(section *Section, s configs.Section, part *Part) {
	if len(s.Tune)+len(s.Drafts)+len(s.Targets)+len(s.Claims)+len(part.vary) > 0 || s.Rate != nil {
		p.note(s.Builds.At.Errorf("a section with builds cannot have vary, tune, drafts, targets, claims or rate: " +
			"give those a section of their own"))
		return
	}
	b := s.Builds
	a := &builds.Answer{Question: part.Question, Budget: builds.Budget{Spend: b.Spend, On: b.On, Each: b.Each, Costs: b.Costs, Against: b.Against}}
	a.Question.Show, a.Question.Set = nil, a.Budget.Loosen(a.Question.Rules, a.Question.Set)
	if errors.Join(p.problems...) != nil {
		return
	}
	if err := builds.Check(a.Question, a.Budget); err != nil {
		p.note(b.At.Errorf("%v", err))
	}
	section.Builds = append(section.Builds, a)
}

func answerBuilds(ctx context.Context, l *analysis.Lab, s *Section, bar *oneBar) (err error) {
	for i, a := range s.Builds {
		bar.next(buildsUnits)
		if s.Builds[i], err = builds.Run(ctx, l, a.Question, a.Budget); err != nil {
			return err
		}
	}
	return nil
}

// Package planner chooses how a fight is answered: from tables or by running its
// rules, and solved or sampled. Every way gives the same odds, so the choice is only of speed.
//
// Tables are the quickest to play, but take time and memory to make. [Prepare] makes only
// small ones, since it cannot know whether a thousand duels will follow or a billion.
// [Fight.Sample] and [Fight.Solve] make larger ones when their work will repay it.
//
// All its limits count work, and none is timed, so every machine makes the
// same choices. They are in limits.go, each with its source.
package planner

import (
	"context"
	"errors"
	"sync"

	"riposte/engine"
	"riposte/engine/internal/tables"
)

// Fight is a matchup made ready to be sampled or solved.
type Fight struct {
	Teacher Teacher

	rules  engine.Rules
	tables *tables.Tables // nil if it is played by running its rules
	extent tables.Extent  // of those
	missed *missed        // why it has none, if they would only be large
	survey struct {
		sync.Mutex
		*engine.Survey
	}
	guidance guidance
}

// Prepare makes a matchup's tables, if that takes only a moment.
func Prepare(ctx context.Context, rules engine.Rules) (*Fight, error) {
	f := &Fight{rules: rules}
	if !tables.CanHold(rules.Setup()) {
		return f, nil
	}
	err := f.makeQuickTables(ctx)
	if errors.As(err, &f.missed) {
		err = nil
	}
	return f, err
}

// HasTables reports that the fight is played without running its rules. A long batch may get some later: see ReadyFor.
func (f *Fight) HasTables() bool { return f.tables != nil }

// Survey plays a few fights to see how large the matchup is.
func (f *Fight) Survey(ctx context.Context) (engine.Survey, error) {
	f.survey.Lock()
	defer f.survey.Unlock()
	if f.survey.Survey == nil {
		survey, err := engine.TakeSurvey(ctx, f.rules)
		if err != nil {
			return survey, err
		}
		f.survey.Survey = &survey
	}
	return *f.survey.Survey, nil
}

// Fingerprint is equal for fights whose tables are the same, and so their
// exact answers. It is empty for a fight with no tables.
func (f *Fight) Fingerprint() string {
	if f.tables == nil {
		return ""
	}
	return f.tables.Fingerprint()
}

// Batch describes some duels to play. The same Batch gives the same tally
// with any number of workers.
type Batch struct {
	engine.Ask
	Duels    int64
	Seed     uint64
	Progress func(duels int64) // called concurrently; may be nil
	// Paired has each fight throw the dice that its number gives it, step by
	// step, even if it could be played from tables. Two matchups played with one
	// Seed and as many Duels can then be compared group by group, with little
	// noise.
	Paired bool
}

// needsRules reports that the batch asks for what tables cannot tell.
func (b Batch) needsRules() bool { return b.Paired || b.Timeline }

func (b Batch) group(n int) (seed uint64, duels int64) {
	duels = b.Duels / engine.Groups
	if int64(n) < b.Duels%engine.Groups {
		duels++
	}
	return engine.GroupSeed(b.Seed, n), duels
}

// Sample plays a batch, in groups that are each seeded apart.
func (f *Fight) Sample(ctx context.Context, pool *engine.Pool, batch Batch) (engine.Tally, error) {
	if batch.Progress == nil {
		batch.Progress = func(int64) {}
	}
	f, release, err := f.ReadyFor(ctx, batch)
	if err != nil {
		return nil, err
	}
	defer release()
	if f.tables != nil && !batch.needsRules() {
		return f.tables.Sample(ctx, pool, batch.Ask, batch.group, batch.Progress)
	}
	rules, err := f.Guided(ctx)
	if err != nil {
		return nil, err
	}
	parts := make([]engine.Tally, engine.Groups)
	err = pool.Each(ctx, engine.Groups, func(group int) (err error) {
		seed, duels := batch.group(group)
		parts[group], err = engine.Play(ctx, rules, seed, duels, batch.Ask, batch.Progress)
		return err
	})
	tally := engine.Tally{}
	for group, part := range parts {
		for m, total := range part {
			tally.AddTo(m, group, engine.Groups, total[0])
		}
	}
	return tally, err
}

// ReadyFor returns the fight with the tables that Prepare gave up, if a batch is long
// enough to repay them, and otherwise as it is. Sample does this itself. It is for
// one who plays the batch in parts, and who must call release after the last.
func (f *Fight) ReadyFor(ctx context.Context, batch Batch) (ready *Fight, release func(), err error) {
	if f.missed == nil || batch.needsRules() {
		return f, func() {}, nil
	}
	survey, err := f.Survey(ctx)
	if err != nil {
		return nil, nil, err
	}
	ready, release, err = f.withLargeTables(ctx, float64(batch.Duels)*survey.Work)
	if ready == nil && err == nil {
		ready = &Fight{rules: f.rules} // which will not try again
		ready.survey.Survey = &survey
	}
	return ready, release, err
}

// FirstAttack returns the ways that a's first attack can go, or nil if there are too many to follow.
func FirstAttack(ctx context.Context, rules engine.Rules) ([]engine.AttackOutcome, error) {
	outcomes, err := engine.FirstAttack(ctx, rules, quickListing)
	if isTooLarge(err) {
		return nil, nil
	}
	return outcomes, err
}

func isTooLarge(err error) bool { return errors.As(err, new(*engine.TooLarge)) }

package analysis

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"riposte/analysis/estimate"
	"riposte/analysis/internal/stats"
	"riposte/configs"
	"riposte/engine"
	"riposte/engine/planner"
	"riposte/internal/portable"
	"riposte/internal/progress"
	"riposte/variants"
)

// Duel answers for one matchup.
func (l *Lab) Duel(ctx context.Context, q Request) (*Result, error) {
	l.Progress.Begin(q.Rules.Name, 1)
	q.Distributions = true
	r, err := l.Measure(ctx, q, l.Progress.Advance)
	if err != nil {
		return nil, err
	}
	return r, l.ReviewAll(q.Question, q.Set, r)
}

// Unwatched is for a measurement that does not advance the progress bar.
func Unwatched(float64) {}

// Measure is the one way from a request to a result. advance hears what fraction
// of the work each part was.
func (l *Lab) Measure(ctx context.Context, q Request, advance func(float64)) (*Result, error) {
	m, err := q.Rules.Resolve(q.Set)
	if err != nil {
		return nil, err
	}
	if r := q.recall(m); r != nil {
		advance(1)
		return r, nil
	}
	if len(m.Undecided(engine.A))+len(m.Undecided(engine.B)) > 0 {
		return l.playBest(ctx, q, m, advance)
	}
	t, err := l.prepare(ctx, q, m)
	if err != nil {
		return nil, err
	}
	read, err := l.read(ctx, t, advance)
	if err != nil {
		return nil, err
	}
	r := l.newResult(q, m, read)
	if r.Play, err = l.playOf(ctx, t, read.played); err == nil && r.Play.IsLearned() && q.Dice != OwnDice && q.relearning == 0 && !q.Screening {
		err = l.addLearningNoise(ctx, q, r)
	}
	if err != nil {
		return nil, err
	}
	if q.CrossCheck && read.duels > 0 && !r.Play.IsLearned() {
		var large *engine.TooLarge
		read, err = l.solve(ctx, t, planner.QuickBudget)
		if err == nil {
			r.Exact = l.newResult(q, m, read)
		} else if !errors.As(err, &large) {
			return nil, err
		}
	}
	return r, nil
}

// measurement is one matchup's totals.
type measurement struct {
	tally     engine.Tally
	duels     int64 // 0 if exact
	maxRounds int
	matchup   *variants.Matchup
	costs     bool // it has every cost
	paired    bool // it threw the dice that others do
	played    planner.Played
	fight     string // of a sample: equal for those known to be of one fight
}

// trial is a matchup with every choice made, ready to measure.
type trial struct {
	Request
	*planner.Fight
	rules       engine.Rules
	ask         engine.Ask
	matchup     *variants.Matchup
	key         string
	maxRounds   int
	fingerprint string // worked out when first needed
}

func (l *Lab) prepare(ctx context.Context, q Request, m *variants.Matchup) (*trial, error) {
	fight, rules, err := l.Prepare(ctx, q, m)
	if err != nil {
		return nil, err
	}
	q.Costs = hasCosts(q, m)
	return &trial{Request: q, Fight: fight, rules: rules, ask: l.ask(q, m), matchup: m, key: m.Key(), maxRounds: rules.Setup().MaxRounds}, nil
}

// identity is equal for trials that are sure to have the same exact answers.
func (t *trial) identity() string {
	if t.fingerprint == "" {
		t.fingerprint = t.Fingerprint()
		if t.fingerprint == "" {
			t.fingerprint = t.key
		}
	}
	return t.fingerprint
}

// read solves or samples a trial, as its method says. advance hears what
// fraction of the work each part was.
func (l *Lab) read(ctx context.Context, t *trial, advance func(float64)) (*measurement, error) {
	if t.Method == configs.Sample {
		return l.sample(ctx, t, advance)
	}
	budget := planner.UsualBudget
	if t.Quick && t.Method != configs.Exact {
		budget = planner.QuickBudget
	}
	solving, left := ctx, 1.0
	if t.Method == configs.Exact { // otherwise it soon gives way to sampling
		solving = progress.Watch(ctx, func(step float64) { advance(step); left -= step })
	}
	r, err := l.solve(solving, t, budget)
	var large *engine.TooLarge
	switch {
	case !errors.As(err, &large):
		advance(left)
		return r, err
	case t.Method == configs.Exact:
		return nil, fmt.Errorf("%s is too large to solve exactly: %s. Use --method sample, or --method auto to sample only where needed. %s",
			t.Title(), large.Cause, large.Cure)
	case t.HasTables() && !t.Quick:
		l.Warn("sampled "+t.Rules.Ref, "%s is too large to solve exactly, so it was sampled: %s.", t.Title(), large.Cause)
	}
	return l.sample(ctx, t, advance)
}

func (l *Lab) solve(ctx context.Context, t *trial, budget float64) (*measurement, error) {
	effort := planner.Effort{Budget: budget, Patient: t.Method == configs.Exact}
	key := fmt.Sprint(effort, t.ask) + t.identity()
	if !t.HasTables() { // then the identity is only the settings
		key += fmt.Sprintf("%p", t.Rules)
	}
	if t.rules.Setup().NeedsTactics() { // which may be learned
		key += fmt.Sprint(t.Seed, t.Effort, t.relearning, t.neighbour)
	}
	// A tally has an entry for each round, so fewer of long fights are kept.
	shared, err := l.solved.Get(key, 400_000/max(100, t.maxRounds), func() (*measurement, error) {
		tally, err := t.Solve(ctx, t.ask, effort)
		return &measurement{tally: tally, played: t.Played()}, err
	})
	return &measurement{tally: shared.tally, played: shared.played, matchup: t.matchup, costs: t.Costs}, err
}

// seed depends on the matchup and on nothing round it, so that it gives the
// same numbers alone as in a sweep. A named stream goes by the tables instead,
// so that settings which change nothing are seen to change nothing.
func (t *trial) seed(stage int) uint64 {
	key := t.key
	if t.isPaired() {
		key = ""
	} else if t.Stream != "" {
		key = t.identity()
	}
	return hashSeed(t.Seed, stage, t.Stream, key)
}

func hashSeed(seed uint64, stage int, stream, key string) uint64 {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %d %q %s", seed, stage, stream, key))
	return binary.LittleEndian.Uint64(sum[:])
}

func (l *Lab) sample(ctx context.Context, t *trial, advance func(float64)) (*measurement, error) {
	t, release, err := t.readied(ctx)
	if err != nil {
		return nil, err
	}
	defer release()
	if t.rules.Setup().NeedsTactics() { // finding them is most of the work
		const share = 0.75
		whole, done := advance, 0.0
		if _, err := t.Guided(progress.Watch(ctx, func(step float64) {
			step = min(step, 1-done) // it may learn once solving has failed
			done += step
			whole(share * step)
		})); err != nil {
			return nil, err
		}
		advance = func(step float64) { whole((1 - float64(share*done)) * step) }
	}
	most, err := l.afford(ctx, t)
	if err != nil {
		return nil, err
	}
	expected, total := float64(most), most
	if t.Precision > 0 {
		expected, total = min(expected, float64(duelsFor(t.Precision))), min(most, 16*engine.Groups)
	}
	r := &measurement{tally: engine.Tally{}, maxRounds: t.maxRounds, matchup: t.matchup, costs: t.Costs, paired: t.isPaired()}
	if t.Dice != OwnDice {
		r.fight = t.Fingerprint()
		t.fingerprint = cmp.Or(t.fingerprint, r.fight) // or the seed would hash the tables again
	}
	for stage := 0; ; stage++ {
		duels := total - r.duels
		part, err := t.Sample(ctx, l.Pool, planner.Batch{
			Duels: duels, Seed: t.seed(stage), Ask: t.ask, Paired: r.paired, Progress: func(n int64) { advance(float64(n) / expected) },
		})
		if err != nil {
			return nil, err
		}
		l.played.Add(duels)
		if stage == 0 {
			r.tally = part
		} else {
			r.tally.Add(part, 1)
		}
		r.duels = total
		win := r.estimate(l.Catalog(t.Rules).Get("a.win"))
		if t.Precision == 0 || estimate.Reach(win) <= t.Precision {
			break
		} else if total == most {
			l.Warn("precision", "%d duels were not enough for the precision asked for; the intervals show what was reached.", most)
			break
		}
		// The checks come at fixed counts, an eighth apart, whatever the workers do.
		total = min(most, total+total/8/engine.Groups*engine.Groups)
	}
	advance(max(0, 1-float64(r.duels)/expected))
	r.played = t.Played()
	return r, nil
}

// readied returns the trial with large tables, if they would pay for all the duels that it may play.
func (t *trial) readied(ctx context.Context) (ready *trial, release func(), err error) {
	batch := planner.Batch{Duels: t.MostDuels(), Ask: t.ask, Paired: t.isPaired()}
	if t.Precision > 0 {
		batch.Duels = min(batch.Duels, duelsFor(t.Precision))
	}
	ready = new(*t)
	ready.Fight, release, err = t.ReadyFor(ctx, batch)
	return ready, release, err
}

// duelsFor returns enough duels for a precision, however even the fight.
func duelsFor(precision float64) int64 {
	return int64(math.Ceil(stats.Z * stats.Z / (4 * precision * precision)))
}

// What a fight with no tables may cost, in about nanoseconds, before it gets
// fewer duels by default: when it is the question, and when it is one of many.
const (
	soleFightWork = 12_000
	gridFightWork = 1_000
)

// afford returns the duels to play.
func (l *Lab) afford(ctx context.Context, t *trial) (int64, error) {
	duels, err := l.affordAlone(ctx, t)
	if t.pairedDuels > 0 && t.Duels == 0 && t.Precision == 0 {
		duels = min(duels, t.pairedDuels) // as many as the present rules, unless it is far slower
	}
	return duels, err
}

func (l *Lab) affordAlone(ctx context.Context, t *trial) (int64, error) {
	usual := t.MostDuels()
	if t.HasTables() || t.Duels != 0 || t.Precision != 0 {
		return usual, nil
	}
	survey, err := t.Survey(ctx)
	allowed := float64(gridFightWork)
	if usual >= DefaultDuels && !t.Many {
		allowed = soleFightWork
	}
	if err != nil || survey.Work <= allowed {
		return usual, err
	}
	duels := min(usual, max(2*engine.Groups, int64(float64(usual)*allowed/survey.Work)))
	unit := int64(math.Pow10(portable.Decade(float64(duels))))
	duels = duels / unit * unit
	if survey.BusiestLine > 0 {
		l.Warn("slow "+t.Rules.Ref, "%s is slow to play, and most of the time goes on line %d. "+
			"It gets fewer duels unless --duels says otherwise.", t.Rules.Name, survey.BusiestLine)
	}
	return duels, nil
}

// Affords returns the duels that a matchup would be given if it were sampled.
func (l *Lab) Affords(ctx context.Context, q Request) (int64, error) {
	m, err := q.Rules.Resolve(q.Set)
	if err != nil || len(m.Undecided(engine.A))+len(m.Undecided(engine.B)) > 0 {
		return q.MostDuels(), err
	}
	t, err := l.prepare(ctx, q, m)
	if err != nil {
		return 0, err
	}
	return l.afford(ctx, t)
}

func (l *Lab) prepareRequest(ctx context.Context, q Request) (*trial, error) {
	m, err := q.Rules.Resolve(q.Set)
	if err != nil {
		return nil, err
	}
	return l.prepare(ctx, q, m)
}

// IsSlow reports that a matchup, with every choice made, costs far more than usual to measure.
func (l *Lab) IsSlow(ctx context.Context, q Request) (bool, error) {
	t, err := l.prepareRequest(ctx, q)
	return err == nil && !t.HasTables(), err
}

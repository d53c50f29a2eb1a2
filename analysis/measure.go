package analysis

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strings"

	"riposte/analysis/internal/stats"
	"riposte/configs"
	"riposte/engine"
	"riposte/variants"
)

// What the exact solver may spend on one matchup, in multiplications.
const (
	exactBudget = 2e9
	quickBudget = 1e8
)

const quickDuels = 50_000

// Duel answers for one matchup.
func (l *Lab) Duel(ctx context.Context, q Question) (*Result, error) {
	l.progress.Begin(q.Rules.Name, 1)
	q.distributions = true
	r, err := l.measure(ctx, q, l.progress.Advance)
	if err != nil {
		return nil, err
	}
	return r, l.review(q, q.Set, r)
}

func ignore(float64) {}

// measure is the one way from a question to a result.
func (l *Lab) measure(ctx context.Context, q Question, advance func(float64)) (*Result, error) {
	m, err := q.Rules.Resolve(q.Set)
	if err != nil {
		return nil, err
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
	r := newResult(q, m, read)
	if q.verify && read.duels > 0 {
		var large *engine.TooLarge
		if read, err = l.solve(ctx, t, quickBudget); err == nil {
			r.Exact = newResult(q, m, read)
		} else if !errors.As(err, &large) {
			return nil, err
		}
	}
	return r, nil
}

// reading is one matchup's totals.
type reading struct {
	tally     engine.Tally
	duels     int64 // 0 if exact
	maxRounds int
}

// trial is a matchup with every choice made, ready to measure.
type trial struct {
	Question
	*engine.Fight
	key         string
	maxRounds   int
	slow        bool
	fingerprint string // worked out when first needed
}

func (l *Lab) prepare(ctx context.Context, q Question, m *variants.Matchup) (*trial, error) {
	rules, err := m.Rules()
	if err != nil {
		return nil, err
	}
	fight, err := engine.Prepare(ctx, rules)
	if err != nil {
		return nil, err
	}
	hint := rules.Hint()
	if hint != "" && fight.Overflow() == nil {
		l.warn("slow "+q.Rules.Ref, "%s.", hint)
	}
	return &trial{Question: q, Fight: fight, key: m.Key(), maxRounds: rules.Setup().MaxRounds, slow: hint != "" || fight.Overflow() != nil}, nil
}

// identity is equal for trials that are sure to have the same exact answers.
func (t *trial) identity() string {
	if t.fingerprint == "" {
		if t.fingerprint = t.Fingerprint(); t.fingerprint == "" {
			t.fingerprint = t.key
		}
	}
	return t.fingerprint
}

func (q Question) watches() []engine.Watch {
	var all []engine.Watch
	for _, name := range q.Show {
		if w := parseMetric(q.Rules, name).watch; w != nil {
			all = append(all, *w)
		}
	}
	return all
}

// read solves or samples a trial, as its method says. advance hears what
// fraction of the work each part was.
func (l *Lab) read(ctx context.Context, t *trial, advance func(float64)) (*reading, error) {
	if t.Method == configs.Sample {
		return l.sample(ctx, t, advance)
	}
	budget := exactBudget
	if t.quick && t.Method != configs.Exact {
		budget = quickBudget
	}
	r, err := l.solve(ctx, t, budget)
	var large *engine.TooLarge
	switch {
	case !errors.As(err, &large):
		advance(1)
		return r, err
	case t.Method == configs.Exact:
		return nil, fmt.Errorf("%s is too large to solve exactly: %s. Use --method sample, or --method auto to sample only where needed. %s", t.title(), large.Cause, large.Cure)
	case t.Overflow() == nil && !t.quick:
		l.warn("sampled "+t.Rules.Ref, "%s is too large to solve exactly, so it was sampled: %s.", t.title(), large.Cause)
	}
	return l.sample(ctx, t, advance)
}

func (q Question) title() string {
	return strings.TrimSpace(q.Rules.Name + " " + Spell(q.Set))
}

func (l *Lab) solve(ctx context.Context, t *trial, budget float64) (*reading, error) {
	if t.Overflow() != nil {
		return nil, t.Overflow()
	}
	// A tally has an entry for each round, so fewer of long fights are kept.
	watches, kept := t.watches(), 400_000/max(100, t.maxRounds)
	return l.solved.get(fmt.Sprint(budget, watches)+t.identity(), kept, func() (*reading, error) {
		tally, err := t.Solve(ctx, watches, budget)
		return &reading{tally: tally}, err
	})
}

func (q Question) duels() int64 {
	switch {
	case q.Duels > 0:
		return q.Duels
	case q.Precision > 0:
		return configs.MaxDuels
	case q.usual > 0:
		return q.usual
	case q.quick:
		return quickDuels
	}
	return defaultDuels
}

// seed depends on the matchup and on nothing round it, so that it gives the
// same numbers alone as in a sweep. A named stream goes by the tables instead,
// so that settings which change nothing are seen to change nothing.
func (t *trial) seed(stage int) uint64 {
	key := t.key
	if t.stream != "" {
		key = t.identity()
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %d %q %s", t.Seed, stage, t.stream, key))
	return binary.LittleEndian.Uint64(sum[:])
}

func (l *Lab) sample(ctx context.Context, t *trial, advance func(float64)) (*reading, error) {
	most, err := l.afford(ctx, t)
	if err != nil {
		return nil, err
	}
	expected, total := float64(most), most
	if t.Precision > 0 {
		expected, total = min(expected, float64(duelsFor(t.Precision))), min(most, 16*engine.Groups)
	}
	r := &reading{tally: engine.Tally{}, maxRounds: t.maxRounds}
	for stage := 0; ; stage++ {
		duels := total - r.duels
		part, err := t.Sample(ctx, l.pool, engine.Batch{
			Duels: duels, Seed: t.seed(stage), Watches: t.watches(), Progress: func(n int64) { advance(float64(n) / expected) },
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
		win := parseMetric(t.Rules, "a.win").estimate(r)
		if t.Precision == 0 || win.reach() <= t.Precision {
			break
		} else if total == most {
			l.warn("precision", "%d duels were not enough for the precision asked for; the intervals show what was reached.", most)
			break
		}
		// The checks come at fixed counts, an eighth apart, whatever the workers do.
		total = min(most, total+total/8/engine.Groups*engine.Groups)
	}
	advance(max(0, 1-float64(r.duels)/expected))
	return r, nil
}

// duelsFor returns enough duels for a precision, however even the fight.
func duelsFor(precision float64) int64 {
	return int64(math.Ceil(stats.Z * stats.Z / (4 * precision * precision)))
}

// afford returns the duels to play. The plain player gets fewer by default, and a warning.
func (l *Lab) afford(ctx context.Context, t *trial) (int64, error) {
	duels, large := t.duels(), t.Overflow()
	if large == nil {
		return duels, nil
	}
	fewer := ""
	if t.Duels == 0 && t.Precision == 0 {
		steps, err := t.Steps(ctx)
		if err != nil {
			return 0, err
		}
		// About as many steps as the fast player would have had duels, to one figure.
		duels = max(100, int64(float64(duels)/max(1, steps)))
		unit := int64(math.Pow10(int(math.Log10(float64(duels)))))
		duels, fewer = duels/unit*unit, ", with fewer duels unless --duels says otherwise"
	}
	l.warn("plain "+t.Rules.Ref, "%s is played die by die, which is slow%s: %v.", t.Rules.Name, fewer, large)
	return duels, nil
}

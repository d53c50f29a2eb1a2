package engine

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
)

// Fight is a matchup made ready to be sampled or solved.
type Fight struct {
	rules             Rules
	graph             *graph // nil if it is played without tables
	overflow          *TooLarge
	packed            func() *packedGraph
	packedWithEndings func() *packedGraph

	battle Battle          // nil unless the rules are Compiled
	missed *tablesTooLarge // if that is why there are none
	survey struct {
		sync.Mutex
		*Survey
	}
}

// Prepare builds a matchup's tables. Rules too large for tables are no error:
// see Overflow.
func Prepare(ctx context.Context, rules Rules) (*Fight, error) {
	f := &Fight{rules: rules}
	if compiled, ok := rules.(Compiled); ok {
		f.battle = compiled.Battle()
	}
	g, err := f.quickTables(ctx)
	if err != nil && !errors.As(err, &f.overflow) {
		return nil, err
	}
	f.missed, _ = errors.AsType[*tablesTooLarge](err)
	f.use(g)
	return f, nil
}

func (f *Fight) use(g *graph) {
	f.graph = g
	f.packed = sync.OnceValue(func() *packedGraph { return newPackedGraph(g) })
	f.packedWithEndings = sync.OnceValue(func() *packedGraph { return newPackedGraph(g.withEndings()) })
}

// Overflow says why the fight has no tables, and is played by running its
// rules. It is nil for a fight with tables. A long batch may still get some: see ReadyFor.
func (f *Fight) Overflow() *TooLarge { return f.overflow }

// Survey plays a few fights to see how large the matchup is. Of Rules that are
// not Compiled, it tells only the Steps.
func (f *Fight) Survey(ctx context.Context) (Survey, error) {
	f.survey.Lock()
	defer f.survey.Unlock()
	if f.survey.Survey != nil {
		return *f.survey.Survey, nil
	}
	var survey Survey
	var err error
	if f.battle != nil {
		survey, err = f.battle.Survey(ctx)
	} else {
		const duels = 16
		p := newPlainPlayer(f.rules, 0, nil)
		_, err = p.play(ctx, duels, func(int64) {})
		survey.Steps = float64(p.steps) / duels
	}
	if err == nil {
		f.survey.Survey = &survey
	}
	return survey, err
}

// needsBattle reports that some watches ask for what tables cannot tell.
func (f *Fight) needsBattle(watches []Watch) bool {
	return f.battle != nil && (f.graph == nil || asksForTimeline(watches))
}

func asksForTimeline(watches []Watch) bool {
	return slices.ContainsFunc(watches, func(w Watch) bool {
		return slices.ContainsFunc(w.Of, func(m Measure) bool { return m.Kind == StandingAfter || m.Kind == HPAfter })
	})
}

// Fingerprint is equal for fights whose tables are the same, and so their
// exact answers. It is empty for a fight with no tables.
func (f *Fight) Fingerprint() string {
	if f.graph == nil {
		return ""
	}
	return f.graph.fingerprint()
}

// Batch describes some duels to play. The same Batch gives the same tally
// with any number of workers.
type Batch struct {
	Duels    int64
	Seed     uint64
	Watches  []Watch
	Progress func(duels int64) // called concurrently; may be nil
	// Paired has each fight throw the dice that its number gives it, step by
	// step, even if it could be played from tables. Two matchups played with one
	// Seed and as many Duels can then be compared group by group, with little
	// noise.
	Paired bool
}

// Sample plays a batch, in Groups parts that are each seeded apart.
func (f *Fight) Sample(ctx context.Context, pool *Pool, batch Batch) (Tally, error) {
	if batch.Progress == nil {
		batch.Progress = func(int64) {}
	}
	f, release, err := f.ReadyFor(ctx, batch)
	if err != nil {
		return nil, err
	}
	defer release()
	if f.needsBattle(batch.Watches) || batch.Paired && f.battle != nil {
		return f.sampleBattle(ctx, pool, batch)
	}
	tally := Tally{}
	run := func(play func(seed uint64, duels int64) (*accumulator, error), keep func(Measure) bool) error {
		parts := make([]*accumulator, Groups)
		err := pool.Each(ctx, Groups, func(group int) (err error) {
			parts[group], err = play(batch.group(group))
			return err
		})
		if err != nil {
			return err
		}
		part := Tally{}
		for group, l := range parts {
			l.addTo(part, group, Groups)
			spareAccumulators.Put(l)
		}
		tally.copyFrom(part, keep)
		return nil
	}
	if f.graph == nil {
		return tally, run(func(seed uint64, duels int64) (*accumulator, error) {
			return newPlainPlayer(f.rules, seed, batch.Watches).play(ctx, duels, batch.Progress)
		}, everything)
	}
	on := func(g *packedGraph, progress func(int64)) func(uint64, int64) (*accumulator, error) {
		return func(seed uint64, duels int64) (*accumulator, error) { return g.play(ctx, seed, duels, progress) }
	}
	watches, ends := splitWatches(batch.Watches)
	packed := f.packed
	if ends {
		packed = f.packedWithEndings
	}
	// Each watch plays every duel again.
	var played atomic.Int64
	passes := int64(1 + len(watches))
	progress := func(duels int64) {
		all := played.Add(duels)
		batch.Progress(all/passes - (all-duels)/passes)
	}
	err = run(on(packed(), progress), everything)
	for _, w := range watches {
		if err == nil {
			err = run(on(newPackedGraph(f.graph.watching(w)), progress), onlySeen)
		}
	}
	return tally, err
}

func (b Batch) group(n int) (seed uint64, duels int64) {
	return mix(b.Seed, uint64(n)), b.Duels/Groups + int64(bit(int64(n) < b.Duels%Groups))
}

func (f *Fight) sampleBattle(ctx context.Context, pool *Pool, batch Batch) (Tally, error) {
	parts := make([]Tally, Groups)
	err := pool.Each(ctx, Groups, func(group int) (err error) {
		seed, duels := batch.group(group)
		parts[group], err = f.battle.Play(ctx, seed, duels, batch.Watches, batch.Progress)
		return err
	})
	tally := Tally{}
	for group, part := range parts {
		for m, total := range part {
			tally.add(m, group, Groups, total[0])
		}
	}
	return tally, err
}

func everything(Measure) bool { return true }
func onlySeen(m Measure) bool { return m.Kind == Seen }

func (t Tally) copyFrom(part Tally, keep func(Measure) bool) {
	for m, totals := range part {
		if keep(m) {
			t[m] = totals
		}
	}
}

// Steps estimates the steps in one fight, from a few that it plays.
func (f *Fight) Steps(ctx context.Context) (float64, error) {
	survey, err := f.Survey(ctx)
	return survey.Steps, err
}

// mix derives an unrelated seed from a seed and a number.
func mix(seed, n uint64) uint64 {
	sum := sha256.Sum256(binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, seed), n))
	return binary.LittleEndian.Uint64(sum[:])
}

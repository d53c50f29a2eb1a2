package engine

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"sync"
)

// Fight is a matchup made ready to be sampled or solved.
type Fight struct {
	rules             Rules
	graph             *graph // nil if only the plain player can play it
	overflow          *TooLarge
	packed            func() *packedGraph
	packedWithEndings func() *packedGraph
}

// Prepare builds a matchup's tables. Rules too large for tables are no error:
// see Overflow.
func Prepare(ctx context.Context, rules Rules) (*Fight, error) {
	f := &Fight{rules: rules}
	var err error
	if f.graph, err = tabulate(ctx, rules); err != nil && !errors.As(err, &f.overflow) {
		return nil, err
	}
	f.packed = sync.OnceValue(func() *packedGraph { return newPackedGraph(f.graph) })
	f.packedWithEndings = sync.OnceValue(func() *packedGraph { return newPackedGraph(f.graph.withEndings()) })
	return f, nil
}

// Overflow says why the fight has no tables and is left to the plain player.
// It is nil for a fight with tables.
func (f *Fight) Overflow() *TooLarge { return f.overflow }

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
}

// Sample plays a batch, in Groups parts that are each seeded apart.
func (f *Fight) Sample(ctx context.Context, pool *Pool, batch Batch) (Tally, error) {
	quiet := func(int64) {}
	if batch.Progress == nil {
		batch.Progress = quiet
	}
	tally := Tally{}
	run := func(play func(seed uint64, duels int64) (*accumulator, error), keep func(Measure) bool) error {
		parts := make([]*accumulator, Groups)
		err := pool.Each(ctx, Groups, func(group int) (err error) {
			duels := batch.Duels/Groups + int64(bit(int64(group) < batch.Duels%Groups))
			parts[group], err = play(mix(batch.Seed, uint64(group)), duels)
			return err
		})
		if err != nil {
			return err
		}
		part := Tally{}
		for group, l := range parts {
			l.addTo(part, group, Groups)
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
	err := run(on(packed(), batch.Progress), everything)
	for _, w := range watches {
		if err == nil {
			err = run(on(newPackedGraph(f.graph.watching(w)), quiet), onlySeen)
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

// Steps estimates the steps in one fight, from a few played die by die.
func (f *Fight) Steps(ctx context.Context) (float64, error) {
	const duels = 16
	p := newPlainPlayer(f.rules, 0, nil)
	_, err := p.play(ctx, duels, func(int64) {})
	return float64(p.steps) / duels, err
}

// mix derives an unrelated seed from a seed and a number.
func mix(seed, n uint64) uint64 {
	sum := sha256.Sum256(binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, seed), n))
	return binary.LittleEndian.Uint64(sum[:])
}

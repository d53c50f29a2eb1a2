package tables

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"riposte/engine"
)

// maxFighters is the most on a side. Tables for more would never be within the planner's limits.
const maxFighters = 8

// CanHold reports that tables can be made for a fight, if it is not too large: a duel, or
// one in which sides take turns, only the front fighters are struck, and nobody gets up.
func CanHold(s *engine.Setup) bool {
	if len(s.Teams) > 2 || s.HasEndings || s.NeedsTactics() || s.Has[engine.Payoff] || s.Initiative == engine.AtOnce || slices.Contains(s.Fells[1:len(s.Pools)], false) {
		return false
	}
	if len(s.Fighters) == 2 {
		return s.Turns != engine.ByFighters || s.IsSameBySides()
	}
	isApart := func(f engine.Fighter) bool { return f.Targeting != engine.First || f.Number >= maxFighters }
	// One list of outcomes serves all of a side's fighters, so the rules must not be able to tell them apart.
	return s.Turns == engine.BySides && s.Sight == engine.SeesPair && !slices.ContainsFunc(s.Fighters, isApart) &&
		!slices.ContainsFunc(s.Kinds, func(k engine.Kind) bool { return k.Name != "" })
}

// Tables is a fight's steps, ready to be sampled or solved.
type Tables struct {
	graph             *graph
	packed            func() *packedGraph
	packedWithEndings func() *packedGraph
}

// Extent is how large some tables have grown.
type Extent struct {
	Situations, Edges int
	Steps, Outcomes   int  // that the rules have listed
	ReadsHP           bool // situations hold the health of a front fighter too
}

// Order says what tables to make.
type Order struct {
	Counts  [2]int  // of each side's fighters that take part; 0 is all
	Listing float64 // what the rules may spend on listing outcomes, in about nanoseconds
	// Afford is asked as the tables grow. It returns the bytes that they take, or an error to stop.
	Afford func(Extent) (bytes int, err error)
}

// Make makes tables. It starts with both front fighters' health held outside,
// which is far smaller, and brings a side's in when the rules read it or heal it.
func Make(ctx context.Context, rules engine.Rules, order Order) (*Tables, Extent, error) {
	w, err := engine.NewWalker(ctx, rules, order.Listing)
	if err != nil {
		return nil, Extent{}, err
	}
	defer w.Close()
	w.PreferSides()
	var inside [2]bool
	for {
		maker := newBuilder(w, order, inside)
		g, err := maker.build()
		needs, isNeeded := errors.AsType[*engine.NeedsHP](err)
		switch {
		case err == nil:
			return newTables(g), maker.extent(), nil
		case isNeeded:
			inside[w.Fighters[needs.Fighter].Side] = true
		case errors.As(err, new(*engine.TooLarge)), ctx.Err() != nil, inside == [2]bool{true, true}:
			return nil, maker.extent(), err
		default:
			// The rules failed, but perhaps in a situation that hit points rule out.
			inside = [2]bool{true, true}
		}
	}
}

func newTables(g *graph) *Tables {
	return &Tables{
		graph:             g,
		packed:            sync.OnceValue(func() *packedGraph { return newPackedGraph(g) }),
		packedWithEndings: sync.OnceValue(func() *packedGraph { return newPackedGraph(g.withEndings()) }),
	}
}

// Fingerprint is equal for fights whose tables are the same, and so their exact answers.
func (t *Tables) Fingerprint() string { return t.graph.fingerprint() }

// Sample plays engine.Groups groups of duels. group gives each one's seed and size.
func (t *Tables) Sample(ctx context.Context, pool *engine.Pool, ask engine.Ask, group func(int) (uint64, int64), progress func(int64)) (engine.Tally, error) {
	// Each watch plays every duel again.
	var played atomic.Int64
	passes := int64(1 + len(ask.Watches))
	report := func(duels int64) {
		all := played.Add(duels)
		progress(all/passes - (all-duels)/passes)
	}
	pass := func(g *packedGraph) (engine.Tally, error) {
		parts := make([]*accumulator, engine.Groups)
		err := pool.Each(ctx, engine.Groups, func(n int) (err error) {
			seed, duels := group(n)
			parts[n], err = g.play(ctx, seed, duels, report)
			return err
		})
		tally := engine.Tally{}
		for n := 0; err == nil && n < len(parts); n++ {
			parts[n].addTo(tally, n, engine.Groups)
			spareAccumulators.Put(parts[n])
		}
		return tally, err
	}
	packed := t.packed
	if ask.Ends {
		packed = t.packedWithEndings
	}
	tally, err := pass(packed())
	for i := 0; err == nil && i < len(ask.Watches); i++ {
		var watched engine.Tally
		watched, err = pass(newPackedGraph(t.graph.watching(ask.Watches[i])))
		tally[seen(ask.Watches[i])] = watched[seen(ask.Watches[i])]
	}
	return tally, err
}

func seen(w engine.Watch) engine.Measure { return engine.Measure{Kind: engine.Seen, Name: w.Name} }

// Package heavy bounds the program's memory whatever the number of workers.
// Any number of small jobs may run at once, but a job that has grown large
// must wait until few others are.
package heavy

import (
	"context"
	"runtime"

	"golang.org/x/sync/semaphore"
)

// Light is the most bytes that a job may hold with no permit.
const Light = 12 << 20

// A job may start another of a later kind while it holds a permit, but never
// of the same or an earlier one, so the waits cannot form a circle.
var (
	tables = semaphore.NewWeighted(keptBytes)
	fights = make(chan struct{}, 2)
	runs   = make(chan struct{}, 2)
)

// keptBytes is for all the large tables that are in use at once.
const keptBytes = 400 << 20

// KeepTables waits until there is room to make tables of so many bytes, and to keep them until release is called.
func KeepTables(ctx context.Context, bytes int) (release func(), err error) {
	weight := int64(min(bytes, keptBytes))
	if err := tables.Acquire(ctx, weight); err != nil {
		return nil, err
	}
	return func() {
		if weight > keptBytes/4 {
			runtime.GC() // or the heap could grow to three times what is kept
		}
		tables.Release(weight)
	}, nil
}

// Permit lets the tables or the states of one fight grow large. The zero value holds nothing.
type Permit struct{ from chan struct{} }

// Need waits, if so many bytes are more than Light, until there is room for them.
func (p *Permit) Need(ctx context.Context, bytes int) error { return p.take(ctx, bytes, fights) }

// NeedForRun is Need for the values of one run of a rule function.
func (p *Permit) NeedForRun(ctx context.Context, bytes int) error { return p.take(ctx, bytes, runs) }

func (p *Permit) take(ctx context.Context, bytes int, from chan struct{}) error {
	if bytes <= Light || p.from != nil {
		return nil
	}
	select {
	case from <- struct{}{}:
		p.from = from
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Release gives the permit back, if it was needed.
func (p *Permit) Release() {
	if p.from != nil {
		<-p.from
		p.from = nil
	}
}

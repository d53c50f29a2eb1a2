// Package heavy bounds the program's memory whatever the number of workers.
// Any number of small jobs may run at once, but a job that has grown large
// must wait until few others are.
package heavy

import "context"

// Light is the most bytes that a job may hold with no permit.
const Light = 12 << 20

// A job may start another of a later kind while it holds a permit, but never
// of the same or an earlier one, so the waits cannot form a circle.
var (
	fights = make(chan struct{}, 2)
	runs   = make(chan struct{}, 2)
)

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

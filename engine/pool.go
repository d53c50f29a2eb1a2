package engine

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
)

// Pool bounds how many goroutines work at once. Calls to Each may nest: a
// sweep spreads its cells over the workers, and the last cells, or a lone
// duel, spread their batches over those that are idle.
type Pool struct {
	spare atomic.Int32 // workers not in use; the caller of Each is one itself
}

// NewPool returns a pool of so many workers, or of one for each core if 0.
func NewPool(workers int) *Pool {
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	p := new(Pool)
	p.spare.Store(int32(workers - 1))
	return p
}

func (p *Pool) acquire() bool {
	for {
		spare := p.spare.Load()
		if spare <= 0 {
			return false
		}
		if p.spare.CompareAndSwap(spare, spare-1) {
			return true
		}
	}
}

// Each calls job for 0 to n-1 and waits. It starts no job after one has
// failed, and returns the error of the lowest, as a single worker would.
func (p *Pool) Each(ctx context.Context, n int, job func(i int) error) error {
	var (
		next, working atomic.Int64
		mutex         sync.Mutex
		failure       error
		failed        = n
		done          = make(chan struct{})
		work          func()
	)
	work = func() {
		for {
			i := int(next.Add(1) - 1)
			if i >= n {
				break
			}
			if i+1 < n && p.acquire() {
				working.Add(1)
				go work()
			}
			if err := safely(ctx, i, job); err != nil {
				next.Store(int64(n))
				mutex.Lock()
				if i < failed {
					failed, failure = i, err
				}
				mutex.Unlock()
			}
		}
		// The last to finish hands its place to the caller; the others free theirs.
		if working.Add(-1) == 0 {
			close(done)
		} else {
			p.spare.Add(1)
		}
	}
	working.Store(1)
	work()
	<-done
	return failure
}

func safely(ctx context.Context, i int, job func(int) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error, please report it: %v", cause)
		}
	}()
	if err := ctx.Err(); err != nil {
		return err
	}
	return job(i)
}

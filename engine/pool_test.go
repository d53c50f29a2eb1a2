package engine

import (
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"
	"testing"
	"time"
)

func TestPoolBoundsNestedWorkAndReturnsTheLowestError(t *testing.T) {
	var busy, most, ran atomic.Int32
	pool := NewPool(3)
	err := pool.Each(t.Context(), 20, func(i int) error {
		return pool.Each(t.Context(), 20, func(j int) error {
			now := busy.Add(1)
			for old := most.Load(); now > old && !most.CompareAndSwap(old, now); old = most.Load() {
			}
			runtime.Gosched()
			busy.Add(-1)
			if ran.Add(1); i >= 10 && j >= 5 {
				panic(fmt.Sprint(i, j))
			}
			return nil
		})
	})
	if err == nil || err.Error() != "internal error, please report it: 10 5" || most.Load() > 3 || ran.Load() < 206 {
		t.Errorf("error %v, %d at once, %d ran", err, most.Load(), ran.Load())
	}
	wantWorkers(t, pool, 3)
}

// wantWorkers fails unless the pool has just so many workers, and can set them all to work at once.
func wantWorkers(t *testing.T, pool *Pool, workers int32) {
	t.Helper()
	// A worker frees its place just after it reports, so that may still be under way.
	deadline := time.Now().Add(10 * time.Second)
	waitFor := func(n *atomic.Int32, want int32) bool {
		for n.Load() < want && time.Now().Before(deadline) {
			time.Sleep(time.Millisecond)
		}
		return n.Load() == want
	}
	if !waitFor(&pool.spare, workers-1) {
		t.Fatalf("%d workers are spare beside the caller, want %d", pool.spare.Load(), workers-1)
	}
	var arrived atomic.Int32
	if err := pool.Each(t.Context(), int(workers), func(int) error {
		if arrived.Add(1); !waitFor(&arrived, workers) {
			return errors.New("the workers never all ran at once")
		}
		return nil
	}); err != nil {
		t.Error(err)
	}
}

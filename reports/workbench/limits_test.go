package workbench

import (
	"context"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// The clock here is synctest's, so nothing really waits.
func TestWorkIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := &Workbench{working: make(chan struct{}, maxWorking)}
		started := make(chan bool, 2*maxWorking)
		var all sync.WaitGroup
		for range cap(started) {
			all.Go(func() {
				err := b.bounded(t.Context(), time.Minute, func(ctx context.Context) error {
					started <- true
					<-ctx.Done()
					return ctx.Err()
				})
				if err == nil || !strings.Contains(err.Error(), "after 60 seconds") {
					t.Errorf("endless work ended with %v", err)
				}
			})
		}
		if synctest.Wait(); len(started) != maxWorking {
			t.Errorf("%d are at work, want %d", len(started), maxWorking)
		}
		all.Wait()
	})
}

package heavy

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
)

// wantWaiting starts a job that must not end before it is freed.
func wantWaiting(t *testing.T, job func() error, free func()) error {
	t.Helper()
	ended := make(chan error, 1)
	go func() { ended <- job() }()
	if synctest.Wait(); len(ended) > 0 {
		t.Error("the job did not wait")
	}
	free()
	return <-ended
}

func TestAThirdLargeJobWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		from := make(chan struct{}, 2)
		var first, second, third Permit
		if err := errors.Join(first.take(t.Context(), Light+1, from), second.take(t.Context(), Light+1, from),
			third.take(t.Context(), Light, from)); err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		if err := wantWaiting(t, func() error { return third.take(ctx, Light+1, from) }, cancel); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled, the error is %v", err)
		}
		if err := wantWaiting(t, func() error { return third.take(t.Context(), Light+1, from) }, first.Release); err != nil {
			t.Error(err)
		}
	})
}

func TestTablesWaitForRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release, err := KeepTables(t.Context(), 2*keptBytes) // more than there is takes it all
		if err != nil {
			t.Fatal(err)
		}
		keepAByte := func() error {
			release, err := KeepTables(t.Context(), 1)
			if err == nil {
				release()
			}
			return err
		}
		if err := wantWaiting(t, keepAByte, release); err != nil {
			t.Error(err)
		}
	})
}

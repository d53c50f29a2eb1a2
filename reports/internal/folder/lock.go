package folder

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

const lockName = ".riposte-lock"

// A lock is renewed while it is held, so one that is not was left by a run that was killed.
const (
	lockRenewal = time.Second
	lockStale   = 15 * time.Second
)

// lock creates dir if need be, and waits until no other run is writing in it. It returns the
// folders that it made. The lock is itself a folder, which every file system can make atomically.
func lock(ctx context.Context, dir string) (made []string, unlock func(), err error) {
	path := filepath.Join(dir, lockName)
	var seen, since time.Time // by our own clock, since a file server's may differ
	for {
		fresh, err := makeFolder(dir)
		if made = append(fresh, made...); err == nil {
			err = os.Mkdir(path, 0o777)
		} else if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrExist) {
			return made, nil, err
		}
		switch {
		case err == nil:
			return made, hold(path), nil
		case errors.Is(err, fs.ErrNotExist) && time.Since(since) > lockStale && !since.IsZero():
			return made, nil, failure("write in the folder", dir, err)
		case errors.Is(err, fs.ErrNotExist): // another run has just removed the empty folder
			if since.IsZero() {
				since = time.Now()
			}
		case !errors.Is(err, fs.ErrExist):
			return made, nil, failure("write in the folder", dir, err)
		}
		if info, err := os.Lstat(path); err == nil && !info.ModTime().Equal(seen) {
			seen, since = info.ModTime(), time.Now()
		} else if err == nil && time.Since(since) > lockStale {
			if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return made, nil, failure("remove", path, err)
			}
		}
		select {
		case <-ctx.Done():
			return made, nil, fmt.Errorf("stopped before changing %s: %w", dir, ctx.Err())
		case <-time.After(20 * time.Millisecond):
		}
	}
}

func hold(path string) (unlock func()) {
	done, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for {
			select {
			case <-done:
				return
			case now := <-time.After(lockRenewal):
				os.Chtimes(path, now, now)
			}
		}
	}()
	return func() {
		close(done)
		<-stopped
		os.Remove(path)
	}
}

package folder

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
)

// A move is one rename. Its place is the path to name if it fails.
type move struct{ from, to, place string }

var errNotUndone = errors.New("the earlier report could not be put back")

// stage writes everything new into staging, and returns the renames that put
// it in place. None of them overwrites a file, so each can be undone.
func (d disk) stage(ctx context.Context, dir, staging string, files []File, p plan) ([]move, error) {
	var moves []move
	var err error
	takeOut := func(name string) {
		path := filepath.Join(dir, name)
		moves = append(moves, move{path, filepath.Join(staging, strconv.Itoa(len(moves))+"-"+name), path})
	}
	putIn := func(name string, data []byte) {
		if err != nil {
			return
		}
		path, staged := filepath.Join(dir, name), filepath.Join(staging, strconv.Itoa(len(moves)))
		moves = append(moves, move{staged, path, path})
		if cause := d.create(staged, data); cause != nil {
			err = failure("write", path, cause)
		} else if ctx.Err() != nil {
			err = fmt.Errorf("stopped before changing %s: %w", dir, ctx.Err())
		}
	}

	if _, err := os.Lstat(filepath.Join(dir, manifestName)); err == nil {
		takeOut(manifestName)
	}
	putIn(manifestName, p.during.encode())
	for _, m := range p.keep {
		path := filepath.Join(dir, m.from)
		moves = append(moves, move{path, filepath.Join(dir, m.to), path})
	}
	for _, name := range p.discard {
		takeOut(name)
	}
	for _, f := range files {
		putIn(f.Name, f.Data)
	}
	takeOut(manifestName)
	putIn(manifestName, p.after.encode())
	return moves, err
}

// swap makes all the moves or none. It ignores interrupts: finishing is as
// quick as turning back.
func (d disk) swap(moves []move) error {
	for i, m := range moves {
		err := d.rename(m.from, m.to)
		if err == nil {
			continue
		}
		err = failure("replace", m.place, err)
		for _, done := range slices.Backward(moves[:i]) {
			// Going on after a failure could overwrite the file that did not move.
			if d.rename(done.to, done.from) != nil {
				return fmt.Errorf("%w, and %w", err, errNotUndone)
			}
		}
		return err
	}
	return nil
}

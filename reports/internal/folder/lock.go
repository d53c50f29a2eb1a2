package folder

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// lock creates dir if need be, and waits until no other run is writing in it. It returns the folders that it made.
func lock(dir string) (made []string, unlock func(), err error) {
	// A run that leaves takes its lock file with it, and a folder that it made in vain, so those who waited must start again.
	const mostTries = 1000
	path := filepath.Join(dir, ".riposte.lock")
	for range mostTries {
		var fresh []string
		fresh, err = makeFolder(dir)
		made = append(fresh, made...)
		if err == nil {
			unlock, err = lockFile(path)
		}
		if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrExist) {
			break
		}
	}
	return made, unlock, err
}

func lockFile(path string) (unlock func(), err error) {
	f, err := lockedfile.Edit(path)
	if err != nil {
		return nil, failure("write in the folder", filepath.Dir(path), err)
	}
	held, _ := f.Stat()
	if named, err := os.Stat(path); err != nil || !os.SameFile(held, named) {
		f.Close()
		return nil, failure("write in the folder", filepath.Dir(path), fs.ErrNotExist)
	}
	return func() {
		err := os.Remove(path)
		f.Close()
		if err != nil { // Windows removes only a file that nobody has open
			os.Remove(path)
		}
	}, nil
}

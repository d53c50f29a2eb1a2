// Package folder writes a report folder without ever costing its owner a file.
//
// A hidden manifest lists the name and content hash of everything Riposte wrote
// there. That sorts the folder's files into three kinds: ours, which may be
// replaced or removed; ours but since edited, which are always kept; and
// foreign, which are never touched.
//
// A new report is first written whole into a hidden staging folder, where a
// full disk or an interrupt does no harm. It then takes the old one's place by
// renames alone, which need no space and are undone in reverse if one fails.
// Runs take turns in a folder, so that two at once cannot mix their files.
package folder

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A File is one file of a report. Its name has no folder part.
type File struct {
	Name string
	Data []byte
}

const stagingPrefix = ".riposte-staging-"

// Check reports whether dir can be created and written, so that a long run can
// fail before it starts. It leaves nothing behind.
func Check(dir string) error {
	made, unlock, err := lock(dir)
	defer removeEmpty(made)
	if err != nil {
		return err
	}
	defer unlock()
	if _, err := readManifest(dir); err != nil {
		return err
	}
	probe, err := os.MkdirTemp(dir, stagingPrefix)
	if err != nil {
		return failure("write in the folder", dir, err)
	}
	defer os.RemoveAll(probe)
	if err := create(filepath.Join(probe, "probe"), []byte{0}); err != nil {
		return failure("write in the folder", dir, err)
	}
	return nil
}

// Write makes files the report in dir, creating dir if need be. On any error
// the earlier report is left whole. An edited file that would be replaced is
// kept under a name such as report.edited.md.
func Write(ctx context.Context, dir string, files []File) error {
	return realDisk().write(ctx, dir, files)
}

// WriteIf is Write, if allowed returns nil. It is asked during this run's turn in
// the folder, so what it finds there cannot change before the files are written.
func WriteIf(ctx context.Context, dir string, files []File, allowed func() error) error {
	return realDisk().writeIf(ctx, dir, files, allowed)
}

func (d disk) write(ctx context.Context, dir string, files []File) error {
	return d.writeIf(ctx, dir, files, func() error { return nil })
}

func (d disk) writeIf(ctx context.Context, dir string, files []File, allowed func() error) (err error) {
	if err := checkNames(files); err != nil {
		return err
	}
	made, unlock, err := lock(dir)
	defer func() {
		if err != nil {
			removeEmpty(made)
		}
	}()
	if err != nil {
		return err
	}
	defer unlock()
	if err := allowed(); err != nil {
		return err
	}
	p, err := makePlan(dir, files)
	if err != nil {
		return err
	}
	staging, err := os.MkdirTemp(dir, stagingPrefix)
	if err != nil {
		return failure("write in the folder", dir, err)
	}
	moves, err := d.stage(ctx, dir, staging, files, p)
	if err == nil {
		err = d.swap(moves)
	}
	if errors.Is(err, errNotUndone) {
		return fmt.Errorf("%w; its other files are in %s", err, staging)
	}
	os.RemoveAll(staging)
	if err == nil {
		removeAbandoned(dir)
	}
	return err
}

// makeFolder creates dir and returns the folders that were missing, deepest first.
func makeFolder(dir string) (made []string, err error) {
	if dir == "" {
		return nil, errors.New("the report folder has no name")
	}
	for p := filepath.Clean(dir); p != filepath.Dir(p); p = filepath.Dir(p) {
		if _, err := os.Lstat(p); errors.Is(err, fs.ErrNotExist) {
			made = append(made, p)
		} else if err == nil {
			if info, err := os.Stat(p); err == nil && !info.IsDir() {
				return nil, fmt.Errorf("cannot create the folder %s: %s is a file", dir, p)
			}
			break
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return made, failure("create the folder", dir, err)
	}
	return made, nil
}

func removeEmpty(dirs []string) {
	for _, dir := range dirs {
		os.Remove(dir) // fails, as it should, if someone has put a file there
	}
}

// removeAbandoned clears up after runs that were killed outright. A recent
// staging folder may belong to a run that is still going.
func removeAbandoned(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		if !e.IsDir() || !strings.HasPrefix(e.Name(), stagingPrefix) {
			continue
		}
		if info, err := e.Info(); err == nil && time.Since(info.ModTime()) > time.Hour {
			os.RemoveAll(filepath.Join(dir, e.Name()))
		}
	}
}

package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A plan is what a new report will do to a folder. Making one changes nothing.
type plan struct {
	discard []string // our own files, stale or about to be replaced
	keep    []move   // edited files that make way, by base name

	// The first manifest covers both reports, so that a run killed in the middle
	// of the swap leaves nothing that the next would take for foreign.
	during, after manifest
}

type owner int

const (
	nobody owner = iota // there is no such file
	ours
	edited
	foreign
)

func makePlan(dir string, files []File) (plan, error) {
	before, err := readManifest(dir)
	if err != nil {
		return plan{}, err
	}
	p := plan{during: maps.Clone(before), after: manifest{}}
	for _, f := range files {
		sum := hash(f.Data)
		p.after[f.Name] = []string{sum}
		p.during[f.Name] = append(slices.Clone(before[f.Name]), sum)
	}
	var blockers []string
	for _, name := range slices.Sorted(maps.Keys(p.during)) {
		who, err := ownerOf(filepath.Join(dir, name), before[name])
		if err != nil {
			return plan{}, failure("read", filepath.Join(dir, name), err)
		}
		_, wanted := p.after[name]
		switch {
		case who == ours:
			p.discard = append(p.discard, name)
		case who == edited && wanted:
			p.keep = append(p.keep, move{from: name, to: p.spareName(dir, name)})
		case who == edited:
			// Still listed, so that it will not block a later report that wants the name.
			p.after[name] = before[name]
		case who == foreign && wanted:
			blockers = append(blockers, filepath.Join(dir, name))
		}
	}
	return p, inTheWay(blockers)
}

func ownerOf(path string, hashes []string) (owner, error) {
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nobody, nil
	}
	if err != nil || len(hashes) == 0 || !info.Mode().IsRegular() {
		return foreign, err
	}
	sum, err := hashFile(path)
	if slices.Contains(hashes, sum) {
		return ours, err
	}
	return edited, err
}

// spareName finds a free name for an edited file: report.edited.md, then report.edited-2.md.
func (p plan) spareName(dir, name string) string {
	ext := filepath.Ext(name)
	stem := strings.TrimSuffix(name, ext)
	spare := stem + ".edited" + ext
	for n := 2; ; n++ {
		_, listed := p.during[spare]
		if _, err := os.Lstat(filepath.Join(dir, spare)); err != nil && !listed {
			return spare
		}
		spare = fmt.Sprintf("%s.edited-%d%s", stem, n, ext)
	}
}

func inTheWay(paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	if len(paths) == 1 {
		return fmt.Errorf("%s is in the way of the report, and Riposte did not write it: move it or choose another folder", paths[0])
	}
	const most = 5
	list := strings.Join(paths[:min(len(paths), most)], ", ")
	if len(paths) > most {
		list += fmt.Sprintf(" and %d more", len(paths)-most)
	}
	return fmt.Errorf("%s are in the way of the report, and Riposte did not write them: move them or choose another folder", list)
}

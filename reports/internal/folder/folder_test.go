package folder

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

type contents = map[string]string

func report(c contents) (files []File) {
	for name, data := range c {
		files = append(files, File{name, []byte(data)})
	}
	return files
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, dir string, c contents) {
	t.Helper()
	must(t, Write(t.Context(), dir, report(c)))
}

func save(t *testing.T, dir, name, data string) {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(dir, name), []byte(data), 0o666))
}

func link(t *testing.T, target, path string) {
	t.Helper()
	if err := os.Symlink(target, path); err != nil {
		t.Skip("no symbolic links here:", err)
	}
}

// snapshot lists all that is in dir, hidden or not.
func snapshot(t *testing.T, dir string) contents {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	c := contents{}
	for _, e := range entries {
		data, _ := os.ReadFile(filepath.Join(dir, e.Name()))
		c[e.Name()] = string(data)
	}
	return c
}

func expect(t *testing.T, dir string, want contents) {
	t.Helper()
	got := snapshot(t, dir)
	if _, ok := want[manifestName]; !ok {
		delete(got, manifestName)
	}
	if !maps.Equal(got, want) {
		t.Fatalf("the folder holds %q, want %q", got, want)
	}
}

func expectError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got the error %v, want one with %q", err, part)
		}
	}
}

// lived returns a folder with a file of every kind, and a report to write over it.
func lived(t *testing.T) (string, contents) {
	dir := t.TempDir()
	write(t, dir, contents{"index.html": "1", "report.md": "1", "stale.png": "1", "stale.csv": "1"})
	save(t, dir, "report.md", "my words")
	save(t, dir, "stale.csv", "my sums")
	save(t, dir, "notes.txt", "mine")
	return dir, contents{"index.html": "2", "report.md": "2", "new.png": "2"}
}

func TestOnlyOurUneditedFilesGo(t *testing.T) {
	dir, next := lived(t)
	write(t, dir, next)
	expect(t, dir, contents{"index.html": "2", "report.md": "2", "new.png": "2",
		"report.edited.md": "my words", "stale.csv": "my sums", "notes.txt": "mine"})

	save(t, dir, "report.md", "more words")
	write(t, dir, contents{"report.md": "3", "stale.csv": "3"})
	expect(t, dir, contents{"report.md": "3", "stale.csv": "3", "notes.txt": "mine",
		"report.edited.md": "my words", "report.edited-2.md": "more words", "stale.edited.csv": "my sums"})
}

func TestForeignFileInTheWay(t *testing.T) {
	dir, next := lived(t)
	before := snapshot(t, dir)
	next["notes.txt"] = "mine" // even with the same contents
	expectError(t, Write(t.Context(), dir, report(next)), filepath.Join(dir, "notes.txt"), "did not write")
	expect(t, dir, before)
}

// failing returns a disk whose nth operation calls fail instead.
func failing(n int, fail func() error) disk {
	step := func(do func() error) error {
		if n--; n == -1 {
			return fail()
		}
		return do()
	}
	return disk{
		func(path string, data []byte) error { return step(func() error { return create(path, data) }) },
		func(from, to string) error { return step(func() error { return os.Rename(from, to) }) },
	}
}

func diskFull() error { return &fs.PathError{Op: "write", Path: "temporary", Err: syscall.ENOSPC} }

func TestFailureAtEveryStepChangesNothing(t *testing.T) {
	dir, next := lived(t)
	before := snapshot(t, dir)
	for n := 0; ; n++ {
		err := failing(n, diskFull).write(t.Context(), dir, report(next))
		if err == nil {
			if n < 10 {
				t.Fatalf("only %d steps were tried", n)
			}
			return
		}
		expectError(t, err, dir, syscall.ENOSPC.Error())
		if strings.Contains(err.Error(), "temporary") || strings.Contains(err.Error(), stagingPrefix) {
			t.Errorf("the error names a temporary file: %v", err)
		}
		expect(t, dir, before)
	}
}

func TestFailedFirstReportLeavesNoFolder(t *testing.T) {
	root := t.TempDir()
	err := failing(4, diskFull).write(t.Context(), filepath.Join(root, "a", "b"), report(contents{"x": "1"}))
	expectError(t, err, "cannot")
	expect(t, root, contents{})
}

func TestInterrupt(t *testing.T) {
	dir, next := lived(t)
	before := snapshot(t, dir)
	for n := range len(next) + 2 { // the two manifests are staged too
		ctx, cancel := context.WithCancel(t.Context())
		err := failing(n, func() error { cancel(); return nil }).write(ctx, dir, report(next))
		cancel()
		if !errors.Is(err, context.Canceled) {
			t.Fatalf("step %d: got %v", n, err)
		}
		expect(t, dir, before)
	}
}

// A disk that stops for good in mid-swap leaves what a killed process would.
func TestNextRunRecoversFromAHalfDoneSwap(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, contents{"a": "1", "b": "1"})
	d, left := realDisk(), 5
	d.rename = func(from, to string) error {
		if left--; left < 0 {
			return syscall.EIO
		}
		return os.Rename(from, to)
	}
	err := d.write(t.Context(), dir, []File{{"c", []byte("2")}, {"a", []byte("2")}})
	expectError(t, err, "could not be put back", stagingPrefix)

	staging, _ := filepath.Glob(filepath.Join(dir, stagingPrefix+"*"))
	longAgo := time.Now().Add(-2 * time.Hour)
	must(t, os.Chtimes(staging[0], longAgo, longAgo))
	write(t, dir, contents{"a": "3"})
	expect(t, dir, contents{"a": "3"})
}

func TestManifestCannotReachOutside(t *testing.T) {
	root := t.TempDir()
	dir := filepath.Join(root, "out")
	must(t, os.Mkdir(dir, 0o777))
	save(t, root, "precious", "x")
	sum := []string{hash([]byte("x"))}
	save(t, dir, manifestName, string(manifest{"../precious": sum, filepath.Join(root, "precious"): sum, "..": sum, "": sum}.encode()))
	write(t, dir, contents{"a": "1"})
	expect(t, root, contents{"out": "", "precious": "x"})

	for _, text := range []string{"{", "null", ""} {
		save(t, dir, manifestName, text)
		expectError(t, Write(t.Context(), dir, nil), manifestName, "damaged")
		expectError(t, Check(dir), "damaged")
	}
}

func TestLinksAreNotFollowed(t *testing.T) {
	dir, outside := t.TempDir(), t.TempDir()
	write(t, dir, contents{"a": "1"})
	save(t, outside, "target", "1")
	must(t, os.Remove(filepath.Join(dir, "a")))
	link(t, filepath.Join(outside, "target"), filepath.Join(dir, "a"))
	expectError(t, Write(t.Context(), dir, report(contents{"a": "2"})), "in the way")
	write(t, dir, contents{"b": "2"})
	expect(t, dir, contents{"a": "1", "b": "2"})

	must(t, os.Remove(filepath.Join(dir, manifestName)))
	link(t, filepath.Join(outside, "target"), filepath.Join(dir, manifestName))
	expectError(t, Write(t.Context(), dir, nil), "damaged")
	expect(t, outside, contents{"target": "1"})
}

func TestBadNames(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"", ".", "..", "../x", "a/b", `a\b`, "c:x", "a\n", manifestName} {
		expectError(t, Write(t.Context(), dir, []File{{Name: name}}), "cannot be the name")
	}
	expectError(t, Write(t.Context(), dir, []File{{Name: "a.png"}, {Name: "A.png"}}), "two files")
	expect(t, dir, contents{})
}

func TestOrdinaryPermissions(t *testing.T) {
	root := t.TempDir()
	must(t, os.Mkdir(filepath.Join(root, "usual"), 0o777))
	save(t, root, "usual/a", "")
	write(t, filepath.Join(root, "out"), contents{"a": "1"})
	must(t, WriteFile(filepath.Join(root, "single"), nil))
	for got, want := range map[string]string{"out": "usual", "out/a": "usual/a", "single": "usual/a"} {
		g, _ := os.Stat(filepath.Join(root, got))
		w, _ := os.Stat(filepath.Join(root, want))
		if g.Mode() != w.Mode() {
			t.Errorf("%s has the mode %v, want %v", got, g.Mode(), w.Mode())
		}
	}
}

func TestCheck(t *testing.T) {
	root := t.TempDir()
	save(t, root, "file", "x")
	must(t, Check(root))
	must(t, Check(filepath.Join(root, "a", "b")))
	expectError(t, Check(filepath.Join(root, "file")), "is a file")
	expectError(t, Check(filepath.Join(root, "file", "out")), "is a file")
	expectError(t, Check(""), "no name")
	expect(t, root, contents{"file": "x"})

	if os.Geteuid() > 0 { // root may write anywhere
		must(t, os.Chmod(root, 0o555))
		defer os.Chmod(root, 0o755)
		expectError(t, Check(root), root, "permission denied")
	}
}

func TestWriteFile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a")
	must(t, WriteFile(path, []byte("1")))
	must(t, WriteFile(path, []byte("2")))
	for n := range 2 {
		expectError(t, failing(n, diskFull).writeFile(path, []byte("3")), syscall.ENOSPC.Error())
		expect(t, dir, contents{"a": "2"})
	}
	expectError(t, WriteFile(dir, nil), dir, "is a folder")
	expectError(t, WriteFile(filepath.Join(dir, "no", "a"), nil), "there is no folder")

	link(t, path, filepath.Join(dir, "link"))
	must(t, WriteFile(filepath.Join(dir, "link"), []byte("4")))
	expect(t, dir, contents{"a": "4", "link": "4"})
}

func TestSlug(t *testing.T) {
	for text, want := range map[string]string{
		"Roll-Under": "roll-under", " a.skill = 65 ": "a-skill-65", `../..\etc/x`: "etc-x",
		"": "untitled", "...": "untitled", "\xff\x00": "untitled",
		"CON": "con_", "com1": "com1_", "com": "com", "console": "console",
		"Épée": "épée", "Меч 2": "меч-2", "太刀": "太刀", "तलवार": "तलवार",
		strings.Repeat("刀", 99):        strings.Repeat("刀", 20),
		strings.Repeat("a", 59) + " b": strings.Repeat("a", 59),
	} {
		if got := Slug(text); got != want {
			t.Errorf("Slug(%q) = %q, want %q", text, got, want)
		}
	}
}

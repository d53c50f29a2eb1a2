package folder

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
)

func TestReportsAtOnceDoNotMix(t *testing.T) {
	for range 10 {
		dir := filepath.Join(t.TempDir(), "new", "report")
		var group sync.WaitGroup
		for writer := range 4 {
			group.Go(func() {
				data := fmt.Append(nil, writer)
				err := Check(dir)
				if err == nil {
					err = Write(t.Context(), dir, []File{{"index.html", data}, {"report.md", data}, {fmt.Sprint(writer, ".png"), data}})
				}
				if err != nil {
					t.Error(err)
				}
			})
		}
		group.Wait()
		last, _ := os.ReadFile(filepath.Join(dir, "index.html"))
		text, _ := os.ReadFile(filepath.Join(dir, "report.md"))
		_, err := os.Stat(filepath.Join(dir, string(last)+".png"))
		if entries, _ := os.ReadDir(dir); err != nil || string(text) != string(last) || len(entries) != 4 {
			t.Fatalf("report %s is mixed with another: %v", last, entries)
		}
	}
}

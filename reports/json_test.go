package reports

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestLongJSONIsWrittenAsItIsMade(t *testing.T) {
	for _, length := range []int{2, 20_000} {
		var out strings.Builder
		writtenBeforeLast := 0
		cells := longList{length, func(i int) object {
			writtenBeforeLast = out.Len()
			return object{{"n", i}, {"label", "<a>"}}
		}}
		if err := writeJSON(&out, object{{"cells", cells}}); err != nil {
			t.Fatal(err)
		}
		var read struct{ Cells []struct{ N int } }
		if err := json.Unmarshal([]byte(out.String()), &read); err != nil || len(read.Cells) != length || read.Cells[length-1].N != length-1 {
			t.Fatalf("%d cells read back as %d: %v", length, len(read.Cells), err)
		}
		isLong, lines := length > 2, strings.Count(out.String(), "\n")
		if isLong != (lines == 1) || isLong != (writtenBeforeLast > out.Len()/2) {
			t.Errorf("%d cells took %d lines, and %d of %d bytes came before the last was made", length, lines, writtenBeforeLast, out.Len())
		}
	}
}

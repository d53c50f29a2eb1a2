package dice

import (
	"math"
	"math/rand/v2"
	"testing"
)

var everyKind = []string{
	"5", "d20", "d%", "4dF", "1d6+1d6-1d4", "-2d6+1", "0d6", "3d10kl2", "4d6dh1", "3d6kh0", "20d10kh3", "d2!",
	"2d6!!kh1", "2d6ro<=2", "4d6ro1dl1", "3dFro>=1kl2", "6d6>=5", "5d10!!cs>=8", "3d4!!cs>5", "5d6kh3=4",
	"2d6x>=5", "d6x<3", "4d10ro1!!kh2", "3d6rr<3min4", "2d6max4", "2d{1,2,4,4}!", "{d8!,d6!}kh1", "9-{2d4,d6+1,d8}dh1", "{d4,d6,d8}cs>=4",
	"4d6xkh3", "3d4ro1x>=3dl1", "5d10xcs>=8f1", "3d10>=6f1", "{d4,d6}cs>=4f1", "1d8[fire]+2",
}

func TestThrowAgreesWithOdds(t *testing.T) {
	const throws = 50_000
	for _, text := range append(everyKind, "40d20dl35") {
		d, r := mustParse(t, text), seeded()
		seen := map[int]int{}
		for range throws {
			seen[d.Throw(r)]++
		}
		got, want, gap := 0.0, 0.0, 0.0
		for _, c := range d.Odds() {
			got, want = got+float64(seen[c.Value])/throws, want+c.P
			gap = max(gap, math.Abs(got-want))
			delete(seen, c.Value)
		}
		// Kolmogorov-Smirnov: fair dice exceed this less than 1 time in 1000.
		if gap > 2/math.Sqrt(throws) || len(seen) > 0 {
			t.Errorf("%s: off by %v; impossible totals %v", text, gap, seen)
		}
	}
}

func TestThrowDoesNotAllocate(t *testing.T) {
	for _, text := range everyKind {
		d, r := mustParse(t, text), seeded()
		if n := testing.AllocsPerRun(20, func() { d.Throw(r) }); n > 0 {
			t.Errorf("%s allocates %v times", text, n)
		}
	}
}

func TestShowDrawsLikeThrow(t *testing.T) {
	for _, text := range everyKind {
		d, a, b := mustParse(t, text), seeded(), seeded()
		for range 500 {
			if shown, faces := d.Show(a); shown != d.Throw(b) {
				t.Fatalf("%s: Show gave %d (%s), unlike Throw", text, shown, faces)
			}
		}
	}
}

// loaded makes dice of one size show the given sides, counted from 1, in turn
// and over again. The size must not be a power of two.
type loaded struct {
	size  int
	sides []int
	next  int
}

func (l *loaded) Uint64() uint64 {
	side := l.sides[l.next%len(l.sides)]
	l.next++
	step := math.MaxUint64 / uint64(l.size)
	return uint64(side)*step - step/2
}

func TestThrowStopsAtTheCutOff(t *testing.T) {
	d := mustParse(t, "2d6!")
	if got := d.Throw(rand.New(&loaded{size: 6, sides: []int{6}})); got != d.Max() {
		t.Errorf("endless sixes give %d, want %d", got, d.Max())
	}
}

func TestShow(t *testing.T) {
	for _, c := range []struct {
		text  string
		size  int
		sides []int
		total int
		faces string
	}{
		{"7", 6, nil, 7, ""},
		{"0d6", 6, nil, 0, ""},
		{"d20", 20, []int{12}, 12, ""},
		{"d20+5", 20, []int{12}, 17, "12 + 5"},
		{"2d10", 10, []int{7, 3}, 10, "7 + 3"},
		{"-d6+0d6-2d6", 6, []int{5, 1, 3}, -9, "-5 + 0 - (1 + 3)"},
		{"3d10kl2", 10, []int{4, 9, 2}, 6, "4 + 2 (dropped 9)"},
		{"4d6kh2", 6, []int{3, 5, 3, 3}, 8, "3 + 5 (dropped 3, 3)"},
		{"3dF", 3, []int{3, 1, 2}, 0, "1 + (-1) + 0"},
		{"2d6!", 6, []int{6, 6, 3, 2}, 17, "15 (exploded: 6+6+3) + 2"},
		{"2d6ro1", 6, []int{1, 1, 4}, 5, "1 (rerolled from 1) + 4"},
		{"d6ro1x>=5", 6, []int{1, 5, 2}, 7, "7 (rerolled from 1; exploded: 5+2)"},
		{"2d6min3", 6, []int{1, 4}, 7, "3 (raised from 1) + 4"},
		{"{d6!,2d6}kh1", 6, []int{6, 2, 1, 3}, 8, "8 (exploded: 6+2) (dropped 4 (1 + 3))"},
		{"4d6>=5", 6, []int{5, 1, 6, 3}, 2, "2 successes (passed 5, 6; failed 1, 3)"},
		{"2d6xkh2", 6, []int{6, 2, 4}, 10, "6 + 4 (dropped 2)"},
		{"3d6>=5f1", 6, []int{5, 1, 3}, 0, "0 successes (passed 5; failed 3; one off for 1)"},
		{"3d6dl1>=5", 6, []int{5, 1, 3}, 1, "1 success (passed 5; failed 3; dropped 1)"},
	} {
		total, faces := mustParse(t, c.text).Show(rand.New(&loaded{size: c.size, sides: c.sides}))
		if total != c.total || faces != c.faces {
			t.Errorf("%s: %d %q, want %d %q", c.text, total, faces, c.total, c.faces)
		}
	}
}

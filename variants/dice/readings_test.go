package dice

import (
	"math"
	"slices"
	"strings"
	"testing"
)

// Each spelling that is offered must be read as it stands, and has a mean that was worked out by hand.
func TestTwoReadingsAreRefusedWithASpellingForEach(t *testing.T) {
	for text, offers := range map[string]map[string]float64{
		"1d6!>=5":      {"1d6x>=5": 5.25, "1d6!!cs>=5": 1.0 / 3, "1d6xcs>=5": 0.4},
		"3d6!!>5+1":    {"3d6x>=5+1": 16.75, "3d6!!cs>5+1": 1.5},
		"5d10!cs>=8":   {"5d10!!cs>=8": 1.5, "5d10xcs>=8": 1.5 / 0.9},
		"1d6!kh1":      {"1d6!!kh1": 4.2, "1d6xkh1": 3.5},
		"2d6ro<2+3":    {"2d6ro<=2+3": 3 + 25.0/3, "2d6ro<=1+3": 3 + 47.0/6},
		"6d6>4":        {"6d6>=4": 3, "6d6>=5": 2},
		"{d4,d6}<3":    {"{d4,d6}<=3": 1.25, "{d4,d6}<=2": 5.0 / 6},
		"3d10>=6f<2":   {"3d10>=6f<=2": 0.9, "3d10>=6f<=1": 1.2},
		"3d6<=12":      {"{3d6}cs<=12": 160.0 / 216, "3d6cs<=12": 3},
		"2d6>=7":       {"{2d6}cs>=7": 21.0 / 36, "2d6cs>=7": 0},
		"1d20+1d4>=15": {"{1d20+1d4}cs>=15": 34.0 / 80, "1d20+1d4cs>=15": 10.5},
		"5+1d20>=15":   {"{5+1d20}cs>=15": 0.55, "5+1d20cs>=15": 5.3},
		"d66":          {"d{11..16,21..26,31..36,41..46,51..56,61..66}": 38.5, "d{1..66}": 33.5},
		"1d20cs>19":    {"1d20": 10.5, "1d20>=20": 0.05},
		"4d6k>3":       {"4d6kh1cs>3": 15.0 / 16, "4d{0,0,0,4..6}": 10},
		"1-6+1d4":      {"1d6+1d4": 6, "1+-6+1d4": -2.5},
		"1d4 + 2–7":    {"1d4 +1d6+1": 7, "1d4 +2+-7": -2.5},
		"2-12":         {"2d6": 7, "1d11+1": 7},
		"1d6!!>5kh1+1": {"1d6!!>=5kh1+1": 6.25, "1d6!!>=6kh1+1": 5.2},
	} {
		_, err := Parse(text)
		if !HasTwoReadings(err) {
			t.Errorf("%s gives %v", text, err)
			continue
		}
		for spelling, mean := range offers {
			if !strings.Contains(err.Error()+" ", " "+spelling+" ") {
				t.Errorf("%v; want it to offer %s", err, spelling)
			}
			if got := mustParse(t, spelling).Mean(); math.Abs(got-mean) > 1e-9 {
				t.Errorf("%s has mean %v, want %v", spelling, got, mean)
			}
		}
	}
}

func TestOneReadingIsTaken(t *testing.T) {
	for text, mean := range map[string]float64{
		"1-8": 4.5, "2–7": 4.5, "1 to 4": 2.5, "1-6+1": 4.5, "0-3": 1.5, "8-1": 7, "1d6+1-2": 2.5, "1-6d4": -14,
		"1d8[fire]+1d6 [cold] + 2[str]": 10, "2d20kh1[advantage]": 13.825,
		"3d10>=6f1": 1.2, "3d10cs>=6df<=1": 1.2, "3d10cs>5df<3": 0.9, "{d10,d10,d10}cs>=6f1": 1.2,
		"6d6cs>4": 2, "3d6>=5+2d8>=5+1": 3, "1d6rr<3": 4.5, "4d6!>=8": 4 * 5.0 / 36, "1d6<=6": 1, "0d6<=9": 0, "3d6!": 12.6, "3d6x": 12.6,
		"2d6xcs>=5f1": 2 * 1.2 / 6,
	} {
		d := mustParse(t, text)
		if checkOdds(t, d); math.Abs(d.Mean()-mean) > 1e-9 {
			t.Errorf("%s has mean %v, want %v", text, d.Mean(), mean)
		}
	}
}

func TestComputedNumbersFallAsTheyMay(t *testing.T) {
	for text, mean := range map[string]float64{"5d6>=7": 0, "5d6>=1": 5, "d66": 33.5} {
		if d, err := ParseComputed(text); err != nil || d.Mean() != mean || mustParse(t, d.String()).Mean() != mean {
			t.Errorf("%s gives %v, %v", text, d, err)
		}
	}
	if _, err := ParseComputed("4d6!kh3"); !HasTwoReadings(err) {
		t.Errorf("4d6!kh3 gives %v", err)
	}
}

// everyGrowth throws dice as a player would, following each face, until what is left is too rare to matter.
func everyGrowth(first, extra map[int]float64, explodes func(int) bool, left int, visit func([]int, float64)) {
	var throw func(values []int, p float64, left int, isExtra bool)
	throw = func(values []int, p float64, left int, isExtra bool) {
		die := extra
		if !isExtra {
			if left == 0 {
				visit(slices.Sorted(slices.Values(values)), p)
				return
			}
			die, left = first, left-1
		}
		for face, q := range die {
			if p*q > 1e-12 {
				throw(append(values, face), p*q, left, explodes(face))
			}
		}
	}
	throw(nil, 1, left, false)
}

func TestSeparateExplosionsAgainstBruteForce(t *testing.T) {
	never := func(int) bool { return false }
	d4, odd := rerolledDie(1, 4, never), map[int]float64{-2: 0.2, 1: 0.4, 3: 0.2, 5: 0.2}
	keeps := map[string]func(sorted []int) []int{
		"":    func(v []int) []int { return v },
		"kh0": func(v []int) []int { return nil },
		"kh2": func(v []int) []int { return v[len(v)-2:] },
		"kh4": func(v []int) []int { return v[max(0, len(v)-4):] },
		"kl1": func(v []int) []int { return v[:1] },
		"dl1": func(v []int) []int { return v[1:] },
		"dh4": func(v []int) []int { return v[:max(0, len(v)-4)] },
	}
	scores := map[string]func(int) int{
		"":        func(v int) int { return v },
		"cs>=3":   func(v int) int { return min(1, max(0, v-2)) },
		"cs>=3f1": func(v int) int { return min(1, max(0, v-2)) - (1 - min(1, (v-1)*(v-1))) },
	}
	for _, c := range []struct {
		text         string
		count, on    int
		first, extra map[int]float64
	}{
		{"3d4x", 3, 4, d4, d4},
		{"2d4x=1", 2, 1, d4, d4},
		{"2d4ro1x=3", 2, 3, rerolledDie(1, 4, func(v int) bool { return v == 1 }), d4},
		{"2d{-2,1,1,3,5}x", 2, 5, odd, odd},
	} {
		for keep, stay := range keeps {
			for test, score := range scores {
				want := map[int]float64{}
				everyGrowth(c.first, c.extra, func(v int) bool { return v == c.on }, c.count, func(sorted []int, p float64) {
					total := 0
					for _, v := range stay(sorted) {
						total += score(v)
					}
					want[total] += p
				})
				d := mustParse(t, c.text+keep+test)
				checkOdds(t, d)
				for _, got := range d.Odds() {
					if math.Abs(got.P-want[got.Value]) > 1e-8 {
						t.Fatalf("%s: %v, want %v", d, got, want[got.Value])
					}
				}
			}
		}
	}
}

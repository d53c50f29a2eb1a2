package dice

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

// The two means with six places were worked out apart from this package; the rest are sums by hand.
func TestMeansOfOtherToolsDice(t *testing.T) {
	for text, want := range map[string]float64{
		"1d6x": 4.2, "5d6!!": 21, "1d6e6": 4.2, "1d6x>=5": 5.25, "1d6x=1": 4.2, "d100x>=96": 50.5 / 0.95,
		"2d6min3": 8, "2d6mi3": 8, "2d6max4": 6, "d6max4min3": 3.5, "1d6rr<3": 4.5, "d6rr1!": 4 + 4.2/5, "d6rr6!": 3,
		"10d10cs>=8": 3, "d{1,2,4,4}": 2.75, "d{1,2,4,4}!": 5.5, "3d{-1,0..2}": 1.5,
		"{1d8!,1d6!}kh1": 6.478648, "10d10ro1!!kh5": 46.733315, "{3d6}cs<=12": 160.0 / 216, "{d6,d8}kh1-{d8,d6}kh1": 0,
	} {
		d := mustParse(t, text)
		if math.Abs(d.Mean()-want) > 5e-7 {
			t.Errorf("%s has mean %v, want %v", text, d.Mean(), want)
		}
		checkOdds(t, d)
	}
	if a, b := mustParse(t, "{d6!,d6!}kh1").Mean(), mustParse(t, "2d6!!kh1").Mean(); a != b {
		t.Errorf("a group's mean is %v, and the same pool's %v", a, b)
	}
}

func TestGroupsAgainstBruteForce(t *testing.T) {
	members := []string{"1d4", "2d3-3", "1d{0,2,2,7}", "3"}
	tests := map[string]func(int) int{
		"":      func(v int) int { return v },
		"cs>=3": func(v int) int { return min(1, max(0, v-2)) },
		"cs=2":  func(v int) int { return 1 - min(1, (v-2)*(v-2)) },
	}
	for count := 2; count <= len(members); count++ {
		keeps := map[string][2]int{"": {0, count}}
		for n := range count + 1 {
			keeps[fmt.Sprint("kh", n)], keeps[fmt.Sprint("dh", n)] = [2]int{count - n, count}, [2]int{0, count - n}
		}
		for keep, stay := range keeps {
			for test, score := range tests {
				want := map[int]float64{}
				var visit func(values []int, p float64)
				visit = func(values []int, p float64) {
					if len(values) < count {
						for _, c := range mustParse(t, members[len(values)]).Odds() {
							visit(append(values, c.Value), p*c.P)
						}
						return
					}
					total := 0
					for _, v := range slices.Sorted(slices.Values(values))[stay[0]:stay[1]] {
						total += score(v)
					}
					want[total] += p
				}
				visit(nil, 1)
				checkAgainst(t, "{"+strings.Join(members[:count], ",")+"}"+keep+test, want)
			}
		}
	}
}

func TestDescribe(t *testing.T) {
	for text, want := range map[string]string{
		"2d20kh1+5":    "Throw 2 dice with 20 sides; keep the highest. Add 5.",
		"3d6<=2":       "Throw 3 dice with 6 sides; count the dice that come to 2 or less.",
		"1d10xcs>=6f1": "Throw 1 die with 10 sides; whenever a die shows 10, throw one more; count the dice that come to 6 or more; take one off for each that comes to 1.",
		"4d6rr<2dl1":   "Throw 4 dice with 6 sides; reroll a die for as long as it shows less than 2; drop the lowest; add up the rest.",
		"7-d{1,2,4,4}": "Take the number 7. Throw 1 die with the faces 1, 2, 4, 4; subtract that from the total.",
		"{d8x>=7,3}kl": "Make 2 rolls: (throw 1 die with 8 sides; whenever a die shows 7 or more, throw one more; add them up) and (take the number 3); keep the lowest.",
	} {
		if got := mustParse(t, text).Describe(); got != want {
			t.Errorf("%s: %q, want %q", text, got, want)
		}
	}
}

func TestHand(t *testing.T) {
	thrown := []int{6, 5, 3, 2}
	for text, want := range map[string]string{
		"4d6": "4 1d6 <nil> [6 5 3 2]", "4d6ro1dl1": "4 1d6ro=1 <nil> [6 5 3]", "4d10!!kl2": "4 1d10!! <nil> [3 2]",
		"4d{1,3}min2dh1": "4 1d{1,3}min2 <nil> [5 3 2]", "3d6ro1xdl1": "3 1d6ro=1 1d6 [6 5 3]",
		"5d6+1": "", "6d6>=5": "", "-2d6": "", "3": "", "{d6,d8}kh1": "", "4d6!": "",
	} {
		got := ""
		if h, err := mustParse(t, text).Hand(); err == nil {
			got = fmt.Sprint(h.Count, h.Die, h.Extra, h.Kept(thrown))
			if alone := mustParse(t, h.Die.String()); !slices.Equal(h.Die.Odds(), alone.Odds()) {
				t.Errorf("%s: its die has the odds %v", text, h.Die.Odds())
			}
		}
		if got != want {
			t.Errorf("%s: %q, want %q", text, got, want)
		}
	}
}

func TestExplodes(t *testing.T) {
	for text, want := range map[string]bool{
		"d6!": true, "1d6x>=5": true, "d6ro1+d6!": true, "{d8!,d6}kh1": true, "{d8!,d6!}kl1": true,
		"2d6": false, "6d6!!cs>=5": false, "6d6xcs>=5": true, "4d6xkh3": false, "4d6xdl1": true, "6d6xcs<=2": false, "0d6!": false, "{d8!,d6}kl1": false, "d6rr6!": false,
	} {
		if got := mustParse(t, text).Explodes(); got != want {
			t.Errorf("%s: %v", text, got)
		}
	}
}

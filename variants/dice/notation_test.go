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
		"{1d8!,1d6!}kh1": 6.478648, "10d10ro1!kh5": 46.733315, "{3d6}cs<=12": 160.0 / 216, "{d6,d8}kh1-{d8,d6}kh1": 0,
	} {
		d := mustParse(t, text)
		if math.Abs(d.Mean()-want) > 5e-7 {
			t.Errorf("%s has mean %v, want %v", text, d.Mean(), want)
		}
		checkOdds(t, d)
	}
	if a, b := mustParse(t, "{d6!,d6!}kh1").Mean(), mustParse(t, "2d6!kh1").Mean(); a != b {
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

func TestNotesSpellBothReadings(t *testing.T) {
	for text, spellings := range map[string][]string{
		"1d6!>=5":    {"1d6x>=5", "1d6!cs>=5"},
		"3d6!!>5+1":  {"3d6x>=5+1", "3d6!!cs>5+1"},
		"2d6ro<2+3":  {"2d6ro<=2+3", "2d6ro<=1+3"},
		"3d6<=12":    {"{3d6}cs<=12"},
		"d66":        {"d{11..16,21..26,31..36,41..46,51..56,61..66}", "d{1..66}"},
		"1d20cs>19":  {"1d20", "1d20>19"},
		"5d10xcs>=8": {"5d10!cs>=8"},
	} {
		notes := mustParse(t, text).Notes()
		for _, spelling := range spellings {
			if len(notes) != 1 || !strings.Contains(notes[0], "write "+spelling+".") && !strings.Contains(notes[0], "write "+spelling+",") {
				t.Errorf("%s has notes %q, want one that offers %s", text, notes, spelling)
			}
			if again := mustParse(t, spelling).Notes(); len(again) > 0 {
				t.Errorf("%s is offered, but has notes of its own: %q", spelling, again)
			}
		}
	}
	for _, text := range []string{"6d6>=5", "4d6<=3", "6d6>4", "2d6ro<=2", "1d6rr<3", "2d6!kh1", "5d10!kh3>=8", "4d6!>=8", "3d6x", "1d6<=6", "0d6<=9", "d100"} {
		if notes := mustParse(t, text).Notes(); len(notes) > 0 {
			t.Errorf("%s has notes %q", text, notes)
		}
	}
}

func TestDescribe(t *testing.T) {
	for text, want := range map[string]string{
		"2d20kh1+5":    "Throw 2 dice with 20 sides; keep the highest. Add 5.",
		"3d6<=12":      "Throw 3 dice with 6 sides; count the dice that come to 12 or less.",
		"4d6ro<2dl1":   "Throw 4 dice with 6 sides; reroll a die once if it shows less than 2; drop the lowest; add up the rest.",
		"7-d{1,2,4,4}": "Take the number 7. Throw 1 die with the faces 1, 2, 4, 4; subtract that from the total.",
		"{d8x>=7,3}kl": "Make 2 rolls: (throw 1 die with 8 sides; whenever a die shows 7 or more, throw it again and add that to it) and (take the number 3); keep the lowest.",
	} {
		if got := mustParse(t, text).Describe(); got != want {
			t.Errorf("%s: %q, want %q", text, got, want)
		}
	}
}

func TestPool(t *testing.T) {
	for text, want := range map[string]string{
		"5d6": "1d6 5 0 5", "4d6ro1dl1": "1d6ro=1 4 0 3", "3d10!kl2": "1d10! 3 1 3", "4d{1,3}min2dh1": "1d{1,3}min2 4 1 4", "0d6": "1d6 0 0 0",
		"5d6+1": "", "6d6>=5": "", "-2d6": "", "3": "", "{d6,d8}kh1": "",
	} {
		got := ""
		if die, count, from, to, ok := mustParse(t, text).Pool(); ok {
			got = fmt.Sprint(die, count, from, to)
			if alone := mustParse(t, die.String()); !slices.Equal(die.Odds(), alone.Odds()) {
				t.Errorf("%s: its die has the odds %v", text, die.Odds())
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
		"2d6": false, "6d6!>=5": false, "0d6!": false, "{d8!,d6}kl1": false, "d6rr6!": false,
	} {
		if got := mustParse(t, text).Explodes(); got != want {
			t.Errorf("%s: %v", text, got)
		}
	}
}

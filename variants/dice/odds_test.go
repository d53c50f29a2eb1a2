package dice

import (
	"fmt"
	"math"
	"slices"
	"sync"
	"testing"
)

func TestHandSums(t *testing.T) {
	for _, c := range []struct {
		text     string
		mean     float64
		min, max int
	}{
		{"2d20kh1 + 5", 18.825, 6, 25},
		{"d%", 50.5, 1, 100},
		{"1d6+1d6-1d4", 4.5, -2, 11},
		{"3d10kl2", 8.525, 2, 20},
		{"2d10", 11, 2, 20},
		{"4d6dl1", 12.2445987654, 3, 18}, // 15869/1296
		{"4dF", 0, -4, 4},
		{"-2d6+-1", -8, -13, -3},
		{"7", 7, 7, 7},
		{"3d1", 3, 3, 3},
		{"0d6", 0, 0, 0},
		{"0d6>=5", 0, 0, 0},
		{"0d6!!kh1+2", 2, 2, 2},
		{"2d6kh5", 7, 2, 12},
		{"2d6dl5", 0, 0, 0},
		{"2d6ro<=2", 8.33333333333, 2, 12},
		{"6d6>=5+1", 3, 1, 7},
		{"3d6cs>=7", 0, 0, 0},
		{"3d6cs>=1", 3, 3, 3},
		{"3d6!!cs=6", 0, 0, 0}, // a 6 always explodes into more
		{"5d10!!cs>=8", 1.5, 0, 5},
		{"d6!", 4.2, 1, 96},             // 6^15 < 1e12 < 6^16
		{"d10!", 6.11111111111, 1, 130}, // 12 throws leave exactly 1e-12, not less
		{"30d6>=5", 10, 0, 30},
		{"100d100", 5050, 100, 10000},
		{"1000d6", 3500, 1000, 6000},
		{"1000d6kh3", 18, 3, 18},
	} {
		d := mustParse(t, c.text)
		if d.Mean() != c.mean || d.Min() != c.min || d.Max() != c.max {
			t.Errorf("%s: mean %v of %d..%d, want %v of %d..%d", c.text, d.Mean(), d.Min(), d.Max(), c.mean, c.min, c.max)
		}
		checkOdds(t, d)
	}
}

func TestEqualMeansAreEqual(t *testing.T) {
	for _, pair := range [][2]string{
		{"2d6", "1d8+1d4"},
		{"3d4!", "4d4"},
		{"3d4!-10", "0"},
		{"d4!", "10d6>=5"},
		{"2d20kh1+2d20kl1-21", "0"},
		{"7d20kh3", "7d20-7d20kl4"},
		{"12d8kh1", "9-12d8kl1"},
		{"1d6>=5", "1000000+1d3cs=1-1000000"},
	} {
		if a, b := mustParse(t, pair[0]).Mean(), mustParse(t, pair[1]).Mean(); a != b {
			t.Errorf("%v: means %v and %v", pair, a, b)
		}
	}
}

func TestTailsKeepTheirDigits(t *testing.T) {
	for _, c := range []struct {
		text  string
		value int
		want  float64
	}{
		{"100d100", 100, 1e-200},
		{"20d10kh3", 3, 1e-20},
		{"20d10kh3", 30, 1 - math.Pow(.9, 20) - 20*.1*math.Pow(.9, 19) - 190*.01*math.Pow(.9, 18)},
		{"30d6>=5", 30, math.Pow(3, -30)},
		{"d6!", 96, math.Pow(6, -16)},
		{"2d6!!kl1", 96, math.Pow(6, -32)},
		{"1000d1000kh1", 1000, 1 - math.Pow(.999, 1000)},
	} {
		odds := mustParse(t, c.text).Odds()
		i := slices.IndexFunc(odds, func(o Chance) bool { return o.Value == c.value })
		if i < 0 {
			t.Errorf("%s cannot be %d", c.text, c.value)
		} else if math.Abs(odds[i].P/c.want-1) > 1e-11 {
			t.Errorf("%s is %d with chance %v, want %v", c.text, c.value, odds[i].P, c.want)
		}
	}
}

// rerolledDie goes through every first and second throw.
func rerolledDie(low, high int, again func(int) bool) map[int]float64 {
	die, sides := map[int]float64{}, float64(high-low+1)
	for first := low; first <= high; first++ {
		for second := low; second <= high; second++ {
			if again(first) {
				die[second] += 1 / sides / sides
			} else {
				die[first] += 1 / sides / sides
			}
		}
	}
	return die
}

func explodedDie(sides int) map[int]float64 {
	die := map[int]float64{}
	base, left := 0, 1.0
	for ; left >= 1e-12; base += sides {
		left /= float64(sides)
		for face := 1; face < sides; face++ {
			die[base+face] = left
		}
	}
	die[base] = left
	return die
}

// everyThrow calls visit with each way that count dice can fall, sorted.
func everyThrow(die map[int]float64, count int, values []int, p float64, visit func([]int, float64)) {
	if len(values) == count {
		visit(slices.Sorted(slices.Values(values)), p)
		return
	}
	for value, q := range die {
		everyThrow(die, count, append(values, value), p*q, visit)
	}
}

func TestAgainstBruteForce(t *testing.T) {
	never := func(int) bool { return false }
	dice := []struct {
		text string
		most int
		die  map[int]float64
	}{
		{"d1", 3, rerolledDie(1, 1, never)},
		{"d2", 6, rerolledDie(1, 2, never)},
		{"d6", 4, rerolledDie(1, 6, never)},
		{"dF", 5, rerolledDie(-1, 1, never)},
		{"dFro<=-1", 3, rerolledDie(-1, 1, func(v int) bool { return v < 0 })},
		{"d4ro1", 4, rerolledDie(1, 4, func(v int) bool { return v == 1 })},
		{"d6ro>=5", 3, rerolledDie(1, 6, func(v int) bool { return v >= 5 })},
		{"d3ro<=9", 3, rerolledDie(1, 3, func(int) bool { return true })},
		{"d3!!", 2, explodedDie(3)},
		{"d6rr<3", 3, rerolledDie(3, 6, never)},
		{"d6min3max5", 3, map[int]float64{3: 3.0 / 6, 4: 1.0 / 6, 5: 2.0 / 6}},
		{"d{4,-1,2,4}", 3, map[int]float64{-1: 0.25, 2: 0.25, 4: 0.5}},
	}
	passes := map[string]func(int) bool{
		"":      nil,
		"cs>=3": func(v int) bool { return v >= 3 },
		"cs>0":  func(v int) bool { return v > 0 },
		"cs<2":  func(v int) bool { return v < 2 },
		"cs<=4": func(v int) bool { return v <= 4 },
		"cs=2":  func(v int) bool { return v == 2 },
	}
	for _, c := range dice {
		for count := range c.most + 1 {
			// Each way of keeping, as the part of the sorted dice that stays.
			keeps := map[string][2]int{"": {0, count}}
			for n := range count + 2 {
				m := min(n, count)
				keeps[fmt.Sprint("kh", n)] = [2]int{count - m, count}
				keeps[fmt.Sprint("kl", n)] = [2]int{0, m}
				keeps[fmt.Sprint("dh", n)] = [2]int{0, count - m}
				keeps[fmt.Sprint("dl", n)] = [2]int{m, count}
			}
			for keep, stay := range keeps {
				for test, pass := range passes {
					want := map[int]float64{}
					everyThrow(c.die, count, nil, 1, func(sorted []int, p float64) {
						total := 0
						for _, v := range sorted[stay[0]:stay[1]] {
							if pass == nil {
								total += v
							} else if pass(v) {
								total++
							}
						}
						want[total] += p
					})
					text := fmt.Sprint(count) + c.text + keep + test
					checkAgainst(t, text, want)

					less := map[int]float64{}
					for value, p := range want {
						less[1-value] += p / 2
						less[2-value] += p / 2
					}
					checkAgainst(t, "d2-"+text, less)
				}
			}
		}
	}
}

func checkAgainst(t *testing.T, text string, want map[int]float64) {
	t.Helper()
	d := mustParse(t, text)
	checkOdds(t, d)
	odds := d.Odds()
	if len(odds) != len(want) || odds[0].Value != d.Min() || odds[len(odds)-1].Value != d.Max() {
		t.Fatalf("%s: %v of %d..%d, want %v", text, odds, d.Min(), d.Max(), want)
	}
	for _, c := range odds {
		if math.Abs(c.P/want[c.Value]-1) > 1e-11 {
			t.Fatalf("%s: %v, want %v", text, c, want[c.Value])
		}
	}
}

var largePools = []string{"20d10kh3", "100d100", "100d100kh50", "1000d6", "1000d6>=5", "200d6dl1", "100d6!", "20d10!!kh10", "10d10xkh5", "10d10xdl1", "40d6xcs>=5f1", "500d10kl400=5", "d10000!", "{d12!,d12!,d10!,d8!,d6!}kh3", "{d12!,d10!,d8!,d6!}"}

func TestLargePools(t *testing.T) {
	for _, text := range largePools {
		checkOdds(t, mustParse(t, text))
	}
}

func BenchmarkLargePools(b *testing.B) {
	for _, text := range largePools {
		b.Run(text, func(b *testing.B) {
			for b.Loop() {
				d := mustParse(b, text)
				d.Odds()
				d.Mean()
			}
		})
	}
}

func TestConcurrentUse(t *testing.T) {
	d := mustParse(t, "20d10kh3+d6!")
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			d.Throw(seeded())
			d.Mean()
			if first, second := d.Odds(), d.Odds(); &first[0] != &second[0] {
				t.Error("the odds were computed twice")
			}
		})
	}
	wg.Wait()
}

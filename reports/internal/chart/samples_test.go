package chart

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

var gallery = flag.String("gallery", "", "write the sample charts to this `folder`, to look at")

func exact(x, y float64) Point { return Point{X: x, Y: y, Low: y, High: y} }

// share samples a true share p from n trials, by the normal approximation.
func share(r *rand.Rand, x, p, n float64) Point {
	sigma := math.Sqrt(p * (1 - p) / n)
	y := clamp(p+sigma*r.NormFloat64(), 0, 1)
	return Point{X: x, Y: y, Low: max(0, y-1.96*sigma), High: min(1, y+1.96*sigma)}
}

func numbers(first, step, n int) (names []string) {
	for i := range n {
		names = append(names, strconv.Itoa(first+i*step))
	}
	return names
}

func cells(columns, rows int, cell func(x, y float64) Point) [][]Point {
	all := make([][]Point, rows)
	for y := range rows {
		for x := range columns {
			all[y] = append(all[y], cell(float64(x), float64(y)))
		}
	}
	return all
}

func one(p Panel) Chart { return Chart{Panels: []Panel{p}} }

// samples returns charts like those in a report, one of every kind.
func samples() map[string]Chart {
	r := rand.New(rand.NewPCG(1, 2))
	logistic := func(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
	curve := func(name string, n float64, known bool, f func(x float64) float64) Series {
		s := Series{Name: name}
		for x := 5.0; x <= 100; x += 5 {
			p := share(r, x, f(x), n)
			p.Exact, p.HasExact = f(x), known
			s.Points = append(s.Points, p)
		}
		return s
	}
	hump := func(name string, n int, mode float64) Series {
		s := Series{Name: name}
		for x := 1.0; x <= float64(n); x++ {
			s.Points = append(s.Points, share(r, x, x/mode/mode*math.Exp(-x/mode), 20000))
		}
		return s
	}
	target := &Band{0.45, 0.55, "target"}
	rates := &Lines{XLabel: "Skill of both fighters", YLabel: "Share of attacks", Percent: true, Series: []Series{
		curve("hit", 2000, true, func(x float64) float64 { return x / 100 * (1 - x/160) }),
		curve("fumble", 20000, true, func(float64) float64 { return 0.05 }),
		curve("critical", 20000, true, func(float64) float64 { return 0.05 }),
	}}
	flat := &Lines{Title: "roll-under", XLabel: "Skill", YLabel: "Fumbles per attack", Percent: true,
		Series: []Series{curve("", 50000, false, func(float64) float64 { return 0.05 })}}
	many := &Lines{XLabel: "a.skill", YLabel: "a's share of wins", Percent: true, Band: &Band{0.5, 0.5, "even"}}
	for i := range 12 {
		many.Series = append(many.Series, curve(fmt.Sprint("b.skill=", 20+6*i), 5000, false,
			func(x float64) float64 { return logistic((x - 20 - 6*float64(i)) / 12) }))
	}
	caps := &Lines{Title: "Light against heavy", XLabel: "weapons.heavy.cap", YLabel: "a.share", Percent: true, Band: target,
		Names: append(numbers(4, 1, 11), "none"), Series: []Series{{}}}
	for i := range caps.Names {
		caps.Series[0].Points = append(caps.Series[0].Points, exact(float64(i), 0.375+0.45*math.Exp(-float64(i)/3)))
	}
	skills := func(n, step int) *Heat {
		return &Heat{XLabel: "a.skill", YLabel: "b.skill", ValueLabel: "a's share of wins", Percent: true, Centre: new(0.5),
			Columns: numbers(step, step, n), Rows: numbers(step, step, n),
			Cells: cells(n, n, func(x, y float64) Point { return share(r, 0, logistic((x-y)*40/(x+y+float64(n)/2)/3), 25000) })}
	}
	large := skills(100, 1)
	large.Band = target
	arms := []string{"dagger", "short sword", "rapier", "spear", "battle axe", "two-handed sword", "halberd", "太刀", "war hammer"}
	weapons := &Heat{XLabel: "a's weapon", YLabel: "b's weapon", ValueLabel: "a.share", Percent: true, Centre: new(0.5), Band: target,
		Columns: arms, Rows: arms, Cells: cells(9, 9, func(x, y float64) Point { return exact(0, logistic((x-y)/9)) })}
	weapons.Cells[2][6].Y = math.NaN()
	rounds := &Heat{Title: "Fight length", XLabel: "armour", YLabel: "hit points", ValueLabel: "rounds", Columns: numbers(0, 1, 6), Rows: numbers(10, 5, 5),
		Cells: cells(6, 5, func(x, y float64) Point { return exact(0, (3+y*1.7)*(1+x*x/9)) })}
	rounds.Band = &Band{10, 10, "target"}
	effects := &Bars{ValueLabel: "Change in a's share of wins", Percent: true}
	for i, name := range []string{"initiative=alternate", "options.partial_success_damage=half_rounded_down_after_armour_is_subtracted",
		"Ties go to the defender rather than to the attacker", "hp=12", "options.floor=0", "max_rounds=50"} {
		y := 0.13 * math.Pow(-0.45, float64(i))
		effects.Bars = append(effects.Bars, Bar{name, Point{Y: y, Low: y - 0.004, High: y + 0.004}})
	}
	ranked := &Bars{ValueLabel: "a.share", Percent: true, Base: 0.3755, Band: target}
	for i := range 24 {
		ranked.Bars = append(ranked.Bars, Bar{fmt.Sprintf("heavy.cap=%d medium.cap=%d", 6+i/4, 6+i%4), exact(0, 0.62-0.012*float64(i))})
	}
	damage := &Lines{Title: "Damage", XLabel: "Damage of a hit", YLabel: "Share of hits", Percent: true, Steps: true, Series: []Series{hump("", 22, 4)}}
	pair := &Lines{XLabel: "Damage", YLabel: "Share of hits", Percent: true, Steps: true, Series: []Series{hump("light", 16, 2), hump("heavy", 16, 4)}}
	long := &Lines{XLabel: "Rounds", YLabel: "Share of fights", Percent: true, Steps: true, Series: []Series{hump("roll-under", 300, 20), hump("percentile", 300, 50)}}
	lone := &Lines{Title: "One point each", XLabel: "weapon", YLabel: "rounds", Names: arms[:6], Series: []Series{{"light", []Point{{X: 1, Y: 5, Low: 4.5, High: 5.6}}}}}
	const under = "roll-under, equal fighters, 25,000 duels a point"
	return map[string]Chart{
		"rates":   {"Hits, fumbles and criticals against skill", under, []Panel{rates}, 0},
		"many":    {"A long title that goes on to explain how the share of wins follows the skill of both fighters", "", []Panel{many}, 0},
		"two":     {"Two panels", under, []Panel{flat, caps}, 0},
		"skills":  {"Who wins, skill against skill", under, []Panel{skills(20, 5)}, 0},
		"large":   {"Every skill against every other", "", []Panel{large}, 0},
		"weapons": {"Weapon against weapon", "roll-over, exact", []Panel{weapons}, 0},
		"effects": {"The assumptions that matter most", under, []Panel{effects}, 0},
		"ranked":  {"Candidates", "", []Panel{ranked}, 0},
		"damage":  {"Damage by weapon", under, []Panel{pair}, 0},
		"long":    {"How long fights last", under, []Panel{long}, 0},
		"six":     {"Six panels", under, []Panel{damage, rounds, lone, skills(20, 5), effects, &Lines{Title: "Empty"}}, 0},
	}
}

// Every sample is drawn whole and alike in both formats. -gallery also saves them.
func TestGallery(t *testing.T) {
	for name, c := range samples() {
		img := picture(t, c)
		svg, err := c.SVG()
		if err != nil {
			t.Fatal(err)
		}
		size := img.Bounds().Size()
		if want := fmt.Sprintf(`viewBox="0 0 %d %d"`, size.X, size.Y); !bytes.Contains(svg, []byte(want)) {
			t.Errorf("%s: the PNG is %v, and the SVG is not", name, size)
		}
		if text := strings.Join(words(t, c), " "); !strings.Contains(text, c.Title) {
			t.Errorf("%s: the title is missing from %q", name, text)
		}
		const margin = 4
		for _, edge := range []image.Rectangle{
			image.Rect(0, 0, size.X, margin), image.Rect(0, size.Y-margin, size.X, size.Y),
			image.Rect(0, 0, margin, size.Y), image.Rect(size.X-margin, 0, size.X, size.Y),
		} {
			if _, blank := where(img, edge, white); blank != edge.Dx()*edge.Dy() {
				t.Errorf("%s runs off the picture in %v", name, edge)
			}
		}
		middle := image.Rect(0, size.Y/2, size.X, size.Y/2+20)
		if _, blank := where(img, middle, white); blank == middle.Dx()*middle.Dy() {
			t.Errorf("%s has nothing in the middle", name)
		}
		if *gallery != "" {
			png, _ := c.PNG()
			path := filepath.Join(*gallery, name)
			if err := errors.Join(os.WriteFile(path+".png", png, 0o666), os.WriteFile(path+".svg", svg, 0o666)); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func BenchmarkRender(b *testing.B) {
	all := samples()
	for _, name := range []string{"rates", "many", "skills", "large", "effects", "long", "six"} {
		for i, render := range []func() ([]byte, error){all[name].PNG, all[name].SVG} {
			b.Run(name+[]string{"/png", "/svg"}[i], func(b *testing.B) {
				var data []byte
				for b.Loop() {
					data, _ = render()
				}
				b.ReportMetric(float64(len(data))/1000, "kB")
			})
		}
	}
}

package workbench_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"
	"time"
)

// BenchmarkDrag times each part of an answer from the moment of asking. Every
// round opens a new workbench and moves a slider through values new to it.
func BenchmarkDrag(b *testing.B) {
	for _, c := range []struct{ name, query string }{
		{"roll-over/cap", "rules=roll-over&" + lightHeavy + "&weapons.heavy.cap=%d"},
		{"roll-over/skill", "rules=roll-over&b.skill=%d"},
		{"roll-under/cap", "rules=roll-under&weapons.sword.cap=%d"},
		{"roll-under/skill", "rules=roll-under&b.skill=%d0"},
		{"percentile/armour", "rules=percentile&b.armour=%d"},
		{"percentile/skill", "rules=percentile&b.skill=%d0"},
	} {
		b.Run(c.name, func(b *testing.B) {
			var times [3][]time.Duration
			for b.Loop() {
				address := serve(b, "", "") + "/results?" + c.query
				ask(b, fmt.Sprintf(address, 3))
				for value := 4; value <= 9; value++ {
					start := time.Now()
					lines := json.NewDecoder(send(b, request(b, fmt.Sprintf(address, value))).Body)
					for part := range times {
						var line answer
						if err := lines.Decode(&line); err != nil || line.Done {
							b.Fatal(err, line.Error)
						}
						times[part] = append(times[part], time.Since(start))
					}
				}
			}
			b.ReportMetric(0, "ns/op")
			for part, name := range []string{"numbers", "curves", "weapons"} {
				slices.Sort(times[part])
				b.ReportMetric(times[part][len(times[part])/2].Seconds()*1000, name+"-median-ms")
				b.ReportMetric(slices.Max(times[part]).Seconds()*1000, name+"-worst-ms")
			}
		})
	}
}

// BenchmarkEncounter times the first figures for a party of four against seven foes, the
// sharpened ones, and the last plot. Every change is new to the workbench.
func BenchmarkEncounter(b *testing.B) {
	times := map[string][]time.Duration{}
	for b.Loop() {
		address := serve(b, skirmish, "") + "/results?"
		ask(b, address)
		for _, change := range []string{"b.goblin.count=7", "a.knight.hp=35", "a.targeting=random", "fight.turns=sides", "b.team=2xogre%2B3xwolf"} {
			start, stage := time.Now(), "first"
			got := askEach(b, address+change, func(line answer) {
				if line.HTML["score"] != "" {
					times[stage], stage = append(times[stage], time.Since(start)), "sharp"
				}
			})
			if times["plots"] = append(times["plots"], time.Since(start)); got.Error != "" {
				b.Fatal(got.Error)
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	for stage, all := range times {
		slices.Sort(all)
		b.ReportMetric(all[len(all)/2].Seconds()*1000, stage+"-median-ms")
		b.ReportMetric(slices.Max(all).Seconds()*1000, stage+"-worst-ms")
	}
}

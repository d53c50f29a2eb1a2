package rating_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"riposte/analysis"
	"riposte/analysis/labtest"
	"riposte/analysis/rating"
)

// BenchmarkRate prices the test bestiary, one of ten times as many
// variations on it, and one whose strongest are twice as large.
func BenchmarkRate(b *testing.B) {
	text, err := os.ReadFile(labtest.Data("bestiary.csv"))
	if err != nil {
		b.Fatal(err)
	}
	lines, random := strings.Split(strings.TrimSpace(string(text)), "\n"), rand.New(rand.NewPCG(1, 1))
	for _, copies := range []int{1, 10} {
		file := append([]string{}, lines...)
		for n := 1; n < copies; n++ {
			for _, line := range lines[1:] {
				cells := strings.Split(line, ",")
				cells[0], cells[2], cells[3] = fmt.Sprint(cells[0], " ", n), fmt.Sprint(10+random.IntN(9)), fmt.Sprint(2+random.IntN(6))
				file = append(file, strings.Join(cells, ","))
			}
		}
		path := filepath.Join(b.TempDir(), "bestiary.csv")
		if err := os.WriteFile(path, []byte(strings.Join(file, "\n")), 0o666); err != nil {
			b.Fatal(err)
		}
		b.Run(fmt.Sprint(len(file)-1, " fighters"), func(b *testing.B) { benchmarkRate(b, path) })
	}
	b.Run("30 with giants", func(b *testing.B) { benchmarkRate(b, labtest.Data("bestiary-wide.csv")) })
}

func benchmarkRate(b *testing.B, path string) {
	q, monsters := withBestiary(b, path)
	for b.Loop() {
		r, err := rating.Run(b.Context(), analysis.NewLab(2, nil), q, rating.Pricing{Only: monsters})
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(100*r.Check.Median, "median-miss")
		b.ReportMetric(100*r.Check.NineInTen, "nine-in-ten")
		b.ReportMetric(100*r.Forecast.Median, "forecast-miss")
		if r.Pair != nil {
			b.ReportMetric(100*r.Pair.Check.Median, "two-median-miss")
			b.ReportMetric(100*r.Pair.Check.NineInTen, "two-nine-in-ten")
			b.ReportMetric(100*r.Pair.Forecast.Median, "two-forecast-miss")
		}
		b.ReportMetric(float64(len(r.Dependents)), "dependents")
	}
}

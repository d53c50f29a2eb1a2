package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func build(b *testing.B, pkg string) string {
	path := filepath.Join(b.TempDir(), "program.exe")
	if out, err := exec.Command("go", "build", "-o", path, pkg).CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	return path
}

// inTurn runs whole processes one after another, over and over, so that they
// share whatever else the machine is doing. It returns each one's median seconds.
func inTurn(b *testing.B, commands ...[]string) []float64 {
	return medians(b, func(_ *os.ProcessState, wall time.Duration) time.Duration { return wall }, commands...)
}

func processorTime(p *os.ProcessState, _ time.Duration) time.Duration {
	return p.UserTime() + p.SystemTime()
}

func medians(b *testing.B, measure func(*os.ProcessState, time.Duration) time.Duration, commands ...[]string) []float64 {
	times := make([][]float64, len(commands))
	for b.Loop() {
		for i, words := range commands {
			start, command := time.Now(), exec.Command(words[0], words[1:]...)
			if out, err := command.CombinedOutput(); err != nil {
				b.Fatalf("%v: %s", err, out)
			}
			times[i] = append(times[i], measure(command.ProcessState, time.Since(start)).Seconds())
		}
	}
	middles := make([]float64, len(commands))
	for i := range times {
		slices.Sort(times[i])
		middles[i] = times[i][len(times[i])/2]
	}
	b.ReportMetric(0, "ns/op")
	return middles
}

// BenchmarkRatios sets simulate against the hand-written baseline, and two workers against one.
func BenchmarkRatios(b *testing.B) {
	simulate, baseline := build(b, "."), build(b, "./internal/baseline")
	for _, c := range [][2]string{{"roll-under", "a.skill=65 b.skill=50"}, {"roll-over", "a.weapon=light b.weapon=medium"}} {
		b.Run(c[0], func(b *testing.B) {
			duel := func(flags string) []string {
				return append([]string{simulate, "duel", c[0]}, strings.Fields(c[1]+" --duels 20M "+flags)...)
			}
			took := inTurn(b, []string{baseline, c[0], "20000000"}, duel(""), duel("--workers 1"), duel("--workers 2"))
			b.ReportMetric(took[0], "baseline-s")
			b.ReportMetric(took[1], "simulate-s")
			b.ReportMetric(took[0]/took[1], "x-baseline")
			b.ReportMetric(took[2]/took[3], "x-one-worker")
		})
	}
}

// BenchmarkSkirmish sets a party's fight, with every metric, against Go written by hand for it.
func BenchmarkSkirmish(b *testing.B) {
	simulate, baseline := build(b, "."), build(b, "./internal/baseline/skirmish")
	for _, workers := range []string{"1", "2"} {
		b.Run("workers="+workers, func(b *testing.B) {
			took := medians(b, processorTime, []string{baseline, "1000000", workers},
				[]string{simulate, "duel", "../../analysis/testdata/encounters/skirmish.star", "--json", "--workers", workers})
			b.ReportMetric(took[0], "baseline-s")
			b.ReportMetric(took[1], "simulate-s")
			b.ReportMetric(took[1]/took[0], "x-the-time")
		})
	}
}

// BenchmarkCommands times other whole processes.
func BenchmarkCommands(b *testing.B) {
	simulate := build(b, ".")
	for _, c := range []struct {
		name string
		args []string
	}{
		{"exact duel", []string{"duel", "roll-over", "--method", "exact"}},
		{"main job", []string{"--out", b.TempDir()}},
	} {
		b.Run(c.name, func(b *testing.B) { b.ReportMetric(inTurn(b, append([]string{simulate}, c.args...))[0], "s") })
	}
}

// BenchmarkMainJob runs in this process, for -cpuprofile.
func BenchmarkMainJob(b *testing.B) {
	for b.Loop() {
		if status := run(b.Context(), []string{"--out", b.TempDir()}, io.Discard, io.Discard); status != 0 {
			b.Fatal(status)
		}
	}
}

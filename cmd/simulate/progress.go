package main

import (
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const (
	barAfter = 200 * time.Millisecond // an answer that comes at once needs no bar
	// Where there is no terminal, work that will take longWork says so once, as
	// soon after noticeAfter as that is known.
	longWork    = 10 * time.Second
	noticeAfter = 2 * time.Second
	// A job's first steps are often its slowest, so its pace is not trusted until
	// this share of it is done, or it has gone on for longWork.
	trustedShare = 0.25
	// Nor is it trusted unless it was as quick lately as before, to within this factor,
	steadyWithin = 1.35
	// and, in a job of several matchups, enough of them are done to stand for the rest.
	fairSample = 8

	ticks = 1000
)

// progress tells how a job is going. It goes by the clock, so that work which
// has nothing to report yet is still seen to be alive. It has no colour.
type progress struct {
	out        io.Writer
	isTerminal bool
	begun      time.Time
	// isEven says that the job is one stage, whose parts are alike or come in no order.
	// Of any other, there is no telling the time left, and none is given.
	isEven bool

	mutex       sync.Mutex
	bar         *progressbar.ProgressBar
	noticed     bool
	stage       string
	passed      []milestone // of this stage, the oldest first
	done, units float64
}

type milestone struct {
	at    time.Time
	share float64
}

func newProgress(out io.Writer) *progress {
	file, isFile := out.(*os.File)
	return &progress{out: out, isTerminal: isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb", begun: time.Now()}
}

// watch shows progress until stop is called.
func (p *progress) watch() (stop func()) {
	ticker, stopped := time.NewTicker(100*time.Millisecond), make(chan struct{})
	var watcher sync.WaitGroup
	watcher.Go(func() {
		for {
			select {
			case <-ticker.C:
				p.show(time.Now())
			case <-stopped:
				return
			}
		}
	})
	return func() {
		ticker.Stop()
		close(stopped)
		watcher.Wait()
		p.clear()
	}
}

func (p *progress) Begin(stage string, units int) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.clear()
	p.stage, p.passed, p.done, p.units = stage, []milestone{{at: time.Now()}}, 0, float64(units)
}

func (p *progress) Advance(units float64) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.done += units
}

func (p *progress) show(now time.Time) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	elapsed := now.Sub(p.begun)
	if p.units == 0 || elapsed < barAfter {
		return
	}
	share := min(p.done/p.units, 1)
	left, outlook := p.secondsLeft(now, share), roughly(elapsed.Seconds())+" so far"
	if left > 0 {
		outlook = "about " + roughly(left) + " left"
	}
	switch {
	case p.isTerminal:
		if p.bar == nil {
			p.bar = progressbar.NewOptions(ticks, progressbar.OptionSetWriter(p.out), progressbar.OptionSetWidth(24),
				progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false), progressbar.OptionShowDescriptionAtLineEnd())
		}
		p.bar.Describe(p.stage + ": " + outlook)
		// A bar that cannot be drawn is no reason to stop.
		_ = p.bar.Set(min(ticks-1, int(ticks*share)))
	case !p.noticed && elapsed >= noticeAfter && elapsed.Seconds()+left >= longWork.Seconds():
		p.noticed = true
		fmt.Fprintf(p.out, "simulate: working on %s: %s\n", p.stage, outlook)
	}
}

// secondsLeft is 0 if there is no telling. It goes by the latest two thirds of the time.
func (p *progress) secondsLeft(now time.Time, share float64) float64 {
	if now.Sub(p.passed[len(p.passed)-1].at) >= time.Second/4 {
		p.passed = append(p.passed, milestone{now, share})
	}
	spent := now.Sub(p.passed[0].at)
	if !p.isEven || share >= 0.999 || share < trustedShare && spent < longWork || p.units > 1 && p.done < fairSample {
		return 0
	}
	ago := func(thirds time.Duration) milestone {
		i, found := slices.BinarySearchFunc(p.passed, now.Add(-thirds*spent/3), func(m milestone, at time.Time) int { return m.at.Compare(at) })
		if !found {
			i--
		}
		return p.passed[max(0, i)]
	}
	pace := func(from, to milestone) float64 { return (to.share - from.share) / to.at.Sub(from.at).Seconds() }
	early, middle, latest := ago(2), ago(1), milestone{now, share}
	if before, lately := pace(early, middle), pace(middle, latest); !(lately > 0 && max(before, lately) <= steadyWithin*min(before, lately)) {
		return 0
	}
	return (1 - share) / pace(early, latest)
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
		p.bar = nil
	}
}

// roughly gives a time no more finely than an estimate deserves.
func roughly(seconds float64) string {
	switch {
	case seconds < 20:
		return fmt.Sprintf("%.0f s", max(1, seconds))
	case seconds < 90:
		return fmt.Sprintf("%.0f s", 5*math.Round(seconds/5))
	case seconds < 90*60:
		return fmt.Sprintf("%.0f minutes", seconds/60)
	case seconds < 48*3600:
		return fmt.Sprintf("%.0f hours", seconds/3600)
	}
	return fmt.Sprintf("%.0f days", seconds/(24*3600))
}

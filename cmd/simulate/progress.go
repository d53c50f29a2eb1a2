package main

import (
	"fmt"
	"io"
	"math"
	"os"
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

	ticks = 1000
)

// progress tells how a job is going. It goes by the clock, so that work which
// has nothing to report yet is still seen to be alive. It has no colour.
type progress struct {
	out        io.Writer
	isTerminal bool
	begun      time.Time

	mutex       sync.Mutex
	bar         *progressbar.ProgressBar
	noticed     bool
	stage       string
	recent      []milestone // of this stage, the oldest first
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
	p.stage, p.recent, p.done, p.units = stage, []milestone{{at: time.Now()}}, 0, float64(units)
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

// secondsLeft is 0 if there is no telling. It goes by the latest third of the
// job's time, since the parts of a report differ in pace.
func (p *progress) secondsLeft(now time.Time, share float64) float64 {
	if last := p.recent[len(p.recent)-1]; share > last.share && now.Sub(last.at) >= time.Second {
		p.recent = append(p.recent, milestone{now, share})
	}
	window := max(5*time.Second, now.Sub(p.begun)/3)
	for len(p.recent) > 1 && now.Sub(p.recent[1].at) >= window && p.recent[1].share < share {
		p.recent = p.recent[1:]
	}
	if from := p.recent[0]; from.share < share && share < 0.999 && (share >= trustedShare || now.Sub(p.begun) >= longWork) {
		return now.Sub(from.at).Seconds() * (1 - share) / (share - from.share)
	}
	return 0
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

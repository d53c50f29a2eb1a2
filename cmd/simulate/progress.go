package main

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress shows a bar for each stage of a job, on a terminal only. It has no colour.
type progress struct {
	out io.Writer // nil if it is not a terminal

	mutex       sync.Mutex
	bar         *progressbar.ProgressBar
	begun       time.Time
	stage       string
	done, units float64
}

const ticks = 1000

func newProgress(out io.Writer) *progress {
	if file, isFile := out.(*os.File); !isFile || !term.IsTerminal(int(file.Fd())) || os.Getenv("TERM") == "dumb" {
		out = nil
	}
	return &progress{out: out, begun: time.Now()}
}

func (p *progress) Begin(stage string, units int) {
	p.finish()
	p.stage, p.done, p.units = stage, 0, float64(units)
}

func (p *progress) Advance(units float64) {
	if p.out == nil {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	// An answer that comes at once needs no bar.
	if p.done += units; time.Since(p.begun) < 100*time.Millisecond {
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(ticks, progressbar.OptionSetWriter(p.out), progressbar.OptionSetDescription(p.stage),
			progressbar.OptionSetWidth(24), progressbar.OptionThrottle(60*time.Millisecond), progressbar.OptionSetRenderBlankState(true))
	}
	// A bar that cannot be drawn is no reason to stop.
	_ = p.bar.Set(min(ticks-1, int(ticks*p.done/p.units)))
}

func (p *progress) finish() {
	if p.bar != nil {
		_ = p.bar.Clear()
		p.bar = nil
	}
}

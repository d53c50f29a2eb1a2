package main

import (
	"strings"
	"testing"
	"time"
)

// shownAt returns what a job of 100 units prints, given the units done by each second.
func shownAt(isTerminal bool, doneBy ...float64) string { return shownOf(true, isTerminal, doneBy...) }

func shownOf(isEven, isTerminal bool, doneBy ...float64) string {
	var out strings.Builder
	p := newProgress(&out)
	p.Begin("brawl", 100)
	p.isEven, p.isTerminal, p.passed[0].at = isEven, isTerminal, p.begun
	for second, done := range doneBy {
		p.Advance(done - p.done)
		p.show(p.begun.Add(time.Duration(second) * time.Second))
	}
	return out.String()
}

func TestLongWorkSaysSoOnceWithoutATerminal(t *testing.T) {
	for want, doneBy := range map[string][]float64{
		"": {0, 20, 40, 60, 80, 100},
		"simulate: working on brawl: about 15 s left\n": {0, 5, 10, 15, 20, 25},
		"simulate: working on brawl: about 90 s left\n": {0, 1.02, 2.04, 3.06, 4.08, 5.1, 6.12, 7.14, 8.16, 9.18, 10.2},
		"simulate: working on brawl: 10 s so far\n":     make([]float64, 15),
	} {
		if got := shownAt(false, doneBy...); got != want {
			t.Errorf("%v: printed %q, want %q", doneBy, got, want)
		}
	}
}

func TestTheEstimateFollowsAChangeOfPace(t *testing.T) {
	// Half goes in a second, and then one unit a second.
	if got := shownAt(true, 0, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60); !strings.HasSuffix(strings.TrimSpace(got), "about 40 s left") {
		t.Errorf("printed %q", got)
	}
}

func TestTheBarShowsBeforeAnyWorkIsDone(t *testing.T) {
	if got := shownAt(true, 50); got != "" {
		t.Errorf("work that has only just begun printed %q", got)
	}
	got := shownAt(true, 0, 5, 15, 25)
	for _, want := range []string{"brawl: 1 s so far", "25%", "brawl: about 8 s left"} {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in %q", want, got)
		}
	}
}

func TestASlowStartIsNotTakenForThePace(t *testing.T) {
	doneBy := []float64{0, 0, 1, 2, 50, 80, 100}
	if got := shownAt(false, doneBy...); got != "" {
		t.Errorf("a job of 6 s printed %q", got)
	}
	if got := shownAt(true, doneBy...); strings.Contains(got, "minutes") || !strings.Contains(got, "3 s so far") {
		t.Errorf("a job of 6 s showed %q", got)
	}
}

func TestNoTimeLeftIsGivenThatCannotBeKnown(t *testing.T) {
	steady := []float64{0, 5, 10, 15, 20, 25, 30, 35, 40, 45, 50}
	if got := shownOf(false, false, steady...); got != "simulate: working on brawl: 10 s so far\n" {
		t.Errorf("one stage of several printed %q", got)
	}
	for name, doneBy := range map[string][]float64{
		"slowing down":      {0, 32, 48, 56, 60, 62, 63, 63.5, 63.75, 63.9, 64},
		"few of many parts": {0, 0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5},
	} {
		if got := shownAt(true, doneBy...); strings.Contains(got, "left") {
			t.Errorf("%s showed %q", name, got)
		}
	}
}

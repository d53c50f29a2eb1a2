package workbench

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"riposte/analysis"
	"riposte/analysis/fact"
	"riposte/analysis/space"
	"riposte/analysis/tune"
	"riposte/configs"
	"riposte/reports/wording"
)

// tune sends the progress of a search, then its best candidates.
func (b *Workbench) tune(ctx context.Context, v *view, out stream) error {
	if err := v.valid(); err != nil {
		return err
	}
	search, typed := v.search()
	if err := v.valid(); err != nil {
		return err
	}
	// What is searched is free to leave the value that its control has.
	free := pathsOf(slices.Concat(search.Settings, search.Across))
	set := slices.DeleteFunc(slices.Clone(v.set), func(s configs.Setting) bool { return slices.Contains(free, s.Path) })
	var flags []string
	for _, key := range []string{"target", "across"} {
		for _, text := range v.query[key] {
			flags = append(flags, "--"+key, text)
		}
	}
	return inTurn(ctx, b.tuning, func() error {
		lab := analysis.NewLab(0, &meter{out: out})
		t, err := tune.Run(ctx, lab, v.rules.question(set), search)
		if err != nil {
			return err
		}
		return out.fill(message{}, part{"tuning", "tuning", tuning{
			Tuning: t, controls: v.set, Free: strings.Join(free, "\n"), Warnings: lab.Warnings(), Command: v.command("tune", slices.Concat(set, typed), flags...),
		}})
	})
}

// search reads the tuning form, and notes each mistake under its list.
func (v *view) search() (search tune.Search, typed []configs.Setting) {
	rules := v.rules.RuleSet
	note := func(key string, err error) {
		if err != nil && v.problems[key] == "" {
			v.problems[key] = errorText(err)
		}
	}
	for _, key := range []string{"search", "target", "across"} {
		// One row of across can hold several settings, so they are counted as it reads them.
		several, _ := configs.ParseSettings(strings.Join(v.query[key], " "))
		if max(len(v.query[key]), len(several)) > maxTuneRows {
			note(key, fmt.Errorf("the workbench takes at most %d of these", maxTuneRows))
			return search, nil
		}
	}
	for _, text := range v.query["search"] {
		s, err := configs.ParseSetting(text)
		note("search", err)
		typed = append(typed, s)
	}
	single, axes, err := analysis.Spread(rules, typed)
	note("search", err)
	if len(single) > 0 {
		note("search", fmt.Errorf("%s needs several values to try, as in 4..12 or 1d6,1d8", single[0].Path))
	} else if len(axes) == 0 {
		note("search", errors.New("choose a setting to search"))
	}
	if len(v.query["target"]) == 0 {
		note("target", errors.New("choose something to aim at"))
	}
	_, err = tune.Parse(rules, axes, v.query["target"], nil)
	note("target", err)
	if v.problems["target"] == "" {
		search, err = tune.Parse(v.rules.RuleSet, axes, v.query["target"], v.query["across"], v.set...)
		note("across", err)
	}
	if n := search.Matchups(); n > maxTuneMatchups {
		note("search", fmt.Errorf("this makes %.0f matchups, and the workbench tries at most %d. Take bigger steps, as in 5..100:5, or use simulate tune", n, maxTuneMatchups))
	}
	return search, typed
}

func pathsOf(axes []space.Axis) []string {
	var paths []string
	for _, axis := range axes {
		for _, s := range axis.Steps[0].Settings {
			paths = append(paths, sidesOf(s.Path)...)
		}
	}
	return paths
}

type progress struct {
	Stage string  `json:"stage"`
	Done  float64 `json:"done"`
	Of    int     `json:"of"`
}

// meter passes a lab's progress on, a few times a second.
type meter struct {
	out   stream
	mutex sync.Mutex
	now   progress
	sent  time.Time
}

func (m *meter) Begin(stage string, units int) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.now = progress{Stage: stage, Of: units}
	m.send()
}

func (m *meter) Advance(units float64) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.now.Done += units; time.Since(m.sent) > 100*time.Millisecond {
		m.send()
	}
}

func (m *meter) send() {
	m.sent = time.Now()
	m.out.send(message{Progress: &m.now}) // if nobody is listening, the search is being cancelled
}

// tuning shows a search to its template.
type tuning struct {
	*tune.Tuning
	controls []configs.Setting
	Free     string // the paths, a line each, whose controls the result does not depend on
	Warnings []string
	Command  string
}

type candidateRow struct {
	fact.Candidate
	Results []fact.Verdict // in the order of the targets
	Leeway  []string
	Verdict string
	Apply   string // a query of its settings
	Said    string // once that is done
}

func (t tuning) Rows() []candidateRow {
	var rows []candidateRow
	for _, c := range t.Candidates {
		row := candidateRow{Candidate: c}
		for _, target := range t.Targets {
			row.Results = append(row.Results, c.Verdict(target))
		}
		for _, l := range c.Leeway {
			row.Leeway = append(row.Leeway, wording.Leeway(l))
		}
		row.Verdict = wording.Standing(c, t.Targets)
		row.Apply, row.Said = t.query(c.Settings), "Applied "+c.Label+"."
		if worst := c.Verdicts[0].Matchup; worst.Label != "" {
			// The matchup as it is set may be none of those searched, so the scoreboard is moved to one that was.
			row.Apply = t.query(slices.Concat(c.Settings, worst.Settings))
			row.Said += " The scoreboard now shows " + worst.Label + ", its worst matchup in the search."
		}
		rows = append(rows, row)
	}
	return rows
}

func (t tuning) query(settings []configs.Setting) string {
	query := url.Values{}
	sided, _ := checkSettings(t.Question.Rules, settings)
	for _, s := range sided {
		query.Set(s.Path, s.Value)
	}
	return query.Encode()
}

func (t tuning) Conclusion() string {
	c := fact.Conclude(t.Present, t.Candidates[0])
	c.Keep = c.Keep && t.controlsArePresent()
	return strings.TrimSpace(wording.Unfinished(t.Unfinished()) + " " + wording.Conclusion(c))
}

// controlsArePresent reports that the searched settings' controls are at what the search
// took for the present rules. If not, "change nothing" would be advice about other rules.
func (t tuning) controlsArePresent() bool {
	m, err := t.Question.Rules.Resolve(t.controls)
	for i, s := range t.Present.Settings {
		if err != nil || slices.ContainsFunc(sidesOf(s.Path), func(path string) bool { return m.Value(path) != t.Present.Values[i] }) {
			return false
		}
	}
	return true
}

func (t tuning) Method() string {
	var duels []int64
	for _, c := range t.Candidates {
		duels = append(duels, c.Duels)
	}
	return strings.TrimSpace(wording.CoverageLabel(t.Tried, t.Space, duels) + " " + strings.TrimSpace(wording.Plays(t.Plays())+" "+wording.Refused(t.Refused, "candidate")))
}

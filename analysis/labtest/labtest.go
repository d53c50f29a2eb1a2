// Package labtest holds what the tests of analysis, its questions and their wording share.
package labtest

import (
	"context"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/space"
	"riposte/analysis/study"
	"riposte/configs"
	"riposte/variants"
)

// Failer is what the helpers need of a testing.T, a testing.B or a rapid.T.
type Failer interface {
	Helper()
	Fatalf(format string, args ...any)
	Errorf(format string, args ...any)
}

var loaded sync.Map

// Load takes a built-in name, a path, or the text of a rule file. Tests share
// what it returns, so each also checks what the others left remembered.
func Load(t Failer, rules string) *variants.RuleSet {
	t.Helper()
	if known, found := loaded.Load(rules); found {
		return known.(*variants.RuleSet)
	}
	set := LoadAfresh(t, rules)
	loaded.Store(rules, set)
	return set
}

// LoadAfresh returns rules that remember nothing.
// LoadAfresh is Load with nothing remembered.
func LoadAfresh(t Failer, rules string) *variants.RuleSet {
	t.Helper()
	set, err := variants.Parse("test.star", rules)
	if !strings.Contains(rules, "\n") {
		set, err = variants.Load(rules)
	}
	if err != nil {
		t.Fatalf("%v", err)
	}
	return set
}

func Spread(t Failer, rules *variants.RuleSet, text string) ([]configs.Setting, []space.Axis) {
	t.Helper()
	settings, err := configs.ParseSettings(text)
	if err != nil {
		t.Fatalf("%v", err)
	}
	single, axes, err := analysis.Spread(rules, settings)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return single, axes
}

func Ask(t Failer, rules, settings string, show ...string) analysis.Question {
	t.Helper()
	q := analysis.Question{Rules: Load(t, rules), Seed: 1, Show: show}
	q.Set, _ = Spread(t, q.Rules, settings)
	return q
}

func Duel(t Failer, q analysis.Question) *analysis.Result {
	t.Helper()
	r, err := analysis.NewLab(0, nil).Duel(context.Background(), analysis.Ask(q))
	if err != nil {
		t.Fatalf("%v", err)
	}
	return r
}

// Near allows about 4.4 standard errors, which thousands of checks should all pass.
func Near(e *estimate.Estimate, want float64) bool {
	return e.Value-float64(2.25*(e.Value-e.Low))-1e-8 <= want && want <= e.Value+float64(2.25*(e.High-e.Value))+1e-8
}

func WantExact(t Failer, r *analysis.Result, metric string, want, within float64) {
	t.Helper()
	if got := r.Metric(metric); got == nil || !got.IsExact() || math.Abs(got.Value-want) > within {
		t.Errorf("%s = %#v, want exactly %v", metric, got, want)
	}
}

func WantWarning(t *testing.T, lab *analysis.Lab, text string) {
	t.Helper()
	if !slices.ContainsFunc(lab.Warnings(), func(w string) bool { return strings.Contains(w, text) }) {
		t.Errorf("no warning has %q: %q", text, lab.Warnings())
	}
}

// Unsolvable is a line that changes nothing, but whose outcomes cannot be
// listed: a built-in throws its dice, out of the compiler's sight.
const Unsolvable = `ignored = (sorted or None)([1], key = lambda n: roll("d2"))`

// An Encounter was worked out apart from this code, to within its slack.
type Encounter struct {
	Rules, Fighters string
	Settings        []string
	Metrics         map[string]float64
	Slack           float64
	Exact           *bool // false if it is too large to solve
}

func Encounters(t *testing.T) (all []Encounter) {
	for _, file := range []string{"cases.json", "outside.json", "endings.json"} {
		data, err := os.ReadFile(Data("encounters/" + file))
		var cases []Encounter
		if err != nil || json.Unmarshal(data, &cases) != nil || len(cases) == 0 {
			t.Fatalf("cannot read %s: %v", file, err)
		}
		all = append(all, cases...)
	}
	return all
}

func (c Encounter) String() string { return c.Rules + " " + strings.Join(c.Settings, " ") }

func (c Encounter) Question(t *testing.T) analysis.Question {
	if c.Fighters == "" {
		return Ask(t, Data("encounters/"+c.Rules), strings.Join(c.Settings, " "))
	}
	rules, err := variants.LoadWith(c.Rules, configs.TableFiles{Fighters: Data("encounters/" + c.Fighters)})
	if err != nil {
		t.Fatal(err)
	}
	set, _ := Spread(t, rules, strings.Join(c.Settings, " "))
	return analysis.Question{Rules: rules, Set: set, Seed: 1}
}

// Data returns the path of a file in analysis/testdata, from analysis or a folder in it.
func Data(name string) string {
	if _, err := os.Stat("testdata"); err == nil {
		return "testdata/" + name
	}
	return "../testdata/" + name
}

// Study answers a study in a folder with some other files.
func Study(t *testing.T, text string, files map[string]string, overrides study.Overrides) (*study.Report, error) {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s, err := configs.ParseStudy(filepath.Join(dir, "study.yaml"), []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return study.Run(t.Context(), analysis.NewLab(0, nil), s, overrides)
}

// OneSided is rules in which only a rolls. With one hit point each, 10 or more wins and 6 or less loses: at str 1, 10 throws against 10.
const OneSided = `
stat("str", 1, grid = "-1..3")
stat("hp", 6)
def exchange(a, b):
    count("attack", a)
    total = roll("2d6") + a.str
    if total >= 7:
        hurt(b, roll("d6"))
    if total <= 9:
        hurt(a, roll("d6"))
`

// Thousands of small matchups make much garbage and keep little. The limit is for the few that keep much.
func init() {
	debug.SetGCPercent(600)
	debug.SetMemoryLimit(1 << 30)
}

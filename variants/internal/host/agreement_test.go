package host

import (
	"context"
	"errors"
	"flag"
	"maps"
	"math"
	"runtime/debug"
	"slices"
	"testing"

	"riposte/configs"
	"riposte/engine"
	"riposte/variants/internal/schema"
)

// Hundreds of small files make much garbage and keep little.
func init() { debug.SetGCPercent(600) }

var filesFlag = flag.Uint64("files", 400, "how many random rule files to try")

func filesToTry() uint64 {
	if testing.Short() {
		return *filesFlag / 10
	}
	return *filesFlag
}

func rulesOf(t testing.TB, text, settings string) (*Rules, error) {
	t.Helper()
	p, err := compile("test.star", text)
	if err != nil {
		return nil, err
	}
	return matchupOf(t, p, settings)
}

func matchupOf(t testing.TB, p *Program, settings string) (*Rules, error) {
	t.Helper()
	given, err := configs.ParseSettings(settings)
	if err != nil {
		t.Fatal(err)
	}
	m, err := (&schema.RuleSet{Name: "test", Declarations: p.Declared}).Resolve(given)
	if err != nil {
		t.Fatal(err)
	}
	return p.Rules(m)
}

type interpretedRules struct {
	*Rules
	text string
}

func (r interpretedRules) Open(ctx context.Context) (engine.Runner, error) {
	compiled, err := r.Rules.Open(ctx)
	if err != nil {
		return nil, err
	}
	return interpret(compiled.(*runner), r.text)
}

// unspecialisedRules play with the code that logs and lists of outcomes use.
type unspecialisedRules struct{ *Rules }

type unspecialised struct{ engine.Runner }

func (r unspecialisedRules) Open(ctx context.Context) (engine.Runner, error) {
	compiled, err := r.Rules.Open(ctx)
	return unspecialised{compiled}, err
}

// Refresh is where the hooks would be specialised.
func (unspecialised) Refresh() {}

func quiet(int64) {}

// The same dice must give the same fights, and the same errors, as in go.starlark.net.
func TestCompiledRulesMeanWhatStarlarkSays(t *testing.T) {
	t.Parallel()
	var finished, failed uint64
	files := filesToTry()
	for seed := range files {
		text, settings := randomRules(seed, false)
		rules, err := rulesOf(t, text, settings+" fight.max_rounds=4")
		if err != nil {
			continue // it cannot be read
		}
		want, wantErr := engine.Play(t.Context(), interpretedRules{rules, text}, seed, 3, engine.Ask{}, quiet)
		if errors.Is(wantErr, errTooLong) {
			continue
		}
		var compiled engine.Rules = rules
		if seed%4 == 0 {
			compiled = unspecialisedRules{rules}
		}
		got, gotErr := engine.Play(t.Context(), compiled, seed, 3, engine.Ask{}, quiet)
		switch {
		case wantErr != nil && gotErr != nil && gotErr.Error() == wantErr.Error():
			failed++
		case wantErr == nil && gotErr == nil && maps.EqualFunc(got, want, slices.Equal):
			finished++
		default:
			t.Errorf("file %d, with %s:\ncompiled: %v\ninterpreted: %v", seed, settings, gotErr, wantErr)
		}
	}
	if t.Logf("%d finished alike, and %d failed alike", finished, failed); finished < files/3 || failed < files/10 {
		t.Error("too few files were of use")
	}
}

// Merging states must lose nothing: the totals that the solver expects are those that play gives.
func TestListedOutcomesAreThoseOfPlay(t *testing.T) {
	t.Parallel()
	const duels = 1000
	var solved uint64
	files := filesToTry()
	for seed := range files / 8 {
		text, settings := randomRules(3*seed, true)
		rules, err := rulesOf(t, text, settings+" fight.max_rounds=2")
		if err != nil {
			continue
		}
		exact, err := engine.Solve(t.Context(), rules, engine.Ask{}, 2e7)
		if err != nil {
			continue
		}
		solved++
		var groups []engine.Tally
		for group := range uint64(10) {
			sample, err := engine.Play(t.Context(), rules, seed<<8+group<<40, duels/10, engine.Ask{}, quiet)
			if err != nil {
				t.Fatalf("file %d was solved, but fails when played: %v", 3*seed, err)
			}
			groups = append(groups, sample)
			for m, total := range sample {
				if total[0] > 0 && exact.Total(m) == 0 {
					t.Errorf("file %d: %+v happened, though it is said to be impossible", 3*seed, m)
				}
			}
		}
		for m, want := range exact {
			var sum, squares float64
			for _, group := range groups {
				x := group.Total(m) / (duels / 10)
				sum, squares = sum+x, squares+x*x
			}
			// Nine degrees of freedom need a wide margin, and rare events a floor.
			mean, spread := sum/10, math.Sqrt(max(0, squares/10-sum*sum/100)/9)
			if math.Abs(mean-want[0]) > 9*spread+0.02 {
				t.Errorf("file %d, with %s: %+v is %v when played, and %v when solved", 3*seed, settings, m, mean, want[0])
			}
		}
	}
	if t.Logf("%d were solved", solved); solved < files/32 {
		t.Error("too few files were of use")
	}
}

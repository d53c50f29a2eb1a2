package main

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/cobra"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"simulate": main}) }

// In the scripts, "exits N ARGS..." runs simulate and expects that status.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata/scripts", Cmds: map[string]func(*testscript.TestScript, bool, []string){
		"exits": func(ts *testscript.TestScript, _ bool, args []string) {
			status := 0
			var exit interface{ ExitCode() int }
			if err := ts.Exec("simulate", args[1:]...); errors.As(err, &exit) {
				status = exit.ExitCode()
			} else {
				ts.Check(err)
			}
			if strconv.Itoa(status) != args[0] {
				ts.Fatalf("exit status %d, want %s", status, args[0])
			}
		},
	}})
}

func printed(t *testing.T, command string, more ...string) []byte {
	t.Helper()
	var out, errs bytes.Buffer
	if status := run(t.Context(), append(strings.Fields(command), more...), &out, &errs); status != 0 {
		t.Fatalf("%s: exit status %d: %s", command, status, &errs)
	}
	return out.Bytes()
}

// wantJSON checks values by paths such as "cells/0/metrics/a.win/value". Numbers may differ by 1e-8.
func wantJSON(t *testing.T, data []byte, want map[string]any) {
	t.Helper()
	var document any
	if err := json.Unmarshal(data, &document); err != nil {
		t.Fatal(err)
	}
	for path, value := range want {
		got, found := document, true
		for step := range strings.SplitSeq(path, "/") {
			if items, isList := got.([]any); isList {
				i, _ := strconv.Atoi(step)
				got = items[i]
			} else if fields, _ := got.(map[string]any); found {
				got, found = fields[step]
			}
		}
		x, isNumber := got.(float64)
		if y, _ := value.(float64); !found || isNumber && math.Abs(x-y) > 1e-8 || !isNumber && got != value {
			t.Errorf("%s is %v, want %v", path, got, value)
		}
	}
}

func TestJSON(t *testing.T) {
	for command, want := range map[string]map[string]any{
		"duel roll-under a.skill=65 b.skill=50 --duels 1e3 --seed 7": {
			"format": 1.0, "rules": "roll-under", "method": "sample", "duels": 1000.0, "seed": 7.0,
			"settings/a.skill": 65.0, "settings/b.parry": 50.0, "settings/a.defends": true, "settings/weapons.sword.cap": 9.0, "settings/fight.initiative": "once",
		},
		"duel roll-over both.plan=defend+defend fight.max_rounds=7 --method exact": {
			"method": "exact", "metrics/b.hit": nil, "metrics/a.share": nil, "metrics/rounds/low": 7.0, "metrics/a.fumble_per_duel/high": 0.0,
			"settings/a.weapon.cap": "none", "distributions/rounds/0/value": 7.0, "distributions/rounds/0/p": 1.0,
		},
		"sweep roll-over a.weapon/b.weapon=light/medium,light/heavy --method auto": {
			"format": 1.0, "cells/1/settings/b.weapon": "heavy", "cells/0/metrics/a.win/value": 0.4170512632, "cells/1/metrics/a.win/high": 0.3754873724,
		},
		"tune roll-over a.weapon=light b.weapon=heavy weapons.heavy.cap=5..14 --target a.share=50%": {
			"format": 1.0, "candidates/0/settings/weapons.heavy.cap": 8.0, "candidates/0/met": true, "present/metrics/a.share/value": 0.3754873724, "tried": 10.0,
		},
		"compare roll-over --to a.weapon.free_parries=2 --in b.skill": {"drafts/0/changes/a.share/value": 0.1070186942, "followers/0": "b.evasion"},
		"duel roll-over b.plan=best --method auto":                    {"best/b.plan/0/name": "attack+attack", "best/b.plan/0/weight": 1.0, "settings/b.plan": "best"},
		"roll 3d10kl2":                  {"format": 1.0, "mean": 8.525, "min": 2.0, "max": 20.0, "odds/0/value": 2.0, "odds/0/p": 0.028, "odds/1/at_least": 0.972},
		"list":                          {"rules/0/name": "percentile"},
		"list roll-under":               {"settings/options.rounding": "down", "assumptions/0/setting": "options.rounding"},
		"log roll-under b.hp=1 a.hp=99": {"result": "a wins", "steps/0/round": 1.0},
	} {
		t.Run(command, func(t *testing.T) {
			wantJSON(t, printed(t, command, "--json"), want)
			if rows, err := csv.NewReader(bytes.NewReader(printed(t, command, "--csv"))).ReadAll(); err != nil || len(rows) < 2 {
				t.Errorf("its CSV has %d rows: %v", len(rows), err)
			}
		})
	}
}

func readFolder(t *testing.T, dir string) map[string]string {
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, e := range entries {
		data, _ := os.ReadFile(filepath.Join(dir, e.Name()))
		files[e.Name()] = string(data)
	}
	return files
}

func TestSameBytesAtAnyWorkerCount(t *testing.T) {
	for _, command := range []string{
		"duel roll-over --duels 50k --show a.fumble_any", "sweep roll-under a.skill=40..60:10 b.count=1,2 --precision 1%",
		"compare roll-under a.skill=70 --to assumptions --duels 5k", "duel roll-over both.plan=best --duels 2k",
	} {
		if !bytes.Equal(printed(t, command, "--json", "--workers", "1"), printed(t, command, "--json", "--workers", "5")) {
			t.Errorf("%s depends on the workers", command)
		}
	}
	var folders []map[string]string
	for _, workers := range []string{"1", "5"} {
		dir := t.TempDir()
		printed(t, "report heavy-weapon --duels 2k", "--workers", workers, "--out", dir)
		folders = append(folders, readFolder(t, dir))
	}
	if len(folders[0]) < 5 || fmt.Sprint(folders[0]) != fmt.Sprint(folders[1]) {
		t.Error("a report depends on the workers")
	}
}

func TestMainJob(t *testing.T) {
	if testing.Short() {
		t.Skip("plays tens of millions of duels")
	}
	t.Chdir(t.TempDir())
	printed(t, "")
	files := readFolder(t, filepath.Join("reports", "out", "overview"))
	var results struct{ Duels int64 }
	if err := json.Unmarshal([]byte(files["results.json"]), &results); err != nil || results.Duels < 10_000_000 {
		t.Errorf("%d duels, %v", results.Duels, err)
	}
	for _, name := range []string{"hit", "fumble", "crit", "damage", "rounds", "damage-distribution", "weapons", "share-roll-under", "share-percentile", "share-roll-over"} {
		if !strings.HasPrefix(files[name+".png"], "\x89PNG") || files[name+".csv"] == "" || !strings.Contains(files["report.md"], "("+name+".png)") {
			t.Errorf("the plot %s is missing, or its numbers", name)
		}
	}
	if rows := strings.Count(files["share-roll-under.csv"], "\n"); rows != 1+20*20 {
		t.Errorf("the skill grid has %d rows", rows)
	}
	for _, text := range []string{"seed 1", "hold the exact value", "simulate report overview", "options.crit_on_19=false", "skill 100 loses to skill 95", "Round 1"} {
		if !strings.Contains(files["index.html"], text) || !strings.Contains(files["report.md"], text) {
			t.Errorf("the report does not say %q", text)
		}
	}
}

func TestInterruptedReportLeavesTheEarlierOneWhole(t *testing.T) {
	dir := t.TempDir()
	printed(t, "report heavy-weapon --duels 1k --out", dir)
	before := readFolder(t, dir)
	ctx, cancel := context.WithCancel(t.Context())
	go cancel()
	var out bytes.Buffer
	if status := run(ctx, []string{"report", "heavy-weapon", "--duels", "100B", "--out", dir}, &out, &out); status != 130 {
		t.Errorf("exit status %d: %s", status, &out)
	}
	if fmt.Sprint(before) != fmt.Sprint(readFolder(t, dir)) {
		t.Error("the earlier report changed")
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left on device") }

func TestOutputThatCannotBeWrittenIsAnError(t *testing.T) {
	for _, format := range []string{"--json", "--csv", "--json=false"} {
		var errs bytes.Buffer
		if status := run(t.Context(), []string{"roll", "d6", format}, fullDisk{}, &errs); status != 2 || !strings.Contains(errs.String(), "no space left") {
			t.Errorf("%s: exit status %d: %s", format, status, &errs)
		}
	}
}

// These files were written for format 1. Every later version must read them as they are, so never edit them.
func TestFormat1FilesStillOpen(t *testing.T) {
	wantJSON(t, printed(t, "report testdata/format1/study.yaml --json --out", t.TempDir()), map[string]any{
		"met": true,
		// a strikes first and fells with chance p, b with q, so a wins p / (p + q - pq).
		"sections/0/results/0/grid/cells/0/metrics/a.win/value":          2.0 / 3, // p = q = 1/2
		"sections/0/results/0/grid/cells/1/metrics/a.win/value":          6.0 / 7, // p = 3/4
		"sections/1/results/0/grid/cells/1/metrics/a.win/value":          0.8,     // q = 1/4
		"sections/2/results/0/tune/candidates/0/settings/b.weapon.reach": 3.0,
	})
}

func TestEveryCommandHasExamples(t *testing.T) {
	root := newRoot()
	if i := slices.IndexFunc(append(root.Commands(), root), func(c *cobra.Command) bool { return !strings.Contains(c.Example, "simulate") }); i >= 0 {
		t.Errorf("command %d has no example", i)
	}
}

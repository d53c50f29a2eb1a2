package main

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"
)

// A slip must give what its clean twin gives, or a mean, or else be refused with some text.
type slip struct {
	Name, Run, Refused string
	SameAs             string `json:"same_as"`
	Mean               *float64
	Files              map[string]string
}

func TestSlipsInRules(t *testing.T) {
	data, err := os.ReadFile("testdata/slips/rules.json")
	var slips []slip
	if err != nil || json.Unmarshal(data, &slips) != nil || len(slips) == 0 {
		t.Fatal("the cases cannot be read:", err)
	}
	for _, s := range slips {
		t.Run(s.Name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			for name, text := range s.Files {
				if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			switch {
			case s.SameAs != "":
				got, want := answerTo(t, s.Run+" --method auto --duels 2000 --csv"), answerTo(t, s.SameAs+" --method auto --duels 2000 --csv")
				if got.status != 0 && s.isRefusedBy(got) {
					return
				}
				if got.status != 0 || got != want {
					t.Errorf("got %+v\nwant %+v", got, want)
				}
			case s.Mean != nil && s.Refused == "":
				wantJSON(t, []byte(answerTo(t, s.Run+" --json").out), map[string]any{"mean": *s.Mean})
			default:
				if got := answerTo(t, s.Run); !s.isRefusedBy(got) {
					t.Errorf("want a refusal with %q, got %+v", s.Refused, got)
				}
			}
		})
	}
}

type answer struct {
	status    int
	out, errs string
}

func (s slip) isRefusedBy(a answer) bool {
	return s.Refused != "" && a.status == 2 && a.out == "" && strings.Contains(a.errs, s.Refused)
}

func answerTo(t *testing.T, command string) answer {
	var args []string
	for i, part := range strings.Split(command, "'") {
		if i%2 == 1 {
			args = append(args, part)
		} else {
			args = append(args, strings.Fields(part)...)
		}
	}
	var out, errs bytes.Buffer
	return answer{run(t.Context(), args, &out, &errs), out.String(), errs.String()}
}

// The table of edges is skew-symmetric, so the game is fair.
func TestBestOfManyStylesThatTie(t *testing.T) {
	wantJSON(t, printed(t, "duel testdata/slips/styles.star both.style=best --json --method exact"), map[string]any{"metrics/a.win/value": 0.5})
}

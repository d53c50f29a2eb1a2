package workbench

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"

	"riposte/analysis"
	"riposte/reports"
)

// maxLogLines keeps a fight of thousands of rounds from freezing the page.
const maxLogLines = 5_000

// log sends one fight, throw by throw. The key "fight" is its seed.
func log(ctx context.Context, v *view, out stream) error {
	if err := v.valid(); err != nil {
		return err
	}
	seed := cmp.Or(v.query.Get("fight"), "1")
	q := v.question(v.set)
	var err error
	if q.Seed, err = strconv.ParseUint(seed, 10, 64); err != nil {
		return errors.New("the number of a fight must be a whole number from 0 up")
	}
	story, err := analysis.NewLab(0, nil).Log(ctx, q)
	if err != nil {
		return err
	}
	var text strings.Builder
	if err := reports.Log(story).Write(&text, reports.Text); err != nil {
		return err
	}
	// The first paragraph is a heading for the terminal.
	_, body, _ := strings.Cut(text.String(), "\n\n")
	lines := strings.Split(strings.TrimRight(body, "\n"), "\n")
	if len(lines) > maxLogLines {
		lines = append(lines[:maxLogLines], "", "The fight goes on. The command below prints all of it.")
	}
	for i := range lines {
		lines[i] = strings.TrimPrefix(lines[i], "  ")
	}
	return out.fill(message{}, part{"log", "log", struct{ Text, Command string }{
		strings.Join(lines, "\n"), v.command("log", v.set, "--seed", seed),
	}})
}

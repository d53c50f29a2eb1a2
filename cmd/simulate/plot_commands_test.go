package main

import (
	"bytes"
	"encoding/csv"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// The numbers of each plot in a report are among those that the commands under it print.
func TestAPlotsCommandsGiveItsNumbers(t *testing.T) {
	t.Chdir(t.TempDir())
	simulate := func(args ...string) string {
		var stdout, stderr bytes.Buffer
		if status := run(t.Context(), args, &stdout, &stderr); status != 0 {
			t.Fatalf("%q: exit status %d\n%s", args, status, &stderr)
		}
		return stdout.String()
	}
	figure := regexp.MustCompile("\\[The numbers, as CSV\\]\\(([^)]+)\\).*\n\n<details>.*\n\n```text\n([^`]+)\n```")
	for rules, plots := range map[string][]string{
		"d20-party":             {"round-by-round.csv", "assumptions-d20-party.csv", "worth.csv", "foes.csv"},
		"starter a.hp=4 b.hp=3": {"curves.csv", "assumptions-starter.csv"},
	} {
		simulate(slices.Concat([]string{"report"}, strings.Fields(rules), []string{"--duels", "200", "--out", "out"})...)
		page, err := os.ReadFile("out/report.md")
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range figure.FindAllStringSubmatch(string(page), -1) {
			plots = slices.DeleteFunc(plots, func(name string) bool { return name == found[1] })
			printed := ""
			for command := range strings.SplitSeq(found[2], "\n") {
				words, _ := shellWords(t, command)
				if at := slices.Index(words, "--plot"); words[1] != "duel" {
					words = slices.Delete(words, at, at+2) // drawing is slow, and changes no number
				}
				printed += simulate(append(words[1:], "--json")...)
			}
			data, _ := os.ReadFile("out/" + found[1])
			rows, _ := csv.NewReader(bytes.NewReader(data)).ReadAll()
			for _, row := range rows[1:] {
				value := row[slices.Index(rows[0], "value")]
				// A fighter's chance to be down is the number down, shared among those of its name.
				if !strings.Contains(printed, value) && !slices.Contains(row, "Down at the end") {
					t.Errorf("%s: %s has %q, which is not printed by:\n%s", rules, found[1], row, found[2])
					break
				}
			}
		}
		if len(plots) > 0 {
			t.Errorf("%s has no command for %q", rules, plots)
		}
	}
}

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSplitRolls(t *testing.T) {
	for args, want := range map[string]string{
		"2d10 3d6 d20":       "2d10|3d6|d20",
		"2d6+1 d12":          "2d6+1|d12",
		"2d6 + 1 3d4":        "2d6 + 1|3d4",
		"2d6 + 1d4 -d4":      "2d6 + 1d4 -d4",
		"2 d6 + 1 d4":        "2 d6 + 1 d4",
		"4d6 dl 1":           "4d6 dl 1",
		"2d6 3":              "2d6 3",
		"{d8, d6}kh1 4dF":    "{d8, d6}kh1|4dF",
		"2d6r1 {d8,d6}kh d%": "2d6r1|{d8,d6}kh|d%",
	} {
		if got := strings.Join(splitRolls(strings.Fields(args)), "|"); got != want {
			t.Errorf("%s is split as %s, want %s", args, got, want)
		}
	}
}

func TestRollsSideBySide(t *testing.T) {
	path := filepath.Join(t.TempDir(), "dice.svg")
	wantJSON(t, printed(t, "roll 2d10 3d6 d{1..66} --json", "--plot", path), map[string]any{
		"rolls/0/mean": 11.0, "rolls/1/dice": "3d6", "rolls/1/odds/1/p": 3.0 / 216, "rolls/2/reading": "Throw 1 die with the faces 1 to 66.",
	})
	if svg, _ := os.ReadFile(path); !strings.Contains(string(svg), "3d6 (mean 10.5)") {
		t.Error("the plot does not name the dice")
	}
	text := strings.Join(strings.Fields(string(printed(t, "roll 2d10 3d6 d{1..66}"))), " ")
	for _, want := range []string{"3d6 10.5 2.96 3 18", "19 2.00% 0% 1.52%", "19 3.00% 0% 72.73%"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from %s", want, text)
		}
	}
}

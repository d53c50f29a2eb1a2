package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestAnIdleHookOrANameChangesNoForm(t *testing.T) {
	const rules = "stat('hp', 6)\ndef act(me, foe):\n    count('attack')\n    hurt(foe, roll('d4'))\n"
	cast := regexp.MustCompile(`(?m)^  a: .*$`)
	tell := func(more, settings string) string {
		path := filepath.Join(t.TempDir(), "my.star")
		if err := os.WriteFile(path, []byte(rules+more), 0o600); err != nil {
			t.Fatal(err)
		}
		args := append([]string{path}, strings.Fields(settings)...)
		text := string(printed(t, "duel --method exact", args...)) + string(printed(t, "log", args...))
		text = strings.NewReplacer("my a.team=knight", "my", "knight", "a").Replace(text)
		return cast.ReplaceAllString(text, "")
	}
	plain := tell("", "")
	if !strings.Contains(plain, "a.share") || !strings.Contains(plain, "Round 1") {
		t.Fatal(plain)
	}
	for more, settings := range map[string]string{"def end_turn(me): pass\n": "", "fighter('knight')\n": "a.team=knight"} {
		if got := tell(more, settings); got != plain {
			t.Errorf("with %s\n%s\nwant\n%s", more, got, plain)
		}
	}
}

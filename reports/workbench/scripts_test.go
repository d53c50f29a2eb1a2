package workbench_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// scripts gives the page's own scripts by name, without their comments.
func scripts(t *testing.T) map[string]string {
	t.Helper()
	paths, _ := filepath.Glob("assets/*.js")
	all := map[string]string{}
	for _, path := range paths {
		code, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all[filepath.Base(path)] = regexp.MustCompile(`(?s)/\*\*.*?\*/`).ReplaceAllString(string(code), "")
	}
	return all
}

func TestScriptsImportInNoCircle(t *testing.T) {
	all, cleared := scripts(t), map[string]bool{}
	var follow func(path ...string)
	follow = func(path ...string) {
		name := path[len(path)-1]
		if slices.Contains(path[:len(path)-1], name) {
			t.Fatalf("a circle: %s", strings.Join(path, " imports "))
		}
		if !cleared[name] {
			for _, next := range find(all[name], `(?:from |import ?\(?)"\./([^"]+)"`) {
				follow(append(path, next)...)
			}
		}
		cleared[name] = true
	}
	follow("main.js")
	if !cleared["store.js"] || !cleared["engine.js"] {
		t.Errorf("it followed only %v", cleared)
	}
}

func TestOneScriptChangesTheState(t *testing.T) {
	const change = `(\bdesk\.[\w.]+ (?:\?\?|\|\||&&)?= |assign\(desk\b|\bquery\.(?:set|append|delete|sort)\()`
	for name, code := range scripts(t) {
		if found := find(code, change); name != "state.js" && len(found) > 0 {
			t.Errorf("%s has %q: call state.js instead", name, found)
		}
	}
}

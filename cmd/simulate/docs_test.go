package main

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// TestDocs runs the snippets of README.md and docs/*.md. Each page runs from
// top to bottom in a folder of its own. Its fenced blocks mean:
//
//	```python my.star  (any language, then a name) writes that file.
//	```sh              runs each line that starts with "simulate ", with quotes and a
//	                   closing \ as in a shell. It must exit 0, or N if it ends in
//	                   "# exit N". serve and completion only get --help.
//	```output          each line must appear, in order, in what the last sh block
//	                   printed, however it is spaced or wrapped. "..." is skipped.
//
// A command whose output the page does not show plays only a few duels.
// Other blocks and lines are only for reading.
func TestDocs(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	readme, _ := filepath.Glob("../../README.md")
	if len(pages) == 0 {
		t.Fatal("there are no docs")
	}
	for _, page := range append(readme, pages...) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			text, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			t.Chdir(t.TempDir())
			output := ""
			snippets := snippetsOf(t, string(text))
			for i, s := range snippets {
				switch {
				case len(s.info) == 2:
					if err := os.WriteFile(s.info[1], []byte(s.text), 0o666); err != nil {
						t.Fatal(err)
					}
				case slices.Equal(s.info, []string{"sh"}):
					output = s.run(t, isShown(snippets[i+1:]))
				case slices.Equal(s.info, []string{"output"}):
					s.match(t, output)
				}
			}
		})
	}
}

// snippet is a fenced block.
type snippet struct {
	line int
	info []string
	text string
}

func snippetsOf(t *testing.T, page string) []snippet {
	var all []snippet
	inside := false
	for i, line := range strings.Split(strings.ReplaceAll(page, "\r\n", "\n"), "\n") {
		if info, isFence := strings.CutPrefix(strings.TrimSpace(line), "```"); isFence {
			if inside = !inside; inside {
				all = append(all, snippet{line: i + 1, info: strings.Fields(info)})
			}
		} else if inside {
			all[len(all)-1].text += line + "\n"
		}
	}
	if inside {
		t.Fatalf("line %d: the block is never closed", all[len(all)-1].line)
	}
	return all
}

// isShown reports that an output block comes before the next commands.
func isShown(later []snippet) bool {
	i := slices.IndexFunc(later, func(s snippet) bool {
		return slices.Equal(s.info, []string{"sh"}) || slices.Equal(s.info, []string{"output"})
	})
	return i >= 0 && later[i].info[0] == "output"
}

// briefly has the flags that make a command quick.
var briefly = map[string][]string{
	"duel": {"--duels", "1k"}, "sweep": {"--duels", "1k"}, "report": {"--duels", "100"}, "rate": {"--duels", "8", "--quick"},
}

var (
	shellWord   = regexp.MustCompile(`#.*|(?:'[^']*'|"[^"]*"|[^\s'"])+`)
	shellQuotes = regexp.MustCompile(`'([^']*)'|"([^"]*)"`)
)

// shellWords splits a line as a shell would, and returns its comment apart.
func shellWords(t *testing.T, line string) (words []string, comment string) {
	for _, word := range shellWord.FindAllString(line, -1) {
		if rest, isComment := strings.CutPrefix(word, "#"); isComment {
			return words, strings.TrimSpace(rest)
		}
		if strings.ContainsAny(shellQuotes.ReplaceAllString(word, ""), "<>|&;$()*") {
			t.Errorf("%s: a shell would not pass on %s as it is; put it in quotes", line, word)
		}
		words = append(words, shellQuotes.ReplaceAllString(word, "$1$2"))
	}
	return words, ""
}

// run returns what the block's commands printed, warnings and errors included.
func (s snippet) run(t *testing.T, isShown bool) string {
	var output strings.Builder
	for line := range strings.SplitSeq(strings.ReplaceAll(s.text, "\\\n", " "), "\n") {
		if !strings.HasPrefix(line, "simulate ") {
			continue
		}
		if strings.HasPrefix(line, "simulate completion ") {
			line = "simulate completion" // the rest is piped to a shell
		}
		words, comment := shellWords(t, line)
		args, want := words[1:], 0
		if status, found := strings.CutPrefix(comment, "exit "); found {
			want, _ = strconv.Atoi(status)
		}
		if len(args) > 0 && (args[0] == "serve" || args[0] == "completion") {
			args = append(args, "--help")
		}
		if len(args) > 0 && !isShown && want == 0 {
			args = append(args, briefly[args[0]]...)
		}
		var stdout, stderr bytes.Buffer
		if status := run(context.Background(), args, &stdout, &stderr); status != want {
			t.Errorf("line %d: %s: exit status %d, want %d\n%s", s.line, line, status, want, &stderr)
		}
		output.WriteString(stderr.String() + stdout.String())
	}
	return output.String()
}

func (s snippet) match(t *testing.T, output string) {
	fold := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	rest := fold(output)
	for i, line := range strings.Split(s.text, "\n") {
		if line = fold(line); line == "..." {
			continue
		}
		var found bool
		if _, rest, found = strings.Cut(rest, line); !found {
			t.Errorf("line %d: %q is missing, or out of order, in:\n%s", s.line+1+i, line, output)
			return
		}
	}
}

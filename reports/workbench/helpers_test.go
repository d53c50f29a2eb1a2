package workbench_test

import (
	"archive/zip"
	"context"
	"encoding/json"
	"html"
	"io"
	"maps"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"riposte/configs"
	"riposte/reports/workbench"
)

// Light against heavy is the reference matchup: a.share is 37.55% with no cap
// on the heavy weapon, 47.75% at 8 and 54.04% at 7.
const lightHeavy = "a.weapon=light&b.weapon=heavy"

// coinRules has no weapons, grid or attacks. With fight.initiative=a and one
// hit point, a wins p/(1-(1-p)^2) of the fights: 2/3 at odds of 2 in 4, and 4/5 at 3.
const coinRules = `stat("hp", 1)
option("odds", 2)
def act(me, foe):
    if roll("d4") <= options.odds:
        hurt(foe, 1)
`

// serve starts a workbench for the length of a test, and returns its address.
func serve(t testing.TB, rules, weapons string) string {
	t.Helper()
	return serveWith(t, rules, configs.TableFiles{Weapons: weapons})
}

func serveWith(t testing.TB, rules string, tables configs.TableFiles) string {
	t.Helper()
	bench, err := workbench.NewWith(rules, tables)
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- bench.Serve(ctx, listener) }()
	t.Cleanup(func() {
		stop()
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	return "http://" + listener.Addr().String()
}

func save(t testing.TB, path, text string) string {
	t.Helper()
	if !filepath.IsAbs(path) {
		path = filepath.Join(t.TempDir(), path)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func unzip(t testing.TB, archive string) *zip.Reader {
	t.Helper()
	folder, err := zip.NewReader(strings.NewReader(archive), int64(len(archive)))
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

func request(t testing.TB, address string) *http.Request {
	t.Helper()
	r, err := http.NewRequest("GET", address, nil)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func send(t testing.TB, r *http.Request) *http.Response {
	t.Helper()
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { response.Body.Close() })
	return response
}

func get(t testing.TB, address string, status int) string {
	t.Helper()
	response := send(t, request(t, address))
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != status {
		t.Fatalf("%s: status %d, want %d: %v %.300s", address, response.StatusCode, status, err, body)
	}
	return string(body)
}

// answer is a streamed answer's line, or all its lines merged.
type answer struct {
	HTML, Values, Problems map[string]string
	Progress               *struct{ Of int }
	Lineup, Error          string
	Done                   bool
}

func ask(t testing.TB, address string) answer {
	t.Helper()
	return askEach(t, address, func(answer) {})
}

// askEach is ask that shows each line's markup as it comes.
func askEach(t testing.TB, address string, hear func(answer)) answer {
	t.Helper()
	all := answer{}
	markup := map[string]string{}
	for lines := json.NewDecoder(send(t, request(t, address)).Body); !all.Done; {
		if err := lines.Decode(&all); err != nil {
			t.Fatalf("%s: %v", address, err)
		}
		hear(all)
		maps.Copy(markup, all.HTML)
		all.HTML = nil
	}
	all.HTML = markup
	return all
}

// find returns a pattern's groups in some markup, unescaped.
func find(markup, pattern string) []string {
	var found []string
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(markup, -1) {
		found = append(found, html.UnescapeString(match[1]))
	}
	return found
}

// shown returns a metric as the scoreboard has it, or else the error.
func (a answer) shown(metric string) string {
	return append(find(strings.ReplaceAll(a.HTML["score"], "<small>", ""), `data-metric="`+metric+`">([^<]*)`), a.Error)[0]
}

func (a answer) plots() []string {
	return find(a.HTML["share-plot"]+a.HTML["weapon-plots"]+a.HTML["curve-plots"], `data-plot="([^"]*)"`)
}

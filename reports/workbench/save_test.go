package workbench_test

import (
	"encoding/json"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"riposte/variants"
)

type object = map[string]any

func post(t *testing.T, address string, body any, headers ...string) (int, string) {
	t.Helper()
	text, _ := json.Marshal(body)
	r, err := http.NewRequest("POST", address, strings.NewReader(string(text)))
	if err != nil {
		t.Fatal(err)
	}
	r.Header.Set("Content-Type", "application/json")
	for ; len(headers) > 0; headers = headers[2:] {
		r.Header.Set(headers[0], headers[1])
	}
	response := send(t, r)
	said, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(said)
}

func TestSavingLosesNothing(t *testing.T) {
	t.Parallel()
	windows := strings.ReplaceAll(coinRules, "\n", "\r\n")
	path := save(t, "coin.star", windows)
	address := serve(t, path, "") + "/save"
	edit := object{"text": "# new\n", "base": coinRules}
	for name, c := range map[string]struct {
		body    object
		headers []string
		status  int
	}{
		"another site":    {edit, []string{"Origin", "http://other.example"}, 403},
		"another port":    {edit, []string{"Sec-Fetch-Site", "same-site"}, 403},
		"a form":          {edit, []string{"Content-Type", "text/plain"}, 405},
		"an older base":   {object{"text": "x", "base": "older"}, nil, 409},
		"another file":    {object{"text": "x", "base": coinRules, "path": path + "2"}, nil, 400},
		"no base":         {object{"text": "x"}, nil, 400},
		"no text":         {object{"base": coinRules}, nil, 400},
		"unreadable text": {object{"text": "\x01", "base": coinRules}, nil, 400},
		"too much text":   {object{"text": strings.Repeat("#\n", 400_000), "base": coinRules}, nil, 400}, // once its line ends are Windows'
	} {
		if status, said := post(t, address, c.body, c.headers...); status != c.status {
			t.Errorf("%s: status %d, want %d: %.200s", name, status, c.status, said)
		}
		onDisk(t, path, windows)
	}
	os.Chmod(path, 0o444)
	if status, said := post(t, address, edit); status != 400 || !strings.Contains(said, "read-only") {
		t.Errorf("a read-only file: %d %s", status, said)
	}
	os.Chmod(path, 0o644)
	post(t, address, edit)
	onDisk(t, path, "# new\r\n")

	// A file that was removed comes back only on request.
	os.Remove(path)
	var conflict struct{ Base string }
	status, said := post(t, address, object{"text": coinRules, "base": "# new\n"})
	if json.Unmarshal([]byte(said), &conflict); status != 409 {
		t.Errorf("a removed file: %d %s", status, said)
	}
	post(t, address, object{"text": coinRules, "base": conflict.Base})
	onDisk(t, path, coinRules)
	if left, _ := os.ReadDir(filepath.Dir(path)); len(left) != 1 {
		t.Errorf("the folder holds %v", left)
	}
	if status, _ := post(t, serve(t, "starter", "")+"/save", edit); status != 403 {
		t.Errorf("saving a built-in rule set gave %d", status)
	}
}

func TestSavingKeepsTheBytesOfAnOldEncoding(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		old, shown, added string
		status            int
	}{
		{"# \xec\xe5\xf7\n", "# ìå÷\n", "# new\n", 200}, // a sword, in Windows-1251
		{"# \xec\xe5\xf7\n", "# ìå÷\n", "# меч\n", 400},
		{"# \x81\x8d\n", "# \ufffd\ufffd\n", "# new\n", 400}, // Windows-1252 has no such letters
		{"# plain\n", "# plain\n", "# меч\n", 200},
		{"# épée\n", "# épée\n", "# меч\n", 200},
	} {
		path, want := save(t, "coin.star", coinRules+c.old), coinRules+c.old
		edit := object{"text": coinRules + c.shown + c.added, "base": coinRules + c.shown}
		if status, said := post(t, serve(t, path, "")+"/save", edit); status != c.status {
			t.Errorf("%q with %q: status %d: %s", c.old, c.added, status, said)
		}
		if c.status == 200 {
			want += c.added
		}
		onDisk(t, path, want)
	}
}

func TestPagesFilesAreCheckedAndNeverOpened(t *testing.T) {
	t.Parallel()
	site := serve(t, "", "")
	for _, files := range []object{
		{"rules": object{"name": save(t, "other.star", coinRules)}},
		{"rules": object{"name": "--out.star", "text": coinRules}},
		{"rules": object{"name": "x.star", "text": coinRules + strings.Repeat("#", 1<<20)}},
		{"rules": object{"name": "x.star", "text": coinRules}, "spells": object{"name": "x.csv"}},
		{},
	} {
		if _, said := post(t, site+"/results", object{"files": files}); strings.Contains(said, `"html"`) || !strings.Contains(said, `"error"`) {
			t.Errorf("%.80v gave %.200s", files, said)
		}
	}
}

// Any two editions can be compared, however little they have in common.
func TestPinHoldsItsOwnRules(t *testing.T) {
	t.Parallel()
	site := serve(t, "", "")
	named := func(name string) object {
		text, _ := variants.Source(name)
		return object{"rules": object{"name": "game.star", "text": string(text)}}
	}
	for _, pair := range [][2]string{{"starter", "armour-class"}, {"armour-class", "starter"}, {"dice-pool", "roll-over"}} {
		body := object{"files": named(pair[0]), "pinned": named(pair[1])}
		if _, said := post(t, site+"/results?pin=", body); strings.Contains(said, `"error"`) || !strings.Contains(said, "edited since the pin") {
			t.Errorf("%s pinned under %s: %s", pair[1], pair[0], said[max(0, len(said)-300):])
		}
		_, archive := post(t, site+"/download/study.yaml?pin=", body)
		data, _ := fs.ReadFile(unzip(t, archive), "study.yaml")
		if study := string(data); !strings.Contains(study, "rules: game.star") || strings.Contains(study, "title: The pinned") {
			t.Errorf("the study is\n%s", study)
		}
	}
}

func TestEveryOfferedWordIsKnown(t *testing.T) {
	t.Parallel()
	var names []string
	for _, word := range variants.Words() {
		if word.Of != "" {
			continue
		}
		names = append(names, word.Name)
		if _, err := variants.Parse("x.star", coinRules+"known = "+word.Name+"\n"); err != nil {
			t.Errorf("%s: %v", word.Name, err)
		}
	}
	manual, err := os.ReadFile("../../docs/rule-files.md")
	if err != nil {
		t.Fatal(err)
	}
	_, words, _ := strings.Cut(string(manual), "## Words for inside a function")
	words, _, _ = strings.Cut(words, "\n## ")
	for _, name := range append(find(words, "(?m)^\\| `(\\w+)\\("), "stat") {
		if !slices.Contains(names, name) {
			t.Errorf("the manual's word %s is not offered: add it to variants/vocabulary.go", name)
		}
	}
}

func TestContentTypesAreItsOwn(t *testing.T) {
	t.Parallel()
	site := serve(t, "starter", "")
	// This is what the registry does on many Windows computers.
	usual := mime.TypeByExtension(".js")
	mime.AddExtensionType(".js", "text/plain")
	defer mime.AddExtensionType(".js", usual)
	for file, want := range map[string]string{"main.js": "text/javascript", "vendor/codemirror.js": "text/javascript", "page.css": "text/css", "icon.svg": "image/svg+xml"} {
		if got := send(t, request(t, site+"/assets/"+file)).Header.Get("Content-Type"); !strings.HasPrefix(got, want) {
			t.Errorf("%s is sent as %s", file, got)
		}
	}
}

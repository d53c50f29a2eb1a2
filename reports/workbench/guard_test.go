package workbench_test

import (
	"io"
	"net"
	"net/url"
	"strings"
	"testing"

	"riposte/reports/workbench"
)

func TestOnlyItsOwnPageIsAnswered(t *testing.T) {
	t.Parallel()
	site := serve(t, "starter", "")
	port := site[strings.LastIndex(site, ":"):]
	for _, c := range []struct {
		route, headers string
		status         int
	}{
		{"/status", "", 200},
		{"/status", "Host localhost" + port, 200},
		{"/status", "Origin " + site + " Sec-Fetch-Site same-origin", 200},
		{"/", "Sec-Fetch-Site cross-site Sec-Fetch-Dest document", 200},
		{"/", "Host other.example" + port, 403},
		{"/", "Host localhost", 403},
		{"/", "Sec-Fetch-Site cross-site Sec-Fetch-Dest iframe", 403},
		{"/results", "Origin http://other.example", 403},
		{"/results", "Origin null", 403},
		{"/results", "Sec-Fetch-Site same-site", 403},
		{"/tune", "Sec-Fetch-Site cross-site Sec-Fetch-Dest document", 403},
		{"/results?a.hp=" + strings.Repeat("1", 17<<10), "", 414},
		{"/assets/", "", 404},
		{"/templates/page.html", "", 404},
	} {
		r := request(t, site+c.route)
		for words := strings.Fields(c.headers); len(words) > 0; words = words[2:] {
			if r.Header.Set(words[0], words[1]); words[0] == "Host" {
				r.Host = words[1]
			}
		}
		response := send(t, r)
		if response.StatusCode != c.status || !strings.HasPrefix(response.Header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%.30s with %q: status %d, want %d and a policy", c.route, c.headers, response.StatusCode, c.status)
		}
	}

	r := request(t, site+"/results")
	if r.Method = "POST"; send(t, r).StatusCode != 405 {
		t.Error("a POST was not refused")
	}
	r = request(t, site+"/results")
	if r.Body, r.ContentLength = io.NopCloser(strings.NewReader("x")), 1; send(t, r).StatusCode != 413 {
		t.Error("a body was not refused")
	}
}

func TestOnlyItsOwnRulesAreRead(t *testing.T) {
	t.Parallel()
	other := url.QueryEscape(save(t, "other.star", coinRules))
	withFile := serve(t, save(t, "mine.star", coinRules), "")
	for _, address := range []string{serve(t, "", "") + "%s?rules=" + other, withFile + "%s?rules=" + other, withFile + "%s?rules=roll-over"} {
		for _, route := range []string{"/", "/status", "/download/study.yaml"} {
			get(t, strings.Replace(address, "%s", route, 1), 400)
		}
		if a := ask(t, strings.Replace(address, "%s", "/results", 1)); len(a.HTML) > 0 || a.Error == "" {
			t.Errorf("%s was answered", address)
		}
	}
}

// everywhere claims to listen on every address, and listens on none.
type everywhere struct{ net.Listener }

func (everywhere) Addr() net.Addr { return &net.TCPAddr{IP: net.IPv4zero, Port: 8642} }
func (everywhere) Close() error   { return nil }

func TestOnlyLoopbackIsServed(t *testing.T) {
	t.Parallel()
	bench, err := workbench.New("starter", "")
	if err != nil {
		t.Fatal(err)
	}
	if bench.Serve(t.Context(), everywhere{}) == nil {
		t.Error("it served beyond loopback")
	}
}

func TestBadStartsAreRefused(t *testing.T) {
	t.Parallel()
	weapons := save(t, "weapons.csv", "name,cap\nclub,4\n")
	for _, c := range [][2]string{{"rol-over", ""}, {t.TempDir() + "/missing.star", ""}, {"", weapons}, {"starter", weapons}} {
		if _, err := workbench.New(c[0], c[1]); err == nil {
			t.Errorf("%q started", c)
		}
	}
}

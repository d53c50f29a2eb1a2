package workbench

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Limits on one request, and on how many work at once.
const (
	maxQuery   = 16 << 10
	maxHeader  = 64 << 10 // cookies of other programs on localhost come too
	maxBody    = 24 << 20 // the files in hand and those pinned
	maxWorking = 4
	resultTime = 30 * time.Second
	tuneTime   = 2 * time.Minute
	reportTime = 10 * time.Minute

	maxTuneRows     = 8 // of each of searched settings, targets and across
	maxTuneMatchups = 5_000
)

// policy is what the page may load. The editor draws its marks with data: images,
// and writes a style sheet, which the nonce lets in.
func policy(scripts, nonce string) string {
	return "default-src 'none'; script-src " + scripts + "; style-src 'self' 'nonce-" + nonce + "'; img-src 'self' data:; connect-src 'self'; " +
		"base-uri 'none'; form-action 'none'"
}

func setPolicy(w http.ResponseWriter) (nonce string) {
	nonce = rand.Text()
	w.Header().Set("Content-Security-Policy", policy("'self'", nonce)+"; frame-ancestors 'none'")
	return nonce
}

// guard lets through only what the workbench's own page, or a program on this
// computer, would ask. Listening on loopback is not enough: any web site can
// make a browser send requests there, or point a name of its own at it.
func guard(address *net.TCPAddr, next http.Handler) http.Handler {
	hosts := []string{address.String(), "localhost:" + strconv.Itoa(address.Port)}
	for _, host := range hosts {
		hosts = append(hosts, strings.TrimSuffix(host, ":80")) // browsers leave that port out
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		setPolicy(w)
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "no-referrer")
		h.Set("Cache-Control", "no-store")
		switch {
		case !slices.Contains(hosts, strings.ToLower(r.Host)):
			http.Error(w, "The workbench answers only at http://"+hosts[0]+"/", http.StatusForbidden)
		case isForeign(r):
			http.Error(w, "The workbench does not answer other web sites.", http.StatusForbidden)
		case len(r.URL.RawQuery) > maxQuery:
			http.Error(w, "This address is too long. Move some of its settings into the rule file.", http.StatusRequestURITooLong)
		case r.Method == http.MethodPost && r.Header.Get("Content-Type") != "application/json":
			// No form can send that type, and no other site's script without leave, which is never given.
			http.Error(w, "The workbench takes only JSON in a POST.", http.StatusMethodNotAllowed)
		case r.Method != http.MethodPost && r.ContentLength != 0:
			http.Error(w, "Only a POST may have a body.", http.StatusRequestEntityTooLarge)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func isForeign(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" && !strings.EqualFold(origin, "http://"+r.Host) {
		return true
	}
	// A link in a chat or a wiki may open the page, which does no work itself.
	followsLink := r.Method == http.MethodGet && r.URL.Path == "/" && r.Header.Get("Sec-Fetch-Dest") == "document"
	return !followsLink && !slices.Contains([]string{"", "none", "same-origin"}, r.Header.Get("Sec-Fetch-Site"))
}

// inTurn runs a job once there is room for its token.
func inTurn(ctx context.Context, tokens chan struct{}, job func() error) error {
	select {
	case tokens <- struct{}{}:
		defer func() { <-tokens }()
		return job()
	case <-ctx.Done():
		return ctx.Err()
	}
}

// onView is bounded, for a job on a request's view. One whose play must be solved or learned has as long as a report.
func (b *Workbench) onView(r *http.Request, limit time.Duration, job func(context.Context, *view) error) error {
	var slow *view
	err := b.bounded(r.Context(), limit, func(ctx context.Context) error {
		v, err := b.view(r)
		if err != nil {
			return err
		} else if !v.needsTactics() && v.query.Get("side") == "" {
			return job(ctx, v)
		}
		slow = v
		return nil
	})
	if slow == nil {
		return err
	}
	return b.bounded(r.Context(), reportTime, func(ctx context.Context) error { return job(ctx, slow) })
}

// bounded runs a request's work in its turn, and for a limited time.
func (b *Workbench) bounded(ctx context.Context, limit time.Duration, job func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	err := inTurn(ctx, b.working, func() (err error) {
		defer func() {
			if cause := recover(); cause != nil { // net/http would only hang up
				err = fmt.Errorf("internal error, please report it: %v", cause)
			}
		}()
		return job(yielding(ctx))
	})
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return fmt.Errorf("this was stopped after %.0f seconds, the most that the workbench allows. Ask for less, or use the command line, which has no limit", limit.Seconds())
	}
	return err
}

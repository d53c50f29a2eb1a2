// Package workbench serves a page on which a designer drags a setting and
// watches the balance move.
//
// The server keeps no session. The query of the page's address is the whole
// view (view.go), and every route is a GET that takes that same query, so a
// link, a download and a live result cannot disagree. Handlers read the query,
// ask package analysis, and fill templates; the scripts only keep the query and
// put the markup in place. They never format a number.
//
// Slow answers are streams of JSON lines, the quickest part first. The browser
// drops a request that it no longer wants, which cancels the work.
package workbench

import (
	"context"
	"embed"
	"fmt"
	"net"
	"net/http"
	"time"
)

//go:embed assets
var assets embed.FS

// Workbench is the page and the rule sets that it may show.
type Workbench struct {
	sources []*source // the built-in ones, or a single one
	first   *source   // shown unless the address names another
	weapons string    // the weapon file's full path, or ""

	working, tuning chan struct{} // hold a token for each request at work
}

// Serve answers on a loopback listener until the context ends, and closes it.
func (b *Workbench) Serve(ctx context.Context, listener net.Listener) error {
	address, ok := listener.Addr().(*net.TCPAddr)
	if !ok || !address.IP.IsLoopback() {
		listener.Close()
		return fmt.Errorf("the workbench listens only on this computer's own address, not on %s", listener.Addr())
	}
	server := &http.Server{
		Handler:        guard(address, b.routes()),
		BaseContext:    func(net.Listener) context.Context { return ctx },
		MaxHeaderBytes: maxHeader,
		ReadTimeout:    10 * time.Second,
		WriteTimeout:   tuneTime + 10*time.Second,
		IdleTimeout:    time.Minute,
	}
	// Nothing is being written anywhere, so there is nothing to wait for.
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); ctx.Err() == nil {
		return err
	}
	return nil
}

func (b *Workbench) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", b.page)
	mux.Handle("GET /assets/{file}", http.FileServerFS(assets))
	mux.HandleFunc("GET /status", b.status)
	mux.Handle("GET /results", b.streaming(resultTime, results))
	mux.Handle("GET /log", b.streaming(resultTime, log))
	mux.Handle("GET /tune", b.streaming(tuneTime, b.tune))
	mux.HandleFunc("GET /download/{file}", b.download)
	return mux
}

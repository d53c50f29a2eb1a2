// Package workbench serves a page on which a designer drags a setting and
// watches the balance move.
//
// The server keeps no session. A view (view.go) is the query of the page's
// address and, where the page has them, its own files: a draft of the rules, a
// table that was dropped in, the rules as they were pinned. Every route takes
// that same query, and the files as the body of a POST, so a link, a download
// and a live result cannot disagree. Handlers read the view, ask package
// analysis, and fill templates; the scripts only keep the view and put the
// markup in place. They never format a number.
//
// Slow answers are streams of JSON lines, the quickest part first. The browser
// drops a request that it no longer wants, which cancels the work.
//
// The same routes run as WebAssembly in a Web Worker (worker_js.go), which
// makes a static site of the page (site.go). A handler that reads no disk
// works in both.
package workbench

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"time"

	"riposte/analysis"
)

// Workbench is the page and the rule sets that it may show.
type Workbench struct {
	sources []*source // the built-in ones, or a single one
	first   *source   // shown unless the address names another

	editions recent[*edition]
	arenas   recent[*analysis.Arena]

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
		WriteTimeout:   reportTime + 10*time.Second,
		IdleTimeout:    time.Minute,
	}
	// A save is whole or not at all, so there is nothing to wait for.
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); ctx.Err() == nil {
		return err
	}
	return nil
}

func (b *Workbench) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /assets/{file...}", asset)
	mux.HandleFunc("GET /examples/{name}", example)
	mux.HandleFunc("GET /status", b.status)
	mux.HandleFunc("POST /check", b.check)
	mux.HandleFunc("POST /outline", b.outline)
	mux.HandleFunc("POST /save", b.save)
	b.guideRoutes(mux)
	for route, ofView := range map[string]http.HandlerFunc{
		"/{$}":             b.page,
		"/results":         b.streaming(resultTime, results),
		"/command":         b.streaming(resultTime, command),
		"/log":             b.streaming(resultTime, b.log),
		"/decisions":       b.streaming(reportTime, decisions),
		"/points":          b.streaming(reportTime, points),
		"/builds":          b.streaming(reportTime, bestBuilds),
		"/tune":            b.streaming(tuneTime, b.tune),
		"/report":          b.streaming(reportTime, b.report),
		"/download/{file}": b.download,
	} {
		mux.Handle("GET "+route, ofView)
		mux.Handle("POST "+route, ofView)
	}
	return mux
}

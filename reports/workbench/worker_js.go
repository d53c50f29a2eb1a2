package workbench

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"syscall/js"
	"time"
)

// ServeWorker answers the page's requests from inside a Web Worker, and never
// returns. assets/engine.js is the other end, and describes the messages.
func (b *Workbench) ServeWorker() {
	routes := b.routes()
	var running sync.Map // of cancel functions, by request
	js.Global().Set("onmessage", js.FuncOf(func(_ js.Value, args []js.Value) any {
		m := args[0].Get("data")
		switch id := m.Get("id").Int(); m.Get("type").String() {
		case "ask":
			ctx, cancel := context.WithCancel(context.Background())
			running.Store(id, cancel)
			go func() {
				defer running.Delete(id)
				defer cancel()
				answerWorker(ctx, routes, &reply{id: id, header: http.Header{}}, m)
			}()
		case "cancel":
			if cancel, found := running.Load(id); found {
				cancel.(context.CancelFunc)()
			}
		case "ping":
			post(map[string]any{"type": "pong"})
		}
		return nil
	}))
	post(map[string]any{"type": "ready"})
	select {}
}

func post(m map[string]any) { js.Global().Call("postMessage", m) }

func answerWorker(ctx context.Context, routes http.Handler, w *reply, m js.Value) {
	defer func() {
		if cause := recover(); cause != nil { // as net/http would, so that one request does not end them all
			post(map[string]any{"type": "failed", "id": w.id, "error": fmt.Sprint("internal error, please report it: ", cause)})
		}
	}()
	if r, err := http.NewRequestWithContext(ctx, m.Get("method").String(), m.Get("url").String(), strings.NewReader(m.Get("body").String())); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
	} else {
		routes.ServeHTTP(w, r)
	}
	w.send("end")
}

// reply is a response that travels as messages.
type reply struct {
	id, status int
	header     http.Header
	unsent     []byte
}

func (w *reply) Header() http.Header    { return w.header }
func (w *reply) WriteHeader(status int) { w.status = status }
func (w *reply) Flush()                 { w.send("part") }

func (w *reply) Write(data []byte) (int, error) {
	w.unsent = append(w.unsent, data...)
	return len(data), nil
}

func (w *reply) send(kind string) {
	headers := map[string]any{}
	for name := range w.header {
		headers[name] = w.header.Get(name)
	}
	data := js.Global().Get("Uint8Array").New(len(w.unsent))
	js.CopyBytesToJS(data, w.unsent)
	w.unsent = w.unsent[:0]
	post(map[string]any{"type": kind, "id": w.id, "status": max(w.status, http.StatusOK), "headers": headers, "data": data})
}

// slice is how long work runs before the worker may hear a message.
const slice = 15 * time.Millisecond

// yielding makes long work stoppable. Go in WebAssembly is never preempted,
// and hears nothing until every goroutine waits. But all long work keeps
// asking whether its context has ended, so that is where it is made to wait.
// Work that does not ask is ended by the page, which replaces the worker.
func yielding(ctx context.Context) context.Context { return &polite{ctx, time.Now()} }

type polite struct {
	context.Context
	since time.Time
}

func (p *polite) Err() error {
	p.giveWay()
	return p.Context.Err()
}

func (p *polite) Done() <-chan struct{} {
	p.giveWay()
	return p.Context.Done()
}

func (p *polite) giveWay() {
	if time.Since(p.since) > slice {
		<-nextTask()()
		p.since = time.Now()
	}
}

// nextTask gives a channel that is closed once the worker has had a turn of
// its event loop. A message does that at once, where a timer would idle.
var nextTask = sync.OnceValue(func() func() <-chan struct{} {
	var turn chan struct{}
	pipe := js.Global().Get("MessageChannel").New()
	pipe.Get("port1").Set("onmessage", js.FuncOf(func(js.Value, []js.Value) any {
		close(turn)
		turn = nil
		return nil
	}))
	return func() <-chan struct{} {
		if turn == nil {
			turn = make(chan struct{})
			pipe.Get("port2").Call("postMessage", 0)
		}
		return turn
	}
})

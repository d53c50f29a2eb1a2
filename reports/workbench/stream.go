package workbench

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"html/template"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"
)

//go:embed templates
var templateFiles embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{"forPage": forPage}).ParseFS(templateFiles, "templates/*.html"))
})

// message is one line of a streamed answer. assets/stream.js describes the same.
type message struct {
	HTML     map[string]string `json:"html,omitempty"`   // by the id of the element to fill
	Values   map[string]string `json:"values,omitempty"` // every setting, resolved
	Lineup   string            `json:"lineup,omitempty"` // the markup of the sides
	Progress *progress         `json:"progress,omitempty"`
	Problems map[string]string `json:"problems,omitempty"` // by the control at fault
	Marks    []mark            `json:"marks,omitempty"`    // the error, on the editor's lines
	Query    map[string]string `json:"query,omitempty"`    // keys of the address that the answer settled
	Text     string            `json:"text,omitempty"`     // to copy
	File     *file             `json:"file,omitempty"`     // to download
	Note     string            `json:"note,omitempty"`     // about either
	Error    string            `json:"error,omitempty"`
	Done     bool              `json:"done,omitempty"` // the last line; without it the answer was cut off
}

// stream sends messages as soon as they are ready.
type stream struct {
	w     io.Writer
	flush func() error
}

func (s stream) send(m message) error {
	encoder := json.NewEncoder(s.w)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(m); err != nil {
		return err
	}
	return s.flush()
}

// part is an element of the page, and the template and data to fill it with.
type part struct {
	id, template string
	data         any
}

func (s stream) fill(m message, parts ...part) error {
	m.HTML = map[string]string{}
	for _, p := range parts {
		var markup strings.Builder
		if err := templates().ExecuteTemplate(&markup, p.template, p.data); err != nil {
			return err
		}
		m.HTML[p.id] = markup.String()
	}
	return s.send(m)
}

// streaming makes a route of a job. Its mistakes go in the last line, since
// they may come after good results.
func (b *Workbench) streaming(limit time.Duration, job func(context.Context, *view, stream) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/x-ndjson")
		out, last := stream{w, http.NewResponseController(w).Flush}, message{Done: true}
		err := b.onView(r, limit, func(ctx context.Context, v *view) error {
			last.Problems = v.problems
			err := job(ctx, v, out)
			last.Marks = marksOf(err, v.rules.files[rulesKind].Name, "error")
			return err
		})
		last.Error = errorText(err)
		if errors.Is(err, errBadSettings) {
			last.Error = "A setting needs correcting."
		}
		out.send(last) // fails only if nobody is listening
	}
}

package workbench

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"regexp"
	"strings"

	"riposte/configs"
	"riposte/variants"
)

func sendJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	json.NewEncoder(w).Encode(value) // fails only if nobody is listening
}

func errorText(err error) string {
	if err == nil {
		return ""
	}
	return forPage(err.Error())
}

// status tells the page, which keeps asking, whether the served files have
// changed. With the key "files" it sends them too.
func (b *Workbench) status(w http.ResponseWriter, r *http.Request) {
	s, err := b.source(r.URL.Query().Get("rules"))
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	good, saved, mistake := s.follow()
	if good == nil {
		good = &edition{files: saved}
	}
	status := map[string]any{"version": good.version, "stamp": saved.version(), "mistake": errorText(mistake)}
	if r.URL.Query().Has("files") {
		status["saved"], status["good"] = saved, good.files
	}
	sendJSON(w, http.StatusOK, status)
}

// example sends the text of a built-in rule set, to start from.
func example(w http.ResponseWriter, r *http.Request) {
	text, found := variants.Source(r.PathValue("name"))
	if !found {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.Write(text)
}

// checked is what the editor is told of a draft. assets/rules.js describes the same.
type checked struct {
	Version string          `json:"version"`
	Mistake string          `json:"mistake"`
	Text    string          `json:"text,omitempty"` // of a rule file that was sent as bytes
	Marks   []mark          `json:"marks"`
	Words   []variants.Word `json:"words,omitempty"`
}

// check reads the page's files, and says what is wrong with them and what they name.
func (b *Workbench) check(w http.ResponseWriter, r *http.Request) {
	sent, err := readSent(r)
	if err != nil || sent.Files == nil {
		http.Error(w, "Send the files to check. "+errorText(err), http.StatusBadRequest)
		return
	}
	draft := sent.Files[rulesKind]
	c := checked{Marks: []mark{}}
	if len(draft.Data) > 0 {
		if c.Text, err = draft.text(); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
	}
	err = b.bounded(r.Context(), resultTime, func(context.Context) error {
		e, err := b.edition(sent.Files)
		if err != nil {
			return err
		}
		c.Version, c.Words = e.version, ownWords(e)
		for _, doubt := range e.Doubts() {
			c.Marks = append(c.Marks, marksOf(doubt, draft.Name, "warning")...)
		}
		return nil
	})
	c.Mistake, c.Marks = errorText(err), append(c.Marks, marksOf(err, draft.Name, "error")...)
	sendJSON(w, http.StatusOK, c)
}

// mark is a message on a line of the editor. The column is in characters, and 0 is the whole line.
type mark struct {
	Line     int    `json:"line"`
	Column   int    `json:"column"`
	Severity string `json:"severity"`
	Message  string `json:"message"`
}

// marksOf finds the parts of an error that are on lines of a file.
func marksOf(err error, name, severity string) (marks []mark) {
	switch e := err.(type) {
	case nil:
	case *configs.Error:
		if e.File == name && e.Line > 0 {
			marks = append(marks, mark{e.Line, e.Column, severity, strings.Join(append([]string{e.Message}, e.Notes...), "\n")})
		}
	case interface{ Unwrap() []error }:
		for _, part := range e.Unwrap() {
			marks = append(marks, marksOf(part, name, severity)...)
		}
	default:
		return marksOf(errors.Unwrap(err), name, severity)
	}
	return marks
}

// A rule set does not list its marks, and a wrong guess costs only a needless offer.
var markName = regexp.MustCompile(`(?m)^mark\(\s*["'](\w+)["']`)

// ownWords lists the names that a rule file declares, to complete and to explain.
func ownWords(e *edition) []variants.Word {
	var words []variants.Word
	add := func(of, use string, params []*variants.Param) {
		for _, p := range params {
			words = append(words, variants.Word{Name: p.Name, Of: of, Use: use, Meaning: p.Help})
		}
	}
	add("fighter", "stat", e.Stats)
	add("options", "option", e.Options)
	add("weapon", "field", e.Fields)
	for _, match := range markName.FindAllStringSubmatch(e.files[rulesKind].Text, -1) {
		words = append(words, variants.Word{Name: match[1], Of: "fighter", Use: "mark", Meaning: "It can change in a fight."})
	}
	for _, event := range e.Events {
		words = append(words, variants.Word{Name: event, Of: "text", Use: "event"})
	}
	for _, weapon := range e.Weapons {
		words = append(words, variants.Word{Name: weapon.Name, Of: "text", Use: "weapon"})
	}
	for _, name := range e.FighterNames() {
		words = append(words, variants.Word{Name: name, Of: "text", Use: "fighter"})
	}
	return words
}

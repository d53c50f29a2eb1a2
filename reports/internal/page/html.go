package page

import (
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"reflect"
	"sync"
)

//go:embed page.html
var layout string

var parsed = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("page").Funcs(template.FuncMap{
		"kind":    func(b Block) string { return reflect.TypeOf(b).Name() },
		"figures": Table.figures,
		"wide":    Table.isWide,
		"download": func(csv []byte) template.HTMLAttr {
			return template.HTMLAttr(fmt.Sprintf(`href="data:text/csv;base64,%s"`, base64.StdEncoding.EncodeToString(csv)))
		},
		"source": func(png []byte) template.HTMLAttr {
			// Base64 needs no escaping, and URL escaping would bloat it.
			return template.HTMLAttr(fmt.Sprintf(`src="data:image/png;base64,%s"`, base64.StdEncoding.EncodeToString(png)))
		},
	}).Parse(layout))
})

// HTML writes blocks as one page that needs no other file: its plots and their numbers are inside it.
func HTML(w io.Writer, title string, blocks []Block) error {
	return parsed().Execute(w, struct {
		Title  string
		Blocks []Block
	}{title, blocks})
}

// Fragment writes blocks as HTML for another page to hold.
func Fragment(w io.Writer, blocks []Block) error {
	return parsed().ExecuteTemplate(w, "blocks", blocks)
}

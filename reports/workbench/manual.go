//go:build !js

package workbench

import (
	"bytes"
	"html/template"
	"io/fs"
	"regexp"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"

	"riposte/docs"
)

// manual returns the manual's files, by their paths among the assets.
var manual = sync.OnceValue(func() map[string][]byte {
	markdown := goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithParserOptions(parser.WithAutoHeadingID()))
	toPage := regexp.MustCompile(`(<a href="[\w-]+)\.md`)
	toSource := regexp.MustCompile(`<a href="\.\./[^"]*">(.*?)</a>`) // files of the repository, which are not carried
	files := map[string][]byte{}
	// Nothing here can fail: the pages are embedded, and written to memory.
	fs.WalkDir(docs.Pages, ".", func(path string, entry fs.DirEntry, _ error) error {
		data, _ := docs.Pages.ReadFile(path)
		if name, isPage := strings.CutSuffix(path, ".md"); isPage {
			var body, page bytes.Buffer
			markdown.Convert(data, &body)
			title, _, _ := strings.Cut(strings.TrimPrefix(string(data), "# "), "\n")
			linked := toSource.ReplaceAllString(toPage.ReplaceAllString(body.String(), "$1.html"), "$1")
			templates().ExecuteTemplate(&page, "manual.html", map[string]any{"Title": title, "Body": template.HTML(linked)})
			files["manual/"+name+".html"] = page.Bytes()
		} else if !entry.IsDir() {
			files["manual/"+path] = data
		}
		return nil
	})
	return files
})

package workbench

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// addSlash is for a host that gives the page at its folder's bare name, from where none of its files can be found.
const addSlash = `if (!/(\/|\.html)$/.test(location.pathname)) ` +
	`location.replace(location.origin + location.pathname + "/" + location.search + location.hash)`

// Site returns the files of the workbench as a static site, by path. engine is
// a gzipped WebAssembly program that calls ServeWorker, and glue is the
// wasm_exec.js of the Go that built it.
func Site(ctx context.Context, engine, glue []byte) (map[string][]byte, error) {
	parts := map[string][]byte{"engine.wasm.gz": engine, "wasm_exec.js": glue}
	err := fs.WalkDir(assets, "assets", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			parts[strings.TrimPrefix(path, "assets/")], err = assets.ReadFile(path)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	maps.Copy(parts, manual())
	// The folder is named for what it holds, so that no cache can mix two versions.
	sum := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		sum.Write(parts[name])
	}
	version := fmt.Sprintf("%x", sum.Sum(nil)[:6])
	f := frame{Assets: "assets-" + version, Nonce: version, Engine: len(engine), Script: addSlash}
	hash := sha256.Sum256([]byte(addSlash))
	f.Policy = policy("'self' 'wasm-unsafe-eval' 'sha256-"+base64.StdEncoding.EncodeToString(hash[:])+"'", version)

	offline := parts["offline.js"]
	delete(parts, "offline.js")
	site, wanted := map[string][]byte{}, []string{"./"}
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		site[f.Assets+"/"+name], wanted = parts[name], append(wanted, f.Assets+"/"+name)
	}
	list, err := json.Marshal(map[string]any{"version": version, "files": wanted})
	if err != nil {
		return nil, err
	}
	// A service worker serves only its own folder and those below.
	site["offline.js"] = append(fmt.Appendf(nil, "const site = %s;\n\n", list), offline...)
	site["index.html"], err = firstPage(ctx, f)
	return site, err
}

// firstPage has the usual rules' results in it, to be read while the engine arrives.
func firstPage(ctx context.Context, f frame) ([]byte, error) {
	b, err := New("", "")
	if err != nil {
		return nil, err
	}
	v, err := b.view(&http.Request{Method: http.MethodGet, URL: &url.URL{}})
	if err != nil {
		return nil, err
	}
	var lines bytes.Buffer
	err = results(ctx, v, stream{&lines, func() error { return nil }})
	f.Ready = map[string]template.HTML{}
	for decoder := json.NewDecoder(&lines); err == nil && decoder.More(); {
		err = decoder.Decode(&struct{ HTML map[string]template.HTML }{f.Ready})
	}
	markup, failure := b.markup(v, f)
	return markup, errors.Join(err, failure)
}

//go:build !js

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const fontModule = "codeberg.org/go-fonts/liberation"

// withFewerFonts writes in temp a go.mod like the project's, and returns its
// path. The plot library links in twelve typefaces, a fifth of the download,
// of which the charts use two. Under that go.mod the others are aliases of one.
func withFewerFonts(ctx context.Context, temp string) (string, error) {
	project, err := goTool(ctx, "env", "GOMOD")
	if err != nil {
		return "", err
	}
	packages, err := goTool(ctx, "list", "-deps", "-f", `{{if .Module}}{{if eq .Module.Path "`+fontModule+`"}}{{.Dir}}{{end}}{{end}}`, enginePackage)
	if err != nil {
		return "", err
	}
	mod, modErr := os.ReadFile(project)
	sum, sumErr := os.ReadFile(strings.TrimSuffix(project, ".mod") + ".sum")
	fonts := filepath.Join(temp, "fonts")
	err = errors.Join(modErr, sumErr, write(filepath.Join(temp, "go.sum"), sum),
		write(filepath.Join(temp, "go.mod"), fmt.Appendf(mod, "\nreplace %s => %q\n", fontModule, fonts)),
		write(filepath.Join(fonts, "go.mod"), []byte("module "+fontModule+"\n\ngo 1.23\n")))
	for dir := range strings.Lines(packages) {
		dir = strings.TrimSpace(dir)
		switch name := filepath.Base(dir); name {
		case "liberationsansregular", "liberationsansbold":
			err = errors.Join(err, os.CopyFS(filepath.Join(fonts, name), os.DirFS(dir)))
		default:
			alias := fmt.Sprintf("package %s\n\nimport sans %q\n\nvar TTF = sans.TTF\n", name, fontModule+"/liberationsansregular")
			err = errors.Join(err, write(filepath.Join(fonts, name, "alias.go"), []byte(alias)))
		}
	}
	return filepath.Join(temp, "go.mod"), err
}

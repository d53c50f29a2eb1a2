//go:build !js

package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"riposte/reports/workbench"
)

const enginePackage = "riposte/cmd/site"

func main() {
	if len(os.Args) != 2 || strings.HasPrefix(os.Args[1], "-") {
		fmt.Fprintln(os.Stderr, "Give the folder to build the site in, as in: .ci/site dist/site")
		os.Exit(2)
	}
	if err := build(context.Background(), os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "site:", err)
		os.Exit(1)
	}
}

// build writes the site in dir. It replaces an earlier site there, and touches no other file.
func build(ctx context.Context, dir string) error {
	earlier, _ := filepath.Glob(filepath.Join(dir, "assets-*", "engine.wasm.gz"))
	for _, name := range []string{"index.html", "offline.js"} {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil && len(earlier) == 0 {
			return fmt.Errorf("%s already has another site's %s: choose another folder", dir, name)
		}
	}
	engine, err := compile(ctx)
	if err != nil {
		return err
	}
	root, err := goTool(ctx, "env", "GOROOT")
	if err != nil {
		return err
	}
	glue, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	site, err := workbench.Site(ctx, engine, glue)
	if err != nil {
		return err
	}
	for name, data := range site {
		if err := write(filepath.Join(dir, name), data); err != nil {
			return err
		}
	}
	for _, old := range earlier {
		if folder := filepath.Dir(old); site[filepath.Base(folder)+"/engine.wasm.gz"] == nil {
			err = errors.Join(err, os.RemoveAll(folder))
		}
	}
	return err
}

func write(path string, data []byte) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, data, 0o666))
}

// compile returns the engine gzipped, since a plain host would send it as it is.
func compile(ctx context.Context) ([]byte, error) {
	temp, err := os.MkdirTemp("", "riposte-site-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(temp)
	modFile, err := withFewerFonts(ctx, temp)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(temp, "engine.wasm")
	if _, err := goTool(ctx, "build", "-modfile", modFile, "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", path, enginePackage); err != nil {
		return nil, err
	}
	wasm, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err = packer.Write(wasm)
	err = errors.Join(err, packer.Close())
	return packed.Bytes(), err
}

func goTool(ctx context.Context, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}

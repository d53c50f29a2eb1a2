package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestServeStartsOnAFileWithAMistake(t *testing.T) {
	path := filepath.Join(t.TempDir(), "my.star")
	if err := os.WriteFile(path, []byte("stat("), 0o644); err != nil {
		t.Fatal(err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	printed, stdout := io.Pipe()
	go func() {
		bufio.NewReader(printed).ReadString('\n')
		interrupt()
	}()
	var said strings.Builder
	status := run(ctx, []string{"serve", path, "--port", "0"}, stdout, &said)
	if stdout.Close(); status != interrupted || !strings.Contains(said.String(), "my.star:1") || !strings.Contains(said.String(), "Mend it on the page") {
		t.Errorf("the status is %d: %s", status, &said)
	}
}

func TestServeRunsUntilInterrupted(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	printed, stdout := io.Pipe()
	status := make(chan int, 1)
	go func() {
		status <- run(ctx, []string{"serve", "starter", "--port", "0"}, stdout, io.Discard)
		stdout.Close()
	}()
	line, _ := bufio.NewReader(printed).ReadString('\n')
	address, err := url.Parse(strings.TrimSpace(line))
	if err != nil || address.Hostname() != "127.0.0.1" {
		t.Fatalf("it printed %q", line)
	}
	response, err := http.Get(address.String())
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatal(response, err)
	}
	response.Body.Close()

	var complaint strings.Builder
	if got := run(ctx, []string{"serve", "--port", address.Port()}, io.Discard, &complaint); got != badInput || !strings.Contains(complaint.String(), "is busy") {
		t.Errorf("on a busy port, the status is %d: %s", got, &complaint)
	}
	interrupt()
	if got := <-status; got != interrupted {
		t.Errorf("the status is %d", got)
	}
}

// Command site builds the workbench as a static site: go run ./cmd/site DIR,
// which is what .ci/site does. Compiled to WebAssembly, the same package is
// that site's engine.
package main

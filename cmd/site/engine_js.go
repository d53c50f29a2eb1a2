package main

import (
	"runtime/debug"

	"riposte/reports/workbench"
)

func main() {
	// With one thread, collecting garbage is time taken from the work. A tab's memory is small, though.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(512 << 20)
	bench, err := workbench.New("", "")
	if err != nil {
		panic(err) // the page reports a worker that ends
	}
	bench.ServeWorker()
}

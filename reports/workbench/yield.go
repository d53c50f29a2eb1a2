//go:build !js

package workbench

import "context"

// yielding has nothing to do where goroutines are preempted. See worker_js.go.
func yielding(ctx context.Context) context.Context { return ctx }

package analysis_test

import (
	"context"
	"fmt"
	"log"

	"riposte/analysis"
	"riposte/configs"
	"riposte/variants"
)

// Riposte as a library: how the heavy weapon's cap changes a fight with a light one.
func Example() {
	rules, err := variants.Load("roll-over")
	if err != nil {
		log.Fatal(err)
	}
	settings, err := configs.ParseSettings("a.weapon=light b.weapon=heavy weapons.heavy.cap=7,8,none")
	if err != nil {
		log.Fatal(err)
	}
	set, axes, err := analysis.Spread(rules, settings)
	if err != nil {
		log.Fatal(err)
	}
	question := analysis.Question{Rules: rules, Set: set, Method: configs.Exact}
	grid, err := analysis.NewLab(0, nil).Sweep(context.Background(), question, axes)
	if err != nil {
		log.Fatal(err)
	}
	for i, cell := range grid.Cells {
		fmt.Println(grid.Step(i).Label, cell.Metric("a.share"))
	}
	// Output:
	// weapons.heavy.cap=7 54.04%
	// weapons.heavy.cap=8 47.75%
	// weapons.heavy.cap=none 37.55%
}

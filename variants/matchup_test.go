package variants_test

import (
	"runtime"
	"testing"
)

func TestKeptMatchupsAreSmallAndStayTheSame(t *testing.T) {
	const kept = 2000
	held := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	rules, given := load(t, "d20-party"), settings(t, "a.wizard.hp=5")
	all, before := make([]interface{ Key() string }, kept), held()
	for i := range all {
		all[i], _ = rules.Resolve(given)
	}
	key := all[0].Key()
	given[0].Value = "6" // the caller's slice is its own
	if each := (held() - before) / kept; each > 1000 {
		t.Errorf("a matchup holds %d bytes", each)
	}
	if all[kept-1].Key() != key {
		t.Error("a matchup changed while it was kept")
	}
}

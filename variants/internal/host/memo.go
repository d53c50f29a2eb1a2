package host

import "sync"

// table is every way that a step or a rolled function can end.
type table struct {
	odds    odds
	endings []effects // of a step: one for each of the odds
	reads   []int     // the variables that any path read, in the order first read
	nested  []*table  // of the functions that it rolled
	depth   int       // of those, one inside another
	id      string    // the same if it is forgotten and made again
	work    float64   // to make it, without those
}

// maxRemembered bounds the endings kept, and so the memory, at about 100 MB.
const maxRemembered = 300_000

// memo remembers tables under the values that they read.
//
// Replay is deterministic, so the values read so far decide which variable is
// read next. That makes a tree for each function: every fork asks for one
// variable, and every leaf is a table that holds for all that agree with the
// path to it, whatever their other settings.
type memo struct {
	mutex sync.RWMutex
	roots map[string]*fork
	size  int
}

type fork struct {
	table    *table // at a leaf
	variable int
	next     map[string]*fork // by the variable's value, encoded
}

func newMemo() *memo { return &memo{roots: map[string]*fork{}} }

func (m *memo) find(key string, inputs []input) *table {
	if m == nil {
		return nil
	}
	m.mutex.RLock()
	defer m.mutex.RUnlock()
	f := m.roots[key]
	for f != nil && f.table == nil {
		f = f.next[inputs[f.variable].key]
	}
	if f == nil {
		return nil
	}
	return f.table
}

// keep returns the table now remembered: another worker's, if it came first.
func (m *memo) keep(key string, inputs []input, t *table) *table {
	if m == nil {
		return t
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.size += len(t.odds) + len(t.reads); m.size > maxRemembered {
		m.roots, m.size = map[string]*fork{}, 0
	}
	child := func(forks map[string]*fork, key string) *fork {
		if forks[key] == nil {
			forks[key] = &fork{}
		}
		return forks[key]
	}
	f, id := child(m.roots, key), []byte(key+"\x00")
	for _, variable := range t.reads {
		id = append(id, inputs[variable].key...)
		if f.next == nil {
			f.variable, f.next = variable, map[string]*fork{}
		}
		f = child(f.next, inputs[variable].key)
	}
	if f.table == nil {
		f.table, t.id = t, string(id)
	}
	return f.table
}

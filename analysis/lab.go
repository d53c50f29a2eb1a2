package analysis

import (
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"riposte/analysis/metrics"
	"riposte/engine"
	"riposte/engine/learn"
	"riposte/variants"
)

// Progress hears how the work is going. Advance is called concurrently.
type Progress interface {
	// Begin starts a stage of so many units of work.
	Begin(stage string, units int)
	Advance(units float64)
}

type noProgress struct{}

func (noProgress) Begin(string, int) {}
func (noProgress) Advance(float64)   {}

// Lab runs questions on a pool of workers. Use one for one job: it keeps that
// job's warnings, its count of duels, and the matchups that it has solved.
type Lab struct {
	Pool     *engine.Pool
	Progress Progress
	// Several says that the job asks more than one question, so that what is idle in one may count in another.
	Several bool
	played  atomic.Int64

	mutex    sync.Mutex
	warnings map[string]string // by topic
	solved   Memo[*measurement]
	learned  *[2]Memo[learn.Tactics] // from nothing, and from a neighbour's
	places   Memo[map[string]int]    // of figures, by their names
	catalogs sync.Map                // of *metrics.Catalog, by *variants.RuleSet
}

// NewLab returns a lab of so many workers, or one for each core if 0. progress may be nil.
func NewLab(workers int, progress Progress) *Lab {
	if progress == nil {
		progress = noProgress{}
	}
	// More workers than cores would gain nothing, and each holds a matchup in memory.
	workers = min(workers, runtime.GOMAXPROCS(0))
	return &Lab{Pool: engine.NewPool(workers), Progress: progress, warnings: map[string]string{}, learned: new([2]Memo[learn.Tactics])}
}

// ShareLearning has a new lab use the tactics of another that works for the same job.
func (l *Lab) ShareLearning(other *Lab) { l.learned = other.learned }

// Catalog returns a rule set's metrics.
func (l *Lab) Catalog(rules *variants.RuleSet) *metrics.Catalog {
	c, known := l.catalogs.Load(rules)
	if !known {
		c, _ = l.catalogs.LoadOrStore(rules, metrics.NewCatalog(rules))
	}
	return c.(*metrics.Catalog)
}

// Shown returns the metrics that a question names.
func (l *Lab) Shown(q Question) []*metrics.Metric {
	catalog, shown := l.Catalog(q.Rules), make([]*metrics.Metric, len(q.Show))
	for i, name := range q.Show {
		shown[i] = catalog.Get(name)
	}
	return shown
}

// Played returns the number of duels played so far.
func (l *Lab) Played() int64 { return l.played.Load() }

// Warnings returns what the designer should know about the answers so far.
func (l *Lab) Warnings() []string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	var all []string
	for _, text := range l.warnings {
		all = append(all, text)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Warn keeps one warning on a topic: the first by alphabet, so that the order of work does not show.
func (l *Lab) Warn(topic, format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if old, known := l.warnings[topic]; !known || text < old {
		l.warnings[topic] = text
	}
}

// Memo works out each key's value one time, however many ask at once. It
// forgets everything when it grows large.
type Memo[T any] struct {
	mutex  sync.Mutex
	values map[string]func() (T, error)
}

// Get returns the value for a key, and keeps at most limit of them.
func (o *Memo[T]) Get(key string, limit int, work func() (T, error)) (T, error) {
	o.mutex.Lock()
	value := o.values[key]
	if value == nil {
		if o.values == nil || len(o.values) >= limit {
			o.values = map[string]func() (T, error){}
		}
		value = sync.OnceValues(work)
		o.values[key] = value
	}
	o.mutex.Unlock()
	return value()
}

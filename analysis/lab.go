package analysis

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"riposte/configs"
	"riposte/engine"
	"riposte/variants"
)

// defaultDuels is how many duels a matchup gets unless a Question says otherwise.
const defaultDuels = 1_000_000

// Question is what is asked, and how it is to be measured.
type Question struct {
	Rules *variants.RuleSet
	Set   []configs.Setting // single-valued
	Show  []string          // from CheckMetrics; the first is the one that matters most

	Method    configs.Method // "" is configs.Auto
	Duels     int64          // for each matchup; with Precision, the most to play
	Precision float64        // if set, sample until a.win is known this closely either side
	Seed      uint64

	quick         bool   // fewer duels by default, and less patience with large exact solutions
	usual         int64  // duels for each matchup if Duels is not set
	verify        bool   // solve sampled matchups too, where that is quick
	distributions bool   // keep those of fight length and damage
	stream        string // names a set of seeds apart from the usual ones
}

// with returns the question with more settings, which replace any on the same paths.
func (q Question) with(settings ...configs.Setting) Question {
	q.Set = append(slices.DeleteFunc(slices.Clone(q.Set), func(old configs.Setting) bool {
		return slices.ContainsFunc(settings, func(s configs.Setting) bool { return s.Path == old.Path })
	}), settings...)
	return q
}

func (q Question) leading() string {
	if len(q.Show) > 0 {
		return q.Show[0]
	}
	return "a.share"
}

func setting(path string, value any) configs.Setting {
	return configs.Setting{Path: path, Value: fmt.Sprint(value)}
}

// Progress hears how the work is going. Advance is called concurrently.
type Progress interface {
	// Begin starts a stage of so many units of work.
	Begin(stage string, units int)
	Advance(units float64)
}

type unwatched struct{}

func (unwatched) Begin(string, int) {}
func (unwatched) Advance(float64)   {}

// Lab runs questions on a pool of workers. Use one for one job: it keeps that
// job's warnings, its count of duels, and the matchups that it has solved.
type Lab struct {
	pool     *engine.Pool
	progress Progress
	played   atomic.Int64

	mutex    sync.Mutex
	warnings map[string]string // by topic
	solved   once[*reading]
}

// NewLab returns a lab of so many workers, or one for each core if 0. progress may be nil.
func NewLab(workers int, progress Progress) *Lab {
	if progress == nil {
		progress = unwatched{}
	}
	return &Lab{pool: engine.NewPool(workers), progress: progress, warnings: map[string]string{}}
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

// warn keeps one warning on a topic: the first by alphabet, so that the order of work does not show.
func (l *Lab) warn(topic, format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if old, known := l.warnings[topic]; !known || text < old {
		l.warnings[topic] = text
	}
}

// once works out each key's value one time, however many ask at once. It
// forgets everything when it grows large.
type once[T any] struct {
	mutex  sync.Mutex
	values map[string]func() (T, error)
}

func (o *once[T]) get(key string, limit int, work func() (T, error)) (T, error) {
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

package workbench

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"riposte/analysis"
	"riposte/configs"
)

// remembered is how many answers an edition keeps. It is enough that pinned
// settings are worked out once, and that a slider can be dragged back for free.
const remembered = 96

// memory holds the answers used most recently, the latest last.
type memory struct {
	mutex   sync.Mutex
	answers []answer
}

type answer struct {
	key      string
	value    any
	warnings []string
}

func (m *memory) find(key string) (answer, bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	i := slices.IndexFunc(m.answers, func(a answer) bool { return a.key == key })
	if i < 0 {
		return answer{}, false
	}
	a := m.answers[i]
	m.answers = append(slices.Delete(m.answers, i, i+1), a)
	return a, true
}

func (m *memory) keep(a answer) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.answers = append(m.answers, a); len(m.answers) > remembered {
		m.answers = slices.Delete(m.answers, 0, 1)
	}
}

// look gathers the answers for one list of settings.
type look struct {
	view     *view
	set      []configs.Setting
	warnings []string

	*analysis.Glance
	along, weapons *analysis.Grid
}

func recall[T any](l *look, part string, ask func(*analysis.Lab) (T, error)) (T, error) {
	memory, key := &l.view.rules.memory, part+" "+analysis.Spell(l.set)
	a, found := memory.find(key)
	if !found {
		lab := analysis.NewLab(0, nil)
		value, err := ask(lab)
		if err != nil {
			return value, err
		}
		a = answer{key, value, lab.Warnings()}
		memory.keep(a)
	}
	for _, warning := range a.warnings {
		if !slices.Contains(l.warnings, warning) {
			l.warnings = append(l.warnings, warning)
		}
	}
	return a.value.(T), nil
}

func (l *look) atMatchup(ctx context.Context) (err error) {
	l.Glance, err = recall(l, "matchup", func(lab *analysis.Lab) (*analysis.Glance, error) {
		return lab.Glance(ctx, l.view.question(l.set))
	})
	return err
}

func (l *look) atCurves(ctx context.Context) (err error) {
	l.along, err = recall(l, l.view.mover(), func(lab *analysis.Lab) (*analysis.Grid, error) {
		return lab.GlanceAlong(ctx, l.Glance, l.view.mover())
	})
	return err
}

func (l *look) atWeapons(ctx context.Context) (err error) {
	l.weapons, err = recall(l, "weapons", func(lab *analysis.Lab) (*analysis.Grid, error) {
		return lab.GlanceWeapons(ctx, l.Glance)
	})
	return err
}

// looks is the present settings and, if there are any, the pinned ones.
type looks struct{ now, pin *look }

// glance starts the looks at a view, with its matchups.
func (v *view) glance(ctx context.Context) (looks, error) {
	l := looks{now: &look{view: v, set: v.set}}
	if v.isPinned {
		l.pin = &look{view: v, set: v.pin}
	}
	if err := v.valid(); err != nil {
		return l, err
	}
	return l, l.each(ctx, (*look).atMatchup)
}

func (l looks) each(ctx context.Context, ask func(*look, context.Context) error) error {
	if err := ask(l.now, ctx); err != nil || l.pin == nil {
		return err
	}
	if err := ask(l.pin, ctx); err != nil {
		return fmt.Errorf("with the pinned settings: %w", err)
	}
	return nil
}

package workbench

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"riposte/analysis"
	"riposte/analysis/party"
	"riposte/analysis/preview"
	"riposte/analysis/space"
	"riposte/configs"
)

// remembered is how many answers an edition keeps. It is enough that pinned
// settings are worked out once, and that a slider can be dragged back for free.
const remembered = 160

// recent holds the values used most recently, the latest last.
type recent[T any] struct {
	mutex   sync.Mutex
	entries []entry[T]
}

type entry[T any] struct {
	key   string
	value T
}

func (r *recent[T]) find(key string) (value T, found bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	i := slices.IndexFunc(r.entries, func(e entry[T]) bool { return e.key == key })
	if i < 0 {
		return value, false
	}
	e := r.entries[i]
	r.entries = append(slices.Delete(r.entries, i, i+1), e)
	return e.value, true
}

func (r *recent[T]) keep(key string, value T, most int) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.entries = append(r.entries, entry[T]{key, value}); len(r.entries) > most {
		r.entries = slices.Delete(r.entries, 0, 1)
	}
}

type answer struct {
	value    any
	warnings []string
}

// look gathers the answers for one edition and one list of settings.
type look struct {
	view     *view
	rules    *edition
	set      []configs.Setting
	warnings []string
	progress analysis.Progress
	lab      *analysis.Lab // the last that it used, so that nothing is learned twice

	*preview.Preview
	along, weapons *analysis.Grid
	party          *party.Party
}

func recall[T any](l *look, part string, ask func(*analysis.Lab) (T, error)) (T, error) {
	memory, key := &l.rules.memory, l.key(part)
	a, found := memory.find(key)
	if !found {
		lab := analysis.NewLab(0, l.progress)
		if l.lab != nil {
			lab.ShareLearning(l.lab)
		}
		l.lab = lab
		value, err := ask(lab)
		if err != nil {
			return value, err
		}
		a = answer{value, lab.Warnings()}
		memory.keep(key, a, remembered)
	}
	for _, warning := range a.warnings {
		if !slices.Contains(l.warnings, warning) {
			l.warnings = append(l.warnings, warning)
		}
	}
	return a.value.(T), nil
}

func (l *look) key(part string) string { return part + " " + space.Spell(l.set) }

// atMatchup takes the sharpened answer if that is remembered, so that figures do not go back to being rough.
func (l *look) atMatchup(ctx context.Context) (err error) {
	part := "matchup"
	if _, found := l.rules.memory.find(l.key("sharp")); found {
		part = "sharp"
	}
	l.Preview, err = recall(l, part, func(lab *analysis.Lab) (*preview.Preview, error) {
		return preview.Run(ctx, lab, l.rules.question(l.set))
	})
	return err
}

// sharpen replaces a rough glance, and its warning of few duels.
func (l *look) sharpen(ctx context.Context) (err error) {
	if !l.IsRough() {
		return nil
	}
	l.warnings = nil
	l.Preview, err = recall(l, "sharp", func(lab *analysis.Lab) (*preview.Preview, error) { return l.Preview.Refine(ctx, lab) })
	return err
}

func (l *look) atParty(ctx context.Context) (err error) {
	l.party, err = recall(l, "party", func(lab *analysis.Lab) (*party.Party, error) { return l.Preview.Party(ctx, lab) })
	return err
}

func (l *look) atCurves(ctx context.Context) (err error) {
	l.along, err = recall(l, l.view.mover(), func(lab *analysis.Lab) (*analysis.Grid, error) {
		return l.Preview.Along(ctx, lab, l.view.mover())
	})
	return err
}

func (l *look) atWeapons(ctx context.Context) (err error) {
	l.weapons, err = recall(l, "weapons", func(lab *analysis.Lab) (*analysis.Grid, error) {
		return l.Preview.Weapons(ctx, lab)
	})
	return err
}

// looks is the present settings and, if there are any, the pinned ones.
type looks struct{ now, pin *look }

// isEdited reports that the pin was made under other rules or tables.
func (l looks) isEdited() bool { return l.pin != nil && l.pin.rules.version != l.now.rules.version }

// isRough reports that the numbers are still to be sharpened.
func (l looks) isRough() bool { return l.now.IsRough() || l.pin != nil && l.pin.IsRough() }

// glance starts the looks at a view, with its matchups as the page ends up showing them.
func (v *view) glance(ctx context.Context) (looks, error) {
	l, err := v.glimpse(ctx, nil)
	if err != nil {
		return l, err
	}
	return l, l.each(ctx, (*look).sharpen)
}

// glimpse is glance with the first figures, which for an encounter may be rough.
func (v *view) glimpse(ctx context.Context, progress analysis.Progress) (looks, error) {
	l := looks{now: &look{view: v, rules: v.rules, set: v.set, progress: progress}}
	if v.isPinned {
		l.pin = &look{view: v, rules: v.pinRules, set: v.pin, progress: progress}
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
		return fmt.Errorf("with the pinned settings: %v", err) // not wrapped: its lines are not the editor's
	}
	return nil
}

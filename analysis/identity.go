package analysis

import (
	"context"

	"riposte/engine"
)

// Identity is equal for matchups of one rule set that are known to have the
// same exact answers. Two that differ in it may still be alike.
func (l *Lab) Identity(ctx context.Context, q Request) (string, error) {
	m, err := q.Rules.Resolve(q.Set)
	if err != nil {
		return "", err
	}
	if len(m.Undecided(engine.A))+len(m.Undecided(engine.B)) > 0 {
		return m.Key(), nil
	}
	t, err := l.prepare(ctx, q, m)
	if err != nil {
		return "", err
	}
	return t.identity(), nil
}

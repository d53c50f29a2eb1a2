package builds

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/internal/stats"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/engine"
)

const (
	theFoe    = -1     // stands for side b as it is set, in place of a build
	pairDuels = 20_000 // for a pair that cannot be solved: its score is then known to 0.7 points
	// A longer list is screened first. Solving takes a millisecond or two with tables, and ten times that without.
	mostSolved, mostSolvedSlowly = 3_000, 300
)

// contest plays builds, which go by their places in builds.
type contest struct {
	lab    *analysis.Lab
	q      analysis.Request
	wares  []ware
	spend  price
	builds []build
	ofFoe  bool

	oneWay  bool // neither side has an edge, so a pair need not be played both ways round
	screens bool // a few fights are much cheaper than a full measurement

	mutex      sync.Mutex
	known      map[[2]int]score
	refused    map[int]error
	plays      fact.Plays
	unfinished fact.Unfinished
}

// score is a share of the fights, with the square of its standard error: 0 if it is exact.
type score struct {
	value, variance float64
	duels           int64
}

// sampled is a score from so many fights. Halves for draws only make it surer than this says.
func sampled(value float64, duels int64) score {
	n := float64(duels)
	smoothed := (float64(value*n) + 2) / (n + 4)
	return score{value, smoothed * (1 - smoothed) / n, duels}
}

func (s score) turned() score { return score{1 - s.value, s.variance, s.duels} }

// plus adds a part of another score, which is independent.
func (s score) plus(part float64, other score) score {
	return score{s.value + float64(part*other.value), s.variance + float64(part*part*other.variance), max(s.duels, other.duels)}
}

// reach is how far noise could have moved it, in one of very many looks.
func (s score) reach() float64 { return float64(estimate.Strict * stats.Z * math.Sqrt(s.variance)) }

// exceeds reports that a score is clearly above another.
func (s score) exceeds(other score) bool {
	const tie = 1e-8 // exact scores against a mix are this good
	gain := s.plus(-1, other)
	return gain.value > gain.reach()+tie
}

func (s score) estimate() *estimate.Estimate {
	if s.variance == 0 {
		return estimate.Exactly(s.value, true)
	}
	reach := float64(stats.Z * math.Sqrt(s.variance))
	return &estimate.Estimate{Value: s.value, Low: max(0, s.value-reach), High: min(1, s.value+reach), Percent: true}
}

func (b Budget) contest(q analysis.Question) (*contest, error) {
	c := &contest{q: analysis.Ask(q), known: map[[2]int]score{}, refused: map[int]error{}}
	var err error
	if b.Spend == "" {
		return nil, errors.New("say how many points there are to spend")
	} else if c.spend, err = parsePrice(b.Spend); err != nil {
		return nil, fmt.Errorf("in the points to spend: %w", err)
	} else if c.wares, err = b.wares(q); err != nil {
		return nil, err
	} else if c.builds, err = list(c.wares, c.spend); err != nil {
		return nil, err
	}
	c.q.Show, c.q.Quick, c.q.Many = []string{"a.win"}, true, true
	return c, c.takeSides(b.Against)
}

func isOfB(s configs.Setting) bool { return strings.HasPrefix(s.Path, "b.") }

// takeSides settles who the builds meet. Against one another, both sides are as a is set.
func (c *contest) takeSides(against string) error {
	m, err := c.q.Rules.Resolve(c.q.Set)
	if err != nil {
		return err
	}
	switch configs.Fold(against) {
	case "":
		c.ofFoe = slices.ContainsFunc(c.q.Set, isOfB) || m.Value("a.team") != m.Value("b.team")
	case AgainstFoe:
		c.ofFoe = true
	case AgainstBuilds:
	default:
		return fmt.Errorf("builds are played against %q or %q, not %q", AgainstBuilds, AgainstFoe, against)
	}
	for _, s := range c.q.Set {
		side, name, _ := strings.Cut(s.Path, ".")
		switch {
		case slices.ContainsFunc(c.wares, func(w ware) bool { return w.name == name }) && (side == "a" || side == "both" && !c.ofFoe):
			return s.At.Errorf("%s cannot be set, since each build has its own %s", s.Path, name)
		case side == "b" && !c.ofFoe:
			return s.At.Errorf("%s cannot be set where builds meet one another, since both sides are then as a is", s.Path)
		}
	}
	if c.ofFoe {
		return nil
	}
	if m.HasTeams() {
		if len(metrics.Fielded(m, engine.A)) == 0 {
			return errors.New("builds can meet one another only if side a has named fighters, or side b has none")
		}
		c.q = c.q.With(space.Setting("b.team", m.Value("a.team")))
	}
	for _, s := range c.q.Set {
		if name, isOfA := strings.CutPrefix(s.Path, "a."); isOfA {
			c.q = c.q.With(space.Setting("b."+name, s.Value))
		}
	}
	return nil
}

func (c *contest) settings(side string, b int) []configs.Setting {
	if b == theFoe {
		return nil
	}
	settings := make([]configs.Setting, len(c.wares))
	for i, w := range c.wares {
		settings[i] = configs.Setting{Path: side + w.name, Value: w.values[c.builds[b][i]].String()}
	}
	return settings
}

func (c *contest) request(a, b int) analysis.Request {
	return c.q.With(slices.Concat(c.settings("a.", a), c.settings("b.", b))...)
}

// try finds the first build that the rules allow, from the middle of the list, and how pairs are best played.
func (c *contest) try(ctx context.Context) (first int, err error) {
	if c.q.Duels == 0 && c.q.Precision == 0 {
		c.q.Duels = pairDuels
	}
	for n := range c.builds {
		first = (len(c.builds)/2 + n) % len(c.builds)
		q := c.request(first, first)
		if c.ofFoe {
			q = c.request(first, theFoe)
		}
		var r *analysis.Result
		if r, err = c.lab.Measure(ctx, q, analysis.Unwatched); configs.IsRefusal(err) {
			continue
		} else if err != nil {
			return 0, err
		}
		if r.Duels > 0 {
			c.q.Method = configs.Sample
		}
		if set := c.q.Set; r.Matchup.NeedsTactics() { // a few fights cannot find the best play, so there is no screening
			c.q = c.q.With(q.Set...).Near()
			c.q.Set = set
		} else if r.Tactics == nil && c.q.Method != configs.Exact {
			slow, _ := c.lab.IsSlow(ctx, q) // it has just been played
			c.screens = r.Duels > 0 || len(c.builds) > mostSolved || slow && len(c.builds) > mostSolvedSlowly
		}
		c.oneWay = c.ofFoe || r.Duels == 0 && r.Matchup.IsMirror() && analysis.IsFair(r.Matchup) &&
			r.Matchup.Value("fight.initiative").String() != string(engine.Simultaneous) &&
			math.Abs(r.Metric("a.win").Value-r.Metric("b.win").Value) < estimate.Tie
		return first, c.lab.Review(q.Question, q.Set, r)
	}
	return 0, fmt.Errorf("the rules refuse every build: %w", err)
}

// pair returns one build's score against another, measured in full.
func (c *contest) pair(ctx context.Context, x, y int) (score, error) {
	if x == y {
		return score{value: 0.5}, nil
	}
	c.mutex.Lock()
	s, isKnown := c.known[[2]int{x, y}]
	reverse, isReverseKnown := c.known[[2]int{y, x}]
	c.mutex.Unlock()
	if isKnown {
		return s, nil
	} else if isReverseKnown {
		return reverse.turned(), nil
	}
	if y != theFoe && y < x { // so that it does not matter which was asked for first
		s, err := c.pair(ctx, y, x)
		return s.turned(), err
	}
	s, err := c.bothWays(x, y, c.q.Duels, func(q analysis.Request) (score, error) {
		r, err := c.lab.Measure(ctx, q, analysis.Unwatched)
		if err != nil {
			return score{}, err
		}
		value := (1 + r.Metric("a.win").Value - r.Metric("b.win").Value) / 2
		c.mutex.Lock()
		c.unfinished, c.plays = c.unfinished.And(analysis.UnfinishedIn(r)), c.plays.And(r.Play)
		c.mutex.Unlock()
		if r.Duels == 0 {
			return score{value: value}, nil
		}
		return sampled(value, r.Duels), nil
	})
	if err == nil {
		c.mutex.Lock()
		c.known[[2]int{x, y}] = s
		c.mutex.Unlock()
	}
	return s, err
}

// glimpse returns one build's score against another in a few fights.
func (c *contest) glimpse(ctx context.Context, x, y int, duels int64) (score, error) {
	return c.bothWays(x, y, duels, func(q analysis.Request) (score, error) {
		q.Stream, q.Brief = fmt.Sprint(q.Stream, duels, space.Recite(q.Set)), true
		t, err := c.lab.PlayFew(ctx, q)
		if err != nil {
			return score{}, err
		}
		lead := t.Total(engine.Measure{Kind: engine.Wins, Side: engine.A}) - t.Total(engine.Measure{Kind: engine.Wins, Side: engine.B})
		return sampled((1+lead/float64(q.Duels))/2, q.Duels), nil
	})
}

// bothWays shares some duels between the two ways round, so that no score includes the luck of being side a.
func (c *contest) bothWays(x, y int, duels int64, play func(analysis.Request) (score, error)) (score, error) {
	q := c.request(x, y)
	if q.Duels = duels; c.oneWay {
		return play(q)
	}
	back := c.request(y, x)
	q.Duels, back.Duels = (duels+1)/2, (duels+1)/2
	there, err := play(q)
	turned, otherErr := play(back)
	both := score{}.plus(0.5, there).plus(0.5, turned.turned())
	both.duels = there.duels + turned.duels
	return both, cmp.Or(err, otherErr)
}

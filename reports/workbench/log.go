package workbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"riposte/analysis"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/engine"
	watch "riposte/internal/progress"
	"riposte/reports/internal/story"
	"riposte/reports/wording"
	"riposte/variants"
)

const (
	maxLogLines = 5_000 // keeps a fight of thousands of rounds from freezing the page
	maxSought   = 20_000
	seekTime    = 10 * time.Second
)

// fightKind is a kind of fight that the log can look for.
type fightKind struct {
	Name, Meaning string
	is            func(*analysis.Log) bool
}

func fightKinds(rules *variants.RuleSet) []fightKind {
	ends := func(verdict engine.Measure) func(*analysis.Log) bool {
		return func(fight *analysis.Log) bool {
			return fight.Verdict.Kind == verdict.Kind && (verdict.Kind != engine.Wins || fight.Verdict.Side == verdict.Side)
		}
	}
	kinds := []fightKind{
		{"", "any fight", func(*analysis.Log) bool { return true }},
		{"a.win", "a fight that a won", ends(engine.Measure{Kind: engine.Wins, Side: engine.A})},
		{"b.win", "a fight that a lost", ends(engine.Measure{Kind: engine.Wins, Side: engine.B})},
		{"draw", "a draw", ends(engine.Measure{Kind: engine.Draws})},
		{"unfinished", "an unfinished fight", ends(engine.Measure{Kind: engine.Unfinished})},
		{"short", "a fight won in one round", func(fight *analysis.Log) bool { return fight.Rounds == 1 && fight.Verdict.Kind == engine.Wins }},
	}
	for _, ending := range rules.Comings().Endings {
		kinds = append(kinds, fightKind{engine.EndingPrefix + ending, "a fight that ended as " + wording.Ending(ending),
			func(fight *analysis.Log) bool { return fight.Ending == ending }})
	}
	kinds = append(kinds, fallKinds(rules)...)
	for _, event := range rules.Events {
		if event == engine.Attack {
			continue
		}
		kinds = append(kinds, fightKind{"event." + event, "a fight with any " + label(event), func(fight *analysis.Log) bool {
			return story.Counts(fight, event)
		}})
	}
	return kinds
}

// fallKinds finds fights in which someone went down, even to get up again.
func fallKinds(rules *variants.RuleSet) []fightKind {
	const mostNamed = 30
	if !hasRoster(rules) {
		return nil
	}
	fell := func(fight *analysis.Log, is func(engine.Combatant) bool) bool {
		return slices.ContainsFunc(fight.Moments, func(m engine.Moment) bool {
			return slices.ContainsFunc(m.Lines, func(l engine.Line) bool {
				return (l.Kind == engine.FallLine || l.Kind == engine.DropLine) && is(fight.Cast[l.Who])
			})
		})
	}
	ofA := func(c engine.Combatant) bool { return c.Side == engine.A }
	kinds := []fightKind{
		{"fall", "a fight in which any of a fell", func(fight *analysis.Log) bool { return fell(fight, ofA) }},
		{"fall-win", "a fight that a won, though someone fell", func(fight *analysis.Log) bool {
			return fight.Verdict.Kind == engine.Wins && fight.Verdict.Side == engine.A && fell(fight, ofA)
		}},
	}
	for _, name := range rules.FighterNames()[:min(mostNamed, len(rules.FighterNames()))] {
		kinds = append(kinds, fightKind{"fall." + name, "a fight in which any " + name + " fell", func(fight *analysis.Log) bool {
			return fell(fight, func(c engine.Combatant) bool { return c.Name == name })
		}})
	}
	return kinds
}

// canFall spares a search for the fall of one who is not there.
func (v *view) canFall(kind string) error {
	m, err := v.rules.Resolve(v.set)
	if err != nil || !strings.HasPrefix(kind, "fall") {
		return err
	}
	if !m.HasTeams() {
		return errors.New("only a fight with named fighters is searched for who fell: add one to a side")
	}
	name, isNamed := strings.CutPrefix(kind, "fall.")
	all := append(metrics.Possible(m, engine.A), metrics.Possible(m, engine.B)...)
	if isNamed && !slices.ContainsFunc(all, func(o metrics.Owner) bool { return o.Fighter == name }) {
		return fmt.Errorf("neither side has any %s", name)
	}
	return nil
}

// log sends one fight, throw by throw: the first of its "kind" from the seed
// "fight" on. With "seek", it is the next after that seed, or the previous.
// With "side", the designer takes that side's decisions, and has "taken" some.
func (b *Workbench) log(ctx context.Context, v *view, out stream) error {
	if err := v.valid(); err != nil {
		return err
	}
	hand, set, err := v.hand()
	if err != nil {
		return err
	}
	kinds := fightKinds(v.rules.RuleSet)
	// A fight that is still to be played is of no kind.
	i := slices.IndexFunc(kinds, func(k fightKind) bool { return hand != nil || k.Name == v.query.Get("kind") })
	if i < 0 {
		return errors.New("these rules have no such kind of fight: choose another")
	}
	if err := v.canFall(kinds[i].Name); err != nil {
		return err
	}
	seed, err := strconv.ParseUint(cmp.Or(v.query.Get("fight"), "1"), 10, 64)
	if err != nil {
		return errors.New("the number of a fight must be a whole number from 0 up")
	}
	q := v.rules.question(set)
	q.Seed = seed
	lab := analysis.NewLab(0, &meter{out: out})
	fight, err := kinds[i].seek(q, v.query.Get("seek"), func(q analysis.Question) (*analysis.Log, error) {
		decided, _, err := lab.Decide(ctx, analysis.Ask(q))
		if err != nil {
			return nil, err
		}
		arena, err := b.arena(ctx, lab, v.rules, decided)
		if err != nil {
			return nil, err
		}
		return arena.Log(ctx, decided.Question, hand)
	})
	if err != nil {
		return err
	}
	number := strconv.FormatUint(fight.Question.Seed, 10)
	return out.fill(message{Query: map[string]string{"fight": number}}, part{"log", "log", tell(fight, v.command("log", v.set, "--seed", number))})
}

// arena keeps the last matchup's tactics, which may have taken long, for its next fight or decision.
func (b *Workbench) arena(ctx context.Context, lab *analysis.Lab, e *edition, q analysis.Request) (*analysis.Arena, error) {
	key := e.version + " " + space.Spell(q.Set)
	if arena, found := b.arenas.find(key); found {
		return arena, nil
	}
	// It can be stopped while it is made, and then outlives the request.
	lasting, cancel := context.WithCancel(context.Background())
	stop := context.AfterFunc(ctx, cancel)
	if m, err := e.Resolve(q.Set); err == nil && m.NeedsTactics() {
		lab.Progress.Begin(e.Name, 1)
	}
	arena, err := lab.Arena(watch.Watch(yielding(lasting), lab.Progress.Advance), q)
	if stop() && err == nil {
		b.arenas.keep(key, arena, 1)
	}
	return arena, err
}

func (k fightKind) seek(q analysis.Question, direction string, play func(analysis.Question) (*analysis.Log, error)) (*analysis.Log, error) {
	start := time.Now()
	tried := 0
	for ; tried < maxSought && time.Since(start) < seekTime; tried++ {
		switch {
		case direction == "previous" && q.Seed <= 1:
			return nil, errors.New("there is no earlier fight of this kind")
		case direction == "previous":
			q.Seed--
		case (direction != "" || tried > 0) && q.Seed == math.MaxUint64:
			return nil, errors.New("there is no later fight of this kind")
		case direction != "" || tried > 0:
			q.Seed++
		}
		if fight, err := play(q); err != nil || k.is(fight) {
			return fight, err
		} else if tried == 0 {
			start = time.Now() // the first has the tactics to work out
		}
	}
	return nil, fmt.Errorf("none of the %d fights that were tried is %s", tried, k.Meaning)
}

// tale shows a fight to its template.
type tale struct {
	Number             uint64
	Opening, Aftermath []string
	Rounds             [][]toldStep
	IsCut              bool
	Ending, Command    string
	Play               string
	Hand               *handView
}

func tell(fight *analysis.Log, command string) tale {
	t := tale{Number: fight.Question.Seed, Opening: story.Opening(fight), Aftermath: story.Aftermath(fight), Ending: story.Ending(fight), Command: command}
	if t.Play = wording.Play(fight.Play); fight.Hand != nil {
		t.Hand, t.Play = showHand(fight), ""
	}
	if fight.Waiting != nil {
		t.Ending = "Your decision."
	}
	lines, round := 0, -1
	for _, step := range story.Steps(fight) {
		if lines += 1 + len(step.Lines()); lines > maxLogLines {
			t.IsCut = true
			break
		}
		if step.Round != round {
			round, t.Rounds = step.Round, append(t.Rounds, nil)
		}
		t.Rounds[len(t.Rounds)-1] = append(t.Rounds[len(t.Rounds)-1], toldStep{step})
	}
	return t
}

type toldStep struct{ story.Step }

// Told gives a step's lines in the order that they happened. Only a harm has a Side.
func (s toldStep) Told() (lines []story.Harm) {
	harms := s.Harms
	for _, line := range s.Lines() {
		if len(harms) > 0 && harms[0].Text == line {
			lines, harms = append(lines, harms[0]), harms[1:]
		} else if line != "counted: "+s.Counted {
			lines = append(lines, story.Harm{Text: line})
		}
	}
	return lines
}

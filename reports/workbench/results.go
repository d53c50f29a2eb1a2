package workbench

import (
	"context"
	"fmt"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/metrics"
	"riposte/configs"
	"riposte/reports"
	"riposte/reports/wording"
)

// results sends the quickest parts first: who is on each side, the numbers by habit if good play is slow, the numbers, those
// again if they were rough, the plots of teams, the curves, the weapon grid, and what an edit did.
func results(ctx context.Context, v *view, out stream) error {
	if err := v.sendLineup(out); err != nil {
		return err
	}
	if !v.rules.CanFight() {
		if err := v.valid(); err != nil {
			return err
		}
		return v.sendCheck(ctx, out)
	}
	l, err := v.firstLooks(ctx, out)
	if err == nil && l.isRough() {
		if err = l.sendNumbers(out); err == nil {
			err = l.each(ctx, (*look).sharpen)
		}
	}
	if err != nil {
		return err
	}
	if err := l.sendNumbers(out); err != nil {
		return err
	}

	if l.now.Result.Matchup.HasTeams() {
		if err := l.each(ctx, (*look).atParty); err != nil {
			return err
		}
		if err := out.fill(message{}, part{"team-plots", "figures", l.teamFigures()}); err != nil {
			return err
		}
	}

	if err := l.each(ctx, (*look).atCurves); err != nil {
		return err
	}
	curves := l.curveFigures()
	if err := out.fill(message{}, part{"share-plot", "figures", curves[:1]}, part{"curve-plots", "figures", curves[1:]}); err != nil {
		return err
	}

	if err := v.sendCheck(ctx, out); err != nil {
		return err
	}

	if err := l.each(ctx, (*look).atWeapons); err != nil {
		return err
	}
	err = out.fill(message{}, part{"weapon-plots", "figures", l.weaponFigures()}, part{"warnings", "warnings", l.now.warnings})
	if err != nil || !l.isEdited() {
		return err
	}
	return l.sendDiff(ctx, out)
}

func (l looks) sendNumbers(out stream) error {
	n := numbers{looks: l}
	parts := []part{
		{"score", "score", n}, {"cost", "cost", n}, {"rates", "rates", n},
		{"command", "text", n.Command()}, {"unsaved", "text", l.now.view.unsaved()}, {"edit", "edit", n},
	}
	if !l.now.IsRough() {
		parts = append(parts, part{"warnings", "warnings", l.now.warnings})
	}
	if !l.now.Result.Matchup.HasTeams() {
		parts = append(parts, part{"team-plots", "text", ""})
	}
	if !l.isEdited() {
		parts = append(parts, part{"diff", "text", ""}, part{"diff-detail", "text", ""})
	}
	return out.fill(message{Values: valuesOf(l.now.rules.RuleSet, l.now.Result.Matchup)}, parts...)
}

// command sends the command for the view as it is now, which the results may not have caught up with.
func command(ctx context.Context, v *view, out stream) error {
	if !v.rules.CanFight() {
		c, err := v.checkView(ctx)
		if err != nil {
			return err
		}
		return out.send(message{Text: c.Command, Note: v.unsaved()})
	}
	l, err := v.glance(ctx)
	if err != nil {
		return err
	}
	return out.send(message{Text: numbers{looks: l}.Command(), Note: v.unsaved()})
}

// numbers shows the matchup to the templates.
type numbers struct {
	looks
	IsStandIn bool // they are the habit's, until good play has been worked out
}

// reading is a metric, and how it differs from the pinned one.
type reading struct {
	Name, Meaning string
	Value         *estimate.Estimate
	Was, Change   string // "" with nothing pinned
}

// brief is an estimate as it prints, but for the long row of digits of a lopsided one.
func brief(e *estimate.Estimate) string {
	switch {
	case e == nil || !e.Percent:
	case e.Value > 0 && e.High < 0.0001:
		return "<0.01%"
	case e.Value < 1 && e.Low > 0.9999:
		return ">99.99%"
	}
	return e.String()
}

func (r reading) Digits() string {
	digits, _, _ := strings.Cut(brief(r.Value), " ")
	return digits
}

// Margin is what follows the digits of a sampled value.
func (r reading) Margin() string {
	_, margin, _ := strings.Cut(brief(r.Value), " ")
	return margin
}

// Edited names the files that differ from the pinned ones.
func (n numbers) Edited() string {
	var names []string
	for _, kind := range append([]string{rulesKind}, tableNames()...) {
		if n.pin != nil && !n.now.rules.files[kind].equal(n.pin.rules.files[kind]) {
			names = append(names, kind)
		}
	}
	return strings.Join(names, " and the ")
}

func (n numbers) Read(metric string) reading {
	r := reading{Name: metric, Meaning: wording.Metric(metrics.Parse(n.now.Question.Rules, metric)), Value: n.now.Result.Metric(metric)}
	if n.pin == nil {
		return r
	}
	was := n.pin.Result.Metric(metric)
	change := r.Value.Minus(was)
	switch r.Was, r.Change = brief(was), change.Change(); {
	case r.Change == "0", !n.isEdited() && n.now.Result.Matchup.Key() == n.pin.Result.Matchup.Key():
		r.Change = "no change"
	case r.Change == "~":
		r.Change = "within noise"
	case change != nil && change.Percent && max(-change.Low, change.High) < 0.0001:
		r.Change = "under 0.01 points"
	case change != nil && change.Percent:
		r.Change += " points"
	}
	return r
}

// Undecided lists draws and unfinished fights, where there are or were any.
func (n numbers) Undecided() []reading {
	var all []reading
	for _, metric := range []string{"draw", "unfinished"} {
		if n.now.Result.Metric(metric).Value > 0 || n.pin != nil && n.pin.Result.Metric(metric).Value > 0 {
			all = append(all, n.Read(metric))
		}
	}
	return all
}

// Endings lists the rules' own endings, and how many leave and join, where that happens or did.
func (n numbers) Endings() (all []reading) {
	for _, metric := range analysis.EndingMetrics(n.now.Result) {
		happens := func(l *look) bool {
			return l != nil && l.Result.Metric(metric) != nil && l.Result.Metric(metric).Value > 0
		}
		if happens(n.now) || happens(n.pin) {
			all = append(all, n.Read(metric))
		}
	}
	return all
}

// bar is the widths, of 100, of the scoreboard's picture of a.share.
type bar struct{ Share, Pinned string }

func (n numbers) Bar() bar {
	width := func(l *look) string {
		if l == nil || l.Result.Metric("a.share") == nil {
			return ""
		}
		return fmt.Sprintf("%.2f%%", 100*l.Result.Metric("a.share").Value)
	}
	return bar{width(n.now), width(n.pin)}
}

type rateRow struct {
	Label string
	Sides [2]reading
}

func (n numbers) Rates() []rateRow {
	row := func(label, name string) rateRow {
		return rateRow{label, [2]reading{n.Read("a." + name), n.Read("b." + name)}}
	}
	rows := []rateRow{row("wins, of all fights", "win")}
	events := n.now.Result.Events
	if !slices.Contains(events, "attack") {
		for _, event := range events {
			rows = append(rows, row(label(event)+", per fight", event+"_per_duel"))
		}
		return rows
	}
	rows = append(rows, row("attacks, per fight", "attack_per_duel"))
	for _, event := range slices.Concat(events, []string{"wound", "damage"}) {
		if event != "attack" {
			rows = append(rows, row(label(event)+", per attack", event))
		}
	}
	return rows
}

// Costs gives what a fight of groups costs side a, under short names. A duel has none.
func (n numbers) Costs() (all []reading) {
	if !n.now.Result.IsOfGroups() {
		return nil
	}
	for _, metric := range metrics.ForParty(n.now.rules.RuleSet, n.now.Result.Matchup) {
		r := n.Read(metric)
		if n.pin != nil && !n.pin.Result.HasCosts {
			r.Change = ""
		}
		all = append(all, r)
	}
	return all
}

// Parts is the encounter in words, with a row for each fighter.
func (n numbers) Parts() (template.HTML, error) {
	return markupOf(reports.Costs(n.now.Question, n.now.Result))
}

// Plans says what each side that was left to choose its best plays.
func (n numbers) Plans() []string { return wording.BestPlans(n.now.Result.Tactics) }

// Play and PlayLabel say how the sides took their decisions, if they had any.
func (n numbers) Play() string      { return wording.Play(n.now.Result.Play) }
func (n numbers) PlayLabel() string { return wording.PlayLabel(n.now.Result.Play) }

func (n numbers) Method() string {
	text := method(n.now.Result)
	if n.pin != nil && method(n.pin.Result) != text {
		text += ". Pinned: " + strings.ToLower(method(n.pin.Result))
	}
	if n.isRough() {
		text += ", so far"
	}
	return text
}

// Command asks for the very same numbers.
func (n numbers) Command() string {
	q := n.now.Question
	flags := []string{"--method", string(q.Method)}
	if q.Method == configs.Sample {
		flags = append(flags, "--duels", strconv.FormatInt(q.Duels, 10))
	}
	return n.now.view.command("duel", q.Set, flags...)
}

// method says whether some results are exact or sampled.
func method(results ...*analysis.Result) string {
	var duels []int64
	for _, r := range results {
		duels = append(duels, r.Duels)
	}
	return wording.EffortLabel(duels)
}

// label writes a name from the rule file as words.
func label(name string) string { return strings.ReplaceAll(name, "_", " ") }

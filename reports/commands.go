package reports

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"riposte/analysis"
	"riposte/analysis/compare"
	"riposte/analysis/space"
	"riposte/analysis/tune"
	"riposte/configs"
	"riposte/internal/shell"
)

// command spells one that asks a question again, with more words. duels is what each matchup had, or 0.
func command(name string, q analysis.Question, duels int64, more ...string) string {
	words := append([]string{name, q.Rules.Ref}, each(q.Set, configs.Setting.String)...)
	words = append(words, more...)
	if q.Method != "" {
		words = append(words, "--method", string(q.Method))
	}
	if q.Precision > 0 {
		words = append(words, "--precision", strconv.FormatFloat(q.Precision, 'f', -1, 64))
		duels = q.Duels
	}
	if duels > 0 {
		words = append(words, "--duels", fmt.Sprint(duels))
	}
	if q.Effort != 0 {
		words = append(words, "--effort", fmt.Sprint(q.Effort))
	}
	if q.Seed != 1 {
		words = append(words, "--seed", fmt.Sprint(q.Seed))
	}
	return "simulate " + strings.Join(each(append(words, q.Rules.TableFiles().Flags()...), shell.Quote), " ")
}

// typed spells an axis as a setting, with even steps as a range.
func typed(axis space.Axis) string {
	labels := each(axis.Steps, func(s space.Step) string { return s.Label })
	var items []string
	for i := 0; i < len(labels); i++ {
		first, err := strconv.Atoi(labels[i])
		end, stride := i, 0
		for ; err == nil && end+1 < len(labels); end++ {
			next, err := strconv.Atoi(labels[end+1])
			if end == i {
				stride = next - first
			}
			if err != nil || stride <= 0 || next != first+stride*(end+1-i) {
				break
			}
		}
		if end-i < 3 {
			items = append(items, labels[i])
			continue
		}
		items, i = append(items, strings.TrimSuffix(fmt.Sprintf("%d..%s:%d", first, labels[end], stride), ":1")), end
	}
	return axis.Name + "=" + strings.Join(items, ",")
}

// without drops what some axes replace.
func without(q analysis.Question, axes []space.Axis) analysis.Question {
	varied := space.SettingsOf(axes)
	q.Set = slices.DeleteFunc(slices.Clone(q.Set), func(s configs.Setting) bool {
		return slices.ContainsFunc(varied, func(v configs.Setting) bool { return v.Path == s.Path }) ||
			slices.ContainsFunc(axes, func(a space.Axis) bool { return a.Name == s.Path })
	})
	return q
}

// sweepCommands gives a grid's numbers for a metric, and plots them: one command, or one for each draft.
func sweepCommands(g *analysis.Grid, metric string) []string {
	axes, drafts := g.Axes, []space.Step{{}}
	if last := len(axes) - 1; axes[last].Name == space.DraftAxis {
		axes, drafts = axes[:last], axes[last].Steps
	}
	return each(drafts, func(draft space.Step) string {
		q := without(g.Question, axes)
		q.Set = space.Override(q.Set, draft.Settings...)
		return command("sweep", q, slices.Max(effortOf(g.Cells...)), append(each(axes, typed), "--show", metric, "--plot", "plot.png")...)
	})
}

// compareCommands gives a comparison's numbers for a metric: one for the drafts that were solved, or
// sampled alike on the same dice, and one for each result that threw its own.
func compareCommands(c *compare.Comparison, metric string) (commands []string) {
	q, drafts := c.Question, map[int64][]string{} // by their duels
	var alone []string
	for _, d := range append([]compare.Tried{{Result: c.Present}}, c.Drafts...) {
		if r := d.Result; r.Duels > 0 && !r.IsPaired() {
			own := analysis.Ask(q).With(d.Set...).Question
			own.Method = configs.Sample
			alone = append(alone, command("duel", own, r.Duels, "--show", metric))
		} else if len(d.Set) > 0 {
			drafts[r.Duels] = append(drafts[r.Duels], "--to", space.Recite(d.Set))
		}
	}
	for _, duels := range slices.Sorted(maps.Keys(drafts)) {
		if duels > 0 {
			q.Method = configs.Sample // left open, a command would try harder to solve than a report does
		}
		commands = append(commands, command("compare", q, duels, append(drafts[duels], "--show", metric, "--plot", "plot.png")...))
	}
	if len(commands)+len(alone) == 0 {
		return []string{command("duel", q, c.Present.Duels, "--show", metric)}
	}
	return append(commands, alone...)
}

// duelCommand gives all of one result's numbers.
func duelCommand(q analysis.Question, r *analysis.Result) string {
	q.Method = r.Method()
	if r.Timeline[0].HP != nil {
		return command("duel", q, r.Duels, "--json", "--plot", "plot.png")
	}
	return command("duel", q, r.Duels, "--json")
}

// tuneCommands is empty for a search across drafts, which only a study can ask.
func tuneCommands(t *tune.Tuning) []string {
	words := each(t.Settings, typed)
	for _, target := range t.Targets {
		words = append(words, "--target", target.String())
	}
	for _, axis := range t.Across {
		if axis.Name == space.DraftAxis {
			return nil
		}
		words = append(words, "--across", typed(axis))
	}
	return []string{command("tune", t.Question, t.Question.Duels, append(words, "--plot", "plot.png")...)}
}

package reports

import (
	"fmt"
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

// compareCommands gives a comparison's numbers for a metric. A result that was not played on the same dice has a command of its own.
func compareCommands(c *compare.Comparison, metric string) (commands []string) {
	var results []*analysis.Result
	var words []string
	for _, d := range c.Drafts {
		if len(d.Set) > 0 {
			results, words = append(results, d.Result), append(words, "--to", space.Recite(d.Set))
		}
	}
	q := c.Question
	if len(results) > 0 {
		effort := effortOf(results...)
		if len(effort.Sampled()) == len(effort) {
			q.Method = configs.Sample // left open, a command would try harder to solve than a report does
		}
		commands = append(commands, command("compare", q, slices.Max(effort), append(words, "--show", metric, "--plot", "plot.png")...))
	}
	if len(results) == 0 || c.Present.Duels > 0 && !c.Present.IsPaired() {
		q.Method = c.Present.Method()
		commands = append(commands, command("duel", q, c.Present.Duels, "--show", metric))
	}
	return commands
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

package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"riposte/analysis"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/analysis/study"
	"riposte/configs"
	"riposte/reports"
	"riposte/variants"
)

const maxWorkers = 1024

// output is the flags that choose a format.
type output struct{ json, csv, markdown bool }

func (o *output) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&o.json, "json", false, "print JSON")
	cmd.Flags().BoolVar(&o.csv, "csv", false, "print CSV")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if o.json && o.csv {
			return errors.New("--json and --csv cannot be used together")
		}
		if o.markdown && (o.json || o.csv) {
			return errors.New("--markdown cannot be used with --json or --csv")
		}
		return nil
	}
}

// offerMarkdown is for a command whose tables might go in a book.
func (o *output) offerMarkdown(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&o.markdown, "markdown", false, "print Markdown, for a book or a wiki")
}

func (o *output) print(cmd *cobra.Command, answer reports.Answer) error {
	format := reports.Text
	if o.json {
		format = reports.JSON
	} else if o.csv {
		format = reports.CSV
	} else if o.markdown {
		format = reports.Markdown
	}
	if err := answer.Write(cmd.OutOrStdout(), format); err != nil {
		return fmt.Errorf("cannot print the result: %w", err)
	}
	return nil
}

// shared is the flags of every command that plays fights.
type shared struct {
	output
	study.Overrides
	workers int
}

func newShared(cmd *cobra.Command, method configs.Method) *shared {
	s := &shared{}
	s.register(cmd)
	flags := cmd.Flags()
	add := func(name, usage string, set func(string) error) { flags.Var(&parsed{set: set}, name, usage) }
	add("duels", "play `N` duels for each matchup, as in 1e6, 1_000_000 or 2M (default 1M; fewer in a large report)", func(text string) (err error) {
		s.Duels, err = configs.ParseDuels(text)
		return err
	})
	add("precision", "sample until a.win is known to within `P` either side, as in 0.1%", func(text string) (err error) {
		s.Precision, err = configs.ParsePrecision(text)
		return err
	})
	add("method", fmt.Sprintf("`sample`, exact, or auto for exact where that fits (default %s)", method), func(text string) (err error) {
		s.Method, err = configs.ParseMethod(text)
		return err
	})
	add("seed", "the same `N` gives the same numbers (default 1)", func(text string) error {
		seed, err := strconv.ParseUint(text, 10, 64)
		if s.Seed = &seed; err != nil {
			return errors.New("it must be a whole number from 0 up, of at most 19 digits")
		}
		return nil
	})
	add("effort", "spend `N` times the usual on learning tactics, as in 0.5 or 4 (default 1)", func(text string) (err error) {
		if s.Effort, err = strconv.ParseFloat(text, 64); err != nil || !(s.Effort >= 0.01 && s.Effort <= 100) {
			return errors.New("it must be a number from 0.01 to 100")
		}
		return nil
	})
	add("workers", "use `N` cores (default all); the numbers do not depend on it", func(text string) (err error) {
		if s.workers, err = strconv.Atoi(text); err != nil || s.workers < 1 || s.workers > maxWorkers {
			return fmt.Errorf("it must be a whole number from 1 to %d", maxWorkers)
		}
		return nil
	})
	add("show", "the `METRIC,...` to show, as in a.share,rounds,a.fumble_any", func(text string) error {
		s.Show = nil
		for name := range strings.SplitSeq(text, ",") {
			s.Show = append(s.Show, configs.Word{Text: name})
		}
		return nil
	})
	addTableFlags(cmd)
	cmd.ValidArgsFunction = completeSettings
	completeFlags(cmd)
	cmd.Annotations = map[string]string{"method": string(method)}
	return s
}

// parsed is a flag that is checked as it is read, and remembers how it was typed.
type parsed struct {
	text string
	set  func(string) error
}

func (p *parsed) String() string { return p.text }
func (p *parsed) Type() string   { return "" }

func (p *parsed) Set(text string) error {
	p.text = text
	return p.set(text)
}

func parseSettings(args []string) ([]configs.Setting, error) {
	var settings []configs.Setting
	var problems []error
	for _, arg := range args {
		s, err := configs.ParseSetting(arg)
		settings, problems = append(settings, s), append(problems, err)
	}
	return settings, errors.Join(problems...)
}

// question reads RULES SETTING..., and returns apart the settings with several values.
func (s *shared) question(cmd *cobra.Command, args []string) (analysis.Question, []space.Axis, error) {
	q := analysis.Question{Method: s.Method, Duels: s.Duels, Precision: s.Precision, Effort: s.Effort, Seed: 1}
	if s.Seed != nil {
		q.Seed = *s.Seed
	}
	if q.Method == "" {
		q.Method = configs.Method(cmd.Annotations["method"])
	}
	var err error
	if q.Rules, err = variants.LoadWith(args[0], tableFiles(cmd)); err != nil {
		return q, nil, err
	}
	settings, err := parseSettings(args[1:])
	if err != nil {
		return q, nil, err
	}
	var axes []space.Axis
	var unknown error
	q.Set, axes, err = analysis.Spread(q.Rules, settings)
	q.Show, unknown = metrics.Check(q.Rules, s.Show)
	return q, axes, errors.Join(err, unknown)
}

// matchup is question for a command that takes one value for each setting.
func (s *shared) matchup(cmd *cobra.Command, args []string) (analysis.Question, error) {
	q, axes, err := s.question(cmd, args)
	if err == nil && len(axes) > 0 {
		err = fmt.Errorf("%s has %d values, but %s takes one. For several, use: simulate sweep%s",
			axes[0].Name, len(axes[0].Steps), cmd.Name(), axes[0].JoinAdvice())
	}
	return q, err
}

// plotFile is the --plot flag.
type plotFile struct{ path string }

func newPlotFile(cmd *cobra.Command) *plotFile {
	p := &plotFile{}
	cmd.Flags().StringVar(&p.path, "plot", "", "also draw the result, as `FILE.png` or .svg")
	return p
}

func (p *plotFile) check(axes []space.Axis) error {
	if p.path == "" {
		return nil
	}
	return reports.CheckPlot(p.path, axes)
}

func (p *plotFile) save(cmd *cobra.Command, draw func() reports.Plot) error {
	if p.path == "" {
		return nil
	}
	warnings, err := draw().Save(p.path)
	warn(cmd, warnings)
	return err
}

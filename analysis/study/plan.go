package study

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/compare"
	"riposte/analysis/internal/answer"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/analysis/tune"
	"riposte/configs"
	"riposte/variants"
)

// Overrides is what is said beside a study, and beats what it says.
type Overrides struct {
	Set       []configs.Setting // as typed; one with several values is varied
	Show      []configs.Word
	Weapons   string
	Fighters  string
	Columns   string // as in [configs.TableFiles]
	Method    configs.Method
	Duels     int64
	Precision float64
	Effort    float64
	Seed      *uint64
	// Rules, if set, is played in place of whatever rule and weapon files are named, which are then not read.
	Rules *variants.RuleSet
}

// Load reads a study by name or path. Given a rule set instead, it
// returns the study that makes its standard report.
func Load(ref string) (*configs.Study, error) {
	rules := variants.AllNames()
	name, isRules := configs.Find(ref, rules)
	_, isStudy := configs.Find(ref, configs.StudyNames())
	switch extension := strings.ToLower(filepath.Ext(ref)); {
	case isStudy, extension == ".yaml", extension == ".yml":
		return configs.LoadStudy(ref)
	case extension == ".star":
		name = strings.TrimSuffix(filepath.Base(ref), filepath.Ext(ref))
	case !isRules:
		for _, file := range []string{ref + ".star", ref + ".yaml"} {
			if _, err := os.Stat(file); err == nil {
				rules = append(rules, file)
			}
		}
		return nil, configs.Place{}.Errorf("there is no study or rule set called %q. %s A file of your own must end in .yaml or .star.",
			ref, configs.Suggest(ref, append(configs.StudyNames(), rules...)))
	}
	only := configs.Section{Rules: []configs.Word{{Text: ref}}}
	return &configs.Study{Name: name, Top: configs.Section{Title: "Balance report: " + name}, Sections: []configs.Section{only}}, nil
}

// A loading is a rule set with its tables.
type loading struct {
	ref   string
	files configs.TableFiles
}

// studyReader checks a study against its rule sets.
type studyReader struct {
	Overrides
	report   *Report
	top      configs.Section
	loaded   map[loading]*variants.RuleSet
	problems []error
	// An override need fit only one of the study's rule sets: why it has not yet, or nil once it has.
	misfits map[string]error
}

func plan(study *configs.Study, overrides Overrides) (*Report, error) {
	p := &studyReader{
		Overrides: overrides, top: study.Top, loaded: map[loading]*variants.RuleSet{}, misfits: map[string]error{},
		report: &Report{Name: study.Name, Title: cmp.Or(study.Top.Title, study.Name), Text: study.Top.Text},
	}
	for _, s := range withPricesNoted(study.Sections) {
		section, extra := &Section{Title: s.Title, Text: s.Text, sides: s.Sides}, &Section{sides: s.Sides}
		for _, ref := range s.Rules {
			rules := p.rules(ref, s)
			if rules == nil {
				continue
			}
			part := p.part(rules, s, p.Set, p.Show)
			if s.Builds != nil {
				p.builds(section, s, part)
				continue
			} else if s.Rate != nil {
				p.rate(section, s, part)
				continue
			}
			// What is varied or shown beside a standard report adds to it.
			if plain := p.part(rules, s, p.single(rules), nil); len(s.Claims) == 0 && plain.isStandard() && !part.isStandard() {
				extra.Parts = append(extra.Parts, part)
				part = plain
			}
			section.Parts = append(section.Parts, part)
		}
		p.claims(section, s)
		if len(extra.Parts) > 0 {
			p.report.Sections = append(p.report.Sections, extra)
		}
		p.report.Sections = append(p.report.Sections, section)
	}
	for _, s := range p.Set {
		p.note(p.misfits[s.Path])
	}
	return p.report, configs.JoinDistinct(p.problems)
}

// claims checks a section's claims, and has their metrics measured. A verdict is best exact.
func (p *studyReader) claims(section *Section, s configs.Section) {
	if len(s.Claims) == 0 || errors.Join(p.problems...) != nil {
		return
	}
	if len(s.Tune) > 0 {
		p.note(s.Claims[0].At.Errorf("a section cannot have both claims and tune: give the claims a section of their own"))
		return
	}
	var layouts []answer.Layout
	for _, part := range section.Parts {
		layouts = append(layouts, answer.Layout{Rules: part.Question.Rules, Axes: part.axes()})
	}
	for _, c := range s.Claims {
		claim, err := answer.Prepare(c, layouts)
		p.note(err)
		section.claims = append(section.claims, claim)
		for _, part := range section.Parts {
			q := &part.Question
			if name := claim.Shows(q.Rules); name != "" && !slices.Contains(q.Show, name) {
				q.Show = append(q.Show, name)
			}
			q.Method = cmp.Or(q.Method, configs.Auto)
		}
	}
	for _, part := range section.Parts {
		if len(part.Question.Show) == 0 {
			part.Question.Show = []string{metrics.Outcome(part.Question.Rules)}
		}
	}
}

func (p *studyReader) note(err error) { p.problems = append(p.problems, err) }

func (p *studyReader) rules(ref configs.Word, s configs.Section) *variants.RuleSet {
	key := loading{ref.Text, configs.TableFiles{
		Weapons: cmp.Or(p.Weapons, s.Weapons.Text), Fighters: cmp.Or(p.Fighters, s.Fighters.Text), Columns: cmp.Or(p.Columns, s.Columns),
	}}
	if rules, known := p.loaded[key]; known {
		return rules
	}
	var rules *variants.RuleSet
	var err error
	if p.Rules != nil {
		rules = new(*p.Rules) // a copy, since it may be renamed
	} else {
		rules, err = variants.LoadWith(key.ref, key.files)
	}
	if e := (*configs.Error)(nil); errors.As(err, &e) && e.File == "" {
		e.Place = ref.At
	}
	p.note(err)
	p.loaded[key] = rules
	if rules != nil {
		// Two drafts of one file, or one with two weapon files, must be told apart in every plot.
		if slices.ContainsFunc(p.report.Overviews, func(other *Overview) bool { return other.Question.Rules.Name == rules.Name }) {
			rules.Name = strings.TrimSuffix(rules.Ref+" with "+strings.TrimSpace(key.files.Weapons+" "+key.files.Fighters), " with ")
		}
		top := configs.Section{Set: p.top.Set, Seed: s.Seed, Duels: p.top.Duels}
		p.report.Overviews = append(p.report.Overviews, &Overview{
			Question: p.part(rules, top, p.single(rules), nil).Question, Tables: key.files,
		})
	}
	return rules
}

// fitting returns the overrides whose paths a rule set has.
func (p *studyReader) fitting(rules *variants.RuleSet, settings []configs.Setting) []configs.Setting {
	return slices.DeleteFunc(slices.Clone(settings), func(s configs.Setting) bool {
		first, _, _ := strings.Cut(s.Path, "/")
		_, _, err := rules.Param(first, s.At)
		if old, known := p.misfits[s.Path]; !known || old != nil {
			p.misfits[s.Path] = err
		}
		return err != nil
	})
}

func (p *studyReader) single(rules *variants.RuleSet) []configs.Setting {
	single, _, _ := analysis.Spread(rules, p.fitting(rules, p.Set)) // part notes the errors
	return single
}

func (p *studyReader) part(rules *variants.RuleSet, s configs.Section, overrides []configs.Setting, show []configs.Word) *Part {
	q := analysis.Question{Rules: rules, Method: cmp.Or(p.Method, s.Method), Duels: cmp.Or(p.Duels, s.Duels), Precision: p.Precision, Effort: p.Effort, Seed: 1}
	if p.Precision > 0 {
		q.Duels = p.Duels
	}
	if seed := cmp.Or(p.Seed, s.Seed); seed != nil {
		q.Seed = *seed
	}
	part := &Part{}
	var errs [5]error
	if len(show) == 0 {
		show = s.Show
	}
	q.Set = p.values(rules, s.Set)
	q.Show, errs[0] = metrics.Check(rules, show)
	part.targets, errs[1] = tune.CheckTargets(rules, s.Targets)
	beside := slices.Concat(q.Set, overrides)
	part.vary, errs[2] = space.Axes(rules, s.Vary, beside...)
	part.tune, errs[3] = space.Axes(rules, s.Tune, beside...)

	single, varied, err := analysis.Spread(rules, p.fitting(rules, overrides), q.Set...)
	errs[4] = err
	replaced := slices.Concat(single, space.SettingsOf(varied))
	isReplaced := func(s configs.Setting) bool {
		return slices.ContainsFunc(replaced, func(other configs.Setting) bool { return other.Path == s.Path })
	}
	axisIsReplaced := func(a space.Axis) bool {
		return !slices.ContainsFunc(a.Steps[0].Settings, func(s configs.Setting) bool { return !isReplaced(s) })
	}
	q.Set = append(slices.DeleteFunc(q.Set, isReplaced), single...)
	part.vary, part.tune = slices.DeleteFunc(part.vary, axisIsReplaced), slices.DeleteFunc(part.tune, axisIsReplaced)
	for _, axis := range varied {
		if slices.ContainsFunc(s.Tune, func(t configs.Setting) bool { return configs.Fold(t.Path) == configs.Fold(axis.Name) }) {
			part.tune = append(part.tune, axis)
		} else {
			part.vary = append(part.vary, axis)
		}
	}
	axes := slices.Concat(part.vary, part.tune)
	for _, d := range s.Drafts {
		part.drafts = append(part.drafts, compare.Draft{Name: d.Name, Set: p.values(rules, d.Set)})
		p.note(space.DistinctPaths(part.drafts[len(part.drafts)-1].Set, axes))
	}
	if i := slices.IndexFunc(s.Targets, func(t configs.Target) bool { return t.Seek != 0 }); i >= 0 && len(s.Tune) == 0 {
		p.note(s.Targets[i].At.Errorf("%s needs settings to search: give the section a tune", s.Targets[i]))
	}
	if len(s.Tune) > 0 && len(s.Targets) == 0 {
		p.note(s.Tune[0].At.Errorf("tune needs targets to aim at, such as: targets: [a.share = 50%%]"))
	}
	p.note(errors.Join(append(errs[:], space.DistinctPaths(q.Set, axes), analysis.CheckCells(part.vary))...))
	part.Question = q
	return part
}

// values checks settings that are each meant as one value.
func (p *studyReader) values(rules *variants.RuleSet, settings []configs.Setting) []configs.Setting {
	var checked []configs.Setting
	for _, s := range settings {
		proper, _, err := rules.Check(s)
		if err == nil {
			checked = append(checked, proper)
		} else if axis, several := space.NewAxis(rules, s); several == nil && len(axis.Steps) > 1 {
			err = s.At.Errorf("%s takes one value here, not %q. Several values go under vary%s", axis.Name, s.Value, axis.JoinAdvice())
		}
		p.note(err)
	}
	return checked
}

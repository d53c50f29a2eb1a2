package workbench

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/configs"
	"riposte/variants"
)

// reserved is the keys of a query that are not settings. Those all have a dot.
var reserved = []string{"rules", "pin", "foe", "tab", "fight", "search", "target", "across"}

var errBadSettings = errors.New("a setting is not valid")

// view is what an address asks for.
type view struct {
	source  *source
	rules   *edition
	mistake error  // in the rule file, which makes rules an older edition
	weapons string // the weapon file, if any
	query   url.Values

	set      []configs.Setting
	pin      []configs.Setting
	isPinned bool              // the defaults can be pinned too
	problems map[string]string // by the path of a setting, or a reserved key
}

func (b *Workbench) view(r *http.Request) (*view, error) {
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return nil, fmt.Errorf("this address is damaged: %w", err)
	}
	v := &view{query: query, weapons: b.weapons, isPinned: query.Has("pin")}
	if v.source, err = b.source(query.Get("rules")); err != nil {
		return nil, err
	}
	v.rules, v.mistake = v.source.current()

	var set, pin []configs.Setting
	for _, key := range slices.Sorted(maps.Keys(query)) {
		for _, value := range query[key] {
			if path, pinned, _ := strings.Cut(value, "="); key == "pin" && value != "" {
				pin = append(pin, configs.Setting{Path: path, Value: pinned})
			} else if !slices.Contains(reserved, key) {
				set = append(set, configs.Setting{Path: key, Value: value})
			}
		}
	}
	var pinProblems map[string]string
	v.set, v.problems = check(v.rules.RuleSet, set)
	v.pin, pinProblems = check(v.rules.RuleSet, pin)
	if len(pinProblems) > 0 {
		v.problems["pin"] = "Pin again, or unpin: " + strings.Join(slices.Sorted(maps.Values(pinProblems)), "; ")
	}
	return v, nil
}

// check spells settings properly, one for each path, with both. split in two
// as the controls are. A bad one is kept as typed, so that it can be corrected.
func check(rules *variants.RuleSet, settings []configs.Setting) ([]configs.Setting, map[string]string) {
	values := map[string]string{}
	for _, s := range settings {
		if path, _, err := rules.Param(s.Path, s.At); err == nil {
			s.Path = path
		}
		values[s.Path] = s.Value
	}
	sided := map[string]string{}
	for path, value := range values {
		for _, own := range sidesOf(path) {
			if _, given := values[own]; own == path || !given {
				sided[own] = value
			}
		}
	}
	var checked []configs.Setting
	problems := map[string]string{}
	for _, path := range slices.Sorted(maps.Keys(sided)) {
		s := configs.Setting{Path: path, Value: sided[path]}
		if proper, _, err := rules.Check(s); err != nil {
			problems[path] = err.Error()
		} else {
			s = proper
		}
		checked = append(checked, s)
	}
	return checked, problems
}

// sidesOf returns the two paths that one under both. stands for, and any other alone.
func sidesOf(path string) []string {
	if rest, found := strings.CutPrefix(path, "both."); found {
		return []string{"a." + rest, "b." + rest}
	}
	return []string{path}
}

// valid refuses a view with any bad setting: numbers that ignored it would be wrong.
func (v *view) valid() error {
	if len(v.problems) > 0 {
		return errBadSettings
	}
	return nil
}

func (v *view) question(set []configs.Setting) analysis.Question {
	return analysis.Question{Rules: v.rules.RuleSet, Set: set, Seed: 1}
}

// mover is the side whose main stat the curves move.
func (v *view) mover() string {
	if v.query.Get("foe") == "equal" {
		return "both"
	}
	return "a"
}

// address returns the view's query, properly spelled.
func (v *view) address() string {
	query := url.Values{}
	for _, key := range reserved {
		query[key] = v.query[key]
	}
	query.Set("rules", v.source.name)
	for _, s := range v.set {
		query.Set(s.Path, s.Value)
	}
	if len(v.pin) > 0 {
		query.Del("pin")
	}
	for _, s := range v.pin {
		query.Add("pin", s.String())
	}
	return query.Encode()
}

// command spells a simulate command on the view's rules. Flags are quoted here.
func (v *view) command(name string, set []configs.Setting, flags ...string) string {
	words := []string{"simulate", name, analysis.Quote(v.source.ref)}
	if len(set) > 0 {
		words = append(words, analysis.Spell(set))
	}
	if v.weapons != "" {
		flags = append(flags, "--weapons", v.weapons)
	}
	for _, flag := range flags {
		words = append(words, analysis.Quote(flag))
	}
	return strings.Join(words, " ")
}

package workbench

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/internal/shell"
	"riposte/variants"
)

// reserved is the keys of a query that are not settings. Those all have a dot.
var reserved = []string{"rules", "pin", "foe", "tab", "pane", "fight", "kind", "seek", "search", "target", "across", "rows", "grades", "base", "against", "effort",
	"spend", "on", "each", "cost", "versus", "side", "taken"}

var errBadSettings = errors.New("a setting is not valid")

// view is what a request asks about.
type view struct {
	source *source
	rules  *edition
	saved  files // the source's, which a command can name
	query  url.Values

	set      []configs.Setting
	pin      []configs.Setting
	pinRules *edition
	isPinned bool              // the defaults can be pinned too
	problems map[string]string // by the path of a setting, or a reserved key
}

// sent is the body of a POST. Files left out are those being served, and pinned ones those in hand.
type sent struct{ Files, Pinned files }

func readJSON(r *http.Request, into any) error {
	err := json.NewDecoder(http.MaxBytesReader(nil, r.Body, maxBody)).Decode(into)
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		return fmt.Errorf("these files are too large: the limit is %d MiB in all", maxBody>>20)
	} else if err != nil {
		return fmt.Errorf("the page's files are damaged: %w", err)
	}
	return nil
}

func readSent(r *http.Request) (s sent, err error) {
	if r.Method == http.MethodPost {
		err = readJSON(r, &s)
	}
	return s, cmp.Or(err, s.Files.checkNames(), s.Pinned.checkNames())
}

func (b *Workbench) view(r *http.Request) (*view, error) { return b.viewOr(nil, r) }

// viewOr has other rules stand in for served ones that have never worked.
func (b *Workbench) viewOr(standIn *edition, r *http.Request) (*view, error) {
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return nil, fmt.Errorf("this address is damaged: %w", err)
	}
	own, err := readSent(r)
	if err != nil {
		return nil, err
	}
	v := &view{query: query, isPinned: query.Has("pin")}
	if v.source, err = b.source(query.Get("rules")); err != nil {
		return nil, err
	}
	if v.rules, v.saved, err = v.source.follow(); own.Files != nil {
		v.rules, err = b.edition(own.Files)
	} else if v.rules == nil {
		v.rules = standIn
	}
	if v.rules == nil {
		return nil, err
	}
	var pinMistake error
	if v.pinRules = v.rules; v.isPinned && own.Pinned != nil {
		v.pinRules, pinMistake = b.edition(own.Pinned)
	}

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
	v.set, v.problems = checkSettings(v.rules.RuleSet, set)
	if pinMistake != nil {
		v.pin, pinProblems = pin, map[string]string{rulesKind: pinMistake.Error()}
	} else {
		v.pin, pinProblems = checkSettings(v.pinRules.RuleSet, pin)
	}
	if len(pinProblems) > 0 {
		v.problems["pin"] = "Pin again, or unpin: " + strings.Join(slices.Sorted(maps.Values(pinProblems)), "; ")
	}
	return v, nil
}

// checkSettings spells settings properly, one for each path, with both. split in two
// as the controls are. A bad one is kept as typed, so that it can be corrected.
func checkSettings(rules *variants.RuleSet, settings []configs.Setting) ([]configs.Setting, map[string]string) {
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
			problems[path] = errorText(err)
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

func (e *edition) question(set []configs.Setting) analysis.Question {
	return analysis.Question{Rules: e.RuleSet, Set: set, Seed: 1}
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

// path is how a command or a study names one of the view's files, or "" if it
// has none of that kind. One that only the page holds goes by its name.
func (v *view) path(kind string) string {
	f := v.rules.files[kind]
	switch {
	case kind == rulesKind && (f.equal(v.saved[kind]) || v.source.typed != "" && f.Name == v.saved[kind].Name):
		return v.source.ref()
	case f.equal(v.saved[kind]):
		return v.source.paths[kind]
	}
	return f.Name
}

func (v *view) tables() configs.TableFiles { return v.rules.files.tables(v.path) }

// unsaved says what must be on disk before a command or a study gives the page's numbers, if anything.
func (v *view) unsaved() string {
	var names []string
	for _, kind := range append([]string{rulesKind}, tableNames()...) {
		if f, given := v.rules.files[kind]; given && !f.equal(v.saved[kind]) {
			names = append(names, f.Name)
		}
	}
	if len(names) == 0 {
		return ""
	}
	return "First save or download " + strings.Join(names, " and ") + ": these numbers come from the page's own copy."
}

// command spells a simulate command on the view's rules. Flags are quoted here.
func (v *view) command(name string, set []configs.Setting, flags ...string) string {
	words := []string{"simulate", name, shell.Quote(v.path(rulesKind))}
	if len(set) > 0 {
		words = append(words, space.Spell(set))
	}
	for _, flag := range append(flags, v.tables().Flags()...) {
		words = append(words, shell.Quote(flag))
	}
	return strings.Join(words, " ")
}

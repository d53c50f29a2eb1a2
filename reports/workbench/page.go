package workbench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html/template"
	"maps"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/reports/wording"
	"riposte/variants"
)

// blankRules frame a page for a file that has a mistake. They are never played.
const blankRules = "stat(\"hp\", 1)\ndef act(me, foe):\n    hurt(foe, 1)\n"

// page sends the controls. The scripts ask for the results.
func (b *Workbench) page(w http.ResponseWriter, r *http.Request) {
	blank, _ := b.edition(files{rulesKind: {Name: b.first.name + ".star", Text: blankRules}})
	v, err := b.viewOr(blank, r)
	if err != nil {
		http.Error(w, errorText(err), http.StatusBadRequest)
		return
	}
	markup, err := b.markup(v, frame{Assets: "/assets", Nonce: setPolicy(w), IsBlank: v.rules == blank})
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", contentTypes[".html"])
	w.Write(markup)
}

// frame is what differs between the served page and the static site's.
type frame struct {
	Assets, Nonce string
	IsBlank       bool
	Script        template.JS              // runs before anything is fetched
	Policy        string                   // where no header can carry it
	Engine        int                      // the size of the site's engine in bytes
	Ready         map[string]template.HTML // results that were worked out beforehand, by id
}

func (b *Workbench) markup(v *view, f frame) ([]byte, error) {
	rules := v.rules.RuleSet
	stat, _ := space.MainStat(rules)
	about, _, _ := strings.Cut(strings.TrimSpace(rules.Doc), "\n\n")
	controls := newPanel(rules)
	facts, err := json.Marshal(map[string]any{
		"reserved": reserved, "tables": tableNames(), "words": variants.Words(), "nonce": f.Nonce, "engine": f.Engine,
		"path": v.source.paths[rulesKind], "served": slices.Sorted(maps.Values(v.source.paths)), "examples": variants.AllNames(),
		"first": b.first.name, "isUsual": b.first.name == usualRules,
	})
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = templates().ExecuteTemplate(&out, "page.html", map[string]any{
		"Frame": f, "Facts": string(facts), "Name": rules.Name, "Names": variants.AllNames(), "Single": len(b.sources) == 1,
		"File": v.source.typed, "About": about, "Stat": label(stat),
		"Guide":   guide(),
		"Address": v.address(), "Version": v.rules.version, "Panel": controls,
		"Assumed":  slices.DeleteFunc(rules.Assumptions(), func(a variants.Assumption) bool { return a.Path != "" }),
		"Searches": v.searches(), "Targets": targets(rules), "Across": across(rules), "Kinds": fightKinds(rules),
	})
	return out.Bytes(), err
}

// offer is a choice in the tuning form, with values to start from.
type offer struct{ Name, Meaning, Values string }

// searches offers the settings that Tune can search, which depend on who is fielded.
func (v *view) searches() []offer {
	return append(v.fighterSearches(), searches(newPanel(v.rules.RuleSet))...)
}

func searches(p panel) []offer {
	var all []offer
	rows := slices.Concat(p.Fighters, p.Held)
	for _, w := range p.Weapons {
		rows = append(rows, w.Rows...)
	}
	for _, r := range slices.Concat(rows, p.Order, p.Options, p.Fight) {
		for _, c := range r.Controls {
			all = append(all, offer{Name: c.Path, Values: likelyValues(c)})
		}
		if c := r.Controls[0]; c.Side != "" {
			all = append(all, offer{Name: "both" + strings.TrimPrefix(c.Path, c.Side), Values: likelyValues(c)})
		}
	}
	return all
}

func likelyValues(c control) string {
	s := c.Slider
	switch {
	case c.Choices != nil:
		return "all"
	case s == nil:
		return strings.Join(c.Hints, ",")
	}
	text := decimal(s.Min) + ".." + decimal(s.Max)
	if step := tidy(s.Step * math.Ceil((s.Max-s.Min)/s.Step/100)); step != 1 {
		text += ":" + decimal(step)
	}
	if s.None {
		text += ",none"
	}
	return text
}

func decimal(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

func targets(rules *variants.RuleSet) []offer {
	all := []offer{{Name: "a.share", Values: "50%"}, {Name: "rounds", Values: "3..6"}}
	for _, name := range metrics.Of(rules) {
		if name != "a.share" && name != "rounds" {
			all = append(all, offer{Name: name})
		}
	}
	for i := range all {
		all[i].Meaning = wording.Metric(metrics.Parse(rules, all[i].Name))
	}
	return all
}

// across offers every pair of weapons, then what the fighters can differ in.
func across(rules *variants.RuleSet) []offer {
	const mostWeapons = 8
	var all []offer
	var pairs []string
	weapons := rules.Weapons[:min(mostWeapons, len(rules.Weapons))]
	for i, w := range weapons {
		for _, other := range weapons[i+1:] {
			pairs = append(pairs, fmt.Sprintf("%s/%s", w.Name, other.Name))
		}
	}
	if len(pairs) > 0 {
		all = append(all, offer{Name: "a.weapon/b.weapon", Values: strings.Join(pairs, ",")})
	}
	return append(all, searches(panel{Fighters: newPanel(rules).Fighters})...)
}

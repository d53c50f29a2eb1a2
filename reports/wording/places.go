package wording

import (
	"fmt"
	"slices"
	"strings"

	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/configs"
)

// leaf is the last part of a setting's path, in words.
func leaf(path string) string {
	name := path[strings.LastIndex(path, ".")+1:]
	if name == "hp" {
		return "hit points"
	}
	return Spoken(name)
}

// holder is whose a setting is, or "" if it is everybody's.
func (v About) holder(path string) string {
	parts := strings.Split(path, ".")
	side := slices.Index(metrics.Sides[:], parts[0])
	switch {
	case len(parts) > 2 && (parts[0] == "weapons" || parts[0] == "fighters"):
		return Spoken(strings.Join(parts[1:len(parts)-1], " "))
	case side >= 0 && len(parts) > 2 && parts[1] != "weapon":
		within := parts[1 : len(parts)-1]                           // a fighter, or the way to a part of a stat, or both
		if strings.HasSuffix(v.Side(side), " "+Spoken(within[0])) { // the side goes by that fighter's name
			within = within[1:]
		}
		if len(within) == 0 {
			return v.Side(side)
		}
		return v.owner(side) + " " + Spoken(strings.Join(within, " "))
	case side >= 0:
		return v.Side(side)
	case len(parts) > 2 && parts[1] != "weapon":
		return Spoken(strings.Join(parts[1:len(parts)-1], " "))
	}
	return ""
}

func isFigure(value string) bool {
	return value != "" && strings.Trim(value, "-.0123456789") == ""
}

// isPlural tells "free parries" from "toughness" and "bonus".
func isPlural(noun string) bool {
	return strings.HasSuffix(noun, "s") && len(noun) > 3 && !strings.ContainsAny(noun[len(noun)-2:len(noun)-1], "suia")
}

// valued joins a noun to some values, as in "skill 5 to 25" or "2 free parries", and says which preposition suits.
func valued(noun, values string) (text, preposition string) {
	first, _, _ := strings.Cut(strings.ReplaceAll(values, ",", " "), " ")
	switch {
	case values == "none":
		return "no " + noun, "with"
	case values == "true" || values == "false":
		return noun + either(values == "true", " turned on", " turned off"), "with"
	case values == "1" && strings.HasSuffix(noun, "ies"):
		return "1 " + strings.TrimSuffix(noun, "ies") + "y", "with"
	case isFigure(first) && isPlural(noun):
		return values + " " + either(values == "1", strings.TrimSuffix(noun, "s"), noun), "with"
	case isFigure(first):
		return noun + " " + values, "at"
	case strings.ContainsAny(values, "0123456789"):
		return noun + " " + values, "with"
	}
	return noun + " “" + strings.NewReplacer(", ", "”, “", " and ", "” and “").Replace(Spoken(values)) + "”", "with"
}

// setting words a path with some values. brief leaves out whose it is.
func (v About) setting(path, values string, brief bool) (text, preposition string) {
	noun, holder := leaf(path), v.holder(path)
	if text, isTeams := v.teamCount(path, values); isTeams {
		if _, where := v.counted(path); brief {
			text = strings.TrimSuffix(text, where)
		}
		return text, "with"
	}
	switch {
	case path == "b.count" && !v.OfB:
		return valued("foes", values)
	case isFigure(path[strings.LastIndex(path, ".")+1:]): // a card
		return values + " × “" + path[strings.LastIndex(path, ".")+1:] + "”" + either(holder == "" || brief, "", " in "+holder), "with"
	case noun == "count" && !strings.HasPrefix(path, "options.") && strings.Count(path, ".") < 3:
		text, preposition = valued("fighters", values)
		return text + either(holder == "", " a side", " on side "+path[:1]), preposition
	}
	text, preposition = valued(noun, values)
	return text + either(holder == "" || brief, "", " for "+holder), preposition
}

// Settings words settings that each have one value.
func (v About) Settings(settings []configs.Setting) string {
	var words []string
	for _, s := range settings {
		text, _ := v.setting(s.Path, s.Value, false)
		words = append(words, text)
	}
	return List(words, "and")
}

// opposed gives the setting that an axis moves for a against b, as a.weapon/b.weapon does, or "".
func opposed(axis space.Axis) string {
	a, b, _ := strings.Cut(axis.Name, "/")
	if rest, isA := strings.CutPrefix(a, "a."); isA && b == "b."+rest {
		return rest
	}
	return ""
}

// Axis names what varies, as in "skill" or "heavy's cap".
func (v About) Axis(axis space.Axis) string {
	if setting := opposed(axis); setting != "" {
		return leaf(setting) + ", a against b"
	}
	var names []string
	for path := range strings.SplitSeq(axis.Name, "/") {
		switch holder := v.holder(path); {
		case v.teamCountName(path) != "":
			names = append(names, v.teamCountName(path))
		case path == "b.count" && !v.OfB:
			names = append(names, "number of foes")
		case holder == "":
			names = append(names, leaf(path))
		default:
			names = append(names, holder+either(strings.HasSuffix(holder, "s"), "' ", "'s ")+leaf(path))
		}
	}
	return List(names, "and")
}

// steps words some places on an axis, joining runs along a scale.
func (v About) steps(axis space.Axis, at []int, brief bool) (text, preposition string) {
	var words []string
	scale, setting := axis.IsScale(), opposed(axis)
	for i := 0; i < len(at); i++ {
		step := axis.Steps[at[i]]
		word, from := step.Label, i
		for scale && i+1 < len(at) && at[i+1] == at[i]+1 {
			i++
		}
		switch {
		case i == from+1:
			i = from
		case i > from:
			word += either(axis.Steps[at[i]].Label == "none", " or more", " to "+axis.Steps[at[i]].Label)
		case axis.Name == space.DraftAxis:
			word = "“" + word + "”"
		case setting != "":
			word = Spoken(step.Settings[0].Value + " against " + step.Settings[1].Value)
			word = either(isFigure(step.Settings[0].Value), leaf(setting)+" ", "") + word
		case strings.Contains(axis.Name, "/"):
			word = v.Settings(step.Settings)
		}
		words = append(words, word)
	}
	switch {
	case axis.Name == space.DraftAxis:
		return List(words, "and"), "under"
	case axis.Name == space.MatchupAxis || strings.Contains(axis.Name, "/"):
		return List(words, "and"), "with"
	}
	return v.setting(axis.Name, List(words, "and"), brief)
}

// Step names one place on an axis.
func (v About) Step(axis space.Axis, at int) string {
	text, _ := v.steps(axis, []int{at}, false)
	return text
}

// at names the place that has a label, with its preposition.
func (v About) at(axis space.Axis, label string, brief bool) string {
	text, preposition := v.steps(axis, []int{axis.Find(label)}, brief)
	return preposition + " " + text
}

// Place is where without its first preposition.
func (v About) Place(r fact.Region) string {
	_, rest, _ := strings.Cut(strings.TrimSpace(v.where(r)), " ")
	return rest
}

// where says which matchups a region holds, after a space. It is "" if there is only one to hold.
func (v About) where(r fact.Region) string {
	all := int(space.Size(r.Axes))
	switch {
	case len(r.Axes) == 0 || len(r.Cells) == 0:
		return ""
	case len(r.Cells) == all && all > 1:
		if len(r.Axes) == 1 && all > 2 && r.Axes[0].IsScale() && !isPlural(leaf(r.Axes[0].Name)) && leaf(r.Axes[0].Name) != "count" {
			return " at every " + leaf(r.Axes[0].Name) + " tried"
		}
		return either(all == 2, " in both matchups", fmt.Sprintf(" in all %d matchups", all))
	}
	if text, isBlock := v.block(r); isBlock {
		return text
	}
	// Failing one block, a few: one for each place on the shortest axis.
	short := 0
	for a, axis := range r.Axes {
		if len(axis.Steps) < len(r.Axes[short].Steps) {
			short = a
		}
	}
	var blocks []string
	for place := range r.Axes[short].Steps {
		cells := slices.DeleteFunc(slices.Clone(r.Cells), func(i int) bool { return space.Places(r.Axes, i)[short] != place })
		if len(cells) == 0 {
			continue
		}
		text, isBlock := v.block(fact.Region{Axes: r.Axes, Cells: cells})
		if len(cells)*len(r.Axes[short].Steps) == all && len(cells) > 1 { // or it would seem to share the others' places
			text = " throughout" + text
		}
		blocks = append(blocks, text)
		if !isBlock || len(blocks) > 3 {
			return fmt.Sprintf(" in %d of the %d matchups", len(r.Cells), all)
		}
	}
	return strings.Join(blocks, ", and")
}

// block words a region that is every combination of some places on each axis, and is short enough to read.
func (v About) block(r fact.Region) (text string, ok bool) {
	const mostPieces = 6
	size, last := 1, ""
	for a, axis := range r.Axes {
		var at []int
		for _, cell := range r.Cells {
			at = append(at, space.Places(r.Axes, cell)[a])
		}
		slices.Sort(at)
		at = slices.Compact(at)
		size *= len(at)
		if len(at) == len(axis.Steps) && len(at) > 1 {
			continue
		}
		words, preposition := v.steps(axis, at, false)
		if len(at) > mostPieces && strings.Count(words, ",") >= mostPieces {
			return "", false
		}
		text, last = text+" "+either(preposition == last, "and", preposition)+" "+words, preposition
	}
	return text, size == len(r.Cells)
}

// once says only the first time whose a varied setting is, unless another axis has the same noun.
func (v About) once(text string, axes []space.Axis) string {
	for i, axis := range axes {
		if slices.ContainsFunc(axes[:i], func(other space.Axis) bool { return leaf(other.Name) == leaf(axis.Name) }) ||
			strings.Contains(axis.Name, "/") {
			return text
		}
	}
	for i, axis := range axes {
		if what, where := v.counted(axis.Name); what != "" {
			if before, after, found := strings.Cut(text, what+where); found {
				text = before + what + where + strings.ReplaceAll(after, "× "+what+where, "× "+what)
			}
		}
		holder := v.holder(axis.Name)
		shared := slices.ContainsFunc(slices.Delete(slices.Clone(axes), i, i+1), func(other space.Axis) bool {
			return v.holder(other.Name) != "" && strings.HasPrefix(v.holder(other.Name), holder)
		})
		if before, after, found := strings.Cut(text, " for "+holder); found && holder != "" && !shared {
			text = before + " for " + holder + strings.ReplaceAll(after, " for "+holder, "")
		}
	}
	return text
}

package schema

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Limits on teams.
const (
	MaxTeam   = 100 // fighters on a side, in each fight
	maxFights = 100 // in a row
)

// A group is so many of one fighter, next to each other in a team.
type group struct{ fighter, count int }

func sizeOf(team []group) (n int) {
	for _, g := range team {
		n += g.count
	}
	return n
}

// countOf is how many of one fighter a team has.
func countOf(team []group, fighter int) (n int) {
	for _, g := range team {
		if g.fighter == fighter {
			n += g.count
		}
	}
	return n
}

// joined adds a group to the end of a team.
func joined(team []group, g group) []group {
	if last := len(team) - 1; last >= 0 && team[last].fighter == g.fighter {
		team[last].count += g.count
		return team
	}
	return append(team, g)
}

var (
	thenWord    = regexp.MustCompile(`(?i)(?:^|[\s\pZ]+)then(?:[\s\pZ]+|$)`)
	countedWith = []*regexp.Regexp{ // the likeliest reading first: "4 xorns" has no x for times
		regexp.MustCompile(`^(?P<count>\d+)[\s\pZ]+(?P<name>.+)$`),
		regexp.MustCompile(`^(?P<count>\d+)[\s\pZ]*[xX×*](?P<name>.+)$`),
		regexp.MustCompile(`^(?P<count>\d+)(?P<name>\pL.*)$`),
		regexp.MustCompile(`^(?P<name>.+?)(?:[\s\pZ]+[xX]|[×*])[\s\pZ]*(?P<count>\d+)$`),
	}
	anyCount    = regexp.MustCompile(`^\d+[\s\pZ]*(?:[xX×*][\s\pZ]*)?`)
	oddCount    = regexp.MustCompile(`^(?:-\d|\d*[.,/dD-]\d)`)
	otherJoiner = regexp.MustCompile(`(?i)[,;&]| and `)
)

// parseTeam reads "ogre + 4 goblins then troll" as a team for each fight. Its errors follow the setting's name.
func (r *roster) parseTeam(text string) ([][]group, error) {
	if len(r.fighters) == 0 {
		return nil, fmt.Errorf("cannot be %q. %s", text, r.suggest(text))
	}
	parts := []string{text}
	if strings.Contains(strings.ToLower(text), "then") { // which spares most teams the patterns
		if _, isOne := r.parseGroup(text); !isOne {
			parts = thenWord.Split(text, maxFights+1)
		}
	}
	if len(parts) > maxFights {
		return nil, fmt.Errorf("has too many fights in a row: the limit is %d", maxFights)
	}
	var fights [][]group
	for _, part := range parts {
		var team []group
		for terms := strings.Split(part, "+"); len(terms) > 0; {
			g, used, err := r.firstGroup(terms)
			if err != nil {
				return nil, err
			}
			team, terms = joined(team, g), terms[used:]
		}
		if sizeOf(team) > MaxTeam {
			return nil, fmt.Errorf("has too many fighters in %q: the limit is %d on a side", strings.TrimSpace(part), MaxTeam)
		}
		fights = append(fights, team)
	}
	return fights, nil
}

// firstGroup takes as many terms as make one name, since "Knight +1" is one.
func (r *roster) firstGroup(terms []string) (g group, used int, err error) {
	mostTerms := 1
	if r.hasPlus {
		mostTerms = 4
	}
	for used = min(len(terms), mostTerms); used > 0; used-- {
		if g, found := r.parseGroup(strings.Join(terms[:used], "+")); found {
			return g, used, nil
		}
	}
	term := strings.TrimSpace(terms[0])
	name := anyCount.ReplaceAllString(term, "")
	switch {
	case name == "":
		err = fmt.Errorf("is missing a fighter's name. A team is written like %s+2x%s", r.fighters[0].name, r.fighters[len(r.fighters)-1].name)
	case oddCount.MatchString(term):
		err = fmt.Errorf("cannot have %q: the number of fighters must be a plain whole number", term)
	case otherJoiner.MatchString(name):
		err = fmt.Errorf("has no fighter %q. Join a team's fighters with +. %s", name, r.suggest(name))
	default:
		err = fmt.Errorf("has no fighter %q. %s", name, r.suggest(name))
	}
	return g, 0, err
}

func (r *roster) parseGroup(text string) (group, bool) {
	text = strings.TrimSpace(text)
	if i, found := r.find(text); found {
		return group{i, 1}, true
	}
	for _, pattern := range countedWith {
		if m := pattern.FindStringSubmatch(text); m != nil {
			if i, found := r.find(m[pattern.SubexpIndex("name")]); found {
				n, _ := strconv.Atoi(m[pattern.SubexpIndex("count")]) // too many digits give the largest int
				return group{i, min(n, MaxNumber/1000)}, true
			}
		}
	}
	return group{}, false
}

const thenSpelled = " then "

// spell writes teams in the one way that settings and keys have them.
func (r *roster) spell(fights [][]group) Value {
	parts := make([]string, len(fights))
	for i, team := range fights {
		terms := make([]string, len(team))
		for j, g := range team {
			if terms[j] = r.fighters[g.fighter].name; g.count != 1 {
				terms[j] = fmt.Sprintf("%dx%s", g.count, terms[j])
			}
		}
		parts[i] = strings.Join(terms, "+")
	}
	return Value{strings.Join(parts, thenSpelled)}
}

// fightsOf reads back what spell wrote. For none there are no fights.
func (r *roster) fightsOf(v Value) [][]group {
	if v.IsNone() {
		return nil
	}
	fights, _ := r.parseTeam(v.String())
	return fights
}

// recounted changes how many of a fighter there are in each fight that names
// it. Where it stands in several places, the last of them takes up the change.
func recounted(fights [][]group, fighter, count int) (named bool) {
	for _, team := range fights {
		left, last := count, -1
		for i := range team {
			if g := &team[i]; g.fighter == fighter {
				g.count = min(g.count, left)
				left, last = left-g.count, i
			}
		}
		if last >= 0 {
			team[last].count, named = team[last].count+left, true
		}
	}
	return named
}

// withoutEmpty leaves out groups and fights that have nobody in them.
func withoutEmpty(fights [][]group) (kept [][]group) {
	for _, team := range fights {
		var present []group
		for _, g := range team {
			if g.count > 0 {
				present = joined(present, g)
			}
		}
		if present != nil {
			kept = append(kept, present)
		}
	}
	return kept
}

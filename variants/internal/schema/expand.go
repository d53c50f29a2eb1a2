package schema

import (
	"slices"
	"strings"

	"riposte/configs"
	"riposte/internal/shell"
)

// Expand spells out a setting's values, knowing what the rules know: what "all"
// stands for beside some other settings, and which commas are part of a name.
func (r *RuleSet) Expand(s configs.Setting, beside []configs.Setting) (configs.Axis, error) {
	if _, a, found := r.locate(s.Path); found && configs.Fold(s.Value) != "all" {
		if p := a.param; p.Type == Team || p.Type == Text && len(p.Choices) > 0 {
			values := p.splitNames(s.Value)
			if len(values) == 1 {
				return configs.Axis{Paths: []string{s.Path}, Steps: [][]configs.Setting{{s}}}, nil
			} else if values != nil {
				s.Value = strings.Join(values, ";")
			}
		}
	}
	return s.Expand(func(path string) ([]string, error) {
		path, a, err := r.find(path, s.At)
		if err != nil {
			return nil, err
		}
		p := a.param
		if p.Type == Plan {
			single := slices.DeleteFunc(slices.Clone(beside), func(other configs.Setting) bool {
				_, _, err := r.Check(other)
				return err != nil
			})
			if p, err = r.planAt(a.address, single); err != nil {
				return nil, s.At.Errorf("%v", err)
			}
		}
		switch all := p.All(); {
		case len(all) > 0:
			return Texts(all), nil
		case p.Type == Team && len(r.roster.fighters) > 0:
			return nil, r.roster.noneUsable(s.At)
		case p.Type == Team:
			e := s.At.Errorf("%s has no named fighters for \"all\" to stand for: declare some with fighter(...), or give a fighter file", r.Name)
			e.Flags = "A fighter file is given with --fighters."
			return nil, e
		}
		return nil, s.At.Errorf("%s has no grid or choices for \"all\" to stand for. Give the values, as in %s", path, shell.Quote(path+"=1..10"))
	})
}

// splitNames splits a list of names, keeping "Crossbow, heavy" whole. It gives
// nil unless every part is a name, and then the list is read in the usual way.
func (p *Param) splitNames(list string) (names []string) {
	const mostCommas = 3 // in one value of a list
	if _, err := p.parse(list); err == nil {
		return []string{list}
	}
	if strings.Contains(list, ";") || !strings.Contains(list, ", ") {
		return nil
	}
	for parts := strings.Split(list, ","); len(parts) > 0; {
		used := min(len(parts), mostCommas+1)
		for ; used > 0; used-- {
			if _, err := p.parse(strings.Join(parts[:used], ",")); err == nil {
				break
			}
		}
		if used == 0 {
			return nil
		}
		names, parts = append(names, strings.Join(parts[:used], ",")), parts[used:]
	}
	return names
}

package configs

import (
	"regexp"
	"strings"
)

// A Setting is "path=value", both as they were typed.
type Setting struct {
	Path, Value string
	At          Place
}

// String returns "path=value".
func (s Setting) String() string { return s.Path + "=" + s.Value }

// NamesOptions reports that a path is for options of a decision, as a.never.move is.
func NamesOptions(path string) bool {
	parts := strings.Split(Fold(path), ".")
	return len(parts) > 2 && parts[0] != "weapons" && parts[0] != "fighters" && (parts[1] == "never" || parts[1] == "always")
}

// JoinAdvice ends a message about several values for a path that can take them all at once. For any other it is "".
func JoinAdvice(path string, values ...string) string {
	if !NamesOptions(path) || strings.Contains(path, "/") {
		return ""
	}
	return ". To name several options at once, join them with +: " + path + "=" + strings.Join(values, "+")
}

// ParseSetting reads "path=value". It splits at the first "=", because a value
// such as 6d6>=5 holds one too. Spaces and quotes round the value are dropped.
func ParseSetting(text string) (Setting, error) {
	path, value, ok := strings.Cut(text, "=")
	s := Setting{Path: trim(path), Value: unquote(value)}
	switch {
	case !ok:
		return Setting{}, notSetting(text)
	case s.Path == "":
		return Setting{}, errorf(`%s has no name before the "=": write it like a.skill=65`, quote(trim(text)))
	case s.Value == "":
		return Setting{}, errorf(`%s has no value after the "="`, quote(trim(text)))
	}
	return s, nil
}

func notSetting(text string) error {
	return errorf("%s is not a setting: write it like a.skill=65, with no spaces in the name", quote(trim(text)))
}

// settingStart matches a path and its "=" at the start of a word. The "<" or
// ">" in dice such as d6>=5 keeps them from matching.
var settingStart = regexp.MustCompile(`(?:^|[\s\pZ])\p{Cf}*[\pL_][^\s\pZ=<>]*[\s\pZ]*=`)

// ParseSettings reads settings separated by white space, as in
// "a.hp=25 a.weapon=long sword". A word that does not start with "path="
// continues the value before it. Blank text holds no settings, and a path
// given twice is refused.
func ParseSettings(text string) ([]Setting, error) {
	text = trim(text)
	if text == "" {
		return nil, nil
	}
	starts := settingStart.FindAllStringIndex(text, -1)
	if len(starts) == 0 {
		_, err := ParseSetting(text)
		if err == nil {
			err = notSetting(text)
		}
		return nil, err
	}
	if starts[0][0] > 0 {
		return nil, notSetting(text[:starts[0][0]])
	}
	var settings []Setting
	seen := map[string]string{}
	for i, start := range starts {
		part := text[start[0]:]
		if i+1 < len(starts) {
			// People put a comma between settings out of habit.
			part = strings.TrimRight(trim(text[start[0]:starts[i+1][0]]), ",;")
		}
		s, err := ParseSetting(part)
		if err != nil {
			return nil, err
		}
		if first, isSeen := seen[Fold(s.Path)]; isSeen {
			return nil, errorf("%s is given twice%s", quote(s.Path), JoinAdvice(s.Path, first, s.Value))
		}
		seen[Fold(s.Path)] = s.Value
		settings = append(settings, s)
	}
	return settings, nil
}

// paths returns the setting's one path, or the several that move in step.
func (s Setting) paths() []string { return splitTrimmed(s.Path, "/") }

func splitTrimmed(text, separator string) []string {
	parts := strings.Split(text, separator)
	for i, part := range parts {
		parts[i] = trim(part)
	}
	return parts
}

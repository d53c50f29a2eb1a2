package configs

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	yamlLead    = `^([ \t]*(?:-[ \t]+)*(?:[^\s"'#\[{][^"'#:]*:[ \t]+)?)` // up to where a line's value starts
	yamlComment = `([ \t]*|[ \t]+#.*)$`
)

var (
	blockStart  = regexp.MustCompile(`(?:^|[:-][ \t]+)[|>][+\-\d]{0,2}` + yamlComment)
	versionLine = regexp.MustCompile(`^%YAML[ \t]+1\.\d+` + yamlComment)
	bullet      = regexp.MustCompile(`^([ \t]*)[–—−•]([ \t])`)
	curlyValue  = regexp.MustCompile(yamlLead + `(?:[“„]([^“”„]*)[”“]|[‘‚]([^‘’‚]*)[’‘])` + yamlComment)
	flowValue   = regexp.MustCompile(yamlLead + `[\[{][^"']*$`)
	atLeast     = regexp.MustCompile(yamlLead + `(>=[^'#]*?)` + yamlComment)
	indentation = regexp.MustCompile(`^[ \t]*(?:-[ \t]+)*`)
	straighten  = strings.NewReplacer("“", "'", "”", "'", "„", "'")
)

// tidyYAML mends what people type that YAML does not allow: odd spaces, curly
// quotes, bullets and a bare ">=". With a tabWidth above 0 it also turns
// indenting tabs into spaces. Lines keep their numbers; shifts says how many
// columns each has moved to the right.
func tidyYAML(text string, tabWidth int) (tidied string, shifts []int) {
	lines := strings.Split(text, "\n")
	shifts = make([]int, len(lines))
	block := -1 // inside a block of prose: the column of its key
	for i, typed := range lines {
		line := strings.Map(func(r rune) rune {
			if r != '\t' && unicode.IsSpace(r) {
				return ' '
			}
			return r
		}, strings.TrimLeftFunc(typed, invisible))
		if versionLine.MatchString(line) {
			line = "" // the parser refuses 1.2, and no study depends on the difference
		}
		prose := block >= 0 && (trim(line) == "" || depth(line, tabWidth) > block)
		if !prose {
			line = bullet.ReplaceAllString(line, "$1-$2")
		}
		lead := indentation.FindString(line)
		if tabWidth > 0 {
			spaces := expandTabs(lead, tabWidth)
			line, lead = spaces+line[len(lead):], spaces
		}
		shifts[i] = utf8.RuneCountInString(line) - utf8.RuneCountInString(typed)
		if !prose {
			line, block = tidyValue(keepHashes(line)), -1
			if blockStart.MatchString(line) {
				block = len(lead)
			}
		}
		lines[i] = strings.TrimRight(line, " \t")
	}
	return strings.Join(lines, "\n"), shifts
}

func depth(line string, tabWidth int) int {
	return len(expandTabs(line[:len(line)-len(strings.TrimLeft(line, " \t"))], max(tabWidth, 1)))
}

func expandTabs(lead string, tabWidth int) string {
	var b strings.Builder
	for _, r := range lead {
		if r == '\t' {
			b.WriteString(strings.Repeat(" ", tabWidth-b.Len()%tabWidth))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// keptHash stands for a "#" that is part of the text, while YAML reads it. It is no character in Unicode.
const keptHash = "\ufdd0"

var (
	proseValue = regexp.MustCompile(`(?i)^([ \t]*(?:-[ \t]+)*(?:title|text|a|b)[ \t]*:)[ \t]+[^\s"'“„‘‚\[{|>&*]`)
	proseHash  = regexp.MustCompile(`^#[^\s#]`)
	numberHash = regexp.MustCompile(`^# ?\d+(?:$|[^\pL\d])|^# of `)
	endsInName = regexp.MustCompile(`(?:^|[\s=+,\[x])\pL{2,}[\pL\d.'’ -]* $`)
	noNameKey  = regexp.MustCompile(`(?i)^[ \t]*(?:-[ \t]+)*(?:format|rules|show|duels|seed|method)[ \t]*:`)
)

// keepHashes saves from being a comment the "#" of "Draft #2" anywhere, and of "the #melee rules" in prose.
func keepHashes(line string) string {
	const most = 20 // on a line, which keeps a long one quick
	prose := proseValue.FindStringSubmatch(line)
	for from, kept := 0, 0; kept < most; kept++ {
		i := strings.IndexByte(line[from:], '#')
		if i < 0 {
			break
		}
		before, rest := line[:from+i], line[from+i:]
		inWord := strings.TrimRight(before, " \t") == before && before != ""
		inProse := prose != nil && (proseHash.MatchString(rest) || numberHash.MatchString(rest)) &&
			(!strings.HasSuffix(before, "  ") || trim(before[len(prose[1]):]) == "")
		inName := numberHash.MatchString(rest) && rest[1] != ' ' && endsInName.MatchString(before) &&
			!strings.HasSuffix(before, "  ") && !noNameKey.MatchString(line)
		if inProse || inName {
			line = before + keptHash + rest[1:]
		} else if !inWord {
			break
		}
		from += i + 1
	}
	return line
}

// tidyValue gives a line's value the quotes that YAML needs.
func tidyValue(line string) string {
	if m := curlyValue.FindStringSubmatch(line); m != nil {
		return m[1] + "'" + strings.ReplaceAll(m[2]+m[3], "'", "''") + "'" + m[4]
	}
	if m := atLeast.FindStringSubmatch(line); m != nil {
		return m[1] + "'" + m[2] + "'" + m[3]
	}
	if flowValue.MatchString(line) {
		return straighten.Replace(line)
	}
	return line
}

// firstTabIndent returns the number of the first line indented with a tab, or 0.
func firstTabIndent(text string) int {
	for i, line := range strings.Split(text, "\n") {
		if trim(line) != "" && strings.Contains(indentation.FindString(line), "\t") {
			return i + 1
		}
	}
	return 0
}

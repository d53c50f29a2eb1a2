package explain

import (
	"regexp"
	"slices"
	"strings"
)

const (
	sentenceMessage = "this reads as a sentence, and Riposte knows only its own rule words"
	sentenceAdvice  = "To have rules written for you, choose Start your own game in the workbench, or add one from Recipes. " +
		"To keep this line as a note, put # before it."
)

var (
	// Signs that the line is meant as a rule, however badly it is written.
	ruleSigns = regexp.MustCompile(`=|\w\(| x \d|^\s*(def|import|from|global|//|/\*|--)(\s|$)|:\s*$|` +
		`^\s*(roll|hurt|heal|drop|count|stat)(\s+\S+){1,3}\s*$`)
	plainWord = regexp.MustCompile(`^[\pL\d][\pL\d'’%+-]*[.,;:!?]?$`)
	keywords  = strings.Fields("and or not in is if elif else for while return lambda")
)

// isSentence says whether a line that cannot be read is prose. In rules, two
// words are never side by side unless one is a keyword.
func isSentence(message, line string) bool {
	line, _, _ = strings.Cut(line, "#")
	if !strings.HasPrefix(message, "cannot read") || ruleSigns.MatchString(line) {
		return false
	}
	pairs, follows := 0, false
	words := strings.Fields(line)
	for _, word := range words {
		isPlain := plainWord.MatchString(word) && !slices.Contains(keywords, word)
		if isPlain && follows {
			pairs++
		}
		follows = isPlain
	}
	return pairs >= 2 || (pairs == 1 && len(words) == 2 && regexp.MustCompile(`^\p{Lu}\pL+ \pL+\W*$`).MatchString(line))
}

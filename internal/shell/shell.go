// Package shell quotes words for a POSIX shell, so that a command which Riposte
// prints can be pasted whatever the designer has called things.
package shell

import (
	"regexp"
	"strings"

	"riposte/configs"
)

// Spell writes settings as they would be typed in a shell.
func Spell(settings []configs.Setting) string {
	words := make([]string, len(settings))
	for i, s := range settings {
		words[i] = Quote(s.String())
	}
	return strings.Join(words, " ")
}

var harmless = regexp.MustCompile(`^[\pL\pN_.,:=+%/@-]+$`)

// Quote makes text one word for a shell.
func Quote(text string) string {
	if harmless.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

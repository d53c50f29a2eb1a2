// Package shell quotes words for the platform's shell, so that a command which
// Riposte prints can be pasted whatever the designer has called things.
package shell

import (
	"regexp"
	"runtime"
	"strings"
)

var (
	harmless = regexp.MustCompile(`^[\pL\pN_.,:=+%/@-]+$`)
	// PowerShell makes a list at a comma, and takes a leading @ for its own.
	harmlessOnWindows = regexp.MustCompile(`^[\pL\pN_.:=+%/\\-]+$`)
	variable          = regexp.MustCompile(`%([\pL_][\pL\pN_]*)%`)
	beforeQuote       = regexp.MustCompile(`(\\*)("|$)`)
)

// Quote makes text one word for the shell of the platform that Riposte is running on.
func Quote(text string) string {
	if runtime.GOOS == "windows" {
		return quoteForWindows(text)
	}
	return quoteForPOSIX(text)
}

func quoteForPOSIX(text string) string {
	if harmless.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// quoteForWindows uses double quotes, which are all that cmd.exe knows. PowerShell
// reads them alike, unless the text has a quote, a $ or a backtick in it.
func quoteForWindows(text string) string {
	if harmlessOnWindows.MatchString(text) && !variable.MatchString(text) {
		return text
	}
	// The program halves backslashes before a quote, and takes \" for a quote.
	text = beforeQuote.ReplaceAllStringFunc(text, func(match string) string {
		slashes, isQuote := strings.CutSuffix(match, `"`)
		if isQuote {
			return slashes + slashes + `\"`
		}
		return slashes + slashes
	})
	// cmd.exe expands %NAME% even between quotes, but not %"NAME"%.
	text = `"` + variable.ReplaceAllString(text, `%"$1"%`) + `"`
	// It also knows no \", so after one it takes itself to be outside the quotes.
	var word strings.Builder
	inside := false
	for _, r := range text {
		if r == '"' {
			inside = !inside
		} else if !inside && strings.ContainsRune("&|<>^()", r) {
			word.WriteByte('^')
		}
		word.WriteRune(r)
	}
	return word.String()
}

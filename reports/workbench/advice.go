package workbench

import (
	"regexp"
	"strings"
)

var (
	clause       = regexp.MustCompile(`.*?(?:[.;] +|$)`)
	namesAFlag   = regexp.MustCompile(`\s--(?:weapons|fighters|method|duels|show|json|csv|for|only)\b`)
	onAHeading   = regexp.MustCompile(`(?m)^( +).*\s--columns\b.*$`)
	onASheet     = regexp.MustCompile(`give the file as ".*`)
	spareSpacing = regexp.MustCompile(`(?m)\n +$| +$`)
)

// forPage rewords a note or a mistake for the page, which has menus where the commands have flags.
func forPage(text string) string {
	const menus = "press Headings beside the table's name."
	text = onAHeading.ReplaceAllString(text, "${1}To say which heading is which, "+menus)
	text = onASheet.ReplaceAllString(text, menus)
	if !namesAFlag.MatchString(text) {
		return text
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		kept := line[:len(line)-len(strings.TrimLeft(line, " "))]
		for j, part := range clause.FindAllString(line[len(kept):], -1) {
			if i+j == 0 || !namesAFlag.MatchString(" "+part) { // the first says what is wrong
				kept += part
			} else if before, isCut := strings.CutSuffix(kept, "; "); isCut {
				kept = before + ". "
			}
		}
		lines[i] = kept
	}
	return spareSpacing.ReplaceAllString(strings.Join(lines, "\n"), "")
}

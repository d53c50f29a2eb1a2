package configs

import (
	"regexp"
	"strings"
)

// Text that is not UTF-8 is read as Windows-1252, since no file says which old
// encoding it has. These are what the others look like when read that way.
var (
	// Cyrillic, Greek and Asian letters become runs of accented ones.
	accentRun = regexp.MustCompile(`[À-ÖØ-öø-ÿ]{3}|(^|\PL)[À-ÖØ-öø-ÿ]{2}(\PL|$)`)
	// The accented letters of Mac Roman and of central Europe become signs.
	signInWord = regexp.MustCompile(`[\x{80}-\x{9f}\x{fffd}ŠšŽžŸƒˆ˜‡‰]|\pL[‚„†‹›‘’“”•–—™¡-¬¯-¿€Œœ]\pL|\pL[§¿¾¹³¥£]|Ã[\x{80}-¿]`)
	rightSigns = regexp.MustCompile(`(?i)’(s|t|d|m|ll|re|ve)\b|\b([cdjlmnost]|qu|dell|all)’|œ[iu]|\d[dD]?[–—]|º`)
)

// garbled warns of a line that was decoded as Windows-1252 and looks wrong for it.
func garbled(at Place, line string) *Error {
	if tidy := rightSigns.ReplaceAllString(line, " "); !accentRun.MatchString(tidy) && !signInWord.MatchString(tidy) {
		return nil
	}
	doubt := at.Errorf("the letters here look garbled, as the file is in an old encoding such as Windows-1251 or Mac Roman. " +
		`Save it again as UTF-8: in Excel, that is the file type "CSV UTF-8"`)
	doubt.Source = strings.TrimSpace(line)
	return doubt
}

package dice

import (
	"errors"
	"fmt"
)

// Error says why some text cannot be used as dice.
type Error struct {
	Text   string // as given to Parse
	Column int    // where the trouble starts, in runes, counting from 1
	Reason string // the cause and, where it helps, what to write

	twoReadings bool
}

// HasTwoReadings reports that an error is for text that is dice, but could mean different rolls.
func HasTwoReadings(err error) bool {
	e, isDice := errors.AsType[*Error](err)
	return isDice && e.twoReadings
}

// maxQuoted is how many characters of the text a message repeats.
const maxQuoted = 60

func (e *Error) Error() string {
	quoted := fmt.Sprintf("%.*s", maxQuoted, e.Text)
	if len(quoted) < len(e.Text) {
		quoted += "..."
	}
	return fmt.Sprintf("cannot use %q as dice: %s", quoted, e.Reason)
}

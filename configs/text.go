package configs

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// maxFileSize is the size in bytes of the largest study or rule file.
const maxFileSize = 1 << 20

// ReadText returns a text file as UTF-8 with "\n" line ends, whether it was
// saved as UTF-8, UTF-16 or Windows-1252. Its error is an [*Error].
func ReadText(path string) (string, error) {
	text, _, err := ReadTextChecked(path)
	return text, err
}

// ReadTextChecked is [ReadText], with a warning if the text seems to have come out garbled.
func ReadTextChecked(path string) (text string, doubt *Error, err error) {
	data, err := readFile(path, maxFileSize)
	if err != nil {
		return "", nil, err
	}
	return decodeChecked(path, data)
}

// DecodeText is [ReadText] for a file that is already in memory.
func DecodeText(file string, data []byte) (string, error) {
	text, _, err := decodeChecked(file, data)
	return text, err
}

func decodeChecked(file string, data []byte) (text string, doubt *Error, err error) {
	if len(data) > maxFileSize {
		return "", nil, tooLarge(Place{File: file}, maxFileSize)
	}
	return decode(file, data)
}

func readFile(path string, limit int64) ([]byte, error) {
	at := Place{File: path}
	info, err := os.Stat(path)
	switch {
	case path == "":
		return nil, errorf("the file name is empty")
	case err != nil:
		return nil, unreadable(at, err)
	case info.IsDir():
		return nil, at.Errorf("this is a folder, not a file")
	case !info.Mode().IsRegular(): // a pipe or device could keep us waiting for ever
		return nil, at.Errorf("this is not an ordinary file")
	case info.Size() > limit:
		return nil, tooLarge(at, limit)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, unreadable(at, err)
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, limit))
	if err != nil {
		return nil, unreadable(at, err)
	}
	if info, err := f.Stat(); err == nil && info.Size() > limit {
		return nil, tooLarge(at, limit) // it grew while it was read
	}
	return data, nil
}

func unreadable(at Place, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return at.Errorf("there is no such file")
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return at.Errorf("the file cannot be read: %v", err)
}

func tooLarge(at Place, limit int64) error {
	return at.Errorf("the file is too large: the limit is %d MiB", limit>>20)
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n")

// decode returns a file's bytes as text.
func decode(file string, data []byte) (text string, doubt *Error, err error) {
	at := Place{File: file}
	switch {
	case hasPrefix(data, zipMark), hasPrefix(data, "\xd0\xcf\x11\xe0"):
		return "", nil, at.Errorf("this is a spreadsheet or a word processor's document, not plain text: " +
			"save as CSV or .xlsx if it is a table of weapons or fighters, and as plain text otherwise")
	case hasPrefix(data, `{\rtf`):
		return "", nil, at.Errorf("this is rich text (RTF): save it as plain text")
	}
	if wide, unit := wideEncoding(data); wide != nil {
		decoded, err := wide.NewDecoder().Bytes(data)
		if err != nil || len(data)%unit != 0 {
			return "", nil, at.Errorf("the file is cut short or is not plain text: save it again as UTF-8")
		}
		data = decoded
	}
	var b strings.Builder
	// Line by line, because a file that was pasted together can hold both.
	number := 0
	for line := range bytes.Lines(data) {
		number++
		line = bytes.TrimLeft(line, "\ufeff")
		if utf8.Valid(line) {
			b.Write(line)
			continue
		}
		start := b.Len()
		for _, c := range line {
			b.WriteRune(charmap.Windows1252.DecodeByte(c))
		}
		// Old Macs end lines with a bare return, so this may be the whole file.
		for i, part := range strings.Split(b.String()[start:], "\r") {
			if doubt == nil {
				doubt = garbled(Place{File: file, Line: number + i}, part)
			}
		}
	}
	text = lineEnds.Replace(strings.TrimRight(b.String(), "\x1a")) // DOS ends files with Ctrl-Z
	if i := strings.IndexFunc(text, isBinary); i >= 0 {
		at.Line = 1 + strings.Count(text[:i], "\n")
		return "", nil, at.Errorf("this is not plain text (it holds the control character %U): save it as plain text or CSV", text[i])
	}
	return text, doubt, nil
}

func hasPrefix(data []byte, prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }

func isBinary(r rune) bool { return r < ' ' && !strings.ContainsRune("\t\n\v\f", r) }

// wideEncoding recognises UTF-16 and UTF-32, and returns the size of their
// units. It returns nil for anything else.
func wideEncoding(data []byte) (encoding.Encoding, int) {
	little := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	big := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	switch {
	case hasPrefix(data, "\xff\xfe\x00\x00"), hasPrefix(data, "\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), 4
	case hasPrefix(data, "\xff\xfe"):
		return little, 2
	case hasPrefix(data, "\xfe\xff"):
		return big, 2
	}
	// Without a mark, UTF-16 shows in the zero half of each Latin letter and digit.
	var zeros [2]int
	for i, c := range data {
		if c == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case zeros[1] > len(data)/8 && zeros[1] > 4*zeros[0]:
		return little, 2
	case zeros[0] > len(data)/8 && zeros[0] > 4*zeros[1]:
		return big, 2
	}
	return nil, 0
}

package configs

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/gogs/chardet"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxFileSize is the size in bytes of the largest study or rule file.
const maxFileSize = 1 << 20

// ReadText returns a text file as UTF-8 with "\n" line ends, whether it was
// saved as UTF-8, UTF-16 or Windows-1252. Its error is an [*Error].
func ReadText(path string) (string, error) {
	data, err := readFile(path, maxFileSize)
	if err != nil {
		return "", err
	}
	return DecodeText(path, data)
}

// DecodeText is [ReadText] for a file that is already in memory.
func DecodeText(file string, data []byte) (string, error) {
	if len(data) > maxFileSize {
		return "", tooLarge(Place{File: file}, maxFileSize)
	}
	return decode(file, data)
}

// EncodeOver returns text as the bytes that are to replace old, with old's line ends.
// They are UTF-8 unless old was read as Windows-1252. That may have been another old
// encoding, whose letters survive only if they go back the way that they came.
func EncodeOver(file string, old []byte, text string) ([]byte, error) {
	at := Place{File: file}
	was, err := DecodeText(file, old)
	read := encodingOf(old)
	lostZeros := bytes.Contains(old, []byte{0}) && (read == charmap.Windows1252 || read == unicode.UTF8)
	if err != nil || lostZeros || strings.Contains(was, "\ufffd") {
		return nil, at.Errorf("some of this file could not be read, and saving over it would lose that part")
	}
	data := []byte(text)
	if bytes.Contains(old, []byte("\r\n")) {
		data = []byte(strings.ReplaceAll(text, "\n", "\r\n"))
	}
	if read == charmap.Windows1252 && strings.ContainsFunc(was, func(r rune) bool { return r > '\x7f' }) {
		data, _ = charmap.Windows1252.NewEncoder().Bytes(data) // a failure shows below
	}
	if again, err := DecodeText(file, data); err != nil {
		return nil, err
	} else if again != text {
		return nil, at.Errorf("this file is in an old encoding, which cannot hold the letters that you added: " +
			"save it as UTF-8 in a text editor first")
	}
	return data, nil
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

// evenText gives one kind of line end. It drops byte-order marks, of which joined files
// have several, and the lone zeros that pad the letters of UTF-16 that has no mark.
var evenText = strings.NewReplacer("\ufeff", "", "\x00\x00", "\x00", "\x00", "",
	"\r\x00\n", "\n", "\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n")

var unicodeForms = map[string]encoding.Encoding{
	"UTF-8":    unicode.UTF8,
	"UTF-16LE": unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	"UTF-16BE": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
}

// encodingOf is the form of Unicode that the detector finds, or else Windows-1252.
// Its choice among the old encodings is too often wrong for a file of a few lines.
func encodingOf(data []byte) encoding.Encoding {
	ended := append(slices.Clip(data), '\n')               // or a last é would pass for the start of a letter in UTF-8
	found, _ := chardet.NewTextDetector().DetectAll(ended) // its one error is to find none
	for _, f := range found {
		if e := unicodeForms[f.Charset]; e != nil {
			return e
		}
	}
	return charmap.Windows1252
}

// decode returns a file's bytes as text.
func decode(file string, data []byte) (string, error) {
	at := Place{File: file}
	switch {
	case hasPrefix(data, officeMark) && bytes.Contains(data, []byte(encryptedMark)):
		return "", at.Errorf("this file is encrypted: save a copy of it that has no password")
	case hasPrefix(data, zipMark), hasPrefix(data, officeMark):
		return "", at.Errorf("this is a spreadsheet or a word processor's document, not plain text: " +
			"save as CSV or .xlsx if it is a table of weapons or fighters, and as plain text otherwise")
	case hasPrefix(data, `{\rtf`):
		return "", at.Errorf("this is rich text (RTF): save it as plain text")
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(encodingOf(data).NewDecoder()), data)
	if err != nil {
		return "", at.Errorf("this is not plain text: save it again as UTF-8")
	}
	text := evenText.Replace(strings.TrimRight(string(data), "\x1a")) // DOS ends files with Ctrl-Z
	if i := strings.IndexFunc(text, isBinary); i >= 0 {
		at.Line = 1 + strings.Count(text[:i], "\n")
		return "", at.Errorf("this is not plain text (it holds the control character %U): save it as plain text or CSV, in UTF-8", text[i])
	}
	return text, nil
}

func hasPrefix(data []byte, prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }

func isBinary(r rune) bool { return r < ' ' && !strings.ContainsRune("\t\n\v\f", r) }

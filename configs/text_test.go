package configs

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"
)

func wide(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func writeFile(t *testing.T, name, data string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(data), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestReadText(t *testing.T) {
	const want = "épée\n4–5\n"
	for _, data := range []string{
		want, "\ufeff" + want, "épée\r\n4–5\r\n", "épée\r4–5\r", want + "\x1a",
		"\xe9p\xe9e\r\n4\x965\r\n", "épée\n4\x965\n",
		wide(want, binary.LittleEndian), wide("\ufeff"+want, binary.LittleEndian),
		wide(want, binary.BigEndian), wide("\ufeff"+want, binary.BigEndian),
	} {
		if got, err := ReadText(writeFile(t, "f", data)); got != want || err != nil {
			t.Errorf("%q = %q, %v", data, got, err)
		}
	}
	if got, err := ReadText(writeFile(t, "f", strings.Repeat("x", maxFileSize))); len(got) != maxFileSize {
		t.Errorf("a file at the limit: %v", err)
	}
	for path, want := range map[string]string{
		t.TempDir():                        "folder",
		filepath.Join(t.TempDir(), "none"): "no such file",
		writeFile(t, "big", strings.Repeat("x", maxFileSize+1)): "1 MiB",
		writeFile(t, "w.xlsx", "PK\x03\x04\x14\x00"):            "save as CSV",
		writeFile(t, "w.png", "\x89PNG\r\n\x1a\n\x00\x00\x00"):  "not plain text",
		writeFile(t, "cut", "\xff\xfea\x00b"):                   "cut short",
	} {
		_, err := ReadText(path)
		wantError(t, path, err, path, want)
	}
}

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

// One odd letter is all that a detector has to go by, and it may come late.
func TestOneLetterInEachEncoding(t *testing.T) {
	for word, western := range map[string]string{
		"café": "caf\xe9", "Bär": "B\xe4r", "Niño": "Ni\xf1o", "cœur": "c\x9cur", "Groß": "Gro\xdf", "Ægir": "\xc6gir",
		"Thief’s": "Thief\x92s", "“Sting”": "\x93Sting\x94", "1–6": "1\x966", "—": "\x97", "½": "\xbd", "£5": "\xa35",
		"меч": "", "я": "", "剣": "", "검": "", "Łuk": "", "ξίφος": "", "חרב": "", "🗡": "", "−1": "", "a~{b": "a~{b",
	} {
		for _, frame := range []string{
			"name,damage,cap\n@,1d6,8\n", "title: @\nrules: roll-over\n", "damage;cap;name\n1d6;8;@",
			"name,hp\n" + strings.Repeat("goblin archer,7\n", 100) + "@,9\n",
		} {
			want := strings.Replace(frame, "@", word, 1)
			marked := "\ufeff" + want
			saved := []string{want, marked, wide(marked, binary.LittleEndian), wide(marked, binary.BigEndian)}
			if western != "" {
				saved = append(saved, strings.Replace(frame, "@", western, 1))
			}
			for _, data := range saved {
				if got, err := DecodeText("f", []byte(data)); got != want {
					t.Errorf("%.60q is read as %.60q, %v", data, got, err)
				}
			}
		}
	}
}

func TestReadText(t *testing.T) {
	const want = "name,damage\népée,4–5\n"
	for _, data := range []string{
		want, "\ufeff" + want, "name,damage\r\népée,4–5\r\n", "name,damage\répée,4–5\r", want + "\x1a",
		"name,damage\r\n\xe9p\xe9e,4\x965\r\n",
		wide("\ufeff"+want, binary.LittleEndian),
		wide("\ufeff"+want, binary.BigEndian),
	} {
		if got, err := ReadText(writeFile(t, "f", data)); got != want || err != nil {
			t.Errorf("%q = %q, %v", data, got, err)
		}
	}
	if got, err := ReadText(writeFile(t, "f", strings.Repeat("x", maxFileSize))); len(got) != maxFileSize {
		t.Errorf("a file at the limit: %v", err)
	}
	for _, order := range []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian} {
		if got, err := DecodeText("f", []byte(wide("épée,½\r\n4\r\n", order))); got != "épée,½\n4\n" {
			t.Errorf("UTF-16 with no mark is read as %q, %v", got, err)
		}
		_, err := DecodeText("f", []byte(wide("4–5\n", order)))
		wantError(t, "a dash in UTF-16 with no mark", err, "f:1", "UTF-8")
	}
	if got, _ := DecodeText("cut", []byte("\xff\xfe1\x002")); got != "1\ufffd" {
		t.Errorf("12, cut short, is read as %q", got)
	}
	for path, want := range map[string]string{
		writeFile(t, "wiped", "1\x00\x002"):                     "not plain text",
		t.TempDir():                                             "folder",
		filepath.Join(t.TempDir(), "none"):                      "no such file",
		writeFile(t, "big", strings.Repeat("x", maxFileSize+1)): "1 MiB",
		writeFile(t, "w.xlsx", "PK\x03\x04\x14\x00"):            "save as CSV",
		writeFile(t, "w.png", "\x89PNG\r\n\x1a\n\x00\x00\x00"):  "not plain text",
	} {
		_, err := ReadText(path)
		wantError(t, path, err, path, want)
	}
}

package configs

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"
)

// book makes a workbook of sheets, given as a name and then its rows' XML.
// Style 1 is a date and style 2 a percentage.
func book(sheets ...string) []byte {
	const space = ` xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
	var names, links string
	parts := map[string]string{
		"_rels/.rels": `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="r" ` +
			`Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
		"xl/styles.xml":        `<styleSheet` + space + `><cellXfs><xf numFmtId="0"/><xf numFmtId="16"/><xf numFmtId="9"/></cellXfs></styleSheet>`,
		"xl/sharedStrings.xml": `<sst` + space + ` count="3"><si><t>Monster</t></si><si><t>hp</t></si><si><r><t>Ép</t></r><r><t>ée</t></r></si></sst>`,
	}
	for i := 0; i < len(sheets); i += 2 {
		names += fmt.Sprintf(`<sheet name="%s" sheetId="%d" r:id="r%d"/>`, sheets[i], i+1, i)
		rows, merges, _ := strings.Cut(sheets[i+1], "</sheetData>")
		links += fmt.Sprintf(`<Relationship Id="r%d" Target="worksheets/s%[1]d.xml"/>`, i)
		parts[fmt.Sprintf("xl/worksheets/s%d.xml", i)] = "<worksheet" + space + "><sheetData>" + rows + "</sheetData>" + merges + "</worksheet>"
	}
	parts["xl/workbook.xml"] = `<workbook` + space + ` xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><sheets>` + names + "</sheets></workbook>"
	parts["xl/_rels/workbook.xml.rels"] = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` + links + "</Relationships>"
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, text := range parts {
		part, _ := archive.Create(name)
		io.WriteString(part, text)
	}
	archive.Close()
	return data.Bytes()
}

// monster is a sheet with one row, whose hp is a cell's attributes and contents.
func monster(cell string) string {
	return `<row r="2"><c r="B2" t="s"><v>0</v></c><c r="D2" t="s"><v>1</v></c></row><row r="4"><c r="B4" t="s"><v>2</v></c><c r="D4"` + cell + `</c></row>`
}

func readBook(path string, data []byte) string {
	tables, err := TableFiles{Fighters: path}.Read(func(string) ([]byte, error) { return data, nil })
	if err != nil {
		return err.Error()
	}
	text := ""
	for _, r := range tables.Fighters.Rows {
		text += fmt.Sprintf("%v %s %v ", r.At, r.Name, r.Fields)
	}
	return text + fmt.Sprint(tables.Fighters.Doubts)
}

func TestWorkbookCells(t *testing.T) {
	for cell, want := range map[string]string{
		` t="str"><f>""</f><v></v>`:    "Épée [] []",
		`><f>1-1</f><v>0</v>`:          "[hp=0]",
		`><v>0.30000000000000004</v>`:  "b.xlsx#S:4:2 Épée [hp=0.3] []",
		`><f>1+6</f><v>7</v>`:          "[hp=7]",
		`><f>1+6</f><v></v>`:           Uncalculated,
		` s="1"><v>46028</v>`:          "[hp=2026-01-06]",
		` s="2"><v>0.45</v>`:           "[hp=45%]",
		` t="b"><v>1</v>`:              "[hp=true]",
		` t="e"><v>#REF!</v>`:          "[hp=#REF!]",
		` t="s"><v>-1</v>`:             "cannot be read",
		` t="s"><v>9</v>`:              "cannot be read",
		`><v>1</v></c></row><row><c <`: "cannot be read",

		` t="inlineStr"><is><r><t>1d6</t></r><r><t>+2</t></r></is>`: "[hp=1d6+2]",
	} {
		if got := readBook("b.xlsx", book("S", monster(cell))); !strings.Contains(got, want) {
			t.Errorf("%s is read as %s, want %s", cell, got, want)
		}
	}
}

func TestWorkbookSheets(t *testing.T) {
	one, two := monster("><v>1</v>"), monster("><v>2</v>")
	const title = `<row r="1"><c r="B1" t="inlineStr"><is><t>Monsters</t></is></c></row>`
	merge := func(cells string) string {
		return `</sheetData><mergeCells><mergeCell ref="` + cells + `"/></mergeCells>`
	}
	for _, c := range []struct {
		path string
		data []byte
		want string
	}{
		{"b.xlsx", book("Cover", "", "Old", one, "New", two), `[hp=1] [b.xlsx: only the sheet "Old" is read. For another, give the file as "b.xlsx#New"]`},
		{"b.xlsx", book(`Fighters" state="hidden`, one, "New", two), "[hp=2] []"},
		{"b.xlsx", book("Cover", "", `Old" state="hidden`, one), "[hp=1] []"},
		{"b.xlsx", book("Weapons", one, "Beasts", two), "[hp=2] []"},
		{"b.xlsx", book("New", "<row><c <", "Old", one), "b.xlsx#New: this sheet cannot be read"},
		{"b.xlsx", book("S", title+one+merge("B1:D1")), "[hp=1] []"},
		{"b.xlsx", book("S", strings.Repeat(`<row r="1"><c r="XFD1"/></row><row r="2"><c r="XFD2"/></row>`, 200)), "too large"},
		{"b.xlsx", []byte(officeMark + "..." + wide("EncryptedPackage", binary.LittleEndian)), "encrypted"},
		{"b.xlsx#new", book("Old", one, "New", two), "[hp=2] []"},
		{"b.xlsx", book("Old", one, "Fighters", two), "[hp=2] []"},
		{"b.xlsx#Nwe", book("Old", one, "New", two), `Did you mean "New"?`},
		{"b.xlsx", book("Cover", ""), `no column is headed "name"`},
		{"b.xlsx", book("S", one)[:200], "damaged"},
		{"b.xlsx", book("S", strings.Repeat(" ", maxUnpackedSize)), "too large"},
	} {
		if got := readBook(c.path, c.data); !strings.Contains(got, c.want) {
			t.Errorf("%s is read as %s, want %s", c.path, got, c.want)
		}
	}
}

func FuzzSheet(f *testing.F) {
	f.Add(monster(` s="1"><v>46028</v>`))
	f.Fuzz(func(t *testing.T, sheet string) {
		if got := readBook("b.xlsx", book("S", sheet)); !strings.Contains(got, "b.xlsx") && got != "[]" {
			t.Errorf("no place in %s", got)
		}
	})
}

func TestStudyWithTables(t *testing.T) {
	study, err := ParseStudy("s/my.yaml", []byte("%YAML 1.2\n---\nrules: x\nfighters: book.xlsx#Monsters\ncolumns:\n  ac: Armor Class\n  hp: HP\n"+
		"vary:\n  a.weapon: [\"Crossbow, heavy\", axe]\n  a.damage: [\"d{1,2}\", \"d{0..9}\"]\n"))
	if err != nil {
		t.Fatal(err)
	}
	s := study.Sections[0]
	got := fmt.Sprintln(filepath.ToSlash(s.Fighters.Text), s.Columns)
	for _, setting := range s.Vary {
		axis, err := setting.Expand(nil)
		got += fmt.Sprint(axis.Steps, err)
	}
	if got != "s/book.xlsx#Monsters ac=Armor Class, hp=HP\n[[a.weapon=Crossbow, heavy] [a.weapon=axe]] <nil>[[a.damage=d{1,2}] [a.damage=d{0..9}]] <nil>" {
		t.Error(got)
	}
}

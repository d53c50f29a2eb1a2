package configs

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/thedatashed/xlsxreader"
)

const (
	zipMark         = "PK\x03\x04"
	officeMark      = "\xd0\xcf\x11\xe0" // of .xls, .doc, and an encrypted .xlsx
	maxUnpackedSize = 64 << 20
	maxSheetColumns = 1000
)

// CutSheet splits a path such as "book.xlsx#Monsters". The sheet is "" if none is named.
func CutSheet(path string) (file, sheet string) {
	for i, c := range path {
		if c == '#' && hasExtension(path[:i], ".xlsx", ".xlsm") {
			return path[:i], path[i+1:]
		}
	}
	return path, ""
}

// A workbook is an .xlsx file. The library that reads it is a small one,
// because the full-featured one adds more than a megabyte to the compressed
// browser build. What it would misread is looked for in inspect.
type workbook struct {
	*xlsxreader.XlsxFileCloser
	file    string
	percent map[string]bool // by the number of a cell's style
}

func openWorkbook(file string, data []byte) (*workbook, error) {
	at := Place{File: file}
	unusable := at.Errorf("this is not an .xlsx workbook, or it is damaged: save it again as .xlsx, or save as CSV")
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, unusable
	}
	w, size := &workbook{file: file}, uint64(0)
	for _, f := range archive.File { // archive/zip holds each part to the size that it declares
		if size += min(f.UncompressedSize64, maxUnpackedSize+1); size > maxUnpackedSize {
			return nil, at.Errorf("the workbook is too large: the limit is %d MiB unpacked. Save the one sheet as CSV", maxUnpackedSize>>20)
		}
	}
	if w.percent, err = percentStyles(archive); err != nil || !stringCountIsSound(archive) {
		return nil, unusable
	}
	if w.XlsxFileCloser, err = xlsxreader.OpenReaderZip(&zip.ReadCloser{Reader: zip.Reader{File: archive.File}}); err != nil {
		return nil, unusable
	}
	return w, nil
}

func readPart(archive *zip.Reader, name string, into any) error {
	part, err := archive.Open(name)
	if err != nil {
		return err
	}
	defer part.Close()
	return xml.NewDecoder(part).Decode(into)
}

// stringCountIsSound checks a number that the library allocates by.
func stringCountIsSound(archive *zip.Reader) bool {
	for _, f := range archive.File {
		var table struct {
			Count uint32 `xml:"count,attr"`
		}
		if strings.EqualFold(f.Name, "xl/sharedStrings.xml") && (readPart(archive, f.Name, &table) != nil || table.Count > maxUnpackedSize/16) {
			return false
		}
	}
	return true
}

var formatLiterals = regexp.MustCompile(`\\.|"[^"]*"`)

// percentStyles finds the styles that show 0.45 as 45%.
func percentStyles(archive *zip.Reader) (map[string]bool, error) {
	type format struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var styles struct {
		Formats []format `xml:"numFmts>numFmt"`
		Cells   []format `xml:"cellXfs>xf"`
	}
	err := readPart(archive, "xl/styles.xml", &styles)
	formats := map[int]bool{9: true, 10: true} // built in
	for _, f := range styles.Formats {
		formats[f.ID] = strings.Contains(formatLiterals.ReplaceAllString(f.Code, ""), "%")
	}
	percent := map[string]bool{}
	for i, style := range styles.Cells {
		percent[strconv.Itoa(i)] = formats[style.ID]
	}
	return percent, err
}

var cellName = regexp.MustCompile(`^[A-Z]{1,3}[1-9]\d{0,6}$`)

// inspect makes sure that a sheet is whole, and returns the text of the cells
// that the library does not give as the designer sees them.
func (w *workbook) inspect(sheet string) (shown map[string]string, err error) {
	var contents struct {
		Cells []struct {
			Name    string    `xml:"r,attr"`
			Type    string    `xml:"t,attr"`
			Style   string    `xml:"s,attr"`
			Value   string    `xml:"v"`
			Formula *struct{} `xml:"f"`
			Runs    []string  `xml:"is>r>t"`
		} `xml:"sheetData>row>c"`
	}
	f := w.GetSheetFileForSheetName(sheet)
	if f == nil {
		return nil, fs.ErrNotExist
	}
	if err := readPart(&zip.Reader{File: []*zip.File{f}}, f.Name, &contents); err != nil {
		return nil, err
	}
	shown = map[string]string{}
	for _, c := range contents.Cells {
		n, err := strconv.ParseFloat(c.Value, 64)
		switch {
		case !cellName.MatchString(c.Name), c.Type == "s" && n < 0:
			return nil, fs.ErrInvalid
		case c.Runs != nil:
			shown[c.Name] = strings.Join(c.Runs, "")
		case c.Formula != nil && c.Value == "" && c.Type != "str":
			shown[c.Name] = "=(a formula that was never worked out)"
		case err == nil && w.percent[c.Style] && (c.Type == "" || c.Type == "n"):
			shown[c.Name] = asShown(100*n) + "%"
		}
	}
	return shown, nil
}

// asShown keeps the 15 digits that a spreadsheet does, so 0.1*3 is 0.3.
func asShown(n float64) string {
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'e', 14, 64), 64)
	return strconv.FormatFloat(n, 'f', -1, 64)
}

// rows gives each cell the place file#sheet:row:column.
func (w *workbook) rows(sheet string) ([]row, error) {
	name := w.file + "#" + sheet
	shown, err := w.inspect(sheet)
	cells := map[Place]string{}
	if err == nil {
		for r := range w.ReadRows(sheet) {
			err = cmp.Or(err, r.Error)
			for _, c := range r.Cells {
				n, notNumber := strconv.ParseFloat(c.Value, 64)
				if c.Type == xlsxreader.TypeBoolean {
					c.Value = strconv.FormatBool(n != 0)
				} else if c.Type == xlsxreader.TypeNumerical && notNumber == nil {
					c.Value = asShown(n)
				}
				cells[Place{name, r.Index, c.ColumnIndex() + 1}] = c.Value
			}
		}
	}
	if err != nil {
		return nil, Place{File: name}.Errorf("this sheet cannot be read: save the workbook again as .xlsx, or save the sheet as CSV")
	}
	for cell, text := range shown {
		digits := strings.IndexAny(cell, "123456789")
		line, _ := strconv.Atoi(cell[digits:])
		cells[Place{name, line, xlsxreader.Cell{Column: cell[:digits]}.ColumnIndex() + 1}] = text
	}
	byLine := map[int]row{}
	for at, text := range cells {
		if text = oneLine(unquote(text)); text == "" {
			continue
		}
		if at.Column < 1 || at.Column > maxSheetColumns || len(byLine) > 2*maxRows {
			return nil, Place{File: name}.Errorf("this sheet is too large: the limits are %d rows and %d columns", maxRows, maxSheetColumns)
		}
		r := byLine[at.Line]
		for len(r) < at.Column {
			r = append(r, Word{At: Place{name, at.Line, len(r) + 1}})
		}
		r[at.Column-1].Text, byLine[at.Line] = text, r
	}
	var rows []row
	for _, line := range slices.Sorted(maps.Keys(byLine)) {
		if r := byLine[line]; !strings.HasPrefix(r[0].Text, "# ") {
			rows = append(rows, r)
		}
	}
	return rows, nil
}

// findSheet finds the table in a workbook: on the sheet asked for, on the one
// named for its kind, or on the first that has one, with a warning if others do.
func (k tableKind) findSheet(file, asked string, data []byte) (p *problems, t *table, doubt *Error, err error) {
	w, err := openWorkbook(file, data)
	if err != nil {
		return nil, nil, nil, err
	}
	defer w.Close()
	sheets := w.Sheets
	if sheet, found := Find(cmp.Or(asked, k.noun+"s"), sheets); found {
		sheets = []string{sheet}
	} else if asked != "" {
		return nil, nil, nil, Place{File: file}.Errorf("the workbook has no sheet %s. %s", quote(asked), Suggest(asked, sheets))
	}
	var used string
	for _, sheet := range sheets {
		rows, unread := w.rows(sheet)
		err = cmp.Or(err, unread)
		if found := k.headed(rows); found != nil && t == nil {
			t, used = found, sheet
		} else if found != nil {
			doubt = Place{File: file}.Errorf("only the sheet %s is read. For another, give the file as %s", quote(used), quote(file+"#"+sheet))
			break
		}
	}
	if t == nil {
		return nil, nil, nil, cmp.Or(err, error(k.noNames(Place{File: file})))
	}
	// A note beside the table is no more than an unheaded column.
	for _, r := range t.below {
		for len(t.headings) < len(r) {
			t.headings = append(t.headings, Word{At: r[len(t.headings)].At})
		}
	}
	return newProblems(file, ""), t, doubt, nil
}

package configs

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

const (
	zipMark         = "PK\x03\x04"
	officeMark      = "\xd0\xcf\x11\xe0" // of .xls, .doc, and an encrypted .xlsx
	encryptedMark   = "E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00a\x00c\x00k\x00a\x00g\x00e\x00"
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

// A workbook is an .xlsx file.
type workbook struct {
	*excelize.File
	file    string
	isStale bool                 // a program wrote it, and left its formulas for a spreadsheet to work out
	formats map[int]numberFormat // by style
}

func damaged(file string) error {
	return Place{File: file}.Errorf("this is not an .xlsx workbook, or it is damaged: save it again as .xlsx, or save as CSV")
}

func openWorkbook(file string, data []byte) (*workbook, error) {
	// With the two limits equal, nothing is unpacked to disk.
	f, err := excelize.OpenReader(bytes.NewReader(data),
		excelize.Options{RawCellValue: true, UnzipSizeLimit: maxUnpackedSize, UnzipXMLSizeLimit: maxUnpackedSize})
	switch {
	case err != nil && strings.Contains(err.Error(), "unzip size"), err == nil && paddedCells(f) > maxRows*maxSheetColumns:
		return nil, Place{File: file}.Errorf("the workbook is too large: the limits are %d MiB unpacked and %d cells, "+
			"with the empty ones. Save the one sheet as CSV", maxUnpackedSize>>20, maxRows*maxSheetColumns)
	case err != nil || len(f.GetSheetList()) == 0:
		return nil, damaged(file)
	}
	calc, _ := f.GetCalcProps() // its sheets were listed from the same part
	return &workbook{f, file, calc.FullCalcOnLoad != nil && *calc.FullCalcOnLoad, map[int]numberFormat{}}, nil
}

var farCell = regexp.MustCompile(`r=["']([A-Za-z]{2,3})(\d+)`)

// paddedCells is about how many cells the library would make. It fills in
// each row up to its last cell, so a small file could take gigabytes.
func paddedCells(f *excelize.File) (cells int) {
	for _, part := range f.Pkg.Range {
		data, _ := part.([]byte)
		lastRow, width := "", 0
		for m := farCell.FindSubmatchIndex(data); m != nil; m = farCell.FindSubmatchIndex(data) {
			if row := string(data[m[4]:m[5]]); row != lastRow {
				lastRow, width = row, 0
			}
			column, _ := excelize.ColumnNameToNumber(string(data[m[2]:m[3]]))
			cells, width, data = cells+max(column-width, 0), max(column, width), data[m[1]:]
		}
	}
	return cells
}

// rank orders the sheets by how likely each is to be the table: named for its
// kind, any other, hidden, and last named for the other kind.
func (k tableKind) rank(w *workbook, sheet string) int {
	isShown, _ := w.GetSheetVisible(sheet)
	switch name := Fold(sheet); {
	case name == k.noun+"s" && isShown:
		return namedSheet
	case name == k.noun+"s":
		return otherSheet + 1
	case name == "weapons" || name == "fighters":
		return otherSheet + 3
	case !isShown:
		return otherSheet + 2
	}
	return otherSheet
}

const namedSheet, otherSheet = 0, 1

// findSheets finds the table in a workbook, on the sheet asked for or else the likeliest
// that has one. The tables of any sheets that are as likely follow it.
func (k tableKind) findSheets(file, asked string, data []byte) (tables []*table, err error) {
	defer func() {
		if recover() != nil { // the library trusts some of a file's numbers
			tables, err = nil, damaged(file)
		}
	}()
	w, err := openWorkbook(file, data)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	sheets := w.GetSheetList()
	if sheet, found := Find(asked, sheets); found {
		sheets = []string{sheet}
	} else if asked != "" {
		return nil, Place{File: file}.Errorf("the workbook has no sheet %s. %s", quote(asked), Suggest(asked, sheets))
	}
	slices.SortStableFunc(sheets, func(a, b string) int { return cmp.Compare(k.rank(w, a), k.rank(w, b)) })
	for _, sheet := range sheets {
		if tables != nil && k.rank(w, sheet) != k.rank(w, tables[0].sheet) {
			break
		}
		rows, err := w.rows(sheet)
		if err != nil && tables == nil { // a later sheet must not stand in for it
			return nil, err
		}
		if t := k.headed(rows); t != nil {
			t.sheet, tables = sheet, append(tables, t)
		} else if k.rank(w, sheet) == namedSheet {
			break
		}
	}
	if tables == nil {
		return nil, k.noNames(Place{File: file})
	}
	return tables, nil
}

package configs

import (
	"cmp"
	"slices"
)

// An Outline is what there is to choose from in a table, whether or not the table can be read as it is.
type Outline struct {
	Sheets   []string // of a workbook
	Sheet    string   // the one that the headings are from
	Headings []string // as they are written
	Paired   []string // for each heading, the folded field that Columns gives it, or ""
}

// Outline looks over the bytes of the weapon file or, if there is none, the fighter file.
func (f TableFiles) Outline(data []byte) (o Outline, err error) {
	pairs, _ := parseColumns(f.Columns) // whatever is wrong with them is about to be replaced
	k := weaponKind.paired(pairs)
	if f.Weapons == "" {
		k = fighterKind.paired(pairs)
	}
	file, sheet := CutSheet(cmp.Or(f.Weapons, f.Fighters))
	var rows []row
	if keys := k.keysIn(file, data); keys != nil {
		rows = []row{keys}
	} else if hasPrefix(data, zipMark) {
		rows, err = k.sheetRows(&o, file, sheet, data)
	} else {
		rows, err = k.textRows(file, data)
	}
	for _, cell := range k.headingRow(rows) {
		if heading := Fold(cell.Text); heading != "" {
			field := ""
			for _, pair := range pairs {
				if pair[1] == heading || pair[0] == heading && field == "" && k.headingRow(rows).column(pair[1]) < 0 {
					field = pair[1-slices.Index(pair[:], heading)]
				}
			}
			o.Headings, o.Paired = append(o.Headings, trim(cell.Text)), append(o.Paired, field)
		}
	}
	return o, err
}

// headingRow is the row that would be read as the headings or, with no names to go by, the first full one.
func (k tableKind) headingRow(rows []row) (best row) {
	if at, _, _ := k.findHeadings(rows); at >= 0 {
		return rows[at]
	}
	for _, r := range rows {
		if r.filled() > best.filled() && !slices.ContainsFunc(r, isValue) {
			best = r
		}
	}
	return best
}

// keysIn lists the keys of a JSON or YAML file's objects, or gives nil for any other.
func (k tableKind) keysIn(file string, data []byte) (keys row) {
	text, _ := decode(file, data)
	d := &document{problems: newProblems(file, text), noun: k.noun}
	if root := objectsIn(d, unfence(text)); root != nil {
		for _, object := range k.objects(d, root) {
			if !isObject(object.value) {
				continue
			}
			for _, e := range d.entries(object.value) {
				if heading := headingOf(e.key.Text); keys.column(heading) < 0 {
					keys = append(keys, Word{heading, e.key.At})
				}
			}
		}
	}
	return keys
}

func (k tableKind) textRows(file string, data []byte) (best []row, err error) {
	text, err := decode(file, data)
	for _, separator := range separators {
		if rows, _ := splitCells(file, unfence(text), separator); k.headingRow(rows).filled() > k.headingRow(best).filled() {
			best = rows
		}
	}
	return best, err
}

func (k tableKind) sheetRows(o *Outline, file, asked string, data []byte) (rows []row, err error) {
	defer func() {
		if recover() != nil { // as in findSheets
			rows, err = nil, damaged(file)
		}
	}()
	w, err := openWorkbook(file, data)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	o.Sheets = w.GetSheetList()
	if found, _ := k.findSheets(file, asked, data); len(found) > 0 {
		asked = found[0].sheet
	}
	sheet, isFound := Find(asked, o.Sheets)
	if o.Sheet = sheet; !isFound {
		o.Sheet = o.Sheets[0]
	}
	return w.rows(o.Sheet)
}

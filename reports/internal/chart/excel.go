package chart

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"strings"
	"unicode"
)

// likeDate matches labels that Excel would make a date or a time of: 1/2, 1-6, 3:1, 6-Mar.
var likeDate = regexp.MustCompile(`(?i)^\d+( \d+)?( ?[-/:] ?\d+(\.\d+)?)+$|^\d+(\.\d+){2}$|^(\d+[-/ ]?)?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}([-/ ]?\d+)?$|^\d+ ?[ap]m?$`)

// ForExcel rewrites what CSV gave so that Excel opens it rightly, or returns nil
// if it does already. Excel needs a byte-order mark to keep accents, and ="1/2"
// to keep a label from becoming a date. Both would trip a script, which is why
// this is a second file.
func ForExcel(plain []byte) []byte {
	rows, _ := csv.NewReader(bytes.NewReader(plain)).ReadAll() // CSV wrote it
	isNeeded := bytes.ContainsFunc(plain, func(r rune) bool { return r > unicode.MaxASCII })
	for _, row := range rows {
		for i, cell := range row {
			if likeDate.MatchString(cell) && strings.ContainsAny(cell, "0123456789") {
				row[i], isNeeded = `="`+cell+`"`, true
			}
		}
	}
	if !isNeeded {
		return nil
	}
	out := bytes.NewBufferString("\ufeff")
	csv.NewWriter(out).WriteAll(rows) // a buffer cannot fail
	return out.Bytes()
}

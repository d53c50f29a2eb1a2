package workbench

import "testing"

func TestForPageLeavesOutFlags(t *testing.T) {
	for text, want := range map[string]string{
		"x is slow. It gets fewer duels unless --duels says otherwise.":     "x is slow.",
		"the later ones are not plotted; --show adds any of them.":          "the later ones are not plotted.",
		"too large: 1.5 GB. Use --method sample. Lower hp.":                 "too large: 1.5 GB. Lower hp.",
		"give a fighter file\n    A fighter file is given with --fighters.": "give a fighter file",
		"f.star:1: bad\n    x = 1 --y\n        ^":                           "f.star:1: bad\n    x = 1 --y\n        ^",
		"no names\n    Say which, as in --columns name=Title":               "no names\n    To say which heading is which, press Headings beside the table's name.",
		`only "A" is read. For another, give the file as "b.xlsx#B"`:        `only "A" is read. For another, press Headings beside the table's name.`,
	} {
		if got := forPage(text); got != want {
			t.Errorf("%q is %q, want %q", text, got, want)
		}
	}
}

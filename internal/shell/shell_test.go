package shell

import "testing"

func TestQuote(t *testing.T) {
	for text, want := range map[string][2]string{
		"a.skill=5..9":      {"a.skill=5..9", "a.skill=5..9"},
		"a.share=45%..55%":  {"a.share=45%..55%", "a.share=45%..55%"},
		`C:\games\my.star`:  {`'C:\games\my.star'`, `C:\games\my.star`},
		`C:\My Games\`:      {`'C:\My Games\'`, `"C:\My Games\\"`},
		"a.damage=6d6>=5":   {"'a.damage=6d6>=5'", `"a.damage=6d6>=5"`},
		"a.share,rounds":    {"a.share,rounds", `"a.share,rounds"`},
		"thief's knife":     {`'thief'\''s knife'`, `"thief's knife"`},
		`18" sword & board`: {`'18" sword & board'`, `"18\" sword ^& board"`},
		"%TEMP%":            {"%TEMP%", `"%"TEMP"%"`},
		"":                  {"''", `""`},
	} {
		if got := [2]string{quoteForPOSIX(text), quoteForWindows(text)}; got != want {
			t.Errorf("%s is quoted as %s, want %s", text, got, want)
		}
	}
}

package page

import (
	"strings"
	"testing"
)

func TestMarkdownKeepsTextAsText(t *testing.T) {
	for text, want := range map[string]string{
		"free_parries and a.hit": "free_parries and a.hit",
		"_x_ *y* `z` ~~w~~":      "\\_x\\_ \\*y\\* \\`z\\` \\~\\~w\\~\\~",
		"<b>[a](b)|&amp;":        `&lt;b&gt;\[a\](b)\|&amp;amp;`,
		"# not\na heading":       `\# not a heading`,
		"1. not a list":          `1\. not a list`,
		"- nor this":             `\- nor this`,
		"-3 and 1.5 are figures": "-3 and 1.5 are figures",
	} {
		if got := Markdown([]Block{Paragraph(text)}); got != want+"\n" {
			t.Errorf("%q gives %q", text, got)
		}
	}
	if got := Markdown([]Block{Code("```\n<b>")}); !strings.HasPrefix(got, "````text\n") {
		t.Errorf("code can close its own fence: %q", got)
	}
}

func TestHTMLEscapesEveryKindOfBlock(t *testing.T) {
	const bad = `"><script>`
	var out strings.Builder
	err := HTML(&out, bad, []Block{
		Heading{1, bad}, Paragraph(bad), Note(bad), Code(bad), List{{bad, bad, bad, bad}}, Table{[]string{bad}, [][]string{{bad}}},
		Cards{{Figure{Name: bad, Alt: bad, Says: []string{bad}, Commands: []string{bad}}}}, Lead{Paragraph(bad)}, Contents{{bad, "x"}},
		Fold{bad, []Block{Finding{bad, bad, bad, true}}},
	})
	if err != nil || strings.Contains(out.String(), "<script") || strings.Count(out.String(), "&lt;script&gt;") != 24 {
		t.Errorf("%v, %d: %s", err, strings.Count(out.String(), "&lt;script&gt;"), &out)
	}
}

func TestTextAlignsTablesAndDropsControlCodes(t *testing.T) {
	got := Text([]Block{Table{[]string{"name", "share", "note"}, [][]string{{"刀", "5%", "\x1b[31m"}, {"sword", "47.75%", ""}}}})
	if want := "  name    share  note\n  刀         5%   [31m\n  sword  47.75%\n"; got != want {
		t.Errorf("got\n%s", got)
	}
}

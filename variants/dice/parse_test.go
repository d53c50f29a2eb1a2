package dice

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

func mustParse(t testing.TB, text string) *Dice {
	t.Helper()
	d, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

var spellings = []struct{ text, canonical string }{
	{"d20", "1d20"},
	{" 2 D 6\t+\u00a01 ", "2d6+1"},
	{"1D8+1+1D4", "1d8+1+1d4"},
	{"-d4", "-1d4"},
	{"+3", "3"},
	{"007", "7"},
	{"1d6+-1", "1d6-1"},
	{"1d6 - -1", "1d6+1"},
	{"1d6−1–1d4—2", "1d6-1-1d4-2"},
	{"D%", "1d%"},
	{"4Df", "4dF"},
	{"0d6>=5", "0d6>=5"},
	{"2d20K", "2d20kh1"},
	{"2d20kl+5", "2d20kl1+5"},
	{"4d6 k 3", "4d6kh3"},
	{"4d6DL", "4d6dl1"},
	{"4dFdh2", "4dFdh2"},
	{"2d6!!kh1", "2d6!!kh1"},
	{"4d6e6k3", "4d6xkh3"},
	{"5d10!!>=9k3", "5d10!!>=9kh3"},
	{"3d10>=6F1", "3d10>=6df=1"},
	{"1d8 [ Cold  iron ]", "1d8[Cold iron]"},
	{"1-8", "1d8"},
	{"1+-8", "1+-8"},
	{"4d6RO1dl1", "4d6ro=1dl1"},
	{"2d6 ro <= 2", "2d6ro<=2"},
	{"4dFro=-1≥0", "4dFro=-1>=0"},
	{"5d10!!cs>=8", "5d10!!cs>=8"},
	{"6d6≤2+1", "6d6<=2+1"},
	{"5d6!!", "5d6!!"},
	{"1D6X", "1d6x"},
	{"d6x>5", "1d6x"},
	{"6d6 x>=5 >=8", "6d6x>=5cs>=8"},
	{"2d6mi3ma5", "2d6min3max5"},
	{"d6rr1", "1d6rr=1"},
	{"10d10cs>=8", "10d10>=8"},
	{"d{4, 1,2,4}", "1d{1,2,4,4}"},
	{"d{-1,0,1,5..6}", "1d{-1..1,5,6}"},
	{"{d8!, d6!+1}k>=4", "{1d8!,1d6!+1}kh1cs>=4"},
	{"10d10ro1!!k5", "10d10ro=1!!kh5"},
}

func TestSpellings(t *testing.T) {
	for _, c := range spellings {
		if got := mustParse(t, c.text).String(); got != c.canonical {
			t.Errorf("%q is written %q, want %q", c.text, got, c.canonical)
		}
	}
}

var refusals = []struct {
	text   string
	column int
	reason string
}{
	{"", 1, "empty"},
	{"  ", 1, "empty"},
	{"1 2", 3, "missing before a number"},
	{"2d6 3", 5, "missing before a number"},
	{"4d6kh1 2", 8, "missing before a number"},
	{"6d10>=2 0", 9, "missing before a number"},
	{"d%5", 3, "missing before a number"},
	{"2d6 d4", 5, "missing between dice"},
	{"4d6d1", 4, "4d6dl1"},
	{"2d6+", 5, "must follow the last sign"},
	{"-", 2, "must follow the last sign"},
	{"1+--1", 4, "too many signs"},
	{"2d", 3, "number of sides"},
	{"2d-6", 3, "number of sides"},
	{"d00", 2, "at least 1 side"},
	{"1.5", 2, "whole"},
	{"1,000", 2, "commas"},
	{"2d6*2", 4, "added and subtracted"},
	{"(2d6)", 1, "brackets"},
	{"1d20+5>=15", 7, "write {1d20+5}cs>=15 to test the total"},
	{"1−1+é", 5, `"é" makes no sense`},
	{"d6\xff", 3, "makes no sense"},
	{"2d6r1+3", 4, "write 2d6ro1+3 to reroll once, or 2d6rr1+3 to reroll until"},
	{"1d8 radiant", 5, "makes no sense"},
	{"2d6ro", 6, "which faces"},
	{"2d6ro-1", 6, "which faces"},
	{"2d6ro<", 7, "must follow the <"},
	{"6d6=>5", 5, "must follow the ="},
	{"4d6kh-1", 6, "how many dice"},
	{"d1!", 3, "for ever"},
	{"0d1!", 4, "for ever"},
	{"4dF!", 4, "cannot explode"},
	{"d6!5", 4, "highest face"},
	{"d6!!!", 5, "twice"},
	{"5d4x10", 4, "multiply"},
	{"d6xo", 3, "only once"},
	{"d6x>=1", 3, "for ever"},
	{"d6x>6", 3, "no such face"},
	{"d{0,1}x=0", 7, "above 0"},
	{"d6rr<7", 3, "for ever"},
	{"d10000x>1", 1, "million steps"},
	{"d6min5max2", 7, "above the maximum"},
	{"d{}", 3, "faces are whole"},
	{"d{1,2", 6, "faces are whole"},
	{"d{3..1}", 3, "1..3"},
	{"d{0..10000}", 3, "10000 sides"},
	{"{d6,d8", 7, "} is missing"},
	{"{d6,}", 5, "roll is missing"},
	{"{{d6}}", 2, "inside others"},
	{"{d6,d8}!", 8, "inside the braces"},
	{"{4d6+3d8}kh4", 10, "commas"},
	{"{3d6}<=12", 6, "{3d6}cs<=12"},
	{"{100d100,100d100,d6}kh3", 1, "million steps"},
	{"4d6kh3dl1", 7, "twice"},
	{"d6ro1ro2", 6, "twice"},
	{"6d6>2<5", 6, "twice"},
	{"d6min2!", 7, "cannot both"},
	{"d6!ro1", 4, "1d6ro=1!, is a different roll"},
	{"8d4kh4!", 7, "8d4!kh4, is a different roll"},
	{"1+4d6dl1ro1>=5-2", 9, "1+4d6ro=1dl1cs>=5-2, is a different roll"},
	{"4d6>=5kh2+1", 7, "as in 4d6kh2cs>=5+1"},
	{"3d10f1", 5, "a test must come first"},
	{"3d10>=6f>=10", 8, "both a success and a failure"},
	{"1d8[1d10]", 4, "brackets"},
	{"1d6[per level]", 4, "a label changes no dice"},
	{"100d100xkh50", 1, "million steps"},
	{"1001d6", 1, "limit of 1000 dice"},
	{"600d2+600d2", 7, "limit of 1000 dice"},
	{"99999999999999999999d10000!", 1, "limit of 1000 dice"},
	{"d10001", 2, "limit of 10000 sides"},
	{"d18446744073709551622", 2, "limit of 10000 sides"},
	{"1000001", 1, "limit of 1000000"},
	{"d6kh1000001", 5, "limit of 1000000"},
	{"d6>-1000001", 5, "limit of 1000000"},
	{"1000d1000", 1, "million steps"},
	{"500d100kh250", 1, "million steps"},
	{"d10000+d10000+d10000", 15, "million steps"},
	{strings.Repeat("1+", 50) + "1", 101, "limit of 50 parts"},
	{strings.Repeat("1", 2501), 2501, "limit of 2500 characters"},
}

func TestRefusals(t *testing.T) {
	for _, c := range refusals {
		d, err := Parse(c.text)
		var e *Error
		if !errors.As(err, &e) || d != nil {
			t.Errorf("%q gave %v, %v; want an *Error", c.text, d, err)
		} else if e.Text != c.text || e.Column != c.column || !strings.Contains(e.Reason, c.reason) {
			t.Errorf("column %d: %v; want column %d and %q", e.Column, e, c.column, c.reason)
		}
	}
}

func TestErrorSentence(t *testing.T) {
	for text, want := range map[string]string{
		"2d6 3":                   `cannot use "2d6 3" as dice: a + or - is missing before a number; write something like 2d6+3`,
		strings.Repeat("é", 9999): `cannot use "` + strings.Repeat("é", 60) + `..." as dice: it is longer than the limit of 2500 characters`,
	} {
		if _, err := Parse(text); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestCanonicalTextMustFitToo(t *testing.T) {
	text := "d{" + strings.Repeat("1,", (maxLength-4)/2) + "1}"
	if _, err := Parse(text); len(text) != maxLength || err == nil {
		t.Error("String can write more than Parse reads")
	}
	mustParse(t, strings.Replace(text, "1,", "", 1))
}

func FuzzParse(f *testing.F) {
	for _, c := range spellings {
		f.Add(c.text)
	}
	for _, c := range refusals {
		f.Add(c.text)
	}
	f.Fuzz(checkParse)
}

// Steps seldom meet under the fuzzer's small changes, so they are put together here.
func TestStepsInEveryCombination(t *testing.T) {
	random := seeded()
	for range 1500 {
		text := ""
		for _, choices := range []string{
			"|||-|2+|d4+|2d6>=5+", "0d4|d4|2d6|3d4|d20|2d{0,1,1,3}|2dF|{d4,d6!}", "|||ro1|ro<2|rr>3", "||!|!!|x|x=1|e>=3|!!>=3|min2",
			"||k|kh2|kl1|dl1|dh1", "||>=3|>3|cs>3|cs<=2|=1|>=9|cs20", "|||f1|df<2|f<1", "|||[fire]|+1",
		} {
			parts := strings.Split(choices, "|")
			text += parts[random.IntN(len(parts))]
		}
		checkParse(t, text)
	}
}

func checkParse(t *testing.T, text string) {
	d, err := Parse(text)
	if err != nil {
		var e *Error
		if !errors.As(err, &e) || e.Column < 1 || e.Column > utf8.RuneCountInString(text)+1 || strings.Contains(e.Reason, "%!(") {
			t.Fatalf("bad error %#v", err)
		}
		return
	}
	if again := mustParse(t, d.String()); again.String() != d.String() || again.Min() != d.Min() || again.Max() != d.Max() || again.Throw(seeded()) != d.Throw(seeded()) {
		t.Fatalf("%s reads back as %s", d, again)
	}
	if words := d.Describe(); strings.Contains(words, "%!(") {
		t.Fatalf("bad words %s", words)
	}
	total := d.Throw(seeded())
	if shown, _ := d.Show(seeded()); shown != total || total < d.Min() || total > d.Max() {
		t.Fatalf("threw %d and showed %d, of %d..%d", total, shown, d.Min(), d.Max())
	}
	// Slow dice would starve the search.
	if d.Max()-d.Min() < 2000 {
		checkOdds(t, d)
	}
}

// checkOdds checks what holds for all dice.
func checkOdds(t *testing.T, d *Dice) {
	t.Helper()
	sum, mean, last := 0.0, 0.0, d.Min()-1
	for _, c := range d.Odds() {
		if c.Value <= last || c.Value > d.Max() || !(c.P > 0 && c.P <= 1) {
			t.Fatalf("%s: %v after %d, of %d..%d", d, c, last, d.Min(), d.Max())
		}
		sum, mean, last = sum+c.P, mean+c.P*float64(c.Value), c.Value
	}
	if math.Abs(sum-1) > 1e-12 {
		t.Errorf("%s: odds sum to %v", d, sum)
	}
	if size := float64(max(1, -d.Min(), d.Max())); !(math.Abs(mean-d.Mean()) < 1e-9*size) {
		t.Errorf("%s: Mean is %v but the odds give %v", d, d.Mean(), mean)
	}
}

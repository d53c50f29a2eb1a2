package configs

import (
	"math"
	"testing"
)

func TestParseTarget(t *testing.T) {
	inf := math.Inf(1)
	for _, c := range []struct {
		canonical string
		low, high float64
		aim       bool
		typed     []string
	}{
		{"a.share=50%", 0.5, 0.5, true, []string{"a.share == 50 %", "a.share: 50%"}},
		{"a.share=45%..55%", 0.45, 0.55, false, []string{
			"a.share = 45-55%", "a.share=45–55%", "a.share=45% — 55%", "a.share=45−55\u00a0%", "a.share=45..55%",
			"a.share=45%..55", "a.share=45 % to 55 %", "a.share=45%…55%", "a.share=45%...55%", "“a.share=45,0-55,0%”",
		}},
		{"a.fumble=0.5%..7%", 0.005, 0.07, false, []string{"a.fumble=0,5-7%"}},
		{"rounds=..6", -inf, 6, false, []string{"rounds<=6", "rounds ≤ 6", "rounds=<=6", "rounds=…6"}},
		{"a.fumble=0.01..", 0.01, inf, false, []string{"a.fumble>=0,01", "a.fumble=1e-2.."}},
		{"draw=0.001", 0.001, 0.001, true, []string{"draw=1e-3"}},
		{"rounds=3..3", 3, 3, false, []string{"rounds=3-3"}},
	} {
		for _, in := range append(c.typed, c.canonical) {
			got, err := ParseTarget(in)
			if err != nil || got.Low != c.low || got.High != c.high || got.Aim != c.aim || got.String() != c.canonical {
				t.Errorf("%q = %#v, %v, want %s", in, got, err, c.canonical)
			}
		}
	}
	for in, want := range map[string]string{
		"": "metric", "a.share": "metric", "=50%": "metric", "rounds=": "value", "rounds=..": "value", "rounds<=": "value",
		"a.share=55-45%": "above", "rounds=-6": "below 0", "rounds<6": "<=", "rounds=2-": "not a number",
		"a.share=0.45..55%": "both ends", "a.share=45%..0.55": "both ends", "a.share=.4...6": "two things",
		"rounds=1,000": "two things", "rounds=1..2..3": "not a number", "rounds=NaN": "not a number",
	} {
		_, err := ParseTarget(in)
		wantError(t, in, err, want)
	}
}

func FuzzTarget(f *testing.F) {
	for _, seed := range []string{"a.share=50%", "a.share = 45–55 %", "rounds=..6", "x>=0,01", "x=1e-3 to 2", "x=−1…1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		target, err := ParseTarget(text)
		if err != nil {
			return
		}
		if !(target.Low <= target.High) || target.Aim && target.Low != target.High || target.Metric == "" {
			t.Errorf("%#v", target)
		}
		if again, err := ParseTarget(target.String()); err != nil || again != target {
			t.Errorf("%#v reads back as %#v, %v", target, again, err)
		}
	})
}

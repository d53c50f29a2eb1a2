package numeral

import "testing"

func TestASampledChanceNeverPassesForCertain(t *testing.T) {
	for _, c := range []struct {
		figure Figure
		want   string
	}{
		{Figure{0.9996, 0.9977, 0.99993, true}, "99.96%"}, // 2,499 of 2,500, with Wilson's interval
		{Figure{0.0004, 0.00007, 0.0023, true}, "0.04%"},
		{Figure{0.996, 0.978, 0.9993, true}, "99.6%"},
		{Figure{0.00001, -0.005, 0.005, true}, "0.0%"}, // a difference, which may well be 0
	} {
		if digits, brief := c.figure.Digits(), c.figure.Brief(); digits != c.want || brief != c.want {
			t.Errorf("%+v: got %s and %s, want %s", c.figure.Value, digits, brief, c.want)
		}
	}
}

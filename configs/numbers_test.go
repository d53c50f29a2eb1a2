package configs

import "testing"

func checkParser[T comparable](t *testing.T, parse func(string) (T, error), good map[string]T, bad ...string) {
	t.Helper()
	for in, want := range good {
		if got, err := parse(in); err != nil || got != want {
			t.Errorf("%q = %v, %v, want %v", in, got, err, want)
		}
	}
	for _, in := range bad {
		_, err := parse(in)
		wantError(t, in, err)
	}
}

func TestParseNumber(t *testing.T) {
	checkParser(t, ParseNumber, map[string]float64{
		"3": 3, "+3": 3, "−3": -3, "– 3": -3, "0,5": 0.5, ".5": 0.5, "010": 10, "09": 9, "1e3": 1000,
		"0,125": 0.125, "1,25": 1.25, "1.125": 1.125, "1.2500": 1.25, "\u00a07\u200b": 7, "１２": 12, "5.": 5,
	}, "", "-", "NaN", "Inf", "0x10", "1,000", "2.000", "1.250", "-12,500", "1,2,3", "100,200,300", "1 2", "1_0", "1/2", "5%", "1e999", "1e-999", "5,", "--1")
}

func TestParseDuels(t *testing.T) {
	checkParser(t, ParseDuels, map[string]int64{
		"1": 1, "1e6": 1e6, "1_000_000": 1e6, "2M": 2e6, "1.5m": 15e5, "1,5 M": 15e5, "500k": 5e5, "1B": 1e9, "1.1k": 1100,
		"1,000": 1000, "1,000,000": 1e6, "1.000.000": 1e6, "1\u202f000": 1000, "2 million": 2e6, "100B": MaxDuels,
	}, "", "0", "-5", "1.5", "1,5", "100.000", "1,500k", "1,00,0", "100000000001", "1e30", "k", "lots", "1\n2")
}

func TestParsePrecision(t *testing.T) {
	checkParser(t, ParsePrecision, map[string]float64{
		"0.1%": 0.001, "0,1 %": 0.001, "0.001": 0.001, "±1%": 0.01, "0.001%": 0.00001, "49.9%": 0.499,
	}, "", "0", "0.0009%", "50%", "0.5", "0.1", "1", "-1%", "%")
}

func TestParseMethod(t *testing.T) {
	checkParser(t, ParseMethod, map[string]Method{"sample": Sample, " EXACT": Exact, "Auto": Auto}, "", "exat")
}

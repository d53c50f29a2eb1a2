package estimate_test

import (
	"testing"

	"riposte/analysis/estimate"
)

func TestEstimatesPrintOnlySupportedDigits(t *testing.T) {
	t.Parallel()
	share := func(value, low, high float64) *estimate.Estimate {
		return &estimate.Estimate{Value: value, Low: low, High: high, Percent: true}
	}
	for _, c := range []struct {
		e                   *estimate.Estimate
		full, brief, change string
	}{
		{share(0.826612, 0.825871, 0.827353), "82.66% ±0.08", "82.7%", "+82.66 ±0.08"},
		{share(0.8266, 0.802, 0.849), "83% ±3", "83%", "+83 ±3"},
		{share(0, 0, 0.0038), "0% (0% to 0.4%)", "0%", "~"},
		{share(0.0003, 0.0001, 0.00088), "0.03% (0.01% to 0.09%)", "0.03%", "+0.03 (0.01 to 0.09)"},
		{share(-0.001, -0.003, 0.001), "-0.1% ±0.2", "-0.1%", "~"},
		{share(0.3754873724, 0.3754873724, 0.3754873724), "37.55%", "37.5%", "+37.55"},
		{share(0.99996, 0.99996, 0.99996), "99.9960%", "99.996%", "+99.9960"},
		{share(0.05, 0.05, 0.05), "5.00%", "5%", "+5.00"},
		{&estimate.Estimate{Value: 53.4585, Low: 53.4585, High: 53.4585}, "53.459", "53.5", "+53.459"},
		{&estimate.Estimate{Value: 6.53546, Low: 6.49, High: 6.58}, "6.54 ±0.05", "6.5", "+6.54 ±0.05"},
		{nil, "n/a", "n/a", "n/a"},
	} {
		if c.e.String() != c.full || c.e.Brief() != c.brief || c.e.Change() != c.change {
			t.Errorf("%#v prints as %q, %q and %q", c.e, c.e.String(), c.e.Brief(), c.e.Change())
		}
	}
}

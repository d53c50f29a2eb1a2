package configs

import "testing"

func TestSuggestKeepsNamesWhole(t *testing.T) {
	want := `Did you mean "Épée"? The choices are "Sabre, heavy", Épée.`
	if got := Suggest("epee", []string{"Sabre, heavy", "Épée"}); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

package workbench

import (
	"context"
	"net/http"
	"slices"

	"riposte/configs"
	"riposte/variants"
)

// outline sends what the menus for reading a table offer: its sheets, its headings, and the rules' fields.
func (b *Workbench) outline(w http.ResponseWriter, r *http.Request) {
	var answer struct {
		configs.Outline
		Fields []string
	}
	err := b.bounded(r.Context(), resultTime, func(context.Context) error {
		sent, err := readSent(r)
		if err != nil {
			return err
		}
		kind := r.URL.Query().Get("kind")
		table := files{kind: sent.Files[kind]}
		if answer.Outline, err = table.tables(func(string) string { return table[kind].Name }).Outline(table[kind].Data); err != nil {
			return err
		}
		rules, err := b.edition(files{rulesKind: sent.Files[rulesKind]})
		if err == nil {
			answer.Fields = fieldsOf(rules.RuleSet, kind)
		}
		return err
	})
	if err != nil {
		http.Error(w, errorText(err), http.StatusBadRequest)
		return
	}
	sendJSON(w, http.StatusOK, answer)
}

// fieldsOf lists what a column of a kind of table can be, but for the names and notes.
func fieldsOf(rules *variants.RuleSet, kind string) []string {
	fields, held := []string{}, ""
	if kind == "fighters" {
		for _, p := range rules.Stats {
			fields = append(fields, p.Name)
		}
		fields, held = append(slices.DeleteFunc(fields, func(name string) bool { return name == "count" }), "targeting"), "weapon."
	}
	for _, p := range rules.Fields {
		fields = append(fields, held+p.Name)
	}
	return fields
}

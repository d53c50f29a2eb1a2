package workbench

import (
	"context"
	"errors"
	"net/http"
	"path"
	"slices"

	"riposte/reports/workbench/internal/newgame"
	"riposte/reports/workbench/internal/recipes"
	"riposte/variants"
)

// guide is what the page shows a newcomer: examples, questions and recipes.
func guide() map[string]any {
	type example struct{ Name, About string }
	first := []string{"starter", "armour-class", "dice-pool", "d20-party"} // which the first screen has room for
	var examples []example
	for _, name := range slices.Concat(first, variants.ExampleNames(), variants.Names()) {
		if e := (example{name, variants.About(name)}); !slices.Contains(examples, e) {
			examples = append(examples, e)
		}
	}
	return map[string]any{
		"First": examples[:len(first)], "Examples": examples, "Questions": newgame.Questions, "Recipes": recipes.All(),
	}
}

func (b *Workbench) guideRoutes(mux *http.ServeMux) {
	mux.HandleFunc("GET /assets/manual/{file...}", manualFile)
	mux.HandleFunc("POST /start", startGame)
	mux.HandleFunc("POST /recipe", b.addRecipe)
}

func manualFile(w http.ResponseWriter, r *http.Request) {
	data, found := manual()["manual/"+r.PathValue("file")]
	if !found {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", contentTypes[path.Ext(r.URL.Path)])
	w.Write(data)
}

// startGame writes rules from the answers to the questions, or says which answer will not do.
func startGame(w http.ResponseWriter, r *http.Request) {
	var answers map[string]string
	var name, text string
	err := readJSON(r, &answers)
	if err == nil {
		name, text, err = newgame.Write(answers)
	}
	if p, ok := errors.AsType[*newgame.Problem](err); ok {
		sendJSON(w, http.StatusOK, map[string]string{"key": p.Key, "problem": p.Text})
	} else if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
	} else {
		sendJSON(w, http.StatusOK, map[string]string{"name": name, "text": text})
	}
}

// addRecipe sends back some rules with a recipe in them, or why it has no place there.
func (b *Workbench) addRecipe(w http.ResponseWriter, r *http.Request) {
	var asked struct{ Title, Text string }
	err := readJSON(r, &asked)
	i := slices.IndexFunc(recipes.All(), func(r recipes.Recipe) bool { return r.Title == asked.Title })
	if err != nil || i < 0 {
		http.Error(w, "Send a recipe's title, and the rules. "+errorText(err), http.StatusBadRequest)
		return
	}
	var text string
	var lines []int
	err = b.bounded(r.Context(), resultTime, func(context.Context) (err error) {
		text, lines, err = recipes.All()[i].Add(asked.Text)
		return err
	})
	sendJSON(w, http.StatusOK, map[string]any{"text": text, "lines": lines, "problem": errorText(err)})
}

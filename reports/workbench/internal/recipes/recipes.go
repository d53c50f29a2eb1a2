// Package recipes reads the recipes of docs/recipes.md, and adds one to a rule file.
//
// A recipe is a heading, a paragraph, and blocks of rules, each under a caption
// that names one of the places in places.go. The places are found in the file's
// syntax, round four landmarks: count("attack"), the roll labelled "attack",
// count("hit") and hurt(foe, ...). A file that lacks one that is needed, or has
// two, is left alone with the reason: a rule in the wrong place is a wrong number.
package recipes

import (
	"regexp"
	"strings"
	"sync"

	"riposte/docs"
)

// Recipe is one rule that can be added to a game.
type Recipe struct {
	Title, About string // in plain text
	Parts        []Part
}

// Part is some lines of a recipe, and where they go.
type Part struct{ Place, Code string }

// All lists the recipes in the manual's order.
var All = sync.OnceValue(func() (all []Recipe) {
	part := regexp.MustCompile("(?s)\n([^\n]+):\n\n```python\n(.*?)\n```")
	markup := regexp.MustCompile("\\]\\([^)]*\\)|[[*`]")
	for _, section := range strings.Split(strings.ReplaceAll(docs.Recipes, "\r", ""), "\n## ")[1:] {
		paragraphs := strings.Split(section, "\n\n")
		r := Recipe{Title: paragraphs[0], About: strings.ReplaceAll(markup.ReplaceAllString(paragraphs[1], ""), "\n", " ")}
		for _, match := range part.FindAllStringSubmatch(section, -1) {
			r.Parts = append(r.Parts, Part{match[1], match[2]})
		}
		all = append(all, r)
	}
	return all
})

// Package docs carries the manual, for the workbench to show.
package docs

import "embed"

// Pages holds the manual's Markdown, and its pictures.
//
//go:embed *.md images
var Pages embed.FS

// Recipes is recipes.md alone, for a program that has no room for the rest.
//
//go:embed recipes.md
var Recipes string

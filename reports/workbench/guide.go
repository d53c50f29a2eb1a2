package workbench

import "net/http"

// guide is what the page shows a newcomer: examples, questions and recipes.
func guide() map[string]any { return nil }

func guideRoutes(*http.ServeMux) {}

package workbench

import (
	"embed"
	"net/http"
	"path"
)

//go:embed assets/*.js assets/*.css assets/*.svg assets/vendor/*.js assets/vendor/*.txt
var assets embed.FS

// contentTypes is fixed here because package mime asks the Windows registry,
// where scripts are often plain text.
var contentTypes = map[string]string{
	".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml", ".txt": "text/plain; charset=utf-8",
	".png": "image/png", ".csv": "text/csv; charset=utf-8", ".yaml": "application/yaml", ".zip": "application/zip", ".html": "text/html; charset=utf-8",
}

func asset(w http.ResponseWriter, r *http.Request) {
	data, err := assets.ReadFile("assets/" + r.PathValue("file"))
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", contentTypes[path.Ext(r.URL.Path)])
	w.Write(data)
}

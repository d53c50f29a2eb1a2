package workbench

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"mime"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"riposte/analysis"
	"riposte/configs"
	"riposte/reports/internal/chart"
)

var errNoSuchFile = errors.New("there is no such download: ask for study.yaml, or a plot's name with .png or .csv")

func (b *Workbench) download(w http.ResponseWriter, r *http.Request) {
	file := r.PathValue("file")
	var v *view
	var data []byte
	err := b.onView(r, resultTime, func(ctx context.Context, asked *view) (err error) {
		v = asked
		data, err = v.file(ctx, file)
		if err == nil && file == "study.yaml" && r.Method == http.MethodPost && v.unsaved() != "" {
			file = "study.zip"
			data, err = v.studyWithFiles(ctx)
		}
		return err
	})
	switch {
	case errors.Is(err, errNoSuchFile):
		http.Error(w, err.Error(), http.StatusNotFound)
	case errors.Is(err, errBadSettings):
		http.Error(w, strings.Join(slices.Sorted(maps.Values(v.problems)), "\n"), http.StatusBadRequest)
	case err != nil:
		http.Error(w, errorText(err), http.StatusBadRequest)
	default:
		w.Header().Set("Content-Type", contentTypes[path.Ext(file)])
		name := v.rules.Name + "-" + file
		w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
		w.Header().Set("Riposte-File-Name", url.PathEscape(name)) // for the scripts, which have no parser for that
		w.Write(data)
	}
}

func (v *view) file(ctx context.Context, file string) ([]byte, error) {
	extension := path.Ext(file)
	name := strings.TrimSuffix(file, extension)
	if file != "study.yaml" && extension != ".png" && extension != ".csv" {
		return nil, errNoSuchFile
	}
	if extension == ".yaml" {
		l, err := v.glance(ctx)
		if err != nil {
			return nil, err
		}
		return l.study(v.path, v.unsaved()), nil
	}
	isForExcel := strings.HasSuffix(file, ".excel.csv")
	if isForExcel {
		name = strings.TrimSuffix(name, ".excel")
	}
	figures, err := v.figuresLike(ctx, name)
	i := slices.IndexFunc(figures, func(f figure) bool { return f.Name == name })
	switch {
	case err != nil:
		return nil, err
	case i < 0:
		return nil, errNoSuchFile
	case extension == ".png":
		return figures[i].chart().PNG()
	case isForExcel && figures[i].TripsExcel():
		return chart.ForExcel(figures[i].chart().CSV()), nil
	}
	return figures[i].chart().CSV(), nil
}

// figuresLike works out the group of plots that one of some name would be in.
func (v *view) figuresLike(ctx context.Context, name string) ([]figure, error) {
	if name == checkFigure && v.valid() == nil {
		c, err := v.checkView(ctx)
		return c.Figures, err
	}
	if strings.HasPrefix(name, "decisions-") {
		a, err := v.advise(ctx, nil)
		return a.Figures, err
	}
	l, err := v.glance(ctx)
	if err != nil {
		return nil, err
	}
	ask, draw := (*look).atCurves, l.curveFigures
	switch group, _, _ := strings.Cut(name, "-"); {
	case group == "builds":
		b, err := l.now.view.builds(ctx, nil)
		return b.Figures, err
	case group == "points":
		p, err := l.now.view.rate(ctx, nil)
		return p.Figures, err
	case group == "diff" && l.isEdited():
		d, _, err := l.now.atDiff(ctx)
		if err != nil {
			return nil, err
		}
		return l.diffFigures(d), nil
	case group == "team":
		ask, draw = (*look).atParty, l.teamFigures
	case group == "weapons":
		ask, draw = (*look).atWeapons, l.weaponFigures
	}
	if err := l.each(ctx, ask); err != nil {
		return nil, err
	}
	return draw(), nil
}

// studyWithFiles is an archive of the study and every file that it names, since some are nowhere but on the page.
func (v *view) studyWithFiles(ctx context.Context) ([]byte, error) {
	l, err := v.glance(ctx)
	if err != nil {
		return nil, err
	}
	paths, contents := map[string]string{}, map[string][]byte{}
	for _, kind := range slices.Sorted(maps.Keys(v.rules.files)) {
		f := v.rules.files[kind]
		if paths[kind] = f.Name; contents[f.Name] != nil || f.Name == "study.yaml" {
			paths[kind] = kind + "-" + f.Name
		}
		contents[paths[kind]] = append([]byte(f.Text), f.Data...)
	}
	contents["study.yaml"] = l.study(func(kind string) string { return paths[kind] }, "")
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		w, err := archive.Create(name)
		if err != nil {
			return nil, err
		}
		w.Write(contents[name]) // to memory
	}
	err = archive.Close()
	return out.Bytes(), err
}

// study writes a study of the matchup as the page measured it, then of the
// pinned one, then the standard report. Go's quoted strings are YAML's too.
func (l looks) study(path func(kind string) string, unsaved string) []byte {
	v := l.now.view
	var out []byte
	line := func(format string, args ...any) { out = fmt.Appendf(out, format+"\n", args...) }
	set := func(indent string, settings []configs.Setting) {
		if len(settings) > 0 {
			line("%sset:", indent)
		}
		for _, s := range settings {
			line("%s  %s: %s", indent, scalar(s.Path), scalar(s.Value))
		}
	}
	section := func(title string, q analysis.Question, settings []configs.Setting) {
		line("  - title: %s", title)
		set("    ", settings)
		line("    show: [a.share, a.win, b.win, draw, unfinished, rounds]")
		line("    method: %s", q.Method)
		if q.Method == configs.Sample {
			line("    duels: %d", q.Duels)
		}
	}
	line(`# A study: run it with "simulate report FILE.yaml".`)
	if unsaved != "" {
		line("# %s", strconv.Quote(unsaved))
	}
	line("format: 1")
	line("title: %s", scalar(v.rules.Name+", from the workbench"))
	line("rules: %s", scalar(path(rulesKind)))
	for pair := range slices.Chunk(v.rules.files.tables(path).Flags(), 2) {
		line("%s: %s", strings.TrimPrefix(pair[0], "--"), scalar(pair[1]))
	}
	set("", v.set)
	line("\nsections:")
	section("This matchup", l.now.Question, nil)
	if l.isEdited() {
		line("  # The pinned matchup is left out: it was played before the files were edited.")
	} else if l.pin != nil {
		section("The pinned matchup", l.pin.Question, l.pin.Over(v.set))
	}
	line("  - title: The standard report")
	line("    method: auto")
	return out
}

// scalar quotes text unless YAML is sure to read it as it stands.
func scalar(text string) string {
	const plain = "abcdefghijklmnopqrstuvwxyz0123456789._+-"
	if text != "" && text != "null" && text != "-" && strings.Trim(text, plain) == "" {
		return text
	}
	return strconv.Quote(text)
}

package reports

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"riposte/analysis/study"
	"riposte/configs"
	"riposte/internal/shell"
	"riposte/reports/internal/folder"
)

// sourceName spells a study or rule set the same however it was typed.
func sourceName(ref string) string {
	if filepath.Ext(ref) == "" {
		return configs.Fold(ref)
	}
	if here, err := os.Getwd(); err == nil && filepath.IsAbs(ref) {
		if relative, err := filepath.Rel(here, ref); err == nil {
			ref = relative
		}
	}
	return filepath.ToSlash(filepath.Clean(ref))
}

// otherReport returns what the report in a folder was made from, if it has one
// that was not made from the study or rule set ref. Otherwise it returns "".
func otherReport(dir, ref string) string {
	var earlier struct{ Source, Command string }
	if data, err := os.ReadFile(filepath.Join(dir, "results.json")); err != nil || json.Unmarshal(data, &earlier) != nil {
		return ""
	}
	// A report with no source has only its command to go by.
	if rest, found := strings.CutPrefix(earlier.Command+" ", "simulate report "); earlier.Source == "" && found {
		if strings.HasPrefix(rest, shell.Quote(ref)+" ") {
			return ""
		}
		earlier.Source, _, _ = strings.Cut(rest, " ")
	}
	if earlier.Source == "" || sourceName(earlier.Source) == sourceName(ref) {
		return ""
	}
	return earlier.Source
}

// FolderFor returns where a study's report goes: reports/out/NAME, unless that holds the report of another study or
// rule set of the same name. Then it is the name with ref's extension, as in my-star, and after that a number.
func FolderFor(name, ref string) string {
	dir := filepath.Join("reports", "out", folder.Slug(name))
	spare := dir
	if extension := filepath.Ext(ref); extension != "" {
		spare += "-" + folder.Slug(extension)
	}
	for n := 1; otherReport(dir, ref) != ""; n++ {
		if dir = spare; n > 1 {
			dir = fmt.Sprintf("%s-%d", spare, n)
		}
	}
	return dir
}

var errTaken = errors.New("the folder holds another report")

// WriteReport writes index.html, report.md, results.json, and each plot with its numbers, to out or, if that is "",
// to FolderFor. It replaces an earlier report whole or not at all, and removes no file but its own. Another
// study's report is never replaced there, even one written a moment ago; in out it is, with a warning.
func WriteReport(ctx context.Context, out string, report *study.Report, run Run, workers int) (dir string, warnings []string, err error) {
	files, warnings, err := reportFiles(ctx, report, run, workers)
	if err != nil {
		return "", nil, err
	}
	for {
		if dir = out; out == "" {
			dir = FolderFor(report.Name, run.Source)
		}
		err = folder.WriteIf(ctx, dir, files, func() error {
			if other := otherReport(dir, run.Source); other != "" && out == "" {
				return errTaken
			} else if other != "" {
				warnings = append(warnings, fmt.Sprintf("%s held the report of %s, which this one has replaced.", dir, other))
			}
			return nil
		})
		if !errors.Is(err, errTaken) {
			return dir, warnings, err
		}
	}
}

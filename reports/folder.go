package reports

import (
	"archive/zip"
	"bytes"
	"context"
	"io"
	"slices"
	"time"

	"riposte/analysis/study"
	"riposte/engine"
	"riposte/reports/internal/chart"
	"riposte/reports/internal/folder"
	"riposte/reports/internal/page"
)

// Run is what a report says about its own making.
type Run struct {
	Command  string // that reproduces it
	Source   string // the study or rule set, as it was typed
	Duels    int64  // played in all
	Warnings []string
}

// CheckFolder says, before any work is done, whether a report could be written to a folder.
func CheckFolder(dir string) error { return folder.Check(dir) }

// WriteZip writes the files of WriteReport as one archive.
func WriteZip(ctx context.Context, w io.Writer, report *study.Report, run Run, workers int) (warnings []string, err error) {
	files, warnings, err := reportFiles(ctx, report, run, workers)
	if err != nil {
		return nil, err
	}
	archive := zip.NewWriter(w)
	for _, f := range files {
		part, err := archive.CreateHeader(&zip.FileHeader{Name: f.Name, Method: zip.Deflate, Modified: time.Now()})
		if err == nil {
			_, err = part.Write(f.Data)
		}
		if err != nil {
			return nil, err
		}
	}
	return warnings, archive.Close()
}

func reportFiles(ctx context.Context, report *study.Report, run Run, workers int) (files []folder.File, warnings []string, err error) {
	d := &document{Report: report, run: run}
	return d.files(ctx, report.Title, d.layout(), Study(report, run), workers)
}

// files draws a document's plots, and writes it out in every format.
func (d *document) files(ctx context.Context, title string, blocks []page.Block, answer Answer, workers int) (files []folder.File, warnings []string, err error) {
	files = make([]folder.File, 2*len(d.figures))
	err = engine.NewPool(workers).Each(ctx, len(d.figures), func(i int) error {
		f := d.figures[i]
		png, err := f.words.Reword(f.chart).PNG()
		files[2*i], files[2*i+1] = folder.File{Name: f.name + ".png", Data: png}, folder.File{Name: f.name + ".csv", Data: f.chart.CSV()}
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	for i, block := range blocks {
		if f, isFigure := block.(*figure); isFigure {
			at := 2 * slices.Index(d.figures, f)
			png, excel := files[at].Data, chart.ForExcel(files[at+1].Data)
			if excel != nil {
				files = append(files, folder.File{Name: f.name + ".excel.csv", Data: excel})
			}
			blocks[i] = page.Figure{
				Name: f.name, Alt: f.words.Reword(f.chart).Alt(), PNG: png, CSV: files[at+1].Data, ExcelCSV: excel,
				Wide: len(f.chart.Panels) > 1, Says: f.says, Findings: f.findings, Commands: f.commands, First: f.isFirst,
			}
			warnings = append(warnings, f.chart.Warnings()...)
		}
	}
	var html, results bytes.Buffer
	if err := page.HTML(&html, title, blocks); err != nil {
		return nil, nil, err
	}
	if err := answer.Write(&results, JSON); err != nil {
		return nil, nil, err
	}
	files = append(files,
		folder.File{Name: "index.html", Data: html.Bytes()},
		folder.File{Name: "report.md", Data: []byte(page.Markdown(blocks))},
		folder.File{Name: "results.json", Data: results.Bytes()})
	slices.Sort(warnings)
	return files, slices.Compact(warnings), nil
}

package suite

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/throng/throng/internal/cells"
	"github.com/throng/throng/internal/columns"
	"github.com/throng/throng/internal/output"
	"github.com/throng/throng/internal/regress/metric"
	"github.com/throng/throng/internal/regress/runs"
	"github.com/throng/throng/internal/summaries"
)

// summarise reads a sweep's folder, and writes the table that has a row for each of its runs.
func summarise(ctx context.Context, folder string) (*runs.Set, error) {
	set, err := runs.Load(ctx, folder, anyRun)
	if err != nil {
		return nil, err
	}
	flags, measured := headings(set)
	header := []string{"case", "run"}
	for _, flag := range flags {
		header = append(header, strings.ReplaceAll(flag, "-", "_"))
	}
	header = append(header, "device_name", "device_type", "driver", "device_uuid", "workload", "checksum", "csv")
	for _, column := range measured {
		for _, statistic := range runs.Statistics {
			header = append(header, metric.Metric{Column: column, Statistic: statistic}.Label())
		}
	}
	battles := battleColumnsOf(set)
	header = slices.Concat(header, []string{"commit", "date"}, battles.header())
	counters := counterColumnsOf(set)
	rows := [][]string{counters.appendHeader(header)}
	for _, g := range set.Groups {
		g.Flags = g.RunFlags()
		for i, run := range g.Runs {
			row := []string{g.Name, strconv.Itoa(i + 1)}
			for _, flag := range flags {
				row = append(row, cmp.Or(g.Value(flag), run.Setting(flag)))
			}
			path, _ := filepath.Rel(folder, run.Path) // it lies within
			rows = append(rows, slices.Concat(row, results(cmp.Or(run.Summary, new(summaries.Summary)), path, measured), battles.cells(run), counters.cells(run)))
		}
	}
	for _, row := range rows {
		for i, cell := range row {
			row[i] = cells.KeepAsText(cell)
		}
	}
	var text bytes.Buffer
	if err := csv.NewWriter(&text).WriteAll(rows); err != nil {
		return nil, err
	}
	return set, output.WriteFile(filepath.Join(folder, runs.SummaryFile), text.Bytes())
}

// headings are the flags that any case sets, and the columns that any run measured.
func headings(set *runs.Set) (flags, measured []string) {
	for _, c := range set.Manifest.Cases {
		for _, f := range c.RunFlags() {
			if !slices.Contains(flags, f.Name) {
				flags = append(flags, f.Name)
			}
		}
	}
	for _, g := range set.Groups {
		for _, run := range g.Runs {
			for _, m := range cmp.Or(run.Summary, new(summaries.Summary)).Metrics {
				if !columns.Is(m.Column, columns.Label) && !slices.Contains(measured, m.Column) {
					measured = append(measured, m.Column)
				}
			}
		}
	}
	return flags, measured
}

func results(s *summaries.Summary, path string, measured []string) []string {
	row := []string{s.Device.Name, s.Device.Type, s.Device.Driver, s.Device.UUID, s.Workload, s.Checksum, path}
	for _, column := range measured {
		m := s.Metrics.Of(column)
		for _, figure := range runs.Figures(m) {
			if row = append(row, ""); m.Count > 0 {
				row[len(row)-1] = strconv.FormatFloat(figure, 'f', -1, 64)
			}
		}
	}
	if s.Date.IsZero() {
		return append(row, s.Commit, "")
	}
	return append(row, s.Commit, s.Date.Format(time.RFC3339))
}

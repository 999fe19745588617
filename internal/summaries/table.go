package summaries

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/throng/throng/internal/columns"
	"github.com/throng/throng/profiling"
)

const (
	timeDecimals = 4
	leastTime    = 0.00005 // less would be shown as 0.0000

	// alike is the share by which two figures may differ and still tell a reader the same.
	alike = 0.01
)

// partOf maps a time that is often all of another to that one.
var partOf = map[columns.ID]columns.ID{columns.UpdateTime: columns.FrameTime, columns.SyncOverhead: columns.SyncTime}

// writeTable gives a row only to what varies. Steady counts and steady memory share a line each.
func (s Summary) writeTable(text *strings.Builder, frames int) {
	var rows, counts, memory []profiling.Metric
	for _, metric := range s.Metrics {
		switch {
		case s.isLeftOut(metric):
		case columns.Is(metric.Column, columns.Memory) && areAlike(metric.Mean, metric.Max):
			memory = append(memory, metric)
		case !columns.IsTime(metric.Column) && metric.Mean == metric.Max:
			counts = append(counts, metric)
		default:
			rows = append(rows, metric)
		}
	}
	writeRows(text, fmt.Sprintf("%d frames", frames), rows)
	writeMaxima(text, "Constant", counts)
	writeMaxima(text, "Memory", memory)
}

// isLeftOut is true of the phases, which follow the table, and of the columns that say nothing. That a
// scenario's own count stayed at zero does say something.
func (s Summary) isLeftOut(metric profiling.Metric) bool {
	id, isStandard := columns.Named(metric.Column)
	switch {
	case metric.Count == 0:
		return true
	case columns.IsTime(metric.Column) && metric.Max < leastTime:
		return true
	case !isStandard:
		return false
	}
	if whole, isPart := partOf[id]; isPart {
		return slices.EqualFunc(figuresOf(metric), figuresOf(s.metric(whole)), areAlike)
	}
	return id.Kind() == columns.Label || id.Kind() == columns.Phase || metric.Max == 0
}

func areAlike(a, b float64) bool { return math.Abs(a-b) <= alike*max(a, b) }

func figuresOf(m profiling.Metric) []float64 { return []float64{m.Mean, m.P50, m.P95, m.P99, m.Max} }

func writeRows(text *strings.Builder, title string, rows []profiling.Metric) {
	width := len(title)
	for _, metric := range rows {
		width = max(width, utf8.RuneCountInString(metric.Column))
	}
	fmt.Fprintf(text, "\n%-*s %10s %10s %10s %10s %10s\n", width, title, "mean", "p50", "p95", "p99", "max")
	for _, metric := range rows {
		fmt.Fprintf(text, "%-*s", width, metric.Column)
		for _, value := range figuresOf(metric) {
			fmt.Fprintf(text, " %10s", formatFigure(metric.Column, value))
		}
		text.WriteByte('\n')
	}
}

func writeMaxima(text *strings.Builder, label string, metrics []profiling.Metric) {
	var items []string
	for _, metric := range metrics {
		items = append(items, metric.Column+" "+formatFigure(metric.Column, metric.Max))
	}
	if len(items) > 0 {
		fmt.Fprintf(text, "%s: %s\n", label, strings.Join(items, ", "))
	}
}

func formatFigure(column string, value float64) string {
	const leastWithoutDecimals = 1e7 // so that bytes fit their column
	switch {
	case value >= leastWithoutDecimals:
		return strconv.FormatFloat(value, 'f', 0, 64)
	case columns.IsTime(column):
		return strconv.FormatFloat(value, 'f', timeDecimals, 64)
	}
	return strconv.FormatFloat(math.Round(10*value)/10, 'f', -1, 64)
}

package runs

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/throng/throng/internal/benchmarks"
	"github.com/throng/throng/internal/regress/metric"
	"github.com/throng/throng/internal/summaries"
	"github.com/throng/throng/internal/textfile"
)

// A Run is one process's frames.
type Run struct {
	Path    string
	Frames  int
	Columns []Column           // none if there is only a summary
	Uploads []string           // the strategies that its frames used
	Summary *summaries.Summary // nil if there is none
	Main    string             // the column that every frame has: frame_ms, or else that of a metric

	// SampledEvery is the milliseconds between the rows of a log that has samples. It is 0 if each row is a frame.
	SampledEvery float64

	tool        *tool     // nil for a frame CSV
	application string    // that a capture is of, if it says
	numbers     []float64 // of the frames, once some have been trimmed
	leftOut     int       // rows that a condition did not pick, or that are no frames
}

// A Column has a value for each frame, which is NaN where the cell was empty.
type Column struct {
	Name   string
	Values []float64
	Err    error // it holds text
}

// Read reads a CSV, and the summary of the same base name if there is one.
func Read(ctx context.Context, path string, how Reading) (*Run, error) {
	summary, unread := readSummary(SummaryPath(path))
	if batch := (&Run{Path: path, Summary: summary}); batch.IsBatch() { // whose CSV only repeats its summary
		return batch, how.Admit(batch)
	}
	if brief := (&Run{Path: path, Summary: summary, Main: metric.FrameColumn}); brief.EndedInWarmup() {
		return brief, nil
	}
	r, err := ReadCSV(ctx, path, how)
	if err != nil {
		return nil, err
	}
	r.Summary = summary
	if errors.Is(unread, fs.ErrNotExist) || r.tool != nil { // another tool may keep a JSON of its own there
		return r, nil
	}
	return r, unread
}

// ReadSummary reads a run of which there is no CSV.
func ReadSummary(path string) (*Run, error) {
	s, err := readSummary(path)
	if err != nil {
		return nil, err
	}
	return &Run{Path: path, Summary: s, Main: metric.FrameColumn, Frames: s.Metrics.Of(metric.FrameColumn).Count}, nil
}

func readSummary(path string) (*summaries.Summary, error) {
	s := new(summaries.Summary)
	if err := ReadJSON(path, "a run's summary", s); err != nil {
		return nil, err
	}
	return s, nil
}

// JSONVersion is that of every JSON format.
const JSONVersion = 1

const maxJSONBytes = textfile.MaxResultBytes

// stringOrZeros finds the ".0" that Python and JavaScript programs may give a whole number, which Go refuses for an int.
var stringOrZeros = regexp.MustCompile(`("(?:[^"\\]|\\.)*")|(\d)\.0+([^\deE])`)

// ReadJSON reads a file that has a version.
func ReadJSON[T any](path, what string, into *T) error {
	var text []byte
	err := eachLine(path, maxJSONBytes, func(line textfile.Line) error {
		text = append(append(text, line.Text...), '\n')
		return nil
	})
	if err != nil {
		return err
	}
	if err := ParseJSON(text, into); err != nil {
		return fmt.Errorf("%s is not %s: %w", path, what, err)
	}
	return nil
}

// ParseJSON reads an object that has a version.
func ParseJSON[T any](text []byte, into *T) error {
	text = stringOrZeros.ReplaceAll(text, []byte("$1$2$3"))
	var head struct{ Version float64 }
	if err := json.Unmarshal(text, &head); err != nil {
		return err
	} else if head.Version != JSONVersion {
		return fmt.Errorf("its \"version\" is %v, and this throng reads %d", head.Version, JSONVersion)
	}
	return json.Unmarshal(text, into)
}

func eachLine(path string, limit int64, take func(textfile.Line) error) error {
	return textfile.ReadFile(path, limit, func(file *textfile.Reader) error { return file.Each(take) })
}

// Incomplete says why a run cannot be taken for a whole one, as far as its summary tells.
func (r *Run) Incomplete() error {
	if r.Summary == nil {
		return nil
	}
	if !r.Summary.Complete {
		return fmt.Errorf("%s is an incomplete run: its summary does not say \"complete\": true", r.Path)
	}
	if frames := r.Summary.Metrics.Of(metric.FrameColumn).Count; frames > 0 && frames != r.Frames+r.leftOut {
		return fmt.Errorf("%s is incomplete: it has %d frames, but its summary has %d; remove the summary if you edited the rows", r.Path, r.Frames+r.leftOut, frames)
	}
	return nil
}

// Device is the zero one if it is not known.
func (r *Run) Device() summaries.Device {
	if r.Summary == nil {
		return summaries.Device{}
	}
	return r.Summary.Device
}

// DescribeDevice is a sentence for a reader of results.
func DescribeDevice(d summaries.Device) string {
	if d.Type == summaries.HostType {
		return "Device: the " + d.Name + "."
	}
	text := "Device: " + d.Name + "."
	if d.Driver != "" {
		text = fmt.Sprintf("Device: %s, driver %s.", d.Name, d.Driver)
	}
	if d.Type == "software" {
		text += " It is a software device: its times say nothing about a GPU."
	}
	return text
}

// OtherDevice describes the difference if two runs are known to be from different devices.
func OtherDevice(a, b *Run) string {
	x, y := a.Device(), b.Device()
	if x.Name == "" || y.Name == "" || x.Name == y.Name && x.UUID == y.UUID {
		return ""
	}
	return fmt.Sprintf("%q (%s) and %q (%s)", x.Name, x.UUID, y.Name, y.UUID)
}

// Setting is a key of the summary's config, as a flag would have it. It is empty if it is not known.
func (r *Run) Setting(flag string) string {
	return strings.Trim(string(r.config()[strings.ReplaceAll(flag, "-", "_")]), `"`)
}

func (r *Run) config() (config map[string]json.RawMessage) {
	if r.Summary != nil {
		_ = json.Unmarshal(r.Summary.Config, &config) // a program of the user's may write none
	}
	return config
}

// OtherWorkload describes the difference if two runs are known to have done different work.
func OtherWorkload(a, b *Run) string {
	if a.Summary == nil || b.Summary == nil || a.Summary.Workload == b.Summary.Workload {
		return ""
	}
	x, y := a.config(), b.config()
	var differences []string
	for _, key := range slices.Sorted(maps.Keys(x)) {
		if y[key] != nil && !bytes.Equal(x[key], y[key]) {
			differences = append(differences, fmt.Sprintf("%s %s → %s", key, x[key], y[key]))
		}
	}
	return strings.Join(append(differences, fmt.Sprintf("workload %s → %s", a.Summary.Workload, b.Summary.Workload)), ", ")
}

// Exported are some metrics, and then those that every export to benchstat has.
func Exported(metrics []metric.Metric) []metric.Metric {
	metrics = slices.Clone(metrics)
	for _, column := range benchmarks.Columns {
		if !slices.ContainsFunc(metrics, func(m metric.Metric) bool { return m.Column == column && m.Statistic == "" }) {
			metrics = append(metrics, metric.Metric{Column: column})
		}
	}
	return metrics
}

// Benchmark is the run's line for benchstat, with those of the exported metrics that it has.
func (r *Run) Benchmark(name string, metrics []metric.Metric) benchmarks.Run {
	line := benchmarks.Run{Name: name, Device: r.Device().Name, Driver: r.Device().Driver, Frames: r.Frames}
	if r.IsBatch() {
		line.Frames = 1 // the whole batch is one operation
	}
	for _, m := range Exported(metrics) {
		if value, err := r.Value(m); err == nil {
			line.Values = append(line.Values, BenchmarkValue(m, value))
		}
	}
	return line
}

// BenchmarkValue is a metric's part of such a line.
func BenchmarkValue(m metric.Metric, value float64) benchmarks.Value {
	return benchmarks.Value{Column: m.Column, Statistic: m.Statistic, HigherIsBetter: m.HigherIsBetter, Value: value}
}

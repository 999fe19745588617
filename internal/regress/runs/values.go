package runs

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/throng/throng/internal/regress/metric"
	"github.com/throng/throng/profiling"
)

// Column ignores case and punctuation. It is nil if there is none of that name, but the frame rate is derived.
func (r *Run) Column(name string) *Column {
	if r.Columns != nil && r.derivesRate(name) {
		return r.derivedRate()
	}
	return r.ownColumn(name)
}

func (r *Run) ownColumn(name string) *Column {
	if at := findName(r.names(), name); at >= 0 {
		return &r.Columns[at]
	}
	return nil
}

// Measured leaves out the empty cells.
func (c *Column) Measured() []float64 { return slices.DeleteFunc(slices.Clone(c.Values), math.IsNaN) }

// unmeasured is for a column that is missing or empty, and not one that is damaged.
type unmeasured struct{ error }

// IsUnmeasured reports whether an error from [Run.Value] says only that the run has no such values.
func IsUnmeasured(err error) bool { return errors.As(err, new(unmeasured)) }

// FramesWith counts those that have a value in a column.
func (r *Run) FramesWith(column string) int {
	if r.derivesRate(column) {
		column = metric.FrameColumn
	}
	if r.Columns == nil {
		return r.Summary.Metrics.Of(column).Count
	} else if c := r.Column(column); c != nil {
		return len(c.Measured())
	}
	return 0
}

// Value is never negative, since runs are compared by ratios.
func (r *Run) Value(m metric.Metric) (float64, error) {
	value, err := r.Figure(m)
	if err == nil && (value < 0 || math.IsInf(value, 0) || math.IsNaN(value)) {
		return 0, fmt.Errorf("%s: %v is %v, but a ratio needs a finite value from 0 up", r.Path, m, value)
	}
	return value, err
}

// Figure is Value for what takes no ratio, and may be negative.
func (r *Run) Figure(m metric.Metric) (float64, error) {
	if time, isInverse := r.timeBehind(m); isInverse {
		return r.rateOf(m, time)
	}
	if r.Columns == nil {
		return r.summarised(m)
	}
	return r.fromFrames(m)
}

func (r *Run) fromFrames(m metric.Metric) (float64, error) {
	c := r.Column(m.Column)
	if c == nil {
		return 0, unmeasured{fmt.Errorf("%s has no column %q, only %q", r.Path, m.Column, r.names())}
	} else if c.Err != nil {
		return 0, c.Err
	}
	values, times := r.withFrameTimes(c)
	if len(values) == 0 {
		return 0, unmeasured{fmt.Errorf("%s has no values in the column %q", r.Path, m.Column)}
	}
	if r.SampledEvery > 0 && findName([]string{metric.FrameColumn, frameTimeColumn}, m.Column) >= 0 {
		return r.fromSamples(m, values)
	} else if r.SampledEvery > 0 {
		return m.Of(values), nil // each stands for the same time already
	}
	return m.OfFrames(values, times), nil
}

// withFrameTimes gives a column's values, and the times of the frames that have them.
func (r *Run) withFrameTimes(c *Column) (values, times []float64) {
	var frameTimes *Column // frames weigh nothing where those are not known
	if r.Main == metric.FrameColumn {
		frameTimes = r.Column(r.Main)
	}
	values, times = make([]float64, 0, r.Frames), make([]float64, 0, r.Frames)
	for row, value := range c.Values {
		if isMeasured(value) {
			values = append(values, value)
			times = append(times, frameTimes.OrZero(row))
		}
	}
	return values, times
}

// fromSamples takes frame times that were sampled by the clock, so that a short one stands for more frames than a long one.
func (r *Run) fromSamples(m metric.Metric, times []float64) (float64, error) {
	if m.Statistic != "" {
		return 0, unmeasured{fmt.Errorf("%v needs every frame, but %s has a sample every %.0f ms: log with log_interval=0", m, r.Path, r.SampledEvery)}
	}
	return stat.HarmonicMean(times, nil), nil
}

func (r *Run) names() []string {
	names := make([]string, len(r.Columns))
	for i, c := range r.Columns {
		names[i] = c.Name
	}
	return names
}

func (r *Run) summarised(m metric.Metric) (float64, error) {
	s := r.Summary.Metrics.Of(m.Column)
	at := slices.Index(Statistics, m.Statistic)
	if m.Statistic == metric.TypicalStatistic { // the median is the nearest that a summary has
		at = slices.Index(Statistics, "p50")
	}
	switch {
	case r.EndedInWarmup():
		return 0, unmeasured{fmt.Errorf("%s ended in its warm-up, so it has no %v: lower --warmup", r.Path, m)}
	case s.Count == 0:
		return 0, unmeasured{fmt.Errorf("the summary %s does not give %v", r.Path, m)}
	case at < 0 || m.IsRate() && !r.IsBatch():
		return 0, fmt.Errorf("%v takes each frame's value, and %s is only a summary: have the command write {csv} too, or use %s:p50", m, r.Path, m.Column)
	}
	return Figures(s)[at], nil
}

// Statistics are those of a summary.
var Statistics = []string{"", "p50", "p95", "p99", "max"}

// Figures are in the order of Statistics.
func Figures(m profiling.Metric) []float64 { return []float64{m.Mean, m.P50, m.P95, m.P99, m.Max} }

// OrZero is a row's value. A pass that did not run took no time, and so does a column that is not there.
func (c *Column) OrZero(row int) float64 {
	if c == nil || math.IsNaN(c.Values[row]) {
		return 0
	}
	return c.Values[row]
}

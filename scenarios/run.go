package scenarios

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/benchmarks"
	"github.com/throng/throng/internal/output"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/scenarios/internal/rts"
	"github.com/throng/throng/scenarios/internal/verify"
	"github.com/throng/throng/vk"
)

// Options connect a run to its surroundings. All may be nil.
type Options struct {
	Stdout   io.Writer             // gets the output whose path is "-"
	Progress func(done, total int) // called before the first frame and after each, warm-up included
}

// A Result is a run's summary, with its settings in words.
type Result struct {
	profiling.Summary
	Title   string
	Verdict string // the outcome in words, if the scenario has one

	Warnings []string // about the input, such as precision that it loses
}

// Run plays a scenario on a device of its own, and writes the outputs that the configuration names.
//
// An error before the first frame leaves those files as they were, and the result nil. After that
// there is always a result: the finished rows are kept, and the summary says whether it is complete.
func Run(ctx context.Context, config Config, options Options) (*Result, error) {
	r := &run{Config: config, progress: options.Progress, outputs: output.Guard{Stdout: options.Stdout}}
	if err := r.setUp(ctx); err != nil {
		return nil, errors.Join(err, r.closeDevice(), r.closeScenario(), r.outputs.Close())
	}
	err := r.begin()
	if err == nil {
		err = r.play(ctx)
	}
	if err == nil {
		err = r.readFinalState(ctx)
	}
	err = firstOrBoth(err, errors.Join(r.closeDevice(), r.recorder.Close(), r.closeScenario()))
	if r.battle != nil {
		err = firstOrBoth(err, r.battle.FlushLogs())
	}
	r.result.Complete, r.result.Metrics = err == nil, r.recorder.Metrics()
	if failed := errors.Join(r.writeSummary(), r.writeBenchmark(), r.outputs.Close()); failed != nil {
		r.result.Complete, err = false, errors.Join(err, failed)
	}
	return &r.result, err
}

// firstOrBoth keeps a failure that closing meets again from being told twice.
func firstOrBoth(first, second error) error {
	if first != nil && second != nil && first.Error() == second.Error() {
		return first
	}
	return errors.Join(first, second)
}

type run struct {
	Config
	progress func(done, total int)
	result   Result

	outputs                                        output.Guard
	summary, benchmark, positionsFile, captureFile *output.File

	pictures  pictures
	logs      rts.Logs
	battle    *rts.Scenario // nil in any other scenario
	plan      plan
	device    *vk.Device
	scene     *primitives.Scene
	recorder  *profiling.Recorder
	pipeline  *compute.Pipeline
	watcher   *verify.Watcher
	auditor   *verify.Auditor // nil unless there is more than positions to verify
	renderDoc *vk.RenderDoc
}

// begin replaces the earlier outputs. A summary that says the run is incomplete stands in until
// the end, so that a killed run is never taken for a whole one.
func (r *run) begin() error {
	info := r.device.Info()
	r.result.Summary = profiling.Summary{
		Device:   profiling.Device{Name: info.Name, Type: string(info.Type), Driver: info.Driver, UUID: info.UUID},
		Config:   r.describe(func(s setting) bool { return s.effect != namesAnOutput }),
		Workload: r.workload(r.plan.input),

		ChecksumVaries: r.plan.checksumVaries,
	}
	r.result.Warnings = r.plan.warnings
	r.result.Title = fmt.Sprintf("%s: %supload %v, %d in flight", r.name, r.plan.lead(), r.Upload, r.InFlight)
	if err := r.outputs.Begin(); err != nil || !r.summary.Rewritable() {
		return err
	}
	return r.writeSummary()
}

func (p plan) lead() string {
	if p.about == "" {
		return ""
	}
	return p.about + "; "
}

func (r *run) closeScenario() error {
	if own, ok := r.builtin().(io.Closer); ok {
		return own.Close()
	}
	return nil
}

func (r *run) closeDevice() error {
	if r.pipeline != nil {
		if err := r.pipeline.Close(); errors.Is(err, vk.ErrTimeout) {
			return err
		} else if err != nil {
			return errors.Join(err, r.device.Close())
		}
	}
	if r.device == nil {
		return nil
	}
	return r.device.Close()
}

func (r *run) writeSummary() error {
	if r.summary == nil {
		return nil
	}
	if err := r.summary.Empty(); err != nil {
		return err
	}
	return r.result.WriteJSON(r.summary)
}

// writeBenchmark leaves out an incomplete run, as the format has no way to mark one.
func (r *run) writeBenchmark() error {
	if r.benchmark == nil || !r.result.Complete {
		return nil
	}
	s := r.result.Summary
	line := benchmarks.Run{Name: benchmarks.NameOf(s.Config), Device: s.Device.Name, Driver: s.Device.Driver, Frames: s.Metrics.Of("frame_ms").Count}
	for _, column := range benchmarks.Columns {
		if metric := s.Metrics.Of(column); metric.Count > 0 {
			line.Values = append(line.Values, benchmarks.Value{Column: column, Value: metric.Mean})
		}
	}
	return benchmarks.Write(r.benchmark, []benchmarks.Run{line})
}

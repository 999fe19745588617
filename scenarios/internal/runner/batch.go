package runner

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/throng/throng/internal/causes"
	"github.com/throng/throng/internal/summaries"
	"github.com/throng/throng/vk"
)

// setUpBatch takes the place of the scene and the pipeline.
func (r *Runner) setUpBatch(ctx context.Context) error {
	batch := r.plan.Batch
	if batch.Of == "" || batch.Run == nil || !batch.OnHost && !batch.OnDevice {
		return fmt.Errorf("the batch of %s needs Of, Run, and OnHost or OnDevice", r.Name)
	}
	if err := r.refuseForBatch(); err != nil {
		return err
	}
	if err := r.openBatchDevice(); err != nil {
		return err
	}
	if err := r.buildInput(ctx); err != nil {
		return err
	}
	r.playBatch = func() error { return r.runBatch(ctx) }
	return ctx.Err()
}

// refuseForBatch names each thing that the user has asked for and would not get.
func (r *Runner) refuseForBatch() (err error) {
	const (
		needsFrames = "%s is for a single run, and this is a batch of %s: leave one of them out"
		needsDevice = "%s checks a device, and these %s run on the host: leave it out, or run them on the device"
	)
	paths, standard, batch := r.Paths, Defaults(), r.plan.Batch
	for _, option := range []struct {
		name    string
		refused bool
		why     string
	}{
		{"--trace", paths.Trace != "", needsFrames},
		{"--benchfmt", paths.Benchfmt != "", needsFrames},
		{"--positions", paths.Positions != "", needsFrames},
		{"--transforms", paths.Transforms != "", needsFrames},
		{"--buffer-csv", len(paths.Buffers) > 0, needsFrames},
		{"--capture", paths.Capture != "", needsFrames},
		{"--png", paths.PNG != "", needsFrames},
		{"--gif", paths.GIF != "", needsFrames},
		{"--renderdoc", r.RenderDocFrame != Never, needsFrames},
		{"--limit, like any copy of the frame CSV,", r.CopyCSV != nil, needsFrames},
		{"--upload", r.Pipeline.Upload != standard.Pipeline.Upload, needsFrames},
		{"--in-flight", r.Pipeline.InFlight != standard.Pipeline.InFlight, needsFrames},
		{"--readback", r.Readback > 0, needsFrames},
		{"--host-copy=false", !r.HostCopy, needsFrames},
		{"the key passes", len(r.Passes) > 0, needsFrames},
		{"the key buffers", len(r.Buffers) > 0, needsFrames},
		{"--verify", r.Verify && !batch.OnDevice, needsDevice},
		{"--validate", r.Device.Validate && !batch.OnDevice, needsDevice},
	} {
		if option.refused {
			err = errors.Join(err, fmt.Errorf(option.why, option.name, batch.Of))
		}
	}
	return err
}

// openBatchDevice leaves the device nil for the host, which beats a software device.
func (r *Runner) openBatchDevice() (err error) {
	batch, options := r.plan.Batch, r.Device
	if !batch.OnDevice {
		return nil
	}
	isAskedFor := options.Device != "" || options.RequireGPU || options.Validate || r.Verify
	hostWillDo := batch.OnHost && !isAskedFor
	options.RequireGPU = options.RequireGPU || hostWillDo
	options.TrustShaders = r.plan.TrustShaders
	r.device, err = vk.Open(options)
	if hostWillDo && errors.Is(err, vk.ErrNoDevice) {
		return nil
	}
	return err
}

func hostAsDevice() summaries.Device {
	cores := runtime.GOMAXPROCS(0)
	if cores == 1 {
		return summaries.Device{Name: "host with 1 core", Type: summaries.HostType}
	}
	return summaries.Device{Name: fmt.Sprintf("host with %d cores", cores), Type: summaries.HostType}
}

// runBatch keeps the outcome of an interrupted batch, but gives only a whole one a checksum.
func (r *Runner) runBatch(ctx context.Context) error {
	finished := 0
	progress := func(done, total int) {
		finished = done
		if r.Progress != nil {
			r.Progress(done, total)
		}
	}
	began := time.Now()
	own, err := r.plan.Batch.Run(ctx, r.device, progress)
	seconds := max(time.Since(began), time.Microsecond).Seconds()
	if err != nil && !isInterrupt(err) {
		return err
	}
	if err != nil {
		own.Checksum = ""
	}
	r.result.Config, r.result.Workload = r.Describe(r.plan.Input) // a setting may now say where it ran
	r.result.SetRate(float64(finished) / seconds)
	return causes.Join(err, r.takeResult(own), r.writeBatchCSV(finished, seconds))
}

// writeBatchCSV has one row for the whole batch, as there are no frames to time.
func (r *Runner) writeBatchCSV(finished int, seconds float64) error {
	if r.files.frames == nil {
		return nil
	}
	of := r.plan.Batch.Of
	_, err := fmt.Fprintf(r.files.frames, "%s,seconds,%s\n%d,%.6f,%.3f\n", of, summaries.RateColumn(of), finished, seconds, float64(finished)/seconds)
	return err
}

// closeBatch counts a batch that was never stepped as incomplete.
func (r *Runner) closeBatch() error {
	err := causes.Join(r.err, r.closeDevice(), r.closeScenario())
	r.result.Complete = err == nil && r.played == r.total
	if r.Verify {
		r.result.Verified = fmt.Sprintf("the device's %s match the host's.", r.plan.Batch.Of)
	}
	return err
}

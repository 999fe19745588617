package runner

import (
	"bytes"

	"github.com/throng/throng/internal/benchmarks"
	"github.com/throng/throng/internal/output"
	"github.com/throng/throng/profiling"
)

// files are the outputs. One that is nil is not wanted.
type files struct {
	output.Guard
	summary, benchmark, positions, transforms, capture, png, gif *output.File

	buffers []*output.File // as in Paths
	own     []*ownFile
}

// An ownFile holds back what a scenario writes while the earlier outputs must still stay as they were.
type ownFile struct {
	file  *output.File
	held  bytes.Buffer
	begun bool
}

func (o *ownFile) Write(p []byte) (int, error) {
	if o.begun {
		return o.file.Write(p)
	}
	return o.held.Write(p)
}

func (r *run) openOutputs() error {
	f, paths := &r.files, r.Paths
	err := f.Protect(r.Inputs...)
	open := func(flag, path string) (file *output.File) {
		if err == nil {
			file, err = f.Open(flag, path)
		}
		return file
	}
	r.recorder = profiling.NewRecorder(profiling.Options{CSV: open("csv", paths.CSV).Optional(), Trace: open("trace", paths.Trace).Optional(), Warmup: r.Warmup})
	f.summary, f.positions, f.capture = open("json", paths.JSON), open("positions", paths.Positions), open("capture", paths.Capture)
	f.benchmark, f.png, f.gif = open("benchfmt", paths.Benchfmt), open("png", paths.PNG), open("gif", paths.GIF)
	f.transforms = open("transforms", paths.Transforms)
	for _, b := range paths.Buffers {
		f.buffers = append(f.buffers, open("buffer-csv", b.Path))
	}
	for _, own := range paths.Own {
		if file := open(own.Flag, own.Path); file != nil {
			f.own = append(f.own, &ownFile{file: file})
			*own.Writer = f.own[len(f.own)-1]
		}
	}
	return err
}

func (f *files) begin() error {
	err := f.Begin()
	for _, own := range f.own {
		if own.begun = err == nil; own.begun {
			_, err = own.held.WriteTo(own.file)
		}
	}
	return err
}

func (r *run) writeSummary() error {
	if r.files.summary == nil {
		return nil
	}
	if err := r.files.summary.Empty(); err != nil {
		return err
	}
	return r.result.WriteJSON(r.files.summary)
}

// writeBenchmark leaves out an incomplete run, as the format has no way to mark one.
func (r *run) writeBenchmark() error {
	if r.files.benchmark == nil || !r.result.Complete {
		return nil
	}
	s := r.result.Summary
	line := benchmarks.Run{Name: benchmarks.NameOf(s.Config), Device: s.Device.Name, Driver: s.Device.Driver, Frames: s.Metrics.Of("frame_ms").Count}
	for _, column := range benchmarks.Columns {
		if metric := s.Metrics.Of(column); metric.Count > 0 {
			line.Values = append(line.Values, benchmarks.Value{Column: column, Value: metric.Mean})
		}
	}
	return benchmarks.Write(r.files.benchmark, []benchmarks.Run{line})
}

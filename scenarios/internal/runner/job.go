// Package runner plays a scenario, which it knows only through package define.
//
// A run is opened, stepped and closed. [Open] goes from the cheapest check to the dearest, and replaces the earlier
// outputs only when all have passed. [Runner.Step] plays frames. [Runner.Close] reads the last state and writes the outputs,
// however the frames ended. Whoever decides when to step, a loop or a user's program, is a plain caller of those three.
package runner

import (
	"encoding/json"
	"io"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/summaries"
	"github.com/throng/throng/internal/value"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/drawing"
	"github.com/throng/throng/scenarios/internal/runner/checkpoint"
	"github.com/throng/throng/vk"
)

// Never is a frame that does not come.
const Never = -1

// Settings are those that every run has and no scenario is told.
type Settings struct {
	Device         vk.Options
	Pipeline       compute.Options
	Readback       int
	RenderDocFrame int
	ChecksMemory   bool
	Paths          Paths
	View           drawing.View // of pictures
}

// Defaults are the settings before any is given.
func Defaults() Settings {
	return Settings{Pipeline: compute.Options{InFlight: 2}, RenderDocFrame: Never, ChecksMemory: true, View: drawing.DefaultView()}
}

// A Job is a run whose settings have been checked.
type Job struct {
	Name    string
	Planner define.Planner
	*define.Run
	Settings

	Inputs []string
	// Describe comes after planning, which may change some settings. It takes the scenario's input.
	Describe func(input []byte) (config json.RawMessage, workload string)
	// Facts likewise lists what decides the results, which a run that resumes must share with its capture.
	Facts func(input []byte) []checkpoint.Fact

	Command  []string
	Stdout   io.Writer
	CopyCSV  io.Writer // may be nil
	Progress func(done, total int)
}

// Paths name the outputs. One that is empty is not wanted.
type Paths struct {
	CSV, JSON, Trace, Benchfmt, Positions, Transforms, Capture, PNG, GIF string

	Buffers []value.NamedPath // the CSVs of users' buffers
	Own     []OwnFile

	Resume       string // the capture to go on from, which Capture may replace
	CaptureEvery int    // frames; 0 is only after the last
}

// An OwnFile is an output of the scenario's, which gets its Writer.
type OwnFile struct {
	Flag, Path string
	Writer     *io.Writer
}

// A Result is the summary, and what a person is told besides.
type Result struct {
	summaries.Summary
	DeviceInfo vk.Info
	Title      string
	Table      [][]string
	Verdict    string
	Warnings   []string
	Verified   string // what --verify checked
}

package scenarios

import (
	"errors"
	"slices"
	"strings"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/keyfile"
	"github.com/throng/throng/internal/output"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/runner"
	"github.com/throng/throng/scenarios/internal/value"
)

// A Config describes a run. Start from [Load] or [Custom]. Each plain field is also a [Setting], as
// are the options of each scenario, which are reached through [Config.Set].
type Config struct {
	Actors     int // for a scenario that has the setting, like Primitives and Seed
	Primitives int // for each actor
	Seed       uint64
	Frames     int // that are recorded; a replay also stops at its end
	Warmup     int // frames before those
	TickHz     float64

	Upload   compute.Upload
	InFlight int
	Readback int // read the positions back, without a stall, once in so many frames; 0 is never

	Device     string
	RequireGPU bool
	Verify     bool // check every frame against the scenario's model
	Validate   bool

	Buffers []compute.Buffer // in a scenario file, these two are lists and not settings
	Passes  []compute.Pass

	CSV, JSON, Trace, Benchfmt, Positions, Capture, PNG, GIF string // paths; "-" is [Options.Stdout]
	Transforms                                               string // a path too

	scenario *define.Scenario
	custom   bool
	// The scenario's own settings live in its planner. Each use makes a new one and sets them again, so
	// that a copy of a Config shares nothing with it.
	assignments []assignment
	file        keyfile.File // if it came from one, for its passes and buffers
	inputs      []string     // the scenario file, its shaders and their includes

	bufferCSV      string
	renderDocFrame int
	hostCopy       bool
	checkMemory    bool
}

type assignment struct {
	name string
	to   func(*value.Value) error
}

var errNoScenario = errors.New("the configuration has no scenario: start from Load or Custom")

func defaults(scenario *define.Scenario) Config {
	c := Config{scenario: scenario, InFlight: 2, renderDocFrame: runner.Never, hostCopy: true, checkMemory: true}
	run := standardRun()
	scenario.New().Settings(run)
	c.takeFrom(run)
	return c
}

func standardRun() *define.Run { return &define.Run{Seed: 1, Frames: 300, Warmup: 30, TickHz: 60} }

func (c *Config) takeFrom(r *define.Run) {
	c.Actors, c.Primitives, c.Seed, c.Frames, c.Warmup, c.TickHz = r.Actors, r.Primitives, r.Seed, r.Frames, r.Warmup, r.TickHz
}

func (c *Config) giveTo(r *define.Run) {
	r.Actors, r.Primitives, r.Seed, r.Frames, r.Warmup, r.TickHz = c.Actors, c.Primitives, c.Seed, c.Frames, c.Warmup, c.TickHz
}

// Name is the scenario's.
func (c *Config) Name() string {
	if c.scenario == nil {
		return ""
	}
	return c.scenario.Name
}

// Set changes a setting, given as it would be on the command line. In the name, - and _ are alike. A name with
// dots leads to a key within a list of a scenario file, as in unit_types.tank.damage or factions.red.spawn.0.count.
func (c *Config) Set(name, text string) error {
	if key, path, within := strings.Cut(name, "."); within {
		return c.setWithin(strings.ReplaceAll(key, "-", "_"), path, text)
	}
	return c.assign(name, func(v *value.Value) error { return v.Set(text) })
}

func (c *Config) assign(name string, to func(*value.Value) error) error {
	b := c.bind()
	s, err := b.find(name)
	if err == nil {
		err = to(s.value)
	}
	if err != nil {
		return err
	}
	*c = b.config
	if c.takeFrom(b.run); s.own {
		c.assignments = append(slices.Clip(c.assignments), assignment{s.Name, to})
	}
	return nil
}

// UsesStdout reports whether an output's path is "-", or another name for standard output.
func (c *Config) UsesStdout() bool {
	tables, _ := parseBufferFiles(c.bufferCSV)
	return slices.ContainsFunc(tables, func(t runner.BufferFile) bool { return output.IsStdout(t.Path) }) ||
		slices.ContainsFunc(c.bind().settings, func(s setting) bool { return s.value.Kind == value.Output && output.IsStdout(s.value.Get()) })
}

package scenarios

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/keyfile"
	"github.com/throng/throng/internal/output"
)

// A Config describes a run. Start from [Load] or [Custom]. Each plain field is also a [Setting], as
// are the options of each built-in scenario, which are reached through [Config.Set].
type Config struct {
	Actors     int // for a built-in scenario, like Primitives and Seed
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
	Verify     bool // check every frame against the scenario's [Model]
	Validate   bool

	Buffers []compute.Buffer // in a scenario file, these two are lists and not settings
	Passes  []compute.Pass

	CSV, JSON, Trace, Benchfmt, Positions, Capture, PNG, GIF string // paths; "-" is [Options.Stdout]

	name           string
	custom         Scenario
	inputs         []string // the scenario file, its shaders and their includes
	renderDocFrame int      // or never
	hostCopy       bool
	checkMemory    bool
	own            builtinOptions
}

// Custom configures a run of a program's own rules. The name goes into the summary.
func Custom(name string, scenario Scenario) Config {
	c := defaults(name)
	c.custom = scenario
	return c
}

func defaults(name string) Config {
	return Config{name: name, Seed: 1, Frames: 300, Warmup: 30, TickHz: 60, InFlight: 2, renderDocFrame: never, hostCopy: true, checkMemory: true}
}

// Name is the scenario's.
func (c *Config) Name() string { return c.name }

// Set changes a setting, given as it would be on the command line. In the name, - and _ are alike.
func (c *Config) Set(name, value string) error {
	s, err := c.find(name)
	if err != nil {
		return err
	}
	return s.bind(c).set(value)
}

func (c *Config) find(name string) (setting, error) {
	at := slices.IndexFunc(settings, func(s setting) bool { return s.name == flagName(name) })
	if at < 0 {
		return setting{}, c.whyNoSetting(strings.ReplaceAll(name, "-", "_"))
	}
	s := settings[at]
	if !s.appliesTo(c) {
		return s, fmt.Errorf("this is a setting of %s, not of %s", strings.Join(s.scenarios, ", "), c.name)
	}
	return s, nil
}

func (c *Config) whyNoSetting(key string) error {
	switch {
	case slices.Contains(c.listKeys(), key):
		return fmt.Errorf("this is a list and no flag, so only a scenario file can set it, as %q", key)
	case key == unitTypesKey || key == factionsKey:
		return fmt.Errorf("this is a setting of %s, not of %s", rtsName, c.name)
	case key == versionKey || key == scenarioKey:
		return errors.New("this is a key of a scenario file, and no setting: the scenario is chosen when it is loaded")
	}
	return keyfile.UnknownKey(key, append(keysOf(c.settings()), c.listKeys()...))
}

func (c *Config) settings() []setting {
	return slices.DeleteFunc(slices.Clone(settings), func(s setting) bool { return !s.appliesTo(c) })
}

// check holds fields that a program set to the same bounds as flags.
func (c *Config) check() error {
	if c.custom == nil && findBuiltin(c.name) == nil {
		return errors.New("the configuration has no scenario: start from Load or Custom")
	}
	for _, s := range c.settings() {
		if v := s.bind(c); v.get() != "" {
			if err := v.set(v.get()); err != nil {
				return fmt.Errorf("%s: %w", s.key(), err)
			}
		}
	}
	return nil
}

// describe is the JSON of the settings that pass a test.
func (c *Config) describe(include func(setting) bool) json.RawMessage {
	object := fmt.Appendf(nil, `{%q:%s`, scenarioKey, quote(c.name))
	for _, s := range c.settings() {
		if v := s.bind(c); include(s) && v.get() != "" {
			object = fmt.Appendf(object, `,%q:%s`, s.key(), v.literal())
		}
	}
	if len(c.Passes) > 0 {
		var names []string
		for _, pass := range c.Passes {
			names = append(names, quote(pass.Name))
		}
		object = fmt.Appendf(object, `,%q:[%s]`, passesKey, strings.Join(names, ","))
	}
	return append(object, '}')
}

// UsesStdout reports whether an output's path is "-", or another name for standard output.
func (c *Config) UsesStdout() bool {
	return slices.ContainsFunc(c.settings(), func(s setting) bool {
		return s.effect == namesAnOutput && s.argument == "FILE" && output.IsStdout(s.bind(c).get())
	})
}

func (c *Config) dt() float32 { return float32(1 / c.TickHz) }

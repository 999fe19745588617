package scenarios

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/throng/throng/internal/cells"
	"github.com/throng/throng/scenarios/internal/budget"
	"github.com/throng/throng/scenarios/internal/circles"
	"github.com/throng/throng/scenarios/internal/march"
	"github.com/throng/throng/scenarios/internal/move"
	"github.com/throng/throng/scenarios/internal/replay"
	"github.com/throng/throng/scenarios/internal/rts"
	"github.com/throng/throng/scenarios/internal/table"
)

const (
	rtsName       = "rts"
	circlesName   = "circles"
	marchName     = "march"
	moveName      = "move"
	replayName    = "replay"
	streamingName = "streaming"
)

type builtinOptions struct {
	motion motion

	stage stage
	battleOptions
	streamingOptions

	moved, reused, rotated, animated, static, customData portion
	rebaseEvery                                          int
	locality                                             locality

	speed, deathRate float64
	reinforceEvery   int

	file, columns, until string
	decimal              cells.Mark
	dates                table.DateOrder
}

type (
	motion   int
	locality int
)

const (
	onDevice  motion   = 1
	clustered locality = 1
)

var motions = []string{"host", "device"}

type builtin struct {
	name, about string
	defaults    func(*Config)
	// prepare reads and checks the scenario's input, and may settle the count of frames.
	prepare func(context.Context, *Config) (plan, error)
}

// A plan is a scenario that is ready to start.
type plan struct {
	Scenario
	about string // its size, in words
	input []byte // what it read, or a hash of that

	files    []string // that it read, besides those that settings name
	warnings []string

	// build, if set, does the long work, once the size has been found to fit. It returns more input.
	build func(context.Context) ([]byte, error)

	partial        bool // only some of the actors are in the scene at a time
	checksumVaries bool
}

func (p *plan) finish(ctx context.Context) error {
	if p.build == nil {
		return nil
	}
	input, err := p.build(ctx)
	p.input = append(p.input, input...)
	return err
}

// The first is the default.
var builtins = []builtin{
	{rtsName, "Factions cross a map and fight, with the same result to the bit on every device.", func(c *Config) {
		c.Actors, c.TickHz, c.own.motion, c.own.battle, c.own.every = asInTheFile, 30, onDevice, rts.Default(), 1
		c.Primitives = rts.Primitives
	}, prepareBattle},
	{circlesName, "FLAME GPU 2's benchmark: agents push their near neighbours away and pull the farther ones in.", func(c *Config) {
		c.Actors, c.Warmup, c.Frames, c.own.motion = 10_000, 0, 200, onDevice
	}, prepareCircles},
	{marchName, "Two armies cross a field in formation, with deaths and reinforcements.", func(c *Config) {
		c.Actors, c.own.speed, c.own.deathRate, c.own.reinforceEvery = 100_000, 8, 0.02, 45
	}, prepareMarch},
	{moveName, "Some distinct actors, drawn at random, get new positions in each frame.", func(c *Config) {
		c.Actors, c.own.moved = 100_000, portion{10, true}
	}, prepareMove},
	{streamingName, "Sources fly over a world, whose cells load and unload around them.", func(c *Config) {
		c.Actors, c.own.speed = asInTheFile, 240
		c.own.streamingOptions = streamingOptions{sources: 1, budget: 512, lead: 60, loadRange: 512}
	}, prepareStreaming},
	{replayName, "A recorded table of time, id and position drives the scene.", func(c *Config) {
		c.Warmup, c.Frames = 0, allFrames
	}, prepareReplay},
}

// Builtins names the built-in scenarios. The first is the default.
func Builtins() []string {
	var names []string
	for _, b := range builtins {
		names = append(names, b.name)
	}
	return names
}

func findBuiltin(name string) *builtin {
	if at := slices.IndexFunc(builtins, func(b builtin) bool { return b.name == name }); at >= 0 {
		return &builtins[at]
	}
	return nil
}

func loadBuiltin(name string) (Config, error) {
	b := findBuiltin(name)
	if b == nil {
		return Config{}, fmt.Errorf("%q is not a built-in scenario: choose one of %s", name, strings.Join(Builtins(), ", "))
	}
	c := defaults(name)
	c.own.stage = stage{depth: 1, viewers: "0,0,0", fov: 60}
	b.defaults(&c)
	return c, nil
}

func (c *Config) prepare(ctx context.Context) (plan, error) {
	if c.custom != nil {
		return plan{Scenario: c.custom}, nil
	}
	if c.own.motion == onDevice && (c.name == moveName || c.name == replayName || c.name == streamingName) {
		return plan{}, fmt.Errorf("--motion device: %s sets positions from the host", c.name)
	}
	if err := c.checkStage(); err != nil {
		return plan{}, err
	}
	return findBuiltin(c.name).prepare(ctx, c)
}

func prepareMarch(_ context.Context, c *Config) (plan, error) {
	s := &march.Scenario{
		Options: c.cast(), OnDevice: c.own.motion == onDevice,
		Speed: float32(c.own.speed), DeathRate: c.own.deathRate, ReinforceEvery: c.own.reinforceEvery,
	}
	return plan{Scenario: s, about: fmt.Sprintf("%d actors, moved by the %s", c.Actors, c.mover())}, nil
}

func (c *Config) mover() string { return motions[c.own.motion] }

func prepareCircles(_ context.Context, c *Config) (plan, error) {
	s := &circles.Scenario{Options: c.cast(), OnDevice: c.own.motion == onDevice}
	return plan{Scenario: s, checksumVaries: s.OnDevice, about: fmt.Sprintf("%d agents, moved by the %s", c.Actors, c.mover())}, nil
}

func prepareMove(_ context.Context, c *Config) (plan, error) {
	s := &move.Scenario{Options: c.cast(), Clustered: c.own.locality == clustered, RebaseEvery: c.own.rebaseEvery}
	var errs [6]error
	s.Static, errs[0] = c.own.static.within("static", c.Actors, c.Actors, "actors")
	movable := c.Actors - s.Static
	s.Moved, errs[1] = c.own.moved.within("moved", c.Actors, movable, "actors that can move")
	s.Rotated, errs[2] = c.own.rotated.within("rotated", c.Actors, movable, "actors that can move")
	s.Animated, errs[3] = c.own.animated.within("animated", budget.Times(c.Actors, c.Primitives), budget.Times(movable, c.Primitives), "primitives that can move")
	s.CustomData, errs[4] = c.own.customData.within("custom-data", c.Actors, c.Actors, "actors")
	s.Reused, errs[5] = c.own.reused.within("reused", c.Actors, c.Actors, "actors")
	if err := errors.Join(errs[:]...); err != nil {
		return plan{}, err
	}
	return plan{Scenario: s, about: fmt.Sprintf("%d actors, %d moved in a frame", c.Actors, s.Moved)}, nil
}

func prepareReplay(ctx context.Context, c *Config) (plan, error) {
	recording, err := loadRecording(ctx, c)
	if err != nil {
		return plan{}, err
	}
	frames := recording.Frames()
	if c.own.until != "" {
		if frames, err = recording.FramesUntil(c.own.until); err != nil {
			return plan{}, fmt.Errorf("--until %s: %w", c.own.until, err)
		}
	}
	if c.Warmup > frames {
		return plan{}, fmt.Errorf("--warmup %d: there are only %d frames to play", c.Warmup, frames)
	}
	c.Frames = min(c.Frames, frames-c.Warmup)
	return plan{
		Scenario: &replay.Scenario{Options: c.cast(), Recording: recording},
		about:    fmt.Sprintf("%d ids at %d times, from the columns %s", recording.Entities(), recording.Frames(), recording.Columns),
		input:    recording.Hash(),
		warnings: recording.Warnings,
	}, nil
}

func loadRecording(ctx context.Context, c *Config) (_ *replay.Recording, err error) {
	own := c.own
	if own.file == "" {
		return nil, errors.New("a replay needs a table: use `throng replay FILE`, or the key `file`")
	}
	options := replay.Options{Options: table.Options{Decimal: own.decimal, Dates: own.dates}, CheckMemory: c.checkHostMemory}
	if own.columns != "" {
		if options.Columns, err = table.ParseColumns(own.columns); err != nil {
			return nil, err
		}
	}
	file, err := os.Open(own.file)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	return replay.Load(ctx, own.file, file, options)
}

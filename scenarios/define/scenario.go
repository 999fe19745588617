package define

import (
	"context"
	"math/rand/v2"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/value"
)

// A Scenario defines a kind of run.
type Scenario struct {
	Name  string // small letters, digits and -
	About string // one sentence, for the help and the template
	// New returns a planner with its default settings. It is called whenever those are needed, so it must be cheap.
	New func() Planner
	// Simulates lets a scenario file have passes with `when: simulating`. The device should own the actors.
	Simulates bool
}

// A Planner holds the settings of one run.
type Planner interface {
	// Settings may change the run's defaults, and lists the scenario's own settings. Their order is that of
	// the help and of the workload hash.
	Settings(run *Run) []Setting
	// Plan comes once they are set. It checks them and reads small inputs; long work belongs in [Plan.Build].
	// It may fix the run's counts, such as Frames.
	Plan(ctx context.Context, run *Run) (*Plan, error)
}

// AllFrames is a count of frames for a run that only its scenario ends.
const AllFrames = value.MaxWhole

// A Run is what every scenario is told.
type Run struct {
	Actors, Primitives int // only settings if the scenario lists them, like Seed
	Seed               uint64
	Frames, Warmup     int
	TickHz             float64

	// The rest is there for Plan.
	Verify   bool
	HostCopy bool
	// Buffers and Passes are the user's, as from a scenario file. They follow the scenario's own. Plan
	// may change them, for example to bind a grid.
	Buffers []compute.Buffer
	Passes  []compute.Pass
	// CheckMemory refuses so many bytes of host memory if they are not there. It is for a size that
	// shows only while an input is read; others go in [Plan.Size].
	CheckMemory func(bytes int) error
	// Named reports whether the user gave one of the scenario's own settings, even if at its default.
	Named func(setting string) bool
}

// Random returns a new source from the seed, which is the same on every machine.
func (r *Run) Random() *rand.Rand { return rand.New(rand.NewPCG(r.Seed, 0)) }

// ActorsSetting is --actors.
func (r *Run) ActorsSetting() Setting {
	return Setting{Name: "actors", Help: "how many actors there are", Value: Int(&r.Actors, 0, value.MaxWhole)}
}

// SeedSetting is --seed.
func (r *Run) SeedSetting() Setting {
	return Setting{Name: "seed", Help: "the seed of the random numbers", Value: seed(&r.Seed)}
}

// A Setting is a flag, and with _ for - a key of a scenario file.
type Setting struct {
	Name  string // small letters, digits and -
	Help  string
	Value Value

	Argument string // what the value looks like in the help, if not as its kind has it
	Group    string // its heading in the help, if not the scenario's name
	Example  string // lines for the template in place of the key and its default, as for a long list

	// NoWork keeps it out of the workload hash, since it decides none of the work, or does so through
	// [Plan.Input]. Paths always stay out, as do 0 and false: so give a setting that you add later such a default.
	NoWork bool
	// MayChangeOnResume lets a run resume from a capture that was made with another value, as paths and NoWork do.
	MayChangeOnResume bool
}

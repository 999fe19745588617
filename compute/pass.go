package compute

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/spirv"
	"github.com/throng/throng/compute/internal/stages"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/names"
)

// A Pass is a compute shader of the user's own. It gets the column gpu_<Name>_ms.
//
// The shader includes throng.glsl, from package glsl, and starts with nextSlot. Its own buffers
// are in set 1. The pipeline places the barriers, so mark each that it only reads as readonly.
type Pass struct {
	Name      string
	SPIRV     []byte
	When      When
	Over      Domain
	Items     int // for OverItems, until [Pipeline.SetItems]
	Only      Filter
	Buffers   []string // the names of the fields and [Buffer]s at set 1's bindings, from 0 on
	Constants []Constant
	Column    string // in place of Name in its column, which the passes next to it may share

	// Indirect, if set, names a fixed buffer whose first three words are the pass's counts of groups, of
	// 128 invocations each. So an earlier pass can decide how much work there is.
	Indirect string

	Grids []string // the buffers at set 2's bindings, which Bind in package grid fills in
}

// A When is a pass's place in the frame. Passes of one place run in their order.
type When uint32

// The places.
const (
	// AfterCulling passes see the frame's derived data.
	AfterCulling When = iota
	// Simulating passes come before that is derived. If the shader defines THRONG_SIMULATES, it can
	// move, turn and free the actors that the device owns.
	Simulating
	// OnDemand passes run only in [Pipeline.RunAside], and have no column.
	OnDemand
)

// A Domain is what a pass has an invocation for.
type Domain uint32

// The domains. Each covers only what is alive.
const (
	OverActors     = Domain(stages.Actors)
	OverPrimitives = Domain(stages.Primitives)
	OverChanged    = Domain(stages.Changed) // the primitives derived in this frame; in the first, all
	OverVisible    = Domain(stages.Visible) // the primitives that culling kept
	OverClusters   = Domain(stages.Clusters)
	OverItems      = Domain(stages.Items) // at least so many: the shader must check its own count
)

// A Filter specialises a pass over primitives for their mobility. It is THRONG_MOBILITY.
type Filter uint32

// The filters.
const (
	AnyMobility Filter = iota
	StaticOnly
	MovingOnly // movable and animated
)

// A Constant sets a member of a shader's push constant block, whose type it takes on.
type Constant struct {
	Name   string
	Values []float64 // one for each component
}

// TurnsPrimitives reports whether the shader calls turnPrimitive. Every primitive then has a local transform on the device.
func (p Pass) TurnsPrimitives() bool { return p.When == Simulating && p.uses(layout.Local) }

// GivesBirth reports whether the shader calls giveBirth, which takes 20 bytes for each actor.
func (p Pass) GivesBirth() bool { return p.uses(layout.BirthPlaces) }

func (p Pass) uses(row *layout.Row) bool {
	module, err := spirv.Parse(p.SPIRV)
	return err == nil && stages.Uses(module, row)
}

var errName = errors.New("its name must be a letter and then letters, digits or _")

type userPass struct {
	*stages.Pass
	name  string
	when  When
	timed frame.Pass
}

func (p *Pipeline) addPasses() error {
	if len(p.options.Passes) == 0 {
		return nil
	}
	if err := p.passes.Loops.Measure(context.Background()); err != nil {
		return err
	}
	for _, pass := range p.options.Passes {
		if err := p.addPass(pass); err != nil {
			return fmt.Errorf("pass %q: %w", pass.Name, err)
		}
	}
	return nil
}

func (p *Pipeline) addPass(pass Pass) (err error) {
	switch {
	case !names.Valid(pass.Name):
		return errName
	case slices.ContainsFunc(p.stages, func(s stage) bool { return s.pass == pass.Name }) || p.findPass(pass.Name) != nil:
		return errors.New("another pass has that name")
	case pass.Over > OverItems || pass.Only > MovingOnly || pass.When > OnDemand || pass.Items < 0:
		return errors.New("its Over, Only, When or Items is out of range")
	case pass.When == Simulating && (pass.Over == OverChanged || pass.Over == OverVisible):
		return errors.New("a pass that simulates comes before the changed and visible lists")
	case pass.When == OnDemand && slices.ContainsFunc(p.options.Buffers, func(b Buffer) bool {
		return b.Receive != nil && slices.Contains(slices.Concat(pass.Buffers, pass.Grids), b.Name)
	}):
		return errors.New("an outbox belongs to frames, as a grid does, so a pass on demand cannot bind one")
	case pass.Only != AnyMobility && (pass.Over == OverActors || pass.Over >= OverClusters):
		return errors.New("only a pass over primitives can be specialised for their mobility")
	}
	u := userPass{name: pass.Name, when: pass.When}
	spec := stages.PassSpec{
		Name: pass.Name, SPIRV: pass.SPIRV, Over: stages.Domain(pass.Over), Mobility: uint32(pass.Only), Simulates: pass.When == Simulating,
		OnDemand: pass.When == OnDemand, Indirect: pass.Indirect, Sets: [...][]string{pass.Buffers, pass.Grids},
	}
	if u.Pass, err = p.passes.New(spec); err != nil {
		return err
	}
	for _, c := range pass.Constants {
		if err := u.Constants.Set(c.Name, c.Values); err != nil {
			return err
		}
	}
	if u.Items = pass.Items; pass.When == OnDemand {
		p.buffers.BackUpFor(u.Pass)
	} else {
		u.timed, err = p.ring.NewPass(cmp.Or(pass.Column, pass.Name))
	}
	p.userPasses = append(p.userPasses, u)
	return err
}

func (p *Pipeline) findPass(name string) *userPass {
	if at := slices.IndexFunc(p.userPasses, func(u userPass) bool { return u.name == name }); at >= 0 {
		return &p.userPasses[at]
	}
	return nil
}

// userStage records the passes of one place.
func (p *Pipeline) userStage(when When) func(*frame.Frame) error {
	return func(f *frame.Frame) error {
		for _, u := range p.userPasses {
			if u.when != when {
				continue
			}
			f.Enter(u.timed)
			if err := p.passes.Record(f, u.Pass); err != nil {
				return err
			}
		}
		return nil
	}
}

// SetItems changes the count of a pass over items from the next frame on. With 0 it does not run.
func (p *Pipeline) SetItems(pass string, items int) error {
	if err := p.usable(); err != nil {
		return err
	}
	u := p.findPass(pass)
	if u == nil || items < 0 {
		return fmt.Errorf("there is no pass %q to run over %d items", pass, items)
	}
	u.Items = items
	return nil
}

// SetConstant changes one of a pass's constants from the next frame on.
func (p *Pipeline) SetConstant(pass, name string, values ...float64) error {
	if err := p.usable(); err != nil {
		return err
	}
	u := p.findPass(pass)
	if u == nil {
		return fmt.Errorf("there is no pass %q", pass)
	}
	if err := u.Constants.Set(name, values); err != nil {
		return fmt.Errorf("pass %q: %w", pass, err)
	}
	return nil
}

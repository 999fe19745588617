package compute

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/passes"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/names"
	"github.com/throng/throng/primitives"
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
	OverActors     = Domain(passes.Actors)
	OverPrimitives = Domain(passes.Primitives)
	OverChanged    = Domain(passes.Changed) // the primitives derived in this frame; in the first, all
	OverVisible    = Domain(passes.Visible) // the primitives that culling kept
	OverClusters   = Domain(passes.Clusters)
	OverItems      = Domain(passes.Items) // at least so many: the shader must check its own count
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

// A Buffer is memory for passes to write. It starts as zeros, and a capture reads it back.
type Buffer struct {
	Name string
	// Per makes it an array with an element for each actor, primitive or cluster slot, which grows
	// with the scene. A reused slot keeps its element. If empty, the buffer has a fixed size.
	Per     primitives.Table
	Words   int      // in an element, or in all of a fixed buffer
	Data    []uint32 // what it starts with: at most the elements of the slots that there are at first
	Clear   bool     // zero it in every frame, before the passes; each [Pipeline.RunAside] finds it as the frame left it
	Scratch bool     // leave it out of captures

	// Receive makes a fixed buffer an outbox: host memory for passes to write, of which only the first
	// word is zeroed in each frame. It is called for every frame in order, without a stall: at most
	// InFlight Steps after the frame's own, or in Flush. It returns how many words it used, and must
	// not keep them or call the pipeline. An error stops the pipeline, and comes from the call that waited.
	Receive func(frame int, words []uint32) (used int, err error)
}

var errName = errors.New("its name must be a letter and then letters, digits or _")

type userPass struct {
	*passes.UserPass
	name  string
	when  When
	timed frame.Pass
}

func (p *Pipeline) addBuffer(b Buffer, changes *feed.Changes) error {
	fixed := b.Per == "" || b.Per == primitives.List
	switch {
	case !names.Valid(b.Name):
		return errName
	case !fixed && !slices.Contains([]primitives.Table{primitives.Actors, primitives.Primitives, primitives.Clusters}, b.Per):
		return fmt.Errorf("it cannot have an element for each %q", b.Per)
	case b.Words < 1 || b.Words > p.ring.Device.Info().MaxBindingBytes/4:
		return fmt.Errorf("it cannot have %d words: this device takes 1 to %d", b.Words, p.ring.Device.Info().MaxBindingBytes/4)
	case len(b.Data) > 0 && (b.Clear || fixed && len(b.Data) > b.Words):
		return errors.New("its data needs a buffer that is large enough, and is not cleared")
	case !fixed && len(b.Data) > passes.Slots(changes, b.Per)*b.Words:
		return fmt.Errorf("it has data for more than the scene's %d %s slots", passes.Slots(changes, b.Per), b.Per)
	case b.Receive != nil && (!fixed || b.Clear || len(b.Data) > 0):
		return errors.New("an outbox has a fixed size and no data, and is not cleared")
	case fixed:
		b.Per = primitives.List
	}
	if err := p.scene.CheckName(b.Name, changes.Columns); err != nil {
		return err
	}
	if b.Receive != nil {
		p.scene.AddOutbox(&passes.Outbox{Name: b.Name, Words: b.Words, Receive: b.Receive})
	} else {
		p.scene.AddBuffer(&passes.UserBuffer{Array: passes.Array{Name: b.Name, Per: b.Per, Width: b.Words}, Initial: b.Data, EveryFrame: b.Clear}, b.Scratch)
	}
	return nil
}

func (p *Pipeline) addPass(pass Pass) (err error) {
	switch {
	case !names.Valid(pass.Name):
		return errName
	case slices.Contains(builtinPasses[:], pass.Name) || p.findPass(pass.Name) != nil:
		return errors.New("another pass has that name")
	case pass.Over > OverItems || pass.Only > MovingOnly || pass.When > OnDemand || pass.Items < 0:
		return errors.New("its Over, Only, When or Items is out of range")
	case pass.When == Simulating && (pass.Over == OverChanged || pass.Over == OverVisible):
		return errors.New("a pass that simulates comes before the changed and visible lists")
	case pass.When == OnDemand && slices.ContainsFunc(p.options.Buffers, func(b Buffer) bool { return b.Receive != nil && slices.Contains(pass.Buffers, b.Name) }):
		return errors.New("an outbox belongs to frames, so a pass on demand cannot bind one")
	case pass.Only != AnyMobility && (pass.Over == OverActors || pass.Over >= OverClusters):
		return errors.New("only a pass over primitives can be specialised for their mobility")
	}
	u := userPass{name: pass.Name, when: pass.When}
	if u.UserPass, err = p.scene.NewUserPass(pass.Name, pass.SPIRV, passes.Domain(pass.Over), uint32(pass.Only), pass.When == Simulating, pass.Buffers); err != nil {
		return err
	}
	for _, c := range pass.Constants {
		if err := u.Constants.Set(c.Name, c.Values); err != nil {
			return err
		}
	}
	if u.Items = pass.Items; pass.When == OnDemand {
		p.scene.NoteOnDemand(u.UserPass)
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

func (p *Pipeline) runPasses(f *frame.Frame, when When) {
	for _, u := range p.userPasses {
		if u.when == when {
			f.Enter(u.timed)
			p.scene.Run(f, u.UserPass)
		}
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

// Write has the next frame set the first words of a fixed buffer, before its passes.
func (p *Pipeline) Write(buffer string, words []uint32) error {
	if err := p.usable(); err != nil {
		return err
	}
	return p.scene.Write(buffer, words)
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

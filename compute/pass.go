package compute

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/passes"
	"github.com/throng/throng/primitives"
)

// A Pass is a compute shader of the user's own. It runs in every frame, after the scene's data has
// been derived and culled, and gets the column gpu_<Name>_ms.
//
// The shader includes throng.glsl, from package glsl, and starts with nextSlot. Its own buffers
// are in set 1. The pipeline places the barriers, so mark each that it only reads as readonly.
type Pass struct {
	Name      string
	SPIRV     []byte
	Over      Domain
	Only      Filter
	Buffers   []string // the names of the fields and [Buffer]s at set 1's bindings, from 0 on
	Constants []Constant
}

// A Domain is what a pass has an invocation for.
type Domain uint32

// The domains. Each covers only what is alive.
const (
	OverActors     = Domain(passes.Actors)
	OverPrimitives = Domain(passes.Primitives)
	OverChanged    = Domain(passes.Changed) // the primitives derived in this frame; in the first, all
	OverVisible    = Domain(passes.Visible) // the primitives that culling kept
	OverClusters   = Domain(passes.Clusters)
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
	Per   primitives.Table
	Words int      // in an element, or in all of a fixed buffer
	Data  []uint32 // what a fixed buffer starts with
	Clear bool     // zero it in every frame, before the passes
}

var (
	identifier = regexp.MustCompile(`^\pL[\pL\pN_]*$`)
	errName    = errors.New("its name must be a letter and then letters, digits or _")
)

type userPass struct {
	*passes.UserPass
	name  string
	timed frame.Pass
}

func (p *Pipeline) addBuffer(b Buffer, columns []primitives.Column) error {
	fixed := b.Per == "" || b.Per == primitives.List
	switch {
	case !identifier.MatchString(b.Name):
		return errName
	case !fixed && !slices.Contains([]primitives.Table{primitives.Actors, primitives.Primitives, primitives.Clusters}, b.Per):
		return fmt.Errorf("it cannot have an element for each %q", b.Per)
	case b.Words < 1 || b.Words > p.ring.Device.Info().MaxBindingBytes/4:
		return fmt.Errorf("it cannot have %d words: this device takes 1 to %d", b.Words, p.ring.Device.Info().MaxBindingBytes/4)
	case len(b.Data) > 0 && (!fixed || b.Clear || len(b.Data) > b.Words):
		return errors.New("its data needs a fixed buffer that is large enough, and is not cleared")
	case fixed:
		b.Per = primitives.List
	}
	return p.scene.AddBuffer(&passes.UserBuffer{Array: passes.Array{Name: b.Name, Per: b.Per, Width: b.Words}, Initial: b.Data, EveryFrame: b.Clear}, columns)
}

func (p *Pipeline) addPass(pass Pass) (err error) {
	switch {
	case !identifier.MatchString(pass.Name):
		return errName
	case slices.Contains(builtinPasses[:], pass.Name) || p.findPass(pass.Name) != nil:
		return errors.New("another pass has that name")
	case pass.Over > OverClusters || pass.Only > MovingOnly:
		return fmt.Errorf("%d is not a domain, or %d not a filter", pass.Over, pass.Only)
	case pass.Only != AnyMobility && (pass.Over == OverActors || pass.Over == OverClusters):
		return errors.New("only a pass over primitives can be specialised for their mobility")
	}
	u := userPass{name: pass.Name}
	if u.UserPass, err = p.scene.NewUserPass(pass.Name, pass.SPIRV, passes.Domain(pass.Over), uint32(pass.Only), pass.Buffers); err != nil {
		return err
	}
	for _, c := range pass.Constants {
		if err := u.Constants.Set(c.Name, c.Values); err != nil {
			return err
		}
	}
	u.timed, err = p.ring.NewPass(pass.Name)
	p.userPasses = append(p.userPasses, u)
	return err
}

func (p *Pipeline) findPass(name string) *userPass {
	if at := slices.IndexFunc(p.userPasses, func(u userPass) bool { return u.name == name }); at >= 0 {
		return &p.userPasses[at]
	}
	return nil
}

// SetConstant changes one of a pass's constants from the next frame on.
func (p *Pipeline) SetConstant(pass, name string, values ...float64) error {
	u := p.findPass(pass)
	if u == nil {
		return fmt.Errorf("there is no pass %q", pass)
	}
	if err := u.Constants.Set(name, values); err != nil {
		return fmt.Errorf("pass %q: %w", pass, err)
	}
	return nil
}

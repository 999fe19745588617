package passes

import (
	"errors"
	"fmt"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/compute/internal/spirv"
)

// A Domain is what a user's pass runs over. The numbers are those of THRONG_OVER.
type Domain uint32

// The domains.
const (
	Actors Domain = iota
	Primitives
	Changed
	Visible
	Clusters
	Items
)

// A UserPass is a user's kernel with what it binds.
type UserPass struct {
	Constants *Constants
	Items     int // for that domain

	program *Program
	over    Domain
	own     []Resource
}

// NewUserPass checks a shader against the scene, and only then hands it to the driver. The names
// are of the fields and buffers for set 1, in order. The mirror must have its columns.
func (s *Scene) NewUserPass(name string, code []byte, over Domain, mobility uint32, simulates bool, names []string) (*UserPass, error) {
	module, err := spirv.Parse(code)
	if err != nil {
		return nil, err
	}
	if over == Visible && s.Draws() == 0 {
		return nil, errors.New("it runs over the visible primitives, but culling is off")
	}
	u := &UserPass{over: over, own: make([]Resource, len(names))}
	if u.Constants, err = newConstants(module); err != nil {
		return nil, err
	}
	for i, name := range names {
		if u.own[i] = s.find(name); u.own[i] == nil {
			return nil, fmt.Errorf("it binds %q, which is neither a field of the scene nor a buffer", name)
		}
	}
	published, err := Published(simulates)
	if err != nil {
		return nil, err
	}
	for _, b := range module.Used() {
		if err := checkBuffer(b, u.own, published); err != nil {
			return nil, fmt.Errorf("the buffer %v: %w", b, err)
		}
	}
	if u.program, err = s.compile(name, module, uint32(over), mobility); err != nil {
		return nil, err
	}
	if simulates {
		s.enableSimulation()
	}
	s.programs[programKey{shader: shaders.Shader("pass " + name)}] = u.program
	return u, nil
}

// Run records the pass.
func (s *Scene) Run(f *frame.Frame, u *UserPass) {
	var over reach
	switch u.over {
	case Actors:
		over.items = int(s.header.ActorSlots)
	case Primitives:
		over.items = int(s.header.PrimitiveSlots)
	case Clusters:
		over.items = int(s.header.ClusterSlots)
	case Items:
		over.items = u.Items
	case Visible:
		over.list = s.arrays[visibleBinding]
	case Changed:
		if s.deriver.listed() {
			over.list = s.arrays[changedBinding]
		}
	}
	if over != (reach{}) {
		s.dispatch(f, u.program, over, u.Constants.words, u.own)
	}
}

package passes

import (
	"errors"
	"fmt"
	"slices"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/compute/internal/spirv"
	"github.com/throng/throng/primitives"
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
)

// A UserPass is a user's kernel with what it binds.
type UserPass struct {
	Constants *Constants

	program *Program
	over    Domain
	own     []Resource
}

// A UserBuffer is an array of a user's own.
type UserBuffer struct {
	Array
	Initial    []uint32
	EveryFrame bool // it is cleared before the users' passes
}

// AddBuffer comes before the first frame. The name must be new among the columns and arrays.
func (s *Scene) AddBuffer(b *UserBuffer, columns []primitives.Column) error {
	taken := slices.ContainsFunc(columns, func(c primitives.Column) bool { return c.Name == b.Name })
	for _, a := range s.Arrays() {
		taken = taken || a.Name == b.Name
	}
	if taken {
		return errors.New("the scene already has a column or buffer of that name")
	}
	b.Layout = b.plainLayout()
	s.buffers = append(s.buffers, b)
	return nil
}

// PrepareBuffers gives users' buffers their first contents, and from then on clears those that ask.
func (s *Scene) PrepareBuffers(f *frame.Frame) {
	for _, b := range s.buffers {
		if len(b.Initial) > 0 {
			b.write(f, b.Initial)
			b.Initial = nil
		} else if b.EveryFrame {
			b.clear(f)
		}
	}
}

// NewUserPass checks a shader against the scene, and only then hands it to the driver. The names
// are of the fields and buffers for set 1, in order. The mirror must have its columns.
func (s *Scene) NewUserPass(name string, code []byte, over Domain, mobility uint32, names []string) (*UserPass, error) {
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
	for _, b := range module.Used() {
		if err := checkBuffer(b, u.own); err != nil {
			return nil, fmt.Errorf("the buffer %v: %w", b, err)
		}
	}
	if u.program, err = s.compile(name, module, uint32(over), mobility); err != nil {
		return nil, err
	}
	s.programs[shaders.Shader("pass "+name)] = u.program
	return u, nil
}

func (s *Scene) find(name string) Resource {
	for _, c := range s.mirror.Columns[primitives.FirstFieldColumn:] {
		if c.Name == name {
			return c
		}
	}
	for _, b := range s.buffers {
		if b.Name == name {
			return &b.Array
		}
	}
	return nil
}

// Run records the pass.
func (s *Scene) Run(f *frame.Frame, u *UserPass) {
	var over reach
	switch u.over {
	case Actors:
		over.items = slots(s.changes, primitives.Actors)
	case Primitives:
		over.items = slots(s.changes, primitives.Primitives)
	case Clusters:
		over.items = slots(s.changes, primitives.Clusters)
	case Visible:
		over.list = s.arrays[visibleBinding]
	case Changed:
		if s.deriver.filled {
			over.list = s.arrays[changedBinding]
		}
	}
	if over != (reach{}) {
		s.dispatch(f, u.program, over, u.Constants.words, u.own)
	}
}

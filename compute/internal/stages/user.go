package stages

import (
	"errors"
	"fmt"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/resource"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/compute/internal/spirv"
	"github.com/throng/throng/internal/layout"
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
	Items
)

// A PassSpec describes a user's pass.
type PassSpec struct {
	Name      string
	SPIRV     []byte
	Over      Domain
	Mobility  uint32
	Simulates bool
	OnDemand  bool
	Indirect  string
	Sets      [2][]string // the fields and buffers at the bindings of sets 1 and 2
}

// A Pass is a user's kernel with what it binds.
type Pass struct {
	Constants *Constants
	Items     int // for that domain

	kernel   *shaders.Kernel
	over     Domain
	indirect *Array
	sets     [2][]resource.Bindable
}

// Passes makes and records users' passes.
type Passes struct {
	*Context
	Buffers *Buffers
	Derive  *Derive
	Cull    *Cull
	Loops   *LoopGuard
	Agents  *Agents
}

// New checks a shader against the scene, and only then hands it to the driver. The mirror must have its columns.
func (s Passes) New(spec PassSpec) (*Pass, error) {
	module, err := spirv.Parse(spec.SPIRV)
	if err != nil {
		return nil, err
	}
	if err := shaders.CheckStamps(module, spec.Name+".comp", spec.Name+".spv"); err != nil {
		return nil, err
	}
	if spec.Over == Visible && !s.Cull.Enabled() {
		return nil, errors.New("it runs over the visible primitives, but culling is off")
	}
	p := &Pass{over: spec.Over}
	if p.Constants, err = newConstants(module); err != nil {
		return nil, err
	}
	for set, names := range spec.Sets {
		for _, name := range names {
			r := s.Buffers.find(name)
			if r == nil {
				return nil, fmt.Errorf("it binds %q, which is neither a field of the scene nor a buffer", name)
			}
			p.sets[set] = append(p.sets[set], r)
		}
	}
	if spec.Indirect != "" {
		if p.indirect, _ = s.Buffers.find(spec.Indirect).(*Array); p.indirect == nil || p.indirect.Per != primitives.List || p.indirect.Width < 3 {
			return nil, fmt.Errorf("it takes its groups from %q, which is no fixed buffer of three words or more", spec.Indirect)
		}
	}
	if spec.Indirect == "" && spec.Over == Actors && !spec.OnDemand {
		p.indirect = s.Agents.reach()
	}
	published, err := publishedBuffers(spec.Simulates)
	if err != nil {
		return nil, err
	}
	for _, b := range module.Used() {
		if err := checkBuffer(b, p.sets, published); err != nil {
			return nil, fmt.Errorf("the buffer %v: %w", b, err)
		}
	}
	if err := s.Agents.admit(spec, module); err != nil {
		return nil, err
	}
	if module, err = s.Loops.watch(spec.Name, module, p); err != nil {
		return nil, err
	}
	if p.kernel, err = s.Kernels.Compile(spec.Name, module, uint32(spec.Over), spec.Mobility); err != nil {
		return nil, err
	}
	if spec.Simulates {
		s.Derive.simulation.Enable(Uses(module, layout.Local))
	}
	return p, nil
}

// Record dispatches one.
func (s Passes) Record(f *frame.Frame, p *Pass) error {
	var size dispatchSize
	switch p.over {
	case Actors:
		size.items = int(s.header.ActorSlots)
	case Primitives:
		size.items = int(s.header.PrimitiveSlots)
	case Clusters:
		size.items = int(s.header.ClusterSlots)
	case Items:
		size.items = p.Items
	case Visible:
		size.indirect = s.Cull.visible
	case Changed:
		if s.Derive.hasWork() {
			size.indirect = s.Derive.changed
		}
	}
	if p.indirect != nil {
		size = dispatchSize{indirect: p.indirect}
	}
	if size == (dispatchSize{}) {
		return nil
	}
	if err := s.Loops.arm(f); err != nil {
		return err
	}
	s.dispatch(f, p.kernel, size, p.Constants.words, p.sets[:]...)
	return nil
}

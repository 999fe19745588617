package stages

import (
	"errors"
	"fmt"
	"hash/crc32"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/spirv"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/profiling"
)

// The specialization constants of throng.glsl and agents.glsl. The box has one for each axis.
const (
	wrapLowID  = 2001
	wrapSizeID = 2004
	passID     = 2007
	countersID = 2008
	capacityID = 2009
)

// An AgentsSpec describes what stands behind agents.glsl. The scene's actors are the room, and each has as many primitives.
type AgentsSpec struct {
	Seed              uint64
	Alive             int // at the start, in the first slots
	Counters          []*profiling.Counter
	WrapLow, WrapSize mgl32.Vec3
	Map               []uint32 // ThrongAgentsMap; nil if there is none
	Goals             int

	ChangesLives, GivesBirth bool // some pass does
}

// Agents has the stages that serve agents.glsl. They record nothing unless it is enabled.
type Agents struct {
	*Context
	Simulation *Simulation
	Buffers    *Buffers

	spec     *AgentsSpec
	capacity int
	perActor int // primitives
	hasMap   bool
	loaded   bool
	passes   []string // that use the tallies, for their alarms
	first    []firstContents

	lives
	census
}

type firstContents struct {
	to    *Array
	words writeQueue
}

// Enabled reports whether the pipeline has agents.
func (a *Agents) Enabled() bool { return a.spec != nil }

// Enable comes before the passes are made.
func (a *Agents) Enable(spec AgentsSpec, changes *feed.Changes) {
	a.spec, a.capacity = &spec, changes.Actors
	a.perActor = changes.Primitives / max(a.capacity, 1)
	a.allocateWith(layout.Seed, []uint32{uint32(spec.Seed), uint32(spec.Seed >> 32)})
	if spec.Map != nil {
		a.allocateWith(layout.Map, spec.Map)
		a.hasMap, a.spec.Map = true, nil // which may be large
	}
	a.allocateLives()
	a.allocateCensus()
}

func (a *Agents) allocateWith(row *layout.Row, contents []uint32) *Array {
	first := firstContents{to: a.allocateTimes(row, len(contents)/row.Element.Width())}
	first.words.staging = a.Pool.NewStaging(row.Name + " staging")
	first.words.add(0, contents)
	a.first = append(a.first, first)
	return first.to
}

// RecordStart sends the buffers' first contents, at load.
func (a *Agents) RecordStart(f *frame.Frame) (err error) {
	for _, first := range a.first {
		err = errors.Join(err, first.words.send(f, first.to))
	}
	a.first = nil
	return err
}

// Check refuses a change by the host, which does not know who lives.
func (a *Agents) Check(changes *feed.Changes) error {
	if !a.Enabled() || !a.loaded {
		return nil
	}
	for _, column := range changes.Columns[:feed.FirstFieldColumn] {
		if column.Dirty.Len() > 0 {
			return fmt.Errorf("the scene's %s has changed, but with Agents only its fields may once the pipeline is made", column.Name)
		}
	}
	return nil
}

// admit refuses a pass that calls what this pipeline lacks, and sets its constants.
func (a *Agents) admit(pass PassSpec, module *spirv.Module) error {
	if err := a.checkPass(pass, module); err != nil {
		return err
	}
	var spec AgentsSpec
	if a.Enabled() {
		spec = *a.spec
	}
	for axis := range uint32(3) {
		module.Freeze(wrapLowID+axis, math.Float32bits(spec.WrapLow[axis]))
		module.Freeze(wrapSizeID+axis, math.Float32bits(spec.WrapSize[axis]))
	}
	module.Freeze(passID, passHash(pass.Name))
	module.Freeze(countersID, uint32(len(spec.Counters)))
	module.Freeze(capacityID, uint32(a.capacity))
	if Uses(module, layout.Tallies) {
		a.passes = append(a.passes, pass.Name)
	}
	return nil
}

// passHash goes by the name, so that a pass keeps its random numbers when others are added.
func passHash(name string) uint32 { return max(crc32.ChecksumIEEE([]byte(name)), 1) }

func (a *Agents) checkPass(pass PassSpec, module *spirv.Module) error {
	partOfFrames := Uses(module, layout.Fates) || Uses(module, layout.Tallies)
	switch {
	case !a.Enabled() && (partOfFrames || Uses(module, layout.Seed) || Uses(module, layout.Map)):
		return errors.New("it calls a function of agents.glsl, which needs the scenario agents, or in Go Options.Agents")
	case !a.Enabled():
		return nil
	case declared(module, layout.State).Stored:
		return errors.New("it calls freeActor, which is for actors that the host reclaims: include agents.glsl, and call killActor")
	case Uses(module, layout.Map) && !a.hasMap:
		return errors.New("it asks about the map, and there is none: add `map: FILE`")
	case pass.OnDemand && partOfFrames:
		return errors.New("births, deaths, counters and ways to goals belong to frames, so a pass on demand cannot use them")
	}
	return nil
}

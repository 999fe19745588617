package stages

import (
	"fmt"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/resource"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/compute/internal/upload"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/words"
	"github.com/throng/throng/primitives"
)

const (
	listSeatsShader shaders.Shader = "list_seats"
	carryShader     shaders.Shader = "carry"
)

type (
	listSeatsConstants struct{ Count, Stamp, OfMoves uint32 }
	carryConstants     struct{ Depth, Stamp uint32 }
)

// Carry gives passengers their positions, rotations and scales in the world. A round lists the seats of
// the groups that changed, and resolves them with one dispatch for each level of the longest chain.
//
// One round follows the upload and the velocities, so that the passes that simulate find passengers in their
// places. Another follows what those passes moved. A scene without attachments has none of these buffers.
type Carry struct {
	*Context
	simulation *Simulation
	relative   *Array
	runs       *Array
	stamp      uint32
	empty      listHead

	beforePasses, afterPasses round

	actors, placements, terms *upload.List
	sums                      *Array
}

// A round has the passengers that it changed, for their primitives to be derived.
type round struct {
	carried *Array
	ran     bool // in this frame
}

// moves is nil if the round has not run.
func (r *round) moves() *Array {
	if !r.ran {
		return nil
	}
	return r.carried
}

// NewCarry allocates nothing yet.
func NewCarry(c *Context, simulation *Simulation) *Carry {
	return &Carry{
		Context: c, simulation: simulation, relative: c.newUnsized(layout.Relative), runs: c.newUnsized(layout.SeatRuns),
		beforePasses: round{carried: c.newUnsized(layout.Carried)}, afterPasses: round{carried: c.newUnsized(layout.Carried)},
		actors: upload.NewList(c.Pool), placements: upload.NewList(c.Pool), terms: upload.NewList(c.Pool),
		sums: c.newScratch("sums", layout.Position.Element.Width()),
	}
}

// Check refuses a scene whose relative positions or terms would not fit a binding. The other buffers are smaller than the seats.
func (c *Carry) Check(changes *feed.Changes) error {
	slots := changes.Columns[feed.SeatSpanColumn].Slots
	if slots == 0 {
		return nil
	}
	device := c.Ring.Device.Info()
	if a := &changes.Attachments; 4*len(words.OfSlice(a.Terms)) > device.MaxBindingBytes {
		return fmt.Errorf("%d actors that are detached in one frame, at places that only the device knows, are %w: %s binds at most %d bytes (%s); set some of their positions",
			len(a.Placements), gpu.ErrUnsupported, device.Name, device.MaxBindingBytes, device.BindingLimit)
	}
	return c.relative.Check(&device, slots)
}

// turned reports whether the first round may have changed more than positions.
func (c *Carry) turned() bool { return c.beforePasses.ran && c.Changes.Attachments.Turned }

func (c *Carry) moversMayCarry() bool {
	return c.Changes.Attachments.DeviceRoots && c.Changes.Moving > 0
}

// estimateCarriedByMovers takes every actor to have as many passengers.
func (c *Carry) estimateCarriedByMovers() int {
	if !c.moversMayCarry() {
		return 0
	}
	passengers := c.Changes.Attachments.Passengers
	return passengers * c.Changes.Moving / (c.Changes.Actors - passengers)
}

// RecordBeforePasses is the stage after motion.
func (c *Carry) RecordBeforePasses(f *frame.Frame) error {
	a := &c.Changes.Attachments
	c.beforePasses.ran, c.afterPasses.ran = false, false
	if a.Passengers == 0 || len(a.Actors) == 0 && a.DirtyRoots == [len(a.DirtyRoots)]bool{} && !c.moversMayCarry() {
		return nil
	}
	if err := c.begin(f, &c.beforePasses); err != nil {
		return err
	}
	if err := c.listSeats(f, c.actors, dispatchSize{items: len(a.Actors)}); err != nil {
		return err
	}
	if err := c.listSeatsOfDirtyRoots(f); err != nil {
		return err
	}
	if c.moversMayCarry() {
		if err := c.listSeats(f, c.Mirror.Columns[feed.MoverColumn], dispatchSize{items: c.Changes.Moving}); err != nil {
			return err
		}
	}
	return c.resolve(f, &c.beforePasses)
}

// RecordAfterPasses is the stage before deriving.
func (c *Carry) RecordAfterPasses(f *frame.Frame) error {
	if !c.Changes.Attachments.DeviceRoots || !c.simulation.enabled() {
		return nil
	}
	if err := c.begin(f, &c.afterPasses); err != nil {
		return err
	}
	moves := c.simulation.moves.list
	if err := c.listSeats(f, moves, dispatchSize{indirect: moves}); err != nil {
		return err
	}
	return c.resolve(f, &c.afterPasses)
}

func (c *Carry) reserveRelative(f *frame.Frame) error {
	return c.relative.reserveWithRoom(f, c.slots(primitives.Actors), c.room(primitives.Actors))
}

func (c *Carry) begin(f *frame.Frame, r *round) error {
	lists := [...]*Array{c.runs, r.carried}
	for _, list := range lists {
		if err := list.reserve(f, c.Changes.Attachments.Passengers); err != nil {
			return err
		}
	}
	c.empty, r.ran = listHead{Y: 1, Z: 1}, true
	for _, list := range lists {
		list.write(f, words.Of(&c.empty))
	}
	c.stamp++
	return c.reserveRelative(f)
}

func (c *Carry) listSeatsOfDirtyRoots(f *frame.Frame) error {
	for i, index := range feed.TransformColumns {
		if !c.Changes.Attachments.DirtyRoots[i] {
			continue
		}
		column := c.Mirror.Columns[index]
		list, err := column.DirtyList(c.Ring, f)
		if err != nil {
			return err
		}
		if err := c.listSeats(f, list, dispatchSize{items: column.Dirty.Len()}); err != nil {
			return err
		}
	}
	return nil
}

// listSeats takes a list of actors, or for an indirect dispatch the list of what passes moved.
func (c *Carry) listSeats(f *frame.Frame, actors resource.Bindable, size dispatchSize) error {
	constants := listSeatsConstants{Count: uint32(size.items), Stamp: c.stamp}
	if size.indirect != nil {
		constants.OfMoves = 1
	}
	return c.run(f, shaders.Key{Shader: listSeatsShader}, size, words.Of(&constants), c.relative, c.runs, actors)
}

func (c *Carry) resolve(f *frame.Frame, r *round) error {
	c.stamp++
	key := shaders.Key{Shader: carryShader, Variant: c.variant & carryingBits}
	for depth := 1; depth <= c.Changes.Attachments.Depth; depth++ {
		constants := carryConstants{Depth: uint32(depth), Stamp: c.stamp}
		if err := c.run(f, key, dispatchSize{indirect: c.runs}, words.Of(&constants), c.relative, c.runs, r.carried); err != nil {
			return err
		}
	}
	return nil
}

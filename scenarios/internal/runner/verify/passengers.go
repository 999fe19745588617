package verify

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
)

// carryULPs covers one link of a chain: two quaternions brought to unit length, their product, and a vector's rotation and length.
const carryULPs = 64

// A basis is an actor's axes: their directions, which may be mirrored, and their lengths.
type basis struct {
	directions mgl64.Mat3
	lengths    mgl64.Vec3
	longest    float64 // that one could be, whatever the rotations along its chain
	links      float64
}

func newBasis(rotation mgl32.Quat, scale mgl32.Vec3) basis {
	b := basis{directions: mgl64.Quat{W: float64(rotation.W), V: wide(rotation.V)}.Normalize().Mat4().Mat3(), links: 1}
	for axis, factor := range wide(scale) {
		if factor < 0 {
			b.directions.SetCol(axis, b.directions.Col(axis).Mul(-1))
		}
		b.lengths[axis] = math.Abs(factor)
		b.longest = max(b.longest, b.lengths[axis])
	}
	return b
}

func (b basis) matrix() mgl64.Mat3 { return b.directions.Mul3(mgl64.Diag3(b.lengths)) }

// carrying takes a passenger's basis to the world. Each axis gets the length that the carrier's matrix would give it.
func (b basis) carrying(passenger basis) basis {
	x, y, z := b.matrix().Mul3(passenger.matrix()).Cols()
	return basis{b.directions.Mul3(passenger.directions), mgl64.Vec3{x.Len(), y.Len(), z.Len()}, b.longest * passenger.longest, b.links + passenger.links}
}

// slack is the device's error in a vector of unit length that it takes through the basis.
func (b basis) slack() float64 { return carryULPs*ulp*b.links*b.longest + flushed }

func carrierOf(scene *primitives.Scene, id primitives.ID) primitives.ID {
	carrier, _ := scene.Carrier(id) // a stale ID is found elsewhere
	return carrier
}

func basisAsSet(scene *primitives.Scene, id primitives.ID) basis {
	rotation, _ := scene.Rotation(id)
	scale, _ := scene.Scale(id)
	return newBasis(rotation, scale)
}

// basisInWorld also returns the first carrier of the actor's chain.
func basisInWorld(scene *primitives.Scene, id primitives.ID) (_ basis, root primitives.ID) {
	carrier := carrierOf(scene, id)
	if carrier == (primitives.ID{}) {
		return basisAsSet(scene, id), id
	}
	above, root := basisInWorld(scene, carrier)
	return above.carrying(basisAsSet(scene, id)), root
}

// A seat is where a passenger should be, from where the device has its carrier.
type seat struct {
	passenger, carrier, root primitives.ID
	offset                   mgl64.Vec3
	slack                    float64
	rootPosition             mgl32.Vec3 // which the bands go by
}

// noteSeats takes the passengers' positions in the model as relative ones.
func (w *Watcher) noteSeats(r *read) {
	r.seats, r.journey = r.seats[:0], w.journey
	both := min(len(r.ids), len(r.positions))
	for i, id := range r.ids[:both] {
		if carrier := carrierOf(w.scene, id); carrier != (primitives.ID{}) {
			b, root := basisInWorld(w.scene, carrier)
			relative := wide(r.positions[i])
			r.seats = append(r.seats, seat{passenger: id, carrier: carrier, root: root, offset: b.matrix().Mul3x1(relative), slack: b.slack() * relative.Len()})
		}
	}
	if len(r.seats) == 0 {
		return
	}
	for i, id := range r.ids[:both] {
		for len(w.bySlot) <= int(id.Slot()) {
			w.bySlot = append(w.bySlot, mgl32.Vec3{})
		}
		w.bySlot[id.Slot()] = r.positions[i]
	}
	for i := range r.seats {
		if s := &r.seats[i]; int(s.root.Slot()) < len(w.bySlot) {
			s.rootPosition = w.bySlot[s.root.Slot()]
		}
	}
}

// comparePassenger allows for each rebase, which rounds the passenger's position and its carrier's apart.
func (w *Watcher) comparePassenger(got *compute.Snapshot, s *seat, r *read) error {
	position, _ := got.Position(s.passenger)
	carrier, _ := got.Position(s.carrier)
	var want vector
	for axis := range want {
		e := sum(exact(carrier[axis]), estimate{s.offset[axis], s.slack})
		reach := r.journey.farthest[axis] + math.Abs(r.journey.shift()[axis])
		e.slack += ulp*reach + r.journey.rounding(axis, e.size()) + r.journey.rounding(axis, math.Abs(float64(carrier[axis])))
		want[axis] = e
	}
	if !w.isInTime(s.passenger, want.admits(position), s.rootPosition, r) {
		return fmt.Errorf("%v is at %v on the device, but at %v in the model, on %v", s.passenger, position, want, s.carrier)
	}
	return nil
}

// checkPassenger holds its rotation and scale against its carrier's on the device.
func (a *audit) checkPassenger(id, carrier primitives.ID) error {
	onDevice := func(id primitives.ID) basis {
		_, rotation, scale := a.actor(id.Slot())
		return newBasis(rotation, scale)
	}
	got, want := onDevice(id).matrix(), onDevice(carrier).carrying(basisAsSet(a.scene, id))
	for i, entry := range want.matrix() {
		if !(estimate{entry, want.slack()}).admits(float32(got[i])) {
			return fmt.Errorf("%v has the axes %.7g on the device, but %.7g on %v in the model", id, got[:], [9]float64(want.matrix()), carrier)
		}
	}
	return nil
}

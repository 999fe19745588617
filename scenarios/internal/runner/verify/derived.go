package verify

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/primitives"
)

// checkActors covers rotation and scale, unless a band may be holding them back.
func (a *audit) checkActors(caughtUp bool) error {
	bands, viewers := a.scene.Bands()
	if len(bands) > 0 && len(viewers) > 0 && !caughtUp {
		return nil
	}
	for slot := range a.actors {
		id, alive := a.actorIn(uint32(slot))
		if !alive {
			continue
		}
		if carrier := carrierOf(a.scene, id); carrier != (primitives.ID{}) {
			if err := a.checkPassenger(id, carrier); err != nil {
				return err
			}
			continue
		}
		_, rotation, scale := a.actor(id.Slot())
		wantRotation, _ := a.scene.Rotation(id)
		if wantScale, err := a.scene.Scale(id); err != nil || rotation != wantRotation || scale != wantScale {
			return fmt.Errorf("%v has rotation %v and scale %v on the device, but %v and %v in the scene", id, rotation, scale, wantRotation, wantScale)
		}
	}
	return nil
}

func (a *audit) checkPrimitives() error {
	alive := 0
	for slot := range a.parts {
		if id, ok := a.primitiveIn(uint32(slot)); ok {
			alive++
			if err := a.checkPrimitive(id); err != nil {
				return fmt.Errorf("%v: %w", id, err)
			}
		}
	}
	if want := a.livePrimitives(); alive != want {
		return fmt.Errorf("the device has %d live primitives, but the scene has %d", alive, want)
	}
	return nil
}

func (a *audit) livePrimitives() (count int) {
	if !a.agents {
		return a.scene.PrimitiveCount()
	}
	for slot := range a.actors {
		if _, alive := a.actorIn(uint32(slot)); alive {
			count += a.scene.PrimitiveCount() / a.scene.Len()
		}
	}
	return count
}

// model is a primitive's transform.
func (a *audit) model(id primitives.PrimitiveID, p primitives.Primitive, owner primitives.ID) transform {
	by, _ := a.scene.Owner(owner)
	mayBeTurned := a.locals != nil && by == primitives.Device
	a.chain = a.chain[:0]
	for {
		if mayBeTurned {
			p.Rotation = a.locals[id.Slot()].rotation.Quat()
		}
		a.chain = append(a.chain, newLink(p.Position, p.Rotation, p.Scale))
		if id = p.Parent; id == (primitives.PrimitiveID{}) {
			break
		}
		p, _, _ = a.scene.Primitive(id)
	}
	a.chain = append(a.chain, newLink(a.actor(owner.Slot())))
	return compose(a.chain)
}

func (a *audit) checkPrimitive(id primitives.PrimitiveID) error {
	p, owner, err := a.scene.Primitive(id)
	if err != nil {
		return err
	}
	if _, alive := a.actorIn(owner.Slot()); !alive {
		return fmt.Errorf("it is alive on the device, but %v is not", owner)
	}
	slot, world := id.Slot(), a.model(id, p, owner)
	for i, row := range a.transforms[slot] {
		if !world.axes[i].admits(row.Vec3()) {
			return fmt.Errorf("the rotation and scale in row %d of its local-to-world are %v on the device, but %v in the model", i, row.Vec3(), world.axes[i])
		}
	}
	placed := placement{world: world, stretch: world.stretch(), actor: a.positions[owner.Slot()], journey: &a.sinceLast}
	partsBefore, clustersBefore := a.driftsBefore(slot)
	found, err := placed.check(a.transforms[slot].translation(), a.bounds[slot], primitives.Cluster{Bounds: p.Bounds}, driftsAt(partsBefore, slot))
	if err != nil {
		return err
	}
	if a.partDrifts != nil {
		a.partDrifts[slot] = found
	}
	if err := a.checkWorldClusters(slot, p.Clusters, &placed, clustersBefore); err != nil {
		return err
	}
	return a.checkHistory(slot, owner)
}

// wasThere reports whether the last audit saw the same primitive in a slot.
func (a *audit) wasThere(slot uint32) bool {
	return a.last != nil && int(slot) < len(a.last.parts) && a.last.parts[slot] == a.parts[slot]
}

func (a *audit) driftsBefore(slot uint32) (parts, clusters []drifts) {
	if !a.wasThere(slot) {
		return nil, nil
	}
	return a.last.partDrifts, a.last.clusterDrifts
}

func driftsAt(list []drifts, slot uint32) drifts {
	if int(slot) >= len(list) {
		return drifts{}
	}
	return list[slot]
}

func (a *audit) checkWorldClusters(slot uint32, locals []primitives.Cluster, placed *placement, before []drifts) error {
	var held span
	if a.spans != nil {
		held = a.spans[slot]
	}
	if int(held.count) != len(locals) || len(locals) > 0 && int(held.first)+len(locals) > len(a.clusters) {
		return fmt.Errorf("the device does not have its %d clusters", len(locals))
	}
	for i, local := range locals {
		at := held.first + uint32(i)
		got := a.clusters[at]
		if got.holder != slot+1 {
			return fmt.Errorf("cluster %d belongs to another primitive on the device", i)
		}
		found, err := placed.check(got.position, got.bounds, local, driftsAt(before, at))
		if err != nil {
			return fmt.Errorf("cluster %d: %w", i, err)
		}
		if a.clusterDrifts != nil {
			a.clusterDrifts[at] = found
		}
	}
	return nil
}

// A placement takes a primitive's points and spheres to the world.
type placement struct {
	world   transform
	stretch estimate
	actor   mgl32.Vec3 // its position
	journey *journey   // since the last audit
}

// check serves a cluster, and a primitive as a cluster at its own origin.
func (p *placement) check(position mgl32.Vec3, bounds mgl32.Vec4, local primitives.Cluster, before drifts) (drifts, error) {
	wantPosition := p.journey.widen(p.world.apply(local.Position), p.actor, before.position)
	if !wantPosition.admits(position) {
		return drifts{}, fmt.Errorf("its translation is %v on the device, but %v in the model", position, wantPosition)
	}
	center := p.journey.widen(p.world.apply(local.Bounds.Center), p.actor, before.center)
	if !center.admits(bounds.Vec3()) {
		return drifts{}, fmt.Errorf("the centre of its world bounds is %v on the device, but %v in the model", bounds.Vec3(), center)
	}
	if radius := p.stretch.times(exact(local.Bounds.Radius)); !radius.admits(bounds[3]) {
		return drifts{}, fmt.Errorf("the radius of its world bounds is %v on the device, but %v in the model", bounds[3], radius)
	}
	return drifts{position: driftOf(position, wantPosition), center: driftOf(bounds.Vec3(), center)}, nil
}

// checkHistory wants the very transform of the frame before, shifted by any rebase, or for a new or teleported primitive its own.
func (a *audit) checkHistory(slot uint32, owner primitives.ID) error {
	if a.last != nil && a.last.Frames != a.Frames-1 {
		return nil
	}
	want, since := a.transforms[slot], &journey{}
	if a.wasThere(slot) && !a.last.teleporting[owner] {
		want, since = a.last.transforms[slot], &a.sinceLast
	}
	for axis, got := range a.previous[slot] {
		translation := estimate{value: float64(want[axis][3]) - since.shift()[axis]}
		translation.slack = since.rounding(axis, translation.size())
		if got.Vec3() != want[axis].Vec3() || !translation.admits(got[3]) {
			return fmt.Errorf("row %d of its previous transform is %v on the device, but should be %v and %v", axis, got, want[axis].Vec3(), translation)
		}
	}
	return nil
}

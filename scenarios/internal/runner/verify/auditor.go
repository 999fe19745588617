package verify

import (
	"context"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/compute/capture"
	"github.com/throng/throng/primitives"
)

// Up to this many actors, or primitives and clusters, every frame is audited. A larger scene gets two frames
// in a row, as the previous transforms need, ever further apart.
const auditedInAFrame = 20_000

// An Auditor checks the derived data and the culling against float64 arithmetic on the scene, and allows each number
// only its own rounding error. It takes actors' positions from the device, since a [Watcher] checks those.
type Auditor struct {
	Pipeline *compute.Pipeline
	Scene    *primitives.Scene
	Culling  *compute.Culling             // as the pipeline began with it; may be nil
	Turned   bool                         // passes turn primitives, so the local rotations of the device's actors come from there
	Agents   bool                         // the device decides who lives, and the scene has only the slots
	More     func(*capture.Capture) error // the scenario's own check; may be nil

	sinceStart journey // of the origin; the views are relative to its start
	sinceLast  journey
	last       *audit
	every      int

	sampled       bool // some frames were left out
	sawPrimitives bool
}

// NoteTeleports comes before each frame, once the scene has its changes.
func (a *Auditor) NoteTeleports() {
	a.last.teleporting = map[primitives.ID]bool{}
	for id := range a.Scene.Teleports() {
		a.last.teleporting[id] = true
	}
}

// Audit comes after the pipeline is made, and after each frame. The count is of the frames so far.
func (a *Auditor) Audit(ctx context.Context, frames, total int) error {
	origin, isFirst := a.Scene.Origin(), a.last == nil
	if isFirst {
		a.sinceStart, a.sinceLast = journeyFrom(origin), journeyFrom(origin)
	}
	a.sinceStart.goTo(origin)
	a.sinceLast.goTo(origin)
	if !isFirst && frames%a.every > 1 && frames < total-1 {
		a.sampled = true
		return nil
	}
	c, err := a.Pipeline.Capture(ctx)
	if err != nil {
		return err
	}
	return mismatch(frames, a.judge(c, isFirst || frames == total))
}

// judge is told whether the bands have sent all that they held back.
func (a *Auditor) judge(c *capture.Capture, caughtUp bool) error {
	now := newAudit(c, a.Scene, a.last, a.sinceLast)
	now.agents = a.Agents
	if a.Turned {
		now.locals = Elements[local](c, "local")
	}
	if a.sinceStart != journeyFrom(a.sinceStart.start) {
		now.keepDrifts()
	}
	err := now.checkActors(caughtUp)
	if err == nil {
		err = now.checkPrimitives()
	}
	if err == nil && a.Culling != nil {
		err = now.checkCulling(a.Culling, &a.sinceStart)
	}
	if err == nil && a.More != nil {
		err = a.More(c)
	}
	now.last = nil // or the run would keep them all
	a.last, a.sinceLast = now, journeyFrom(a.sinceLast.now)
	a.every = 1 + 2*(max(len(now.actors), len(now.transforms)+len(now.clusters))/auditedInAFrame)
	a.sawPrimitives = a.sawPrimitives || len(now.transforms) > 0
	return err
}

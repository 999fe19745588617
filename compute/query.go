package compute

import (
	"cmp"
	"context"
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/primitives"
)

// Queries are a batch of questions about the scene on the device. Spheres, boxes, frustums and rays go by the
// primitives' world bounds, with their offsets, and see no hidden ones.
type Queries struct {
	Spheres    []SphereQuery
	Boxes      []BoxQuery
	Frustums   []FrustumQuery
	Rays       []Ray
	Actors     []primitives.ID          // whose positions to read
	Primitives []primitives.PrimitiveID // whose transforms to read
}

// A SphereQuery asks for the primitives whose bounds reach into a sphere.
type SphereQuery struct {
	Center mgl32.Vec3
	Radius float32
	Mask   primitives.Layers // 0 is every layer
	Limit  int               // on those that are listed; 0 is none
	// EachActorOnce keeps only one of each actor's hits, that in the lowest slot, so Limit and Count are of actors.
	// Past the Limit, those in the lowest slots are listed.
	EachActorOnce bool
}

// A BoxQuery asks for the primitives whose bounds reach into a box along the axes. The rest is as in [SphereQuery].
type BoxQuery struct {
	Min, Max      mgl32.Vec3
	Mask          primitives.Layers
	Limit         int
	EachActorOnce bool
}

// A FrustumQuery asks for the primitives whose bounds reach into a frustum. [View.Rectangle] makes one for a part of
// the screen. Mask, Limit and EachActorOnce are as in [SphereQuery].
type FrustumQuery struct {
	ViewProjection mgl32.Mat4 // as in [View], but not zero
	Mask           primitives.Layers
	Limit          int
	EachActorOnce  bool
	// Eye and MaxDistance are as in [View], and may be left out.
	Eye         mgl32.Vec3
	MaxDistance float32
}

// MaxNearest is the most hits that a [Ray] can ask for.
const MaxNearest = 32

// A Ray asks for the nearest primitives whose bounds it hits. Of equally near ones, that in the lowest slot comes first.
type Ray struct {
	Origin, Direction mgl32.Vec3        // the direction may have any length but 0
	MaxDistance       float32           // 0 is no limit
	Mask              primitives.Layers // 0 is every layer
	Nearest           int               // how many hits, up to [MaxNearest]; 0 is 1
}

// Query answers for the scene as it is after the last Step, and blocks until it has. Like [Pipeline.Read], it
// costs the frame under way a submit and a wait, or two if a query holds more than there was room for.
func (p *Pipeline) Query(ctx context.Context, q Queries, into *Answers) error {
	if err := cmp.Or(p.prepare(q, into), p.canUseQueue(ctx)); err != nil {
		return err
	}
	err := p.ring.SubmitOnce(ctx, func(f *frame.Frame) error {
		into.ready, into.awaited = false, true
		return p.queries.Record(f, p.frames, &into.batch)
	})
	if err != nil {
		return p.failUnlessHarmless(ctx, err)
	}
	return p.askAgain(ctx)
}

// askAgain answers the batches that needed more room. The device must be idle.
func (p *Pipeline) askAgain(ctx context.Context) error {
	for {
		batches, err := p.queries.TakeOutgrown()
		if len(batches) == 0 {
			return err
		}
		// Once they are taken they must be asked, so a context that has ended does not stop this.
		err = p.ring.SubmitOnce(context.WithoutCancel(ctx), func(f *frame.Frame) error { return p.queries.Record(f, p.frames, batches...) })
		if err != nil {
			return p.fail(err)
		}
	}
}

// QueryLater has the next Step answer for the state that it ends with, which costs no submit and no wait. It keeps
// a copy of the queries. The answers are Ready at most [Options.InFlight] Steps after that one, or after Flush.
//
// If a query with no Limit, or with EachActorOnce, holds more than there was room for, the whole batch is asked again
// with the next Step, or in Flush. [Answers.Frames] says which frame answered.
func (p *Pipeline) QueryLater(q Queries, into *Answers) error {
	if err := p.prepare(q, into); err != nil {
		return err
	}
	into.ready, into.awaited = false, true
	p.queries.Requests = append(p.queries.Requests, &into.batch)
	return nil
}

// prepare checks the queries and packs them.
func (p *Pipeline) prepare(q Queries, a *Answers) error {
	switch err := p.usable(); {
	case err != nil:
		return err
	case a == nil:
		return errors.New("queries need answers to fill")
	case a.awaited:
		return errors.New("the answers are still waiting for their last queries: use others until they are Ready")
	}
	if err := a.pack(q); err != nil {
		return err
	}
	a.choose(q.Actors, q.Primitives)
	a.batch.Receive = a.receive
	return a.batch.LayOut(p.ring.Device.Info())
}

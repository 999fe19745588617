package compute

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/stages"
	"github.com/throng/throng/internal/words"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/vk"
)

// defaultLimit is the most primitives that [Pipeline.QueryLater] lists for a sphere with no Limit.
const defaultLimit = 256

// Queries are a batch of questions about the scene on the device. Spheres and rays go by the primitives'
// world bounds, with their offsets, and see no hidden ones.
type Queries struct {
	Spheres    []SphereQuery
	Rays       []Ray
	Actors     []primitives.ID          // whose positions to read
	Primitives []primitives.PrimitiveID // whose transforms to read
}

// A SphereQuery asks for the primitives whose bounds reach into a sphere.
type SphereQuery struct {
	Center mgl32.Vec3
	Radius float32
	Mask   primitives.Layers // 0 is every layer
	Limit  int               // on those that are listed; 0 is none for Query, and 256 for QueryLater
}

// A Ray asks for the nearest primitive whose bounds it hits. Of equally near ones, that is the one in the lowest slot.
type Ray struct {
	Origin, Direction mgl32.Vec3        // the direction may have any length but 0
	MaxDistance       float32           // 0 is no limit
	Mask              primitives.Layers // 0 is every layer
}

// Query answers for the scene as it is after the last Step, and blocks until it has. Like [Pipeline.Read], it
// costs the frame under way a submit and a wait, or two if a sphere with no Limit holds over 256.
func (p *Pipeline) Query(ctx context.Context, q Queries, into *Answers) error {
	if err := cmp.Or(p.prepare(q, into, nil), p.canUseQueue(ctx)); err != nil {
		return err
	}
	if err := p.answer(ctx, into); err != nil {
		return err
	}
	for i, s := range q.Spheres {
		if o := into.Spheres[i]; s.Limit == 0 && o.Count > len(o.Hits) {
			if err := p.prepare(q, into, into.Spheres); err != nil {
				return err
			}
			return p.answer(ctx, into)
		}
	}
	return nil
}

func (p *Pipeline) answer(ctx context.Context, into *Answers) error {
	err := p.ring.Aside(ctx, func(f *frame.Frame) error {
		into.ready, into.awaited = false, true
		return p.queries.Record(f, p.frames, &into.batch)
	})
	if err != nil {
		return p.failUnlessHarmless(ctx, err)
	}
	return nil
}

// QueryLater has the next Step answer for the state that it ends with, which costs no submit and no wait. It keeps
// a copy of the queries. The answers are Ready at most [Options.InFlight] Steps after that one, or after Flush.
func (p *Pipeline) QueryLater(q Queries, into *Answers) error {
	if err := p.prepare(q, into, nil); err != nil {
		return err
	}
	into.ready, into.awaited = false, true
	p.queries.Requests = append(p.queries.Requests, &into.batch)
	return nil
}

// prepare checks the queries and packs them. Earlier answers, if there are any, say how much room each sphere needs.
func (p *Pipeline) prepare(q Queries, a *Answers, earlier []Overlap) error {
	switch err := p.usable(); {
	case err != nil:
		return err
	case a == nil:
		return errors.New("queries need answers to fill")
	case a.awaited:
		return errors.New("the answers are still waiting for their last queries: use others until they are Ready")
	}
	b := &a.batch
	b.Queries, b.FirstRay, b.Hits, b.Receive = b.Queries[:0], len(q.Spheres), len(q.Spheres)+len(q.Rays), a.receive
	add := func(query stages.Query, limit int) {
		query.FirstHit, query.Limit = uint32(b.Hits), uint32(limit)
		b.Queries, b.Hits = append(b.Queries, query), b.Hits+limit
	}
	for i, s := range q.Spheres {
		if !finite(s.Center[0], s.Center[1], s.Center[2], s.Radius) {
			return fmt.Errorf("sphere %d is %w", i, primitives.ErrNotFinite)
		} else if s.Radius < 0 || s.Limit < 0 {
			return fmt.Errorf("sphere %d: its radius %v or its limit %d is negative", i, s.Radius, s.Limit)
		}
		limit := min(cmp.Or(s.Limit, defaultLimit), math.MaxInt32)
		if s.Limit == 0 && earlier != nil {
			limit = earlier[i].Count
		}
		add(stages.Query{Origin: s.Center, Reach: s.Radius, Mask: maskOf(s.Mask)}, limit)
	}
	for i, r := range q.Rays {
		query, err := r.pack()
		if err != nil {
			return fmt.Errorf("ray %d: %w", i, err)
		}
		add(query, 1)
	}
	a.choose(q.Actors, q.Primitives)
	device := p.ring.Device.Info()
	if size := 4 * max(b.Hits*words.In[stages.Hit](), len(b.Queries)*words.In[stages.Query](), b.ElementWords()); size > device.MaxBindingBytes {
		return fmt.Errorf("the batch is %w: it needs a buffer of %d bytes, but %s binds at most %d; split it, or lower the spheres' limits",
			vk.ErrUnsupported, size, device.Name, device.MaxBindingBytes)
	}
	return nil
}

func (r Ray) pack() (stages.Query, error) {
	direction := mgl64.Vec3{float64(r.Direction[0]), float64(r.Direction[1]), float64(r.Direction[2])}
	switch {
	case !finite(r.Origin[:]...) || !finite(r.Direction[:]...) || !finite(r.MaxDistance):
		return stages.Query{}, fmt.Errorf("it is %w", primitives.ErrNotFinite)
	case direction.Len() == 0:
		return stages.Query{}, errors.New("it has no direction")
	case r.MaxDistance < 0:
		return stages.Query{}, fmt.Errorf("its distance %v is negative", r.MaxDistance)
	}
	x, y, z := direction.Normalize().Elem()
	return stages.Query{Origin: r.Origin, Direction: mgl32.Vec3{float32(x), float32(y), float32(z)}, Reach: cmp.Or(r.MaxDistance, math.MaxFloat32), Mask: maskOf(r.Mask)}, nil
}

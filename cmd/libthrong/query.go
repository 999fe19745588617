package main

// #include "boundary.h"
import "C"

import (
	"cmp"
	"context"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/cmd/libthrong/internal/foreign"
	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
)

// listingOf reads what spheres, boxes and frustums have in common.
func listingOf(flags, bits C.uint32_t) (mask primitives.Layers, eachActorOnce bool, err error) {
	mask, err = layersOf(bits)
	return mask, flags&C.THRONG_QUERY_EACH_ACTOR_ONCE != 0, cmp.Or(err, checkFlags(flags, C.THRONG_QUERY_EACH_ACTOR_ONCE))
}

func sphereQueryOf(q *C.throng_sphere_query) (compute.SphereQuery, error) {
	mask, once, err := listingOf(q.flags, q.mask)
	return compute.SphereQuery{Center: *vec3(&q.center), Radius: float32(q.radius), Mask: mask, Limit: int(q.limit), EachActorOnce: once}, err
}

func boxQueryOf(q *C.throng_box_query) (compute.BoxQuery, error) {
	mask, once, err := listingOf(q.flags, q.mask)
	return compute.BoxQuery{Min: *vec3(&q.min), Max: *vec3(&q.max), Mask: mask, Limit: int(q.limit), EachActorOnce: once}, err
}

func frustumQueryOf(q *C.throng_frustum_query) (compute.FrustumQuery, error) {
	mask, once, err := listingOf(q.flags, q.mask)
	return compute.FrustumQuery{
		ViewProjection: *mat4(&q.view_projection), Eye: *vec3(&q.eye), MaxDistance: float32(q.max_distance),
		Mask: mask, Limit: int(q.limit), EachActorOnce: once,
	}, err
}

func rayOf(r *C.throng_ray) (compute.Ray, error) {
	mask, err := layersOf(r.mask)
	return compute.Ray{Origin: *vec3(&r.origin), Direction: *vec3(&r.direction), MaxDistance: float32(r.max_distance), Mask: mask, Nearest: int(r.nearest)}, err
}

//export goViewRectangle
func goViewRectangle(in *C.throng_view, from, to, pictureSize unsafe.Pointer, out *C.throng_frustum_query) C.th_result {
	return call(func() error {
		if from == nil || to == nil || pictureSize == nil {
			return foreign.Null("from, to or picture_size")
		}
		if err := cmp.Or(foreign.CheckInput("view", in), foreign.ClearOutput("query", out)); err != nil {
			return err
		}
		view, err := viewOf(in)
		if err != nil {
			return err
		}
		q := view.Rectangle(*(*mgl32.Vec2)(from), *(*mgl32.Vec2)(to), *(*mgl32.Vec2)(pictureSize))
		*mat4(&out.view_projection), *vec3(&out.eye), out.max_distance = q.ViewProjection, q.Eye, C.float(q.MaxDistance)
		out.mask = C.uint32_t(q.Mask)
		return nil
	})
}

func queriesOf(in *C.throng_queries) (q compute.Queries, err error) {
	if err := foreign.CheckInput("queries", in); err != nil {
		return q, err
	}
	var sphereErr, boxErr, frustumErr, rayErr, actorErr, primitiveErr error
	q.Spheres, sphereErr = foreign.Convert(nil, member("spheres", in.spheres, in.sphere_count, packed), sphereQueryOf)
	q.Boxes, boxErr = foreign.Convert(nil, member("boxes", in.boxes, in.box_count, packed), boxQueryOf)
	q.Frustums, frustumErr = foreign.Convert(nil, member("frustums", in.frustums, in.frustum_count, packed), frustumQueryOf)
	q.Rays, rayErr = foreign.Convert(nil, member("rays", in.rays, in.ray_count, packed), rayOf)
	q.Actors, actorErr = idsOf[primitives.ID](member("actors", in.actors, in.actor_count, in.actor_stride))
	q.Primitives, primitiveErr = idsOf[primitives.PrimitiveID](member("primitives", in.primitives, in.primitive_count, in.primitive_stride))
	return q, cmp.Or(checkFlags(in.flags, 0), sphereErr, boxErr, frustumErr, rayErr, actorErr, primitiveErr)
}

type asker func(*compute.Pipeline, compute.Queries, *compute.Answers) error

func ask(handle C.throng_pipeline, in *C.throng_queries, into C.throng_answers, how asker) C.th_result {
	return with(pipelines, handle.handle, func(p *pipeline) error {
		a, answersErr := answerSets.Get(uint64(into.handle))
		queries, queriesErr := queriesOf(in)
		if err := cmp.Or(answersErr, queriesErr); err != nil {
			return err
		}
		return how(p.Pipeline, queries, &a.Answers)
	})
}

//export goQuery
func goQuery(handle C.throng_pipeline, in *C.throng_queries, into C.throng_answers) C.th_result {
	return ask(handle, in, into, func(p *compute.Pipeline, q compute.Queries, a *compute.Answers) error {
		return p.Query(context.Background(), q, a)
	})
}

//export goQueryLater
func goQueryLater(handle C.throng_pipeline, in *C.throng_queries, into C.throng_answers) C.th_result {
	return ask(handle, in, into, (*compute.Pipeline).QueryLater)
}

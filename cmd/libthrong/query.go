package main

// #include "boundary.h"
import "C"

import (
	"cmp"
	"context"

	"github.com/throng/throng/cmd/libthrong/internal/foreign"
	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
)

func sphereQueryOf(q *C.throng_sphere_query) (compute.SphereQuery, error) {
	mask, err := layersOf(q.mask)
	return compute.SphereQuery{Center: *vec3(&q.center), Radius: float32(q.radius), Mask: mask, Limit: int(q.limit)}, cmp.Or(err, checkFlags(q.flags, 0))
}

func rayOf(r *C.throng_ray) (compute.Ray, error) {
	mask, err := layersOf(r.mask)
	return compute.Ray{Origin: *vec3(&r.origin), Direction: *vec3(&r.direction), MaxDistance: float32(r.max_distance), Mask: mask}, err
}

func queriesOf(in *C.throng_queries) (q compute.Queries, err error) {
	if err := foreign.CheckInput("queries", in); err != nil {
		return q, err
	}
	var sphereErr, rayErr, actorErr, primitiveErr error
	q.Spheres, sphereErr = foreign.Convert(nil, member("spheres", in.spheres, in.sphere_count, packed), sphereQueryOf)
	q.Rays, rayErr = foreign.Convert(nil, member("rays", in.rays, in.ray_count, packed), rayOf)
	q.Actors, actorErr = idsOf[primitives.ID](member("actors", in.actors, in.actor_count, in.actor_stride))
	q.Primitives, primitiveErr = idsOf[primitives.PrimitiveID](member("primitives", in.primitives, in.primitive_count, in.primitive_stride))
	return q, cmp.Or(checkFlags(in.flags, 0), sphereErr, rayErr, actorErr, primitiveErr)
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

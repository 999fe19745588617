package main

// #include "boundary.h"
import "C"

import (
	"github.com/throng/throng/cmd/libthrong/internal/foreign"
	"github.com/throng/throng/cmd/libthrong/internal/handles"
	"github.com/throng/throng/compute"
)

// answers keep the copy of themselves that C was last given.
type answers struct {
	compute.Answers
	lists      cList[C.throng_hits]
	hits       cList[C.throng_hit]
	distances  cList[C.float]
	positions  cList[C.throng_position]
	transforms cList[C.throng_transform]
}

var answerSets = &handles.Table[*answers]{Kind: "answers"}

//export goOpenAnswers
func goOpenAnswers(out *C.throng_answers) C.th_result {
	return open(answerSets, out, handles.None, func() (*answers, error) { return new(answers), nil })
}

//export goCloseAnswers
func goCloseAnswers(handle C.throng_answers) C.th_result {
	return with(answerSets, handle.handle, func(a *answers) error {
		answerSets.Remove(uint64(handle.handle))
		a.lists.free()
		a.hits.free()
		a.distances.free()
		a.positions.free()
		a.transforms.free()
		return nil
	})
}

//export goGetResults
func goGetResults(handle C.throng_answers, out *C.throng_results) C.th_result {
	return with(answerSets, handle.handle, func(a *answers) error {
		if err := foreign.ClearOutput("results", out); err != nil || !a.Ready() {
			return err
		}
		out.ready, out.frames = boolean(true), C.uint64_t(a.Frames())
		room := a.makeRoom()
		out.spheres, out.sphere_count = lend(room.copyOverlaps(a.Spheres))
		out.boxes, out.box_count = lend(room.copyOverlaps(a.Boxes))
		out.frustums, out.frustum_count = lend(room.copyOverlaps(a.Frustums))
		out.rays, out.ray_count = lend(room.copyRays(a.Rays))
		out.actors, out.actor_count = lend(a.copyPositions())
		out.primitives, out.primitive_count = lend(a.copyTransforms())
		return nil
	})
}

func (a *answers) copyPositions() []C.throng_position {
	positions := a.positions.reset(len(a.Actors))
	for i, actor := range a.Actors {
		positions[i].alive = boolean(actor.Alive)
		*vec3(&positions[i].position) = actor.Position
	}
	return positions
}

func (a *answers) copyTransforms() []C.throng_transform {
	transforms := a.transforms.reset(len(a.Primitives))
	for i, primitive := range a.Primitives {
		transforms[i].alive = boolean(primitive.Alive)
		*mat4(&transforms[i].local_to_world) = primitive.LocalToWorld
	}
	return transforms
}

// A hitRoom is what is left of the arrays that all the lists of hits share.
type hitRoom struct {
	lists     []C.throng_hits
	hits      []C.throng_hit
	distances []C.float
}

func (a *answers) makeRoom() hitRoom {
	lists, overlapHits, rayHits := len(a.Rays), 0, 0
	for _, overlaps := range [...][]compute.Overlap{a.Spheres, a.Boxes, a.Frustums} {
		lists += len(overlaps)
		for _, overlap := range overlaps {
			overlapHits += len(overlap.Hits)
		}
	}
	for _, ray := range a.Rays {
		rayHits += len(ray.Hits)
	}
	return hitRoom{a.lists.reset(lists), a.hits.reset(overlapHits + rayHits), a.distances.reset(rayHits)}
}

func take[T any](room *[]T, count int) (taken []T) {
	taken, *room = (*room)[:count], (*room)[count:]
	return taken
}

func hitOf(h compute.Hit) C.throng_hit {
	return C.throng_hit{primitive: C.throng_primitive(h.Primitive.Uint64()), actor: C.throng_actor(h.Actor.Uint64())}
}

func (r *hitRoom) copyOverlaps(overlaps []compute.Overlap) []C.throng_hits {
	lists := take(&r.lists, len(overlaps))
	for i, overlap := range overlaps {
		hits := take(&r.hits, len(overlap.Hits))
		for j, hit := range overlap.Hits {
			hits[j] = hitOf(hit)
		}
		lists[i].hits, lists[i].count = lend(hits)
		lists[i].total = C.size_t(overlap.Count)
	}
	return lists
}

func (r *hitRoom) copyRays(rays []compute.RayHit) []C.throng_hits {
	lists := take(&r.lists, len(rays))
	for i, ray := range rays {
		hits, distances := take(&r.hits, len(ray.Hits)), take(&r.distances, len(ray.Hits))
		for j, crossing := range ray.Hits {
			hits[j], distances[j] = hitOf(crossing.Hit), C.float(crossing.Distance)
		}
		lists[i].hits, lists[i].count = lend(hits)
		lists[i].distances, lists[i].total = lend(distances)
	}
	return lists
}

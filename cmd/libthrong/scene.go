package main

// #include "boundary.h"
import "C"

import (
	"cmp"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/cmd/libthrong/internal/foreign"
	"github.com/throng/throng/cmd/libthrong/internal/handles"
	"github.com/throng/throng/primitives"
)

var scenes = &handles.Table[*primitives.Scene]{Kind: "scene"}

//export goOpenScene
func goOpenScene(out *C.throng_scene) C.th_result {
	return open(scenes, out, handles.None, func() (*primitives.Scene, error) { return primitives.NewScene(), nil })
}

//export goCloseScene
func goCloseScene(scene C.throng_scene) C.th_result {
	return with(scenes, scene.handle, func(*primitives.Scene) error {
		scenes.Remove(uint64(scene.handle))
		fields.RemoveOwnedBy(uint64(scene.handle))
		writers.RemoveOwnedBy(uint64(scene.handle))
		return nil
	})
}

//export goReserve
func goReserve(scene C.throng_scene, actors, parts C.size_t) C.th_result {
	return with(scenes, scene.handle, func(s *primitives.Scene) error { return s.Reserve(intOf(actors), intOf(parts)) })
}

//export goCount
func goCount(scene C.throng_scene, actors, parts *C.size_t) C.th_result {
	return with(scenes, scene.handle, func(s *primitives.Scene) error {
		if actors == nil || parts == nil {
			return foreign.Null("actors or primitives")
		}
		*actors, *parts = C.size_t(s.Len()), C.size_t(s.PrimitiveCount())
		return nil
	})
}

//export goSetOrigin
func goSetOrigin(scene C.throng_scene, origin unsafe.Pointer) C.th_result {
	return with(scenes, scene.handle, func(s *primitives.Scene) error {
		if origin == nil {
			return foreign.Null("origin")
		}
		return s.SetOrigin(*(*mgl64.Vec3)(origin))
	})
}

//export goGetOrigin
func goGetOrigin(scene C.throng_scene, origin unsafe.Pointer) C.th_result {
	return with(scenes, scene.handle, func(s *primitives.Scene) error {
		if origin == nil {
			return foreign.Null("origin")
		}
		*(*mgl64.Vec3)(origin) = s.Origin()
		return nil
	})
}

var (
	mobilities = []primitives.Mobility{C.THRONG_MOVABLE: primitives.Movable, C.THRONG_STATIC: primitives.Static, C.THRONG_ANIMATED: primitives.Animated}
	owners     = []primitives.Owner{C.THRONG_OWNER_HOST: primitives.Host, C.THRONG_OWNER_DEVICE: primitives.Device}
)

func actorOf(desc *C.throng_actor_desc) (primitives.Actor, error) {
	mobility, mobilityErr := choose("mobility", desc.mobility, mobilities)
	owner, ownerErr := choose("owner", desc.owner, owners)
	return primitives.Actor{
		Position: *vec3(&desc.position), Rotation: vec4(&desc.rotation).Quat(), Scale: *vec3(&desc.scale),
		Mobility: mobility, Owner: owner, Velocity: *vec3(&desc.velocity),
	}, cmp.Or(mobilityErr, ownerErr)
}

//export goSpawn
func goSpawn(scene C.throng_scene, descs, ids C.th_array) C.th_result {
	return with(scenes, scene.handle, func(s *primitives.Scene) error {
		actors, descErr := foreign.Convert(nil, span(descs), actorOf)
		out, outErr := foreign.NewArray[uint64](span(ids))
		if err := cmp.Or(descErr, outErr); err != nil {
			return err
		}
		spawned, err := s.SpawnAll(nil, actors)
		for i, id := range spawned {
			*out.At(i) = id.Uint64()
		}
		return err
	})
}

//export goDespawn
func goDespawn(scene C.throng_scene, ids C.th_array) C.th_result {
	return with(scenes, scene.handle, func(s *primitives.Scene) error {
		actors, err := idsOf[primitives.ID](span(ids))
		if err != nil {
			return err
		}
		return s.DespawnAll(actors)
	})
}

//export goGetAlive
func goGetAlive(scene C.throng_scene, ids, alive C.th_array) C.th_result {
	return with(scenes, scene.handle, func(s *primitives.Scene) error {
		return getEach(ids, alive, func(id primitives.ID) (bool, error) { return s.Alive(id), nil })
	})
}

package main

// #include "boundary.h"
import "C"

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/primitives"
)

//export goSetPositions
func goSetPositions(scene C.throng_scene, ids, positions C.th_array) C.th_result {
	return with(scenes, scene.handle, func(s *primitives.Scene) error { return setAll(ids, positions, s.SetPositions) })
}

//export goGetPositions
func goGetPositions(scene C.throng_scene, ids, positions C.th_array) C.th_result {
	return with(scenes, scene.handle, func(s *primitives.Scene) error { return getEach(ids, positions, s.Position) })
}

//export goTeleport
func goTeleport(scene C.throng_scene, ids, positions C.th_array) C.th_result {
	return with(scenes, scene.handle, func(s *primitives.Scene) error { return setEach(ids, positions, s.Teleport) })
}

//export goSetRotations
func goSetRotations(scene C.throng_scene, ids, rotations C.th_array, order C.uint32_t) C.th_result {
	return with(scenes, scene.handle, func(s *primitives.Scene) error { return setRotations(ids, rotations, order, s.SetRotations) })
}

//export goGetRotations
func goGetRotations(scene C.throng_scene, ids, rotations C.th_array, order C.uint32_t) C.th_result {
	return with(scenes, scene.handle, func(s *primitives.Scene) error {
		switch isQuat, err := choose("order", order, wFirst); {
		case err != nil:
			return err
		case isQuat:
			return getEach(ids, rotations, s.Rotation)
		}
		return getEach(ids, rotations, func(id primitives.ID) (mgl32.Vec4, error) {
			rotation, err := s.Rotation(id)
			return xyzw(rotation), err
		})
	})
}

//export goSetScales
func goSetScales(scene C.throng_scene, ids, scales C.th_array) C.th_result {
	return with(scenes, scene.handle, func(s *primitives.Scene) error { return setAll(ids, scales, s.SetScales) })
}

//export goGetScales
func goGetScales(scene C.throng_scene, ids, scales C.th_array) C.th_result {
	return with(scenes, scene.handle, func(s *primitives.Scene) error { return getEach(ids, scales, s.Scale) })
}

//export goGiveToDevice
func goGiveToDevice(scene C.throng_scene, ids, velocities C.th_array) C.th_result {
	return with(scenes, scene.handle, func(s *primitives.Scene) error { return setEach(ids, velocities, s.GiveToDevice) })
}

//export goTakeFromDevice
func goTakeFromDevice(scene C.throng_scene, ids, positions C.th_array) C.th_result {
	return with(scenes, scene.handle, func(s *primitives.Scene) error { return setEach(ids, positions, s.TakeFromDevice) })
}

//export goSetVelocities
func goSetVelocities(scene C.throng_scene, ids, velocities C.th_array) C.th_result {
	return with(scenes, scene.handle, func(s *primitives.Scene) error { return setAll(ids, velocities, s.SetVelocities) })
}

//export goAttach
func goAttach(scene C.throng_scene, ids, carriers C.th_array) C.th_result {
	return with(scenes, scene.handle, func(s *primitives.Scene) error {
		return setEach(ids, carriers, func(id primitives.ID, carrier uint64) error { return s.Attach(id, primitives.IDFromUint64(carrier)) })
	})
}

//export goDetach
func goDetach(scene C.throng_scene, ids C.th_array) C.th_result {
	return with(scenes, scene.handle, func(s *primitives.Scene) error { return forEach(ids, s.Detach) })
}

//export goGetCarriers
func goGetCarriers(scene C.throng_scene, ids, carriers C.th_array) C.th_result {
	return with(scenes, scene.handle, func(s *primitives.Scene) error {
		return getEach(ids, carriers, func(id primitives.ID) (uint64, error) {
			carrier, err := s.Carrier(id)
			return carrier.Uint64(), err
		})
	})
}

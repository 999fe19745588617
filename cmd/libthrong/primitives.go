package main

// #include "boundary.h"
import "C"

import (
	"cmp"

	"github.com/throng/throng/cmd/libthrong/internal/foreign"
	"github.com/throng/throng/primitives"
)

func primitiveOf(desc *C.throng_primitive_desc) (primitives.Primitive, error) {
	layers, err := layersOf(desc.layers)
	return primitives.Primitive{
		Mesh: uint32(desc.mesh), Parent: primitives.PrimitiveIDFromUint64(uint64(desc.parent)),
		Position: *vec3(&desc.position), Rotation: vec4(&desc.rotation).Quat(), Scale: *vec3(&desc.scale),
		Bounds: *sphere(&desc.bounds), Layers: layers,
		Hidden: desc.flags&C.THRONG_PRIMITIVE_HIDDEN != 0,
		Decal:  desc.flags&C.THRONG_PRIMITIVE_DECAL != 0,
	}, cmp.Or(err, checkFlags(desc.flags, C.THRONG_PRIMITIVE_HIDDEN|C.THRONG_PRIMITIVE_DECAL))
}

//export goAddPrimitives
func goAddPrimitives(scene C.throng_scene, descs, ids C.th_array) C.th_result {
	return with(scenes, scene.handle, func(s *primitives.Scene) error {
		in, descErr := foreign.Structs[C.throng_primitive_desc](span(descs))
		out, outErr := foreign.NewArray[uint64](span(ids))
		if err := cmp.Or(descErr, outErr); err != nil {
			return err
		}
		return inOrder(in.Len(), func(i int) error {
			primitive, err := primitiveOf(in.At(i))
			if err != nil {
				return err
			}
			id, err := s.AddPrimitive(primitives.IDFromUint64(uint64(in.At(i).actor)), primitive)
			if err == nil {
				*out.At(i) = id.Uint64()
			}
			return err
		})
	})
}

//export goRemovePrimitives
func goRemovePrimitives(scene C.throng_scene, ids C.th_array) C.th_result {
	return with(scenes, scene.handle, func(s *primitives.Scene) error { return forEach(ids, s.RemovePrimitive) })
}

//export goGetPrimitive
func goGetPrimitive(scene C.throng_scene, id C.throng_primitive, out *C.throng_primitive_desc) C.th_result {
	return with(scenes, scene.handle, func(s *primitives.Scene) error {
		if err := foreign.ClearOutput("desc", out); err != nil {
			return err
		}
		p, actor, err := s.Primitive(primitives.PrimitiveIDFromUint64(uint64(id)))
		if err != nil {
			return err
		}
		out.flags = boolean(p.Hidden)*C.THRONG_PRIMITIVE_HIDDEN | boolean(p.Decal)*C.THRONG_PRIMITIVE_DECAL
		out.actor, out.parent = C.throng_actor(actor.Uint64()), C.throng_primitive(p.Parent.Uint64())
		out.mesh, out.layers = C.uint32_t(p.Mesh), C.uint32_t(p.Layers)
		*vec3(&out.position), *vec4(&out.rotation), *vec3(&out.scale) = p.Position, xyzw(p.Rotation), p.Scale
		*sphere(&out.bounds) = p.Bounds
		return nil
	})
}

//export goSetLocalRotations
func goSetLocalRotations(scene C.throng_scene, ids, rotations C.th_array, order C.uint32_t) C.th_result {
	return with(scenes, scene.handle, func(s *primitives.Scene) error { return setRotations(ids, rotations, order, s.SetLocalRotations) })
}

//export goSetLocalPositions
func goSetLocalPositions(scene C.throng_scene, ids, positions C.th_array) C.th_result {
	return with(scenes, scene.handle, func(s *primitives.Scene) error { return setEach(ids, positions, s.SetLocalPosition) })
}

//export goSetLocalScales
func goSetLocalScales(scene C.throng_scene, ids, scales C.th_array) C.th_result {
	return with(scenes, scene.handle, func(s *primitives.Scene) error { return setEach(ids, scales, s.SetLocalScale) })
}

//export goSetPrimitiveMeshes
func goSetPrimitiveMeshes(scene C.throng_scene, ids, meshes C.th_array) C.th_result {
	return with(scenes, scene.handle, func(s *primitives.Scene) error { return setEach(ids, meshes, s.SetMesh) })
}

//export goSetBounds
func goSetBounds(scene C.throng_scene, ids, bounds C.th_array) C.th_result {
	return with(scenes, scene.handle, func(s *primitives.Scene) error { return setEach(ids, bounds, s.SetBounds) })
}

//export goSetParents
func goSetParents(scene C.throng_scene, ids, parents C.th_array) C.th_result {
	return with(scenes, scene.handle, func(s *primitives.Scene) error {
		return setEach(ids, parents, func(id primitives.PrimitiveID, parent uint64) error {
			return s.SetParent(id, primitives.PrimitiveIDFromUint64(parent))
		})
	})
}

//export goSetHidden
func goSetHidden(scene C.throng_scene, ids, hidden C.th_array) C.th_result {
	return with(scenes, scene.handle, func(s *primitives.Scene) error {
		return setEach(ids, hidden, func(id primitives.PrimitiveID, hidden byte) error { return s.SetHidden(id, hidden != 0) })
	})
}

//export goSetLayers
func goSetLayers(scene C.throng_scene, ids, layers C.th_array) C.th_result {
	return with(scenes, scene.handle, func(s *primitives.Scene) error {
		return setEach(ids, layers, func(id primitives.PrimitiveID, bits C.uint32_t) error {
			layers, err := layersOf(bits)
			if err != nil {
				return err
			}
			return s.SetLayers(id, layers)
		})
	})
}

package main

// #include "boundary.h"
import "C"

import (
	"cmp"

	"github.com/throng/throng/cmd/libthrong/internal/foreign"
	"github.com/throng/throng/compute"
)

func viewOf(v *C.throng_view) (compute.View, error) {
	mask, err := layersOf(v.mask)
	return compute.View{ViewProjection: *mat4(&v.view_projection), Eye: *vec3(&v.eye), MaxDistance: float32(v.max_distance), Mask: mask}, err
}

func meshOf(m *C.throng_mesh) (compute.Mesh, error) {
	return compute.Mesh{IndexCount: uint32(m.index_count), FirstIndex: uint32(m.first_index), VertexOffset: int32(m.vertex_offset)}, nil
}

func lodOf(l *C.throng_lod) (compute.LOD, error) {
	mesh := compute.Mesh{IndexCount: uint32(l.index_count), FirstIndex: uint32(l.first_index), VertexOffset: int32(l.vertex_offset)}
	return compute.LOD{Distance: float32(l.distance), Mesh: mesh}, nil
}

func meshesOf(s foreign.Span) ([]compute.Mesh, [][]compute.LOD, error) {
	meshes, err := foreign.Convert(nil, s, meshOf)
	if err != nil {
		return nil, nil, err
	}
	lods, err := foreign.Convert(nil, s, func(m *C.throng_mesh) ([]compute.LOD, error) {
		return foreign.Convert(nil, member("lods", m.lods, m.lod_count, packed), lodOf)
	})
	return meshes, lods, err
}

// cullingOf is nil for a pipeline that does not cull.
func cullingOf(desc *C.throng_pipeline_desc) (*compute.Culling, error) {
	meshes, lods, meshErr := meshesOf(member("meshes", desc.meshes, desc.mesh_count, packed))
	views, viewErr := foreign.Convert(nil, member("views", desc.views, desc.view_count, packed), viewOf)
	if err := cmp.Or(meshErr, viewErr); err != nil || len(meshes)+len(views) == 0 {
		return nil, err
	}
	culling := &compute.Culling{Meshes: meshes, LODs: lods, ByMobility: desc.flags&C.THRONG_PIPELINE_DRAWS_BY_MOBILITY != 0}
	if len(views) > 0 {
		culling.View, culling.MoreViews = views[0], views[1:]
	}
	return culling, nil
}

//export goSetMeshes
func goSetMeshes(handle C.throng_pipeline, list C.th_array) C.th_result {
	return with(pipelines, handle.handle, func(p *pipeline) error {
		meshes, lods, err := meshesOf(span(list))
		if err != nil {
			return err
		}
		return p.SetMeshes(meshes, lods)
	})
}

//export goSetViews
func goSetViews(handle C.throng_pipeline, list C.th_array) C.th_result {
	return with(pipelines, handle.handle, func(p *pipeline) error {
		views, err := foreign.Convert(nil, span(list), viewOf)
		if err != nil {
			return err
		}
		return p.SetViews(views...)
	})
}

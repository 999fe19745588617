package compute

import (
	"fmt"
	"math"

	"github.com/throng/throng/compute/internal/stages"
	"github.com/throng/throng/internal/layout"
)

// An LOD is drawn in place of a mesh from some distance on, from the main view's eye to the centre of a
// primitive's bounds. So a primitive has the same level in every view. A main view with no matrix, eye or
// distance is nowhere, and takes the finest levels.
type LOD struct {
	Distance float32
	Mesh     Mesh
}

// A Mesh is a part of a renderer's index buffer.
type Mesh struct {
	IndexCount, FirstIndex uint32
	VertexOffset           int32
}

// SetMeshes replaces the meshes and their levels of detail from the next frame on, and keeps a copy. Both are as in
// [Culling]. Frames in flight keep the draws that they have.
//
// A list that leaves out the mesh of a living primitive is refused, and like any refusal that changes nothing.
func (p *Pipeline) SetMeshes(meshes []Mesh, lods [][]LOD) error {
	if err := p.canCull("a mesh"); err != nil {
		return err
	}
	table, err := meshTable(meshes, lods)
	if err != nil {
		return err
	}
	if len(meshes) < p.cull.Meshes() {
		if err := p.checkMeshesInUse(len(meshes)); err != nil {
			return fmt.Errorf("the list cannot shrink to %d meshes: %w", len(meshes), err)
		}
	}
	return p.cull.SetMeshes(table)
}

func (p *Pipeline) checkMeshesInUse(meshes int) error {
	if err := p.holdScene(); err != nil {
		return err
	}
	defer p.releaseScene()
	return stages.CheckMeshes(p.feed.Changes(), meshes)
}

func meshTable(meshes []Mesh, lods [][]LOD) (table stages.MeshTable, err error) {
	switch {
	case len(meshes) > layout.MaxMeshes:
		return table, fmt.Errorf("culling takes up to %d meshes, not %d", layout.MaxMeshes, len(meshes))
	case len(lods) > len(meshes):
		return table, fmt.Errorf("there are levels of detail for %d meshes, but only %d meshes", len(lods), len(meshes))
	}
	for id, mesh := range meshes {
		var coarser []LOD
		if id < len(lods) {
			coarser = lods[id]
		}
		levels, err := levelsOf(coarser, len(table.Draws))
		if err != nil {
			return table, fmt.Errorf("mesh %d: %w", id, err)
		}
		table.Levels = append(table.Levels, levels)
		table.Draws = append(table.Draws, mesh.draw())
		for _, lod := range coarser {
			table.Draws = append(table.Draws, lod.Mesh.draw())
		}
	}
	return table, nil
}

func (m Mesh) draw() stages.Draw {
	return stages.Draw{IndexCount: m.IndexCount, FirstIndex: m.FirstIndex, VertexOffset: m.VertexOffset}
}

func levelsOf(lods []LOD, first int) (stages.Levels, error) {
	levels, nearer := stages.Levels{First: uint32(first)}, float32(0)
	if len(lods) > layout.MaxLODs {
		return levels, fmt.Errorf("it has %d levels of detail, and the limit is %d", len(lods), layout.MaxLODs)
	}
	for i := range levels.Distances {
		if levels.Distances[i] = math.MaxFloat32; i >= len(lods) {
			continue
		}
		if levels.Distances[i] = lods[i].Distance; !finite(lods[i].Distance) || lods[i].Distance <= nearer {
			return levels, fmt.Errorf("the distance %v of its level of detail %d must be finite, and over %v", lods[i].Distance, i, nearer)
		}
		nearer = lods[i].Distance
	}
	return levels, nil
}

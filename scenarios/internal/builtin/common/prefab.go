// Package common holds what the built-in scenarios share.
package common

import (
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/primitives"
)

// Options are the settings that every built-in scenario is given.
type Options struct {
	Actors int
	Seed   uint64
	Dt     float32 // seconds in a frame
	Prefab
}

// A Prefab is the primitives that each actor gets. They form chains that stand side by side.
type Prefab struct {
	Primitives int
	Meshes     int  // the primitives take them in turn
	Depth      int  // of a chain
	Decals     int  // the last of the primitives
	Hidden     int  // the first
	Shadows    bool // decals get a layer of their own, which casts none
	Clusters   []primitives.Cluster
	Offset     primitives.Offset
}

// Random returns the run's random numbers, which are the same on every machine.
func (o *Options) Random() *rand.Rand { return rand.New(rand.NewPCG(o.Seed, 0)) }

// Spawn adds an actor with its primitives. If there is a list, it appends their IDs to it.
func (o *Prefab) Spawn(scene *primitives.Scene, actor primitives.Actor, list *[]primitives.PrimitiveID) (primitives.ID, error) {
	id, err := scene.Spawn(actor)
	if err != nil {
		return id, err
	}
	return id, o.Attach(scene, id, list)
}

// Attach is Spawn for an actor that exists.
func (o *Prefab) Attach(scene *primitives.Scene, id primitives.ID, list *[]primitives.PrimitiveID) (err error) {
	var last primitives.PrimitiveID
	for i := 0; i < o.Primitives && err == nil; i++ {
		p := primitives.Primitive{
			Mesh: uint32(i % o.Meshes), Position: mgl32.Vec3{float32(i / o.Depth)}, Bounds: primitives.Sphere{Radius: 1},
			Decal: i >= o.Primitives-o.Decals, Hidden: i < o.Hidden, Offset: o.Offset, Clusters: o.Clusters,
		}
		if p.Decal && o.Shadows {
			p.Layers = decalLayer
		}
		if i%o.Depth > 0 {
			p.Parent, p.Position = last, mgl32.Vec3{0.25, 0, 0.5}
		}
		if last, err = scene.AddPrimitive(id, p); list != nil {
			*list = append(*list, last)
		}
	}
	return err
}

// Row returns clusters in a row, within a primitive's bounds.
func Row(count int) []primitives.Cluster {
	row := make([]primitives.Cluster, count)
	for i := range row {
		at := mgl32.Vec3{0, float32(2*i+1)/float32(count) - 1}
		row[i] = primitives.Cluster{Position: at, Bounds: primitives.Sphere{Center: at, Radius: 1 / float32(count)}}
	}
	return row
}

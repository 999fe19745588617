// Package cast holds what the built-in scenarios have in common.
package cast

import (
	"math/rand/v2"

	"github.com/throng/throng/primitives"
)

// Options are the settings that every built-in scenario is given.
type Options struct {
	Actors     int
	Primitives int // for each actor
	Seed       uint64
	Dt         float32 // seconds in a frame
}

// Random returns the run's random numbers, which are the same on every machine.
func (o Options) Random() *rand.Rand { return rand.New(rand.NewPCG(o.Seed, 0)) }

// Spawn adds an actor with its primitives.
func (o Options) Spawn(scene *primitives.Scene, actor primitives.Actor) (primitives.ID, error) {
	id, err := scene.Spawn(actor)
	for mesh := 0; mesh < o.Primitives && err == nil; mesh++ {
		_, err = scene.AddPrimitive(id, primitives.Primitive{Mesh: uint32(mesh)})
	}
	return id, err
}

package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
)

const (
	arrivals = 128 // in each frame, so the buffers grow several times
	reach    = 90  // of the camera, to each side; the spiral outgrows it
	tankSize = 1.2

	coarseFrom = 50 // the middle, where the main view has its eye
	closeReach = 15 // of the second view, which looks at where that level of detail starts
)

var (
	views = [...]compute.View{
		{ViewProjection: compute.VulkanClip().Mul4(mgl32.Ortho(-reach, reach, -reach, reach, -1, 1))},
		{ViewProjection: compute.VulkanClip().Mul4(mgl32.Ortho(coarseFrom-closeReach, coarseFrom+closeReach, -closeReach, closeReach, -1, 1))},
	}

	// A square hull, and a turret with a barrel that from afar is one triangle. Their corners are in the vertex shader.
	indices = []uint32{0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7}
	culling = &compute.Culling{
		Meshes: []compute.Mesh{{IndexCount: 6}, {IndexCount: 12, VertexOffset: 4}},
		LODs:   [][]compute.LOD{1: {{Distance: coarseFrom, Mesh: compute.Mesh{IndexCount: 3, VertexOffset: 12}}}},
		View:   views[0], MoreViews: views[1:],
	}
)

// A spiral is tanks in the pattern of a sunflower's seeds, which turns and grows.
type spiral struct {
	scene *primitives.Scene
	tanks []primitives.ID
}

func newSpiral() *spiral { return &spiral{scene: primitives.NewScene()} }

func place(tank, frame int) (position mgl32.Vec3, angle float64) {
	angle = float64(tank)*math.Pi*(3-math.Sqrt(5)) + 0.05*float64(frame)
	radius := 2.2 * math.Sqrt(float64(tank+1))
	return mgl32.Vec3{float32(radius * math.Cos(angle)), float32(radius * math.Sin(angle)), 0}, angle
}

func (s *spiral) advance(frame int) error {
	for range arrivals {
		if err := s.spawn(); err != nil {
			return err
		}
	}
	for i, tank := range s.tanks {
		position, angle := place(i, frame)
		if err := s.scene.SetPosition(tank, position); err != nil {
			return err
		}
		if err := s.scene.SetRotation(tank, mgl32.QuatRotate(float32(math.Mod(angle, 2*math.Pi)), mgl32.Vec3{0, 0, 1})); err != nil {
			return err
		}
	}
	return nil
}

func (s *spiral) spawn() error {
	tank, err := s.scene.Spawn(primitives.Actor{Scale: mgl32.Vec3{tankSize, tankSize, 1}})
	if err != nil {
		return err
	}
	s.tanks = append(s.tanks, tank)
	bounds := primitives.Sphere{Radius: 1.5}
	hull, err := s.scene.AddPrimitive(tank, primitives.Primitive{Mesh: 0, Bounds: bounds})
	if err == nil {
		_, err = s.scene.AddPrimitive(tank, primitives.Primitive{Mesh: 1, Parent: hull, Scale: mgl32.Vec3{0.7, 0.7, 1}, Bounds: bounds})
	}
	return err
}

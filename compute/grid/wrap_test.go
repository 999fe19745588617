package grid_test

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/compute/glsl"
	"github.com/throng/throng/compute/grid"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/vk"
)

// The first frame moves each actor to its target, where the grid of the next finds it.
const wrapShader = `#define THRONG_SIMULATES
#include "neighbours.glsl"
layout(push_constant) uniform Constants { float radius; };
layout(set = 1, binding = 0) readonly buffer Targets { vec4 targets[]; };
layout(set = 1, binding = 1) buffer Sums { vec4 sums[]; };
void main() {
  uint id;
  if (!nextSlot(id)) return;
  moveActor(id, targets[id].xyz);
  sums[id] = vec4(0);
  Neighbours n = neighboursWithin(actorPosition(id), radius);
  while (nextNeighbour(n)) sums[id] += vec4(abs(n.position - actorPosition(id)), 1);
}`

// offset is to the nearest image.
func offset(from, to, period mgl32.Vec3) (gap mgl32.Vec3) {
	for axis, side := range period {
		if gap[axis] = to[axis] - from[axis]; side > 0 {
			gap[axis] = float32(math.Remainder(float64(to[axis])-float64(from[axis]), float64(side)))
		}
	}
	return gap
}

// Coordinates are in quarters, so distances are exact, and many lie on the edges of cells and of the box.
func TestASearchSeesAcrossTheEdges(t *testing.T) {
	path := filepath.Join(t.TempDir(), "wrap.comp")
	must(t, os.WriteFile(path, []byte(wrapShader), 0o600))
	code, err := glsl.Load(t.Context(), path)
	must(t, err)
	device, err := vk.Open(vk.Options{Validate: true})
	must(t, err)
	t.Cleanup(func() { must(t, device.Close()) })
	random := rand.New(rand.NewPCG(7, 8))
	for _, wrap := range []compute.Wrap{
		{Low: mgl32.Vec3{-15, -10.5}, Size: mgl32.Vec3{30, 21}}, {Size: mgl32.Vec3{7.25, 1, 13}}, {Low: mgl32.Vec3{-500, -500}, Size: mgl32.Vec3{1000, 1000}},
	} {
		scene, targets := primitives.NewScene(), make([]mgl32.Vec4, 600)
		for i := range targets {
			for axis := range 3 { // round a corner, and some laps away
				targets[i][axis] = wrap.Low[axis] + float32(random.IntN(80)-40)/4 + wrap.Size[axis]*float32(random.IntN(7)-3)
			}
			_, err := scene.Spawn(primitives.Actor{Owner: primitives.Device})
			must(t, err)
		}
		options := compute.Options{Agents: &compute.Agents{Alive: len(targets), Wrap: wrap}}
		options.Buffers = []compute.Buffer{compute.BufferOf("targets", primitives.Actors, targets...), compute.BufferOf[mgl32.Vec4]("sums", primitives.Actors)}
		g := grid.Grid{Name: "all", CellSize: 4, Cells: grid.CellsFor(wrap.Size, 4, len(targets))}
		must(t, g.AddTo(&options))
		options.Passes = append(options.Passes, g.Bind(compute.Pass{Name: "sum", SPIRV: code, When: compute.Simulating, Buffers: []string{"targets", "sums"}}))
		p, err := compute.New(device, scene, options)
		must(t, err)
		must(t, p.Step(t.Context(), 1))
		expectWrapped(t, p, targets, wrap)
		for _, radius := range []float32{0, 1.25, 4, 20} {
			must(t, p.SetConstant("sum", "radius", float64(radius)))
			must(t, p.Step(t.Context(), 1))
			expectSums(t, p, targets, wrap.Size, radius)
		}
		must(t, p.Close())
	}
}

func expectWrapped(t *testing.T, p *compute.Pipeline, targets []mgl32.Vec4, wrap compute.Wrap) {
	t.Helper()
	var snapshot compute.Snapshot
	must(t, p.Read(t.Context(), &snapshot))
	for id, position := range snapshot.All() {
		target, isRight := targets[id.Slot()].Vec3(), true
		for axis, side := range wrap.Size {
			isRight = isRight && (side == 0 || position[axis] >= wrap.Low[axis] && position[axis] < wrap.Low[axis]+side)
		}
		if !isRight || offset(position, target, wrap.Size) != (mgl32.Vec3{}) {
			t.Fatalf("%+v: %v went to %v", wrap, target, position)
		}
	}
}

func expectSums(t *testing.T, p *compute.Pipeline, points []mgl32.Vec4, period mgl32.Vec3, radius float32) {
	t.Helper()
	sums, err := compute.ReadBuffer[mgl32.Vec4](t.Context(), p, "sums")
	must(t, err)
	for id, from := range points {
		var want mgl32.Vec4
		for _, to := range points {
			if gap := offset(from.Vec3(), to.Vec3(), period); gap.LenSqr() <= radius*radius {
				want = want.Add(mgl32.Vec4{mgl32.Abs(gap[0]), mgl32.Abs(gap[1]), mgl32.Abs(gap[2]), 1})
			}
		}
		if sums[id] != want {
			t.Fatalf("period %v, radius %v: actor %d has %v, want %v", period, radius, id, sums[id], want)
		}
	}
}

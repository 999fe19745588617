package grid

import (
	_ "embed"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/vk"
)

var (
	//go:embed testdata/insert.spv
	insertShader []byte
	//go:embed testdata/neighbours.spv
	neighboursShader []byte
)

// It divides no world's width here, and no two of the whole-numbered points are just that far apart.
const radius = 3.5

func onDevice(t *testing.T, shape Shape, points []mgl32.Vec3) ([]uint32, error) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	device, err := vk.Open(vk.Options{Validate: true})
	must(err)
	scene := primitives.NewScene()
	for _, p := range points {
		_, err := scene.Spawn(primitives.Actor{Position: p})
		must(err)
	}
	constants := []compute.Constant{{Name: "radius", Values: []float64{radius}}}
	buffers, passes := shape.Build(compute.Pass{Name: "insert", SPIRV: insertShader, Buffers: Bind(), Constants: constants})
	pipeline, err := compute.New(device, scene, compute.Options{
		InFlight: 1, Buffers: append(buffers, compute.Buffer{Name: "found", Per: primitives.Actors, Words: 2}),
		Passes: append(passes, compute.Pass{Name: "neighbours", SPIRV: neighboursShader, Buffers: Bind("found"), Constants: constants}),
	})
	must(err)
	defer func() { must(errors.Join(pipeline.Close(), device.Close())) }()
	for range 2 { // the second finds what the first left behind
		if err := pipeline.Step(t.Context(), 1); err != nil {
			return nil, err
		}
	}
	c, err := pipeline.Capture(t.Context(), "found")
	must(err)
	return c.Find("found").Words, nil
}

func onHost(shape Shape, points []mgl32.Vec3) (found []uint32) {
	cell := func(p mgl32.Vec3, offset float32) (c Cell) {
		for axis := range c {
			c[axis] = int(math.Floor(float64(p[axis]+offset) / radius))
		}
		return c
	}
	g := Host[int]{Shape: shape}
	for slot, p := range points {
		g.Add(cell(p, 0), slot)
	}
	g.Sort()
	for _, p := range points {
		found = append(found, near(p, points, slices.Concat(g.AppendRows(nil, cell(p, -radius), cell(p, radius))...))...)
	}
	return found
}

func near(p mgl32.Vec3, points []mgl32.Vec3, among []int) []uint32 {
	sums := make([]uint32, 2)
	for _, slot := range among {
		if points[slot].Sub(p).Len() < radius {
			sums[0], sums[1] = sums[0]+1, sums[1]+uint32(slot)
		}
	}
	return sums
}

func TestNeighboursEqualBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	// The scans have one to three levels, and lengths on each side of a whole run.
	for _, shape := range []Shape{{1, 1, 1}, {63, 1, 1}, {8, 8, 1}, {5, 13, 63}, {16, 16, 16}, {90, 70, 1}} {
		points, all := make([]mgl32.Vec3, 1500), make([]int, 1500)
		for i := range points {
			for axis, cells := range shape { // many lie outside the grid
				points[i][axis] = float32(random.IntN(3*cells+16) - 5)
			}
			all[i] = i
		}
		var want []uint32
		for _, p := range points {
			want = append(want, near(p, points, all)...)
		}
		if got, err := onDevice(t, shape, points); err != nil || !slices.Equal(got, want) {
			t.Errorf("%v: the device differs from brute force: %v", shape, err)
		}
		if !slices.Equal(onHost(shape, points), want) {
			t.Errorf("%v: the host differs from brute force", shape)
		}
	}
}

func TestACrowdIsReported(t *testing.T) {
	if _, err := onDevice(t, Shape{2, 2, 2}, make([]mgl32.Vec3, MostVisits+1)); !errors.Is(err, ErrCrowded) {
		t.Errorf("got %v", err)
	}
}

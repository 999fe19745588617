package verify

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/vk"
)

// One wrong word anywhere in the derived data must fail the audit.
func TestAnAuditCatchesEachBuffer(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	device, err := vk.Open(vk.Options{Validate: true})
	must(err)
	scene := primitives.NewScene()
	for _, x := range []float32{5, 500} { // in view, and out of it
		actor, err := scene.Spawn(primitives.Actor{Position: mgl32.Vec3{x}, Rotation: mgl32.Quat{W: 1, V: mgl32.Vec3{1}}})
		must(err)
		_, err = scene.AddPrimitive(actor, primitives.Primitive{Bounds: primitives.Sphere{Radius: 1}, Clusters: make([]primitives.Cluster, 1)})
		must(err)
	}
	culling := &compute.Culling{
		Meshes: make([]compute.Mesh, 1), LODs: [][]compute.LOD{{{Distance: 6}}}, View: compute.View{MaxDistance: 10}, MoreViews: []compute.View{{Mask: 2}},
	}
	pipeline, err := compute.New(device, scene, compute.Options{Culling: culling})
	must(err)

	three := math.Float32bits(3)
	for _, c := range []struct {
		buffer    string
		at        int
		word      uint32
		complaint string
	}{
		{"rotation", 0, three, "has rotation"},
		{"primitive_state", 1, 0, "1 live primitives"},
		{"local_to_world", 15, math.Float32bits(float32(math.NaN())), "row 0 of its local-to-world"},
		{"previous_local_to_world", 3, three, "previous transform"},
		{"world_bounds", 3, three, "world bounds"},
		{"world_cluster", 1, three, "cluster 0 is at"},
		{"visible", 0, 1, "primitive 0 (generation 1), with bounds"},
		{"visible_clusters", 0, 1, "cluster 0 of primitive 0"},
		{"draws", 1, 0, "draw 1 is"},
		{"position", 0, math.Float32bits(5), ""}, // as it was
	} {
		captured, err := pipeline.Capture(t.Context())
		must(err)
		captured.Find(c.buffer).Words[c.at] = c.word
		err = newAudit(captured, scene).check(nil, culling, mgl64.Vec3{})
		if (err == nil) != (c.complaint == "") || err != nil && !strings.Contains(err.Error(), c.complaint) {
			t.Errorf("%s: got %v, want %q", c.buffer, err, c.complaint)
		}
	}
	captured, err := pipeline.Capture(t.Context())
	must(err)
	for complaint, change := range map[string]func(*compute.Culling){
		"in the wrong draw":   func(c *compute.Culling) { c.LODs = [][]compute.LOD{{{Distance: 4}}} },
		"view 1: primitive 0": func(c *compute.Culling) { c.MoreViews = []compute.View{{Mask: 3}} },
	} {
		other := *culling
		change(&other)
		if err := newAudit(captured, scene).check(nil, &other, mgl64.Vec3{}); err == nil || !strings.Contains(err.Error(), complaint) {
			t.Errorf("got %v, want %q", err, complaint)
		}
	}
	must(pipeline.Close())
	must(device.Close())
}

package bench

import (
	"errors"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/vk"
)

// BenchmarkQueries asks a still scene of a million, with no culling, so that the first batch builds the index.
func BenchmarkQueries(b *testing.B) {
	const actors, batch = 1_000_000, 100
	device, err := vk.Open(vk.Options{})
	must(b, err)
	scene, random := primitives.NewScene(), rand.New(rand.NewPCG(1, 2))
	place := func() mgl32.Vec3 { return mgl32.Vec3{random.Float32(), random.Float32(), random.Float32()}.Mul(1000) }
	var spheres, rays, chosen, actorSpheres, boxes, frustums, deepRays compute.Queries
	for i := range actors {
		id, err := scene.Spawn(primitives.Actor{Position: place()})
		must(b, err)
		_, err = scene.AddPrimitive(id, primitives.Primitive{Bounds: primitives.Sphere{Radius: 1}})
		if must(b, err); i%(actors/batch) == 0 {
			chosen.Actors = append(chosen.Actors, id)
			spheres.Spheres = append(spheres.Spheres, compute.SphereQuery{Center: place(), Radius: 20})
			rays.Rays = append(rays.Rays, compute.Ray{Origin: place(), Direction: place().Sub(place())})
		}
	}
	for i, ray := range rays.Rays {
		sphere, half := spheres.Spheres[i], mgl32.Vec3{17, 17, 17} // a box then holds about as many
		sphere.EachActorOnce, ray.Nearest = true, 8
		lens := compute.VulkanClip().Mul4(mgl32.Perspective(0.3, 1, 1, 100))
		look := mgl32.LookAtV(ray.Origin, ray.Origin.Add(ray.Direction), mgl32.Vec3{0, 0, 1})
		actorSpheres.Spheres = append(actorSpheres.Spheres, sphere)
		boxes.Boxes = append(boxes.Boxes, compute.BoxQuery{Min: sphere.Center.Sub(half), Max: sphere.Center.Add(half)})
		frustums.Frustums = append(frustums.Frustums, compute.FrustumQuery{ViewProjection: lens.Mul4(look)})
		deepRays.Rays = append(deepRays.Rays, ray)
	}
	recorder := profiling.NewRecorder(profiling.Options{})
	pipeline, err := compute.New(device, scene, compute.Options{Recorder: recorder})
	must(b, err)
	var answers compute.Answers
	must(b, errors.Join(pipeline.Query(b.Context(), chosen, &answers), pipeline.Step(b.Context(), 1), pipeline.Flush(b.Context())))
	plain, began := (*gpu.Device)(device).AllocatedBytes(), time.Now()
	must(b, pipeline.Query(b.Context(), spheres, &answers))
	b.Logf("the first batch, which builds the index: %v", time.Since(began))
	atMost(b, "bytes of the index for a primitive", float64((*gpu.Device)(device).AllocatedBytes()-plain)/actors, 32)
	var times [7][]float64
	for b.Loop() {
		for i, q := range []compute.Queries{spheres, rays, chosen, actorSpheres, boxes, frustums, deepRays} {
			began := time.Now()
			must(b, pipeline.Query(b.Context(), q, &answers))
			times[i] = append(times[i], time.Since(began).Seconds()*1000)
		}
	}
	b.Logf("%s: %.2f ms for %d spheres, %.2f for rays, and %.2f for actors", device.Info().Name, median(times[0]), batch, median(times[1]), median(times[2]))
	b.Logf("%.2f ms for spheres by actor, %.2f for boxes, %.2f for frustums, and %.2f for rays of 8 hits", median(times[3]), median(times[4]), median(times[5]), median(times[6]))
	must(b, errors.Join(pipeline.Close(), recorder.Close(), device.Close()))
	atMost(b, "bytes moved for the actors", recorder.Metrics().Of("upload_bytes").Max+recorder.Metrics().Of("readback_bytes").Max, 8192)
}

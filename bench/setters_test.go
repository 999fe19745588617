package bench

import (
	"errors"
	"fmt"
	"syscall"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"gonum.org/v1/gonum/stat"

	"github.com/throng/throng/compute"
)

// BenchmarkSetters runs the core job through the library, with each setter in turn for a few frames.
// A figure is the median frame.
func BenchmarkSetters(b *testing.B) {
	const framesInATurn = 8
	names := []string{"SetPositions", "SetPosition", "SetRotations", "SetRotation", "SetScales", "a writer"}
	for _, hostCopy := range []bool{true, false} {
		b.Run(fmt.Sprintf("host-copy=%t", hostCopy), func(b *testing.B) {
			took := make([][6][]float64, len(points))
			for b.Loop() {
				for i, p := range points {
					r := newRig(b, p.actors, p.moved)
					pipeline, err := compute.New(r.device, r.scene, compute.Options{InFlight: 1, NoHostCopy: !hostCopy, Upload: r.fixedUpload()})
					must(b, err)
					setters := r.setters()
					for frame := range max(p.frames, framesInATurn*len(setters)) {
						turn := frame / framesInATurn % len(setters)
						took[i][turn] = append(took[i][turn], r.timed(func() error { return errors.Join(setters[turn](), pipeline.Step(b.Context(), 1)) }))
					}
					must(b, pipeline.Close())
					r.scene, r.ids, r.positions, r.rotations = nil, nil, nil, nil // its device stays until the end
				}
			}
			for turn, name := range names {
				var times, ratios []float64
				for i := range points {
					times, ratios = append(times, median(took[i][turn])), append(ratios, median(took[i][turn])/median(took[i][0]))
				}
				ratio := stat.GeometricMean(ratios, nil)
				b.Logf("%-12s %.0f µs: %.2f times SetPositions", name, times, ratio)
				if name == "SetPosition" {
					atMost(b, "times as long in a loop as in a batch", ratio, 2.5)
				} else if name == "SetRotations" && hostCopy { // rotations always have a copy
					atMost(b, "times as long for rotations as for positions", ratio, 1.6)
				}
			}
		})
	}
}

func (r *rig) setters() []func() error {
	r.rotations = make([]mgl32.Quat, len(r.positions))
	ids, writer := r.ids[:len(r.positions)], r.scene.NewWriter()
	return []func() error{
		func() error { return r.scene.SetPositions(ids, r.positions) },
		func() error {
			for i, id := range ids {
				if err := r.scene.SetPosition(id, r.positions[i]); err != nil {
					return err
				}
			}
			return nil
		},
		func() error { return r.scene.SetRotations(ids, r.rotations) },
		func() error {
			for i, id := range ids {
				if err := r.scene.SetRotation(id, r.rotations[i]); err != nil {
					return err
				}
			}
			return nil
		},
		func() error { return r.scene.SetScales(ids, r.positions) },
		func() error { return writer.SetPositions(ids, r.positions) },
	}
}

// BenchmarkIdle measures the whole process in the second after a frame that woke the workers.
func BenchmarkIdle(b *testing.B) {
	used := func() time.Duration {
		var usage syscall.Rusage
		must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	r := newRig(b, 1_000_000, 100_000)
	pipeline, err := compute.New(r.device, r.scene, compute.Options{InFlight: 1, Upload: r.fixedUpload()})
	must(b, err)
	var lingering, idle []float64
	for b.Loop() {
		r.frame(pipeline, nil)
		for _, phase := range []struct {
			into *[]float64
			time time.Duration
		}{{&lingering, 20 * time.Millisecond}, {&idle, time.Second}} {
			before := used()
			time.Sleep(phase.time)
			*phase.into = append(*phase.into, float64(used()-before)/float64(time.Millisecond))
		}
	}
	must(b, pipeline.Close())
	b.Logf("%.2f ms of CPU in the 20 ms after a frame", median(lingering))
	atMost(b, "ms of CPU in the second after that", median(idle), 1)
}

package compute

import (
	"errors"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/primitives"
)

// The figures are those of a pipeline that has no stage for attachments at all.
func TestASceneWithoutAttachmentsPaysNothingForThem(t *testing.T) {
	type cost struct{ dispatches, barriers, bytes, memory int }
	for upload, want := range map[Upload]cost{
		Full:     {37, 53, 28140, 477236},
		Ranges:   {33, 50, 7028, 477236},
		Scatter:  {66, 53, 9572, 444468},
		PerActor: {66, 53, 56756, 8737588},
	} {
		device, scene := openDevice(t), primitives.NewScene()
		_, err := primitives.NewActorField[mgl32.Mat4](scene, "wide") // it nearly fills a per-actor record
		must(t, err)
		last, err := primitives.NewActorField[mgl32.Vec3](scene, "last")
		must(t, err)
		r := startRig(t, device, Options{Upload: upload, InFlight: 1}, scene)
		for range 100 {
			r.ids = append(r.ids, r.spawn(primitives.Actor{}))
			r.add(r.ids[len(r.ids)-1], primitives.Primitive{})
		}
		for frame, id := range r.ids[:4] {
			must(t, errors.Join(scene.GiveToDevice(id, east), scene.Teleport(r.ids[10], east), scene.SetRotation(r.ids[20+frame], halfTurn),
				last.Set(r.ids[10], mgl32.Vec3{float32(frame)}), scene.Despawn(r.ids[30+frame]), r.Rebase(east)))
			r.step()
		}
		const alignment = 2048 // drivers round sizes up, and the smallest buffer for attachments is four times that
		memory := (*gpu.Device)(device).AllocatedBytes()
		if memory <= want.memory+alignment {
			memory = want.memory
		}
		total := func(column string) (sum int) {
			for _, count := range r.counts(column) {
				sum += count
			}
			return sum
		}
		if got := (cost{total("dispatches"), total("barriers"), total("upload_bytes"), memory}); got != want {
			t.Errorf("%v: got %+v, want %+v", upload, got, want)
		}
	}
}

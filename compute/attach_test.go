package compute

import (
	"errors"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute/capture"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/vk"
)

var onTop = mgl32.Vec3{0, 0, 2}

// board spawns a passenger with one primitive.
func (r *rig) board(carrier primitives.ID, seat mgl32.Vec3) primitives.ID {
	id := r.spawn(primitives.Actor{Position: seat})
	r.add(id, primitives.Primitive{Bounds: primitives.Sphere{Radius: 0.25}})
	must(r.t, r.scene.Attach(id, carrier))
	return id
}

func TestACarriersChangesUploadNothingForItsPassengers(t *testing.T) {
	device := openDevice(t)
	for _, upload := range []Upload{Scatter, Ranges, PerActor} {
		var bytes [][]int
		for _, passengers := range []int{0, 5000} { // more than have a run each
			r := newRig(t, device, Options{Upload: upload}, 1)
			carrier, last := r.ids[0], r.ids[0]
			r.add(carrier, primitives.Primitive{})
			must(t, r.scene.SetRotation(carrier, mgl32.Quat{W: 2}))
			for range passengers {
				last = r.board(carrier, mgl32.Vec3{1})
			}
			r.step()
			must(t, r.scene.SetPosition(carrier, east))
			r.step()
			must(t, r.scene.SetRotation(carrier, halfTurn))
			r.step()
			r.step()
			if passengers > 0 {
				r.expect(last, mgl32.Vec3{59})
			}
			r.expectCounts("derived", 1+passengers, 1+passengers, 1+passengers, 0)
			bytes = append(bytes, r.counts("upload_bytes")[1:])
		}
		if !slices.Equal(bytes[0], bytes[1]) {
			t.Errorf("%v: a lone actor uploads %v bytes, and a carrier %v", upload, bytes[0], bytes[1])
		}
	}
}

func TestOnlyWhatChangedIsResolved(t *testing.T) {
	r := newRig(t, openDevice(t), Options{Upload: Scatter}, 2)
	middle := r.board(r.ids[0], onTop)
	leaf := r.board(middle, onTop)
	r.board(r.ids[0], onTop)
	r.step()
	for _, id := range []primitives.ID{leaf, middle, r.ids[0], r.ids[1]} {
		must(t, r.scene.SetPosition(id, east))
		r.step()
	}
	r.step()
	r.step()
	r.expect(leaf, east.Mul(3))
	r.expectCounts("derived", 3, 1, 2, 3, 0, 0, 0)
	if got := r.counts("dispatches")[4:]; got[2] != 0 {
		t.Errorf("frames at rest have %v dispatches", got)
	}
}

func TestPassesAndQueriesSeePassengersInTheWorld(t *testing.T) {
	const note = `#include "throng.glsl"
		layout(set = 1, binding = 0) buffer Seen { float seen[]; };
		void main() { uint id; if (nextSlot(id)) seen[id] = actorPosition(id).x; }`
	code := compileGLSL(t, note)
	r := newRig(t, openDevice(t), Options{
		Culling: &Culling{Meshes: make([]Mesh, 1), View: View{Eye: mgl32.Vec3{14}, MaxDistance: 0.5}},
		Buffers: []Buffer{{Name: "before", Per: primitives.Actors, Words: 1}, {Name: "after", Per: primitives.Actors, Words: 1}},
		Passes: []Pass{
			{Name: "before", SPIRV: code, When: Simulating, Buffers: []string{"before"}}, stepAndTurn(t), {Name: "after", SPIRV: code, Buffers: []string{"after"}},
		},
	}, 0)
	carrier := r.spawn(primitives.Actor{Owner: primitives.Device, Velocity: east})
	r.add(carrier, primitives.Primitive{})
	r.step()
	r.step()
	passenger := r.board(carrier, mgl32.Vec3{10})
	r.step() // the velocity takes the carrier to 3, and the pass to 4
	if before, after := r.floats("before")[1], r.floats("after")[1]; before != 13 || after != 14 {
		t.Errorf("passes saw the passenger at %v and %v, want 13 and 14", before, after)
	}
	if visible := r.words("visible"); !slices.Equal(visible, []uint32{1}) {
		t.Errorf("%v are visible, want the passenger's primitive", visible)
	}
	var answers Answers
	must(t, r.Query(t.Context(), Queries{Actors: []primitives.ID{passenger}, Rays: []Ray{{Origin: mgl32.Vec3{14, 0, 9}, Direction: onTop.Mul(-1)}}}, &answers))
	if answers.Actors[0].Position != (mgl32.Vec3{14}) || answers.Rays[0].Actor != passenger {
		t.Errorf("got %+v and %+v", answers.Actors, answers.Rays)
	}
}

func TestWithoutShearAPassengerHasTheProductOfTheMatrices(t *testing.T) {
	quarterTurn, anyTurn := mgl32.Quat{W: 1, V: mgl32.Vec3{0, 0, 1}}, mgl32.Quat{W: 1, V: mgl32.Vec3{0.3, -2, 1}}
	r := newRig(t, openDevice(t), Options{}, 0)
	for _, c := range []struct {
		scale mgl32.Vec3
		turn  mgl32.Quat
	}{{mgl32.Vec3{2, 3, -4}, quarterTurn}, {mgl32.Vec3{-2, 2, 2}, anyTurn}, {mgl32.Vec3{}, anyTurn}} {
		carrier := r.spawn(primitives.Actor{Position: onTop, Rotation: anyTurn})
		passenger := r.spawn(primitives.Actor{Position: mgl32.Vec3{1, 2, 3}, Rotation: c.turn, Scale: mgl32.Vec3{1, -0.5, 2}})
		part := r.add(passenger, primitives.Primitive{})
		must(t, errors.Join(r.scene.SetScale(carrier, c.scale), r.scene.Attach(passenger, carrier)))
		want := transform(onTop, anyTurn, c.scale).Mul4(transform(mgl32.Vec3{1, 2, 3}, c.turn, mgl32.Vec3{1, -0.5, 2})).Transpose()
		for _, state := range []string{"attached", "detached"} {
			r.step()
			expectNear(t, state, r.floats("local_to_world")[12*part.Slot():][:12], want[:12]...)
			must(t, r.scene.Detach(passenger))
		}
	}
}

func TestBandsKeepAGroupTogether(t *testing.T) {
	forEach(t, []Upload{Full, Ranges}, func(t *testing.T, device *vk.Device, options Options) {
		r := newRig(t, device, options, 1)
		must(t, errors.Join(r.scene.SetViewers(mgl32.Vec3{}), r.scene.SetBands(primitives.Band{Distance: 10, Every: 4})))
		passenger, arrivals := r.board(r.ids[0], mgl32.Vec3{}), 0
		for frame := range 17 {
			// By its relative position the passenger is near the viewer. It counts the frames as its carrier does.
			must(t, r.scene.SetPositions([]primitives.ID{r.ids[0], passenger}, []mgl32.Vec3{{100, float32(frame)}, {0, 0, float32(frame) / 4}}))
			r.step()
			at, _ := r.read().Position(r.ids[0])
			r.expect(passenger, mgl32.Vec3{100, at[1], at[1] / 4})
			if frame > 0 && at[1] == float32(frame) {
				arrivals++
			}
		}
		if arrivals != 4 {
			t.Errorf("the group moved in %d frames of 16, want 4", arrivals)
		}
	})
}

func TestNoBandHoldsBackAnAttachmentOrItsEnd(t *testing.T) {
	r := newRig(t, openDevice(t), Options{}, 2)
	must(t, errors.Join(r.scene.SetViewers(mgl32.Vec3{-100}), r.scene.SetBands(primitives.Band{Distance: 10, Every: 8})))
	carrier, passenger := r.ids[0], r.ids[1]
	for frame := range 4 {
		at := mgl32.Vec3{0, float32(frame)}
		must(t, r.scene.SetPosition(carrier, at))
		if frame%2 == 0 {
			must(t, errors.Join(r.scene.SetPosition(passenger, onTop), r.scene.Attach(passenger, carrier)))
		} else {
			must(t, r.scene.Detach(passenger))
		}
		r.step()
		r.expect(carrier, at)
		r.expect(passenger, at.Add(onTop))
	}
}

func TestADetachedActorStaysWhereTheDeviceHadIt(t *testing.T) {
	forEachMode(t, fastUploads, func(t *testing.T, device *vk.Device, options Options) {
		r := newRig(t, device, options, 1)
		carrier := r.spawn(primitives.Actor{Owner: primitives.Device, Velocity: east})
		passenger := r.board(carrier, onTop)
		r.step()
		r.step()
		must(t, r.scene.SetPositions([]primitives.ID{passenger}, []mgl32.Vec3{onTop.Mul(2)}))
		if at, _ := r.read().Position(passenger); at[0] != 2 {
			t.Errorf("a read before the frame finds the passenger at %v, away from its carrier", at)
		}
		must(t, r.scene.Despawn(carrier))
		r.spawn(primitives.Actor{Position: east}) // in its slot
		for range 2 {
			must(t, r.scene.SetPosition(r.ids[0], east))
			r.step()
			r.expect(passenger, mgl32.Vec3{2, 0, 4})
		}
		if _, err := r.scene.Position(passenger); !errors.Is(err, primitives.ErrWrongOwner) && !errors.Is(err, primitives.ErrNoHostCopy) {
			t.Errorf("the scene claims to know the position: %v", err)
		}
		if options.NoHostCopy {
			return
		}
		must(t, r.Rebase(east))
		r.step()
		must(t, r.Close())
		startRig(t, device, options, r.scene).expect(passenger, mgl32.Vec3{-60, 0, 4})
	})
}

func TestTheLongestChainIsResolved(t *testing.T) {
	r := newRig(t, openDevice(t), Options{}, 1)
	last := r.ids[0]
	for range feed.MaxDepth {
		last = r.board(last, onTop)
	}
	must(t, r.scene.GiveToDevice(r.ids[0], east))
	r.step()
	r.step()
	must(t, r.scene.Detach(last))
	r.step()
	r.expect(last, mgl32.Vec3{2, 0, 2 * feed.MaxDepth})
}

func TestACaptureSaysWhoRidesOnWhom(t *testing.T) {
	r := newRig(t, openDevice(t), Options{}, 3)
	passenger := r.board(r.ids[2], onTop)
	r.step()
	c, err := r.Capture(t.Context())
	must(t, err)
	spans, err := capture.Elements[[2]uint32](c, "throng_seat_span")
	must(t, err)
	if seat := c.Find("throng_seats").Words[10*spans[passenger.Slot()][0]:][:3]; !slices.Equal(seat, []uint32{3, 2, 1}) {
		t.Errorf("got the seat %v", seat)
	}
}

func TestASteadyFrameWithAttachmentsAllocatesNothing(t *testing.T) {
	for _, options := range []Options{{Upload: Scatter}, {Upload: Scatter, NoHostCopy: true}} {
		r := newRig(t, openDevice(t), options, 1)
		carrier := r.spawn(primitives.Actor{Owner: primitives.Device, Velocity: east})
		passenger, ctx := r.board(carrier, onTop), t.Context()
		r.board(r.ids[0], onTop)
		frames := func() {
			for range 30 {
				must(t, errors.Join(r.scene.SetPosition(r.ids[0], east), r.scene.Detach(passenger), r.Step(ctx, dt)))
				must(t, errors.Join(r.scene.Attach(passenger, carrier), r.scene.SetPosition(passenger, onTop), r.Step(ctx, dt)))
			}
		}
		if allocations := testing.AllocsPerRun(4, frames); allocations != 0 {
			t.Errorf("60 frames made %v allocations", allocations)
		}
	}
}

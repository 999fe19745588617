package compute

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/google/go-cmp/cmp"

	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/vk"
)

// A model does at random to a plain list of actors what it does to a rig's scene.
type model struct {
	*rig
	random *rand.Rand
	actors []*modelActor
	want   []map[primitives.ID]mgl32.Vec3 // by frame

	simulation // zero for a pipeline without passes
}

type modelActor struct {
	primitives.Actor
	id    primitives.ID
	parts []modelPart
}

type modelPart struct {
	id   primitives.PrimitiveID
	mesh uint32
}

func (m *model) vector() mgl32.Vec3 {
	return mgl32.Vec3{float32(m.random.NormFloat64()), float32(m.random.NormFloat64()), float32(m.random.NormFloat64())}.Mul(100)
}

// velocity is at times a halt, without -0.
func (m *model) velocity() mgl32.Vec3 {
	return m.vector().Mul(float32(m.random.IntN(2))).Add(mgl32.Vec3{})
}

func (m *model) addPart(a *modelActor) {
	mesh := m.random.Uint32()
	a.parts = append(a.parts, modelPart{m.add(a.id, primitives.Primitive{Mesh: mesh}), mesh})
}

func (m *model) spawnOne() {
	a := &modelActor{Actor: primitives.Actor{Position: m.vector(), Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}}}
	if m.random.IntN(3) == 0 {
		a.Owner, a.Velocity = primitives.Device, m.velocity()
	}
	a.id = m.spawn(a.Actor)
	m.actors = append(m.actors, a)
}

func (m *model) change() {
	if len(m.actors) == 0 || m.random.IntN(8) == 0 {
		m.spawnOne()
		return
	}
	at := m.random.IntN(len(m.actors))
	a, v := m.actors[at], m.vector()
	switch m.random.IntN(10) {
	case 0:
		must(m.t, m.scene.Despawn(a.id))
		m.actors = slices.Delete(m.actors, at, at+1)
	case 1:
		a.Owner, a.Velocity = primitives.Device, v
		must(m.t, m.scene.GiveToDevice(a.id, v))
	case 2:
		a.Owner, a.Velocity, a.Position = primitives.Host, mgl32.Vec3{}, v
		must(m.t, m.scene.TakeFromDevice(a.id, v))
	case 3:
		if a.Owner == primitives.Device {
			a.Velocity = m.velocity()
			must(m.t, m.scene.SetVelocity(a.id, a.Velocity))
		}
	case 4:
		a.Rotation, a.Scale = mgl32.QuatRotate(v[0], v.Normalize()), v
		must(m.t, m.scene.SetRotation(a.id, a.Rotation))
		must(m.t, m.scene.SetScale(a.id, a.Scale))
	case 5:
		m.addPart(a)
	case 6:
		if len(a.parts) > 0 {
			must(m.t, m.scene.RemovePrimitive(a.parts[0].id))
			a.parts = a.parts[1:]
		}
	case 7:
		var ids []primitives.ID
		var positions []mgl32.Vec3
		for _, a := range m.actors[at:min(at+m.random.IntN(20), len(m.actors))] {
			a.Position = m.vector()
			ids, positions = append(ids, a.id), append(positions, a.Position)
		}
		if len(ids)%2 == 0 {
			must(m.t, m.scene.SetPositions(ids, positions))
		} else {
			must(m.t, m.scene.NewWriter().SetPositions(ids, positions))
		}
	default:
		a.Position = v
		must(m.t, m.scene.SetPosition(a.id, v))
	}
}

// advance runs the model's frame, once the pipeline has run it, and notes where everyone is.
func (m *model) advance() {
	if len(m.want) == m.frames {
		return
	}
	for _, a := range m.actors {
		for axis := range a.Position {
			a.Position[axis] += float32(a.Velocity[axis] * dt)
		}
	}
	positions := m.simulate()
	for _, a := range m.actors {
		positions[a.id] = a.Position
	}
	m.want = append(m.want, positions)
}

func (m *model) expectColumns(columns [][]uint32) {
	expect := func(column int, slot uint32, want ...float32) {
		for i, v := range want {
			if got := math.Float32frombits(columns[column][int(slot)*len(want)+i]); got != v {
				m.t.Fatalf("column %d, slot %d, word %d: got %v, want %v", column, slot, i, got, v)
			}
		}
	}
	parts := 0
	for _, a := range m.actors {
		slot, q := a.id.Slot(), a.Rotation
		expect(feed.PositionColumn, slot, a.Position[:]...)
		expect(feed.VelocityColumn, slot, a.Velocity[:]...)
		expect(feed.RotationColumn, slot, q.X(), q.Y(), q.Z(), q.W)
		expect(feed.ScaleColumn, slot, a.Scale[:]...)
		for _, part := range a.parts {
			if got := columns[feed.PrimitiveColumn][3*part.id.Slot():][:2]; !slices.Equal(got, []uint32{slot, part.mesh}) {
				m.t.Fatalf("%v: got %v, want actor %d and mesh %d", part.id, got, slot, part.mesh)
			}
			parts++
		}
	}
	for _, state := range columns[feed.PrimitiveStateColumn] {
		parts -= int(state & 1)
	}
	if parts != 0 {
		m.t.Fatalf("the device is %d live primitives short", parts)
	}
}

// play reads every frame back without a stall, so that frames really do overlap, and growth
// happens under them.
func (m *model) play() {
	const frames = 40
	snapshots := make([]Snapshot, frames)
	for frame := range frames {
		changes := m.random.IntN(4) * 10
		if changes == 0 {
			m.reclaimQuietly()
		}
		for range changes {
			m.change()
			if m.random.IntN(20) == 0 { // so that without a host copy, moves find the device both busy and idle
				must(m.t, m.Flush(m.t.Context()))
			}
			m.meddle()
		}
		if frame == 12 || frame == 13 || frame == 30 {
			for range 700 {
				m.spawnOne()
			}
		}
		if frame == 20 { // less than it will have
			must(m.t, m.scene.Reserve(2000, 1500))
		}
		if frame == frames-1 { // so that the last frame is the same whenever the outboxes arrive
			must(m.t, m.Flush(m.t.Context()))
		}
		m.sendOrders()
		must(m.t, m.ReadLater(&snapshots[frame]))
		m.step()
		m.advance()
	}
	m.marker = primitives.ID{}
	must(m.t, m.Flush(m.t.Context()))
	for frame := range snapshots {
		s := &snapshots[frame]
		if got := maps.Collect(s.All()); !s.Ready() || s.Frames() != frame+1 || !maps.Equal(got, m.want[frame]) {
			m.t.Fatalf("frame %d (ready: %t, after %d frames):\n%s", frame, s.Ready(), s.Frames(), cmp.Diff(m.want[frame], got))
		}
	}
}

func TestRandomSequencesMatchAModel(t *testing.T) {
	reference, passes := map[int][][]uint32{}, simulationPasses(t) // by seed
	forEachMode(t, everyUpload, func(t *testing.T, device *vk.Device, options Options) {
		seeds := []int{0, options.InFlight, 3 + options.InFlight}
		if options.Upload == PerActorSync {
			seeds = seeds[1:2] // it is slow
		}
		for _, seed := range seeds {
			m := &model{random: rand.New(rand.NewPCG(uint64(seed), 0))}
			if seed <= 3 {
				m.startSimulation(t, device, options, passes)
			} else {
				m.rig = newRig(t, device, options, 0)
			}
			m.play()
			columns := m.columns()
			m.expectColumns(columns)
			if reference[seed] == nil {
				reference[seed] = columns
			}
			if !slices.EqualFunc(columns, reference[seed], slices.Equal) {
				t.Errorf("seed %d: the device's bytes differ from the first strategy's", seed)
			}
			m.failOnce()
		}
	})
}

package primitives

import (
	"errors"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func spawnMany(t *testing.T, s *Scene, count int) []ID {
	ids := make([]ID, count)
	for i := range ids {
		ids[i] = spawn(t, s, Actor{})
	}
	return ids
}

// The slots are far enough apart to share the queues' chains. The race detector sees any write.
func TestManyGoroutinesReadWhatWasLastSet(t *testing.T) {
	s, random := NewScene(), rand.New(rand.NewPCG(1, 2))
	all, source := spawnMany(t, s, 3*maxQueued), follow(t, s)
	ids := []ID{all[0], all[1], all[2], all[maxQueued], all[maxQueued+1], all[2*maxQueued]}
	want := make([]mgl32.Vec3, len(ids))
	set := func(i int) {
		want[i] = mgl32.Vec3{random.Float32(), 1, 2}
		must(t, errors.Join(s.SetPosition(ids[i], want[i]), s.SetScale(ids[i], want[i]), s.SetRotation(ids[i], mgl32.Quat{V: want[i]})))
	}
	for i := range ids {
		set(i)
	}
	for round := range 200 {
		for range []int{1, 2, 5, maxQueued / 3}[random.IntN(4)] {
			set(random.IntN(len(ids)))
		}
		queued := s.positions.queue.count
		var readers sync.WaitGroup
		for range 4 {
			readers.Go(func() {
				for i, id := range ids {
					position, _ := s.Position(id)
					scale, _ := s.Scale(id)
					if rotation, _ := s.Rotation(id); position != want[i] || scale != want[i] || rotation.V != want[i] {
						t.Errorf("round %d, %v: got %v, %v and %v, want %v", round, id, position, scale, rotation.V, want[i])
					}
				}
			})
		}
		if readers.Wait(); s.positions.queue.count != queued {
			t.Fatal("a getter emptied the queue")
		}
		if random.IntN(3) == 0 {
			source.Changes()
			source.Clear()
		}
	}
}

func TestASecondWriterIsTurnedAway(t *testing.T) {
	s := NewScene()
	tint, err := NewActorField[float32](s, "tint")
	must(t, err)
	id, up := spawn(t, s, Actor{Owner: Device}), mgl32.Vec3{0, 0, 1}
	part, err := s.AddPrimitive(id, Primitive{})
	must(t, errors.Join(err, s.SetRotation(id, mgl32.QuatIdent()), s.SetScale(id, up)))
	ids, ups := []ID{id}, []mgl32.Vec3{up}
	must(t, follow(t, s).BeginFrame())
	for i, err := range []error{
		second(s.Spawn(Actor{})), s.Despawn(id), s.Reclaim(id), s.Teleport(id, up), tint.Set(id, 1),
		s.SetPosition(id, up), s.SetPositions(ids, ups), s.SetScale(id, up), s.SetScales(ids, ups),
		s.SetRotation(id, mgl32.Quat{}), s.SetRotations(ids, make([]mgl32.Quat, 1)),
		s.GiveToDevice(id, up), s.TakeFromDevice(id, up), s.SetVelocity(id, up), s.SetBands(), s.SetViewers(),
		second(s.AddPrimitive(id, Primitive{})), s.RemovePrimitive(part), s.SetParent(part, PrimitiveID{}), s.SetLocalScale(part, up),
		s.SetMesh(part, 1), s.SetBounds(part, Sphere{}), s.SetOffset(part, Offset{}), s.SetClusters(part, nil), s.SetLayers(part, 2), s.SetHidden(part, true),
	} {
		if !errors.Is(err, ErrConcurrentWrite) {
			t.Errorf("call %d: got %v", i, err)
		}
	}
}

func TestBatchesThatMeetAreWholeOrRefused(t *testing.T) {
	const writers, batch, rounds = 4, 50_000, 20
	s := NewScene()
	ids := spawnMany(t, s, writers*batch)
	var lastStored [writers]atomic.Int32
	var group sync.WaitGroup
	for w := range writers {
		group.Go(func() {
			positions := make([]mgl32.Vec3, batch)
			for round := range int32(rounds) {
				for i := range positions {
					positions[i][0] = float32(round)
				}
				if err := s.SetPositions(ids[w*batch:][:batch], positions); err == nil {
					lastStored[w].Store(round)
				} else if !errors.Is(err, ErrConcurrentWrite) {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
	for i, id := range ids {
		if got, _ := s.Position(id); got[0] != float32(lastStored[i/batch].Load()) {
			t.Fatalf("%v is at %v, but its last batch to succeed was %d", id, got, lastStored[i/batch].Load())
		}
	}
}

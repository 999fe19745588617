package primitives

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/feed"
)

// A twin is one of several scenes that get the same changes by different calls.
type twin struct {
	*Scene
	source feed.Feed
	ids    []ID
	parts  []PrimitiveID
}

// newTwin has actors of generation 1, of generation 2, and one past what the quick check knows. Each has a chain of two primitives.
func newTwin(t *testing.T, actors int) *twin {
	s := &twin{Scene: NewScene()}
	for i := range actors {
		for range map[bool]int{true: 1}[i%7 == 0] + map[bool]int{true: 200}[i == 3] {
			must(t, s.Despawn(spawn(t, s.Scene, Actor{})))
		}
		id := spawn(t, s.Scene, Actor{Owner: Owner(i % 11 / 10)})
		parent, err := s.AddPrimitive(id, Primitive{})
		must(t, err)
		must(t, second(s.AddPrimitive(id, Primitive{Parent: parent})))
		s.ids, s.parts = append(s.ids, id), append(s.parts, parent)
	}
	s.source = follow(t, s.Scene)
	return s
}

// batchSetters are what a scene and its writers have in common.
type batchSetters interface {
	SetPositions([]ID, []mgl32.Vec3) error
	SetScales([]ID, []mgl32.Vec3) error
	SetRotations([]ID, []mgl32.Quat) error
	SetLocalRotations([]PrimitiveID, []mgl32.Quat) error
}

type edit struct {
	actor  int
	vector mgl32.Vec3
}

func (e edit) rotation() mgl32.Quat { return mgl32.Quat{W: 1, V: e.vector} }

func (s *twin) setSingly(edits []edit) (err error) {
	for _, e := range edits {
		id := s.ids[e.actor]
		err = errors.Join(err, s.SetPosition(id, e.vector), s.SetScale(id, e.vector), s.SetRotation(id, e.rotation()), s.SetLocalRotation(s.parts[e.actor], e.rotation()))
	}
	return err
}

func (s *twin) setBy(to batchSetters, edits []edit) error {
	var ids []ID
	var parts []PrimitiveID
	var vectors []mgl32.Vec3
	var rotations []mgl32.Quat
	for _, e := range edits {
		ids, parts, vectors, rotations = append(ids, s.ids[e.actor]), append(parts, s.parts[e.actor]), append(vectors, e.vector), append(rotations, e.rotation())
	}
	return errors.Join(to.SetPositions(ids, vectors), to.SetScales(ids, vectors), to.SetRotations(ids, rotations), to.SetLocalRotations(parts, rotations))
}

// setAtOnce gives each writer the actors that leave its remainder.
func (s *twin) setAtOnce(t *testing.T, writers []*Writer, edits []edit) {
	shares := make([][]edit, len(writers))
	for _, e := range edits {
		shares[e.actor%len(writers)] = append(shares[e.actor%len(writers)], e)
	}
	var group sync.WaitGroup
	for i, w := range writers {
		group.Go(func() {
			half := len(shares[i]) / 2
			if err := errors.Join(s.setBy(w, shares[i][:half]), s.setBy(w, shares[i][half:])); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
}

func (s *twin) expectChangesOf(t *testing.T, other *twin, what string) {
	t.Helper()
	got, gotDirty := frozen(s.source)
	want, wantDirty := frozen(other.source)
	if !reflect.DeepEqual(gotDirty, wantDirty) || !reflect.DeepEqual(got.Stale, want.Stale) || got.Moved != want.Moved {
		t.Fatalf("%s: other slots have changed", what)
	}
	for i, c := range got.Columns {
		if !reflect.DeepEqual(c.Words, want.Columns[i].Words) {
			t.Fatalf("%s: the column %s differs", what, c.Name)
		}
	}
}

func TestWritersAndBatchesDoWhatSingleSettersDo(t *testing.T) {
	const actors = 40_000
	random := rand.New(rand.NewPCG(3, 3))
	single, batched, written := newTwin(t, actors), newTwin(t, actors), newTwin(t, actors)
	writers := []*Writer{written.NewWriter(), written.NewWriter(), written.NewWriter()}
	for round, count := range []int{5, 0, 300, 3000, 12_000, 12_000, actors, actors, 900, 40} {
		edits, order := make([]edit, count), random.Perm(actors)
		for i := range edits {
			edits[i] = edit{order[i], mgl32.Vec3{random.Float32(), 1, 1}}
			if round%2 == 0 { // with repeats, and values that are there already
				edits[i] = edit{random.IntN(actors), mgl32.Vec3{float32(random.IntN(2)), 1, 1}}
			}
		}
		few := count / 20 // which single setters have queued before, and change again after
		must(t, errors.Join(single.setSingly(edits[:few]), single.setSingly(edits), single.setSingly(edits[:few/2])))
		must(t, errors.Join(batched.setSingly(edits[:few]), batched.setBy(batched.Scene, edits), batched.setSingly(edits[:few/2])))
		must(t, written.setSingly(edits[:few]))
		written.setAtOnce(t, writers, edits)
		must(t, written.setSingly(edits[:few/2]))
		batched.expectChangesOf(t, single, fmt.Sprint("batches in round ", round))
		written.expectChangesOf(t, single, fmt.Sprint("writers in round ", round))
		for _, s := range []*twin{single, batched, written} {
			s.source.Clear()
		}
	}
}

func TestAWriterStopsAtTheFirstBadElementAndABatchChangesNothing(t *testing.T) {
	const actors = 10_000
	nan, infinity := float32(math.NaN()), float32(math.Inf(-1))
	for _, at := range []int{0, 1500, actors - 1} {
		for _, c := range []struct {
			vector mgl32.Vec3
			spoil  func(*twin)
			want   error
		}{
			{mgl32.Vec3{nan, 0, 0}, func(*twin) {}, ErrNotFinite},
			{mgl32.Vec3{0, infinity, 0}, func(*twin) {}, ErrNotFinite},
			{mgl32.Vec3{0, 0, nan}, func(*twin) {}, ErrNotFinite},
			{mgl32.Vec3{}, func(s *twin) { s.ids[at], s.parts[at] = ID{}, PrimitiveID{} }, ErrStaleID},
			{mgl32.Vec3{}, func(s *twin) { s.ids[at], s.parts[at] = ID{1 << 30, 1}, PrimitiveID{1 << 30, 1} }, ErrStaleID},
			{mgl32.Vec3{}, func(s *twin) { must(t, s.Despawn(s.ids[at])) }, ErrStaleID},
			{mgl32.Vec3{}, func(s *twin) {
				s.ids[at] = spawn(t, s.Scene, Actor{Mobility: Static})
				s.parts[at], _ = s.AddPrimitive(s.ids[at], Primitive{})
			}, ErrStatic},
		} {
			got, want, edits := newTwin(t, actors), newTwin(t, actors), make([]edit, actors)
			for i := range edits {
				edits[i] = edit{i, mgl32.Vec3{2, 3, math.MaxFloat32}}
			}
			edits[at].vector = c.vector
			c.spoil(got)
			c.spoil(want)
			for _, to := range []batchSetters{got.Scene, got.NewWriter()} {
				err := got.setBy(to, edits)
				if !errors.Is(err, c.want) || strings.Count(err.Error(), fmt.Sprintf("index %d of", at)) != 4 {
					t.Fatalf("%T at %d: got %v", to, at, err)
				}
				if to != batchSetters(got.Scene) {
					must(t, want.setSingly(edits[:at]))
				}
				if at > 0 || to == batchSetters(got.Scene) { // a writer may bring a column into use for a value that it then refuses
					got.expectChangesOf(t, want, fmt.Sprintf("%T at %d", to, at))
				}
			}
		}
	}
}

func TestAWriterAndAnyOtherChangeTurnEachOtherAway(t *testing.T) {
	s := newTwin(t, 3)
	w, edits := s.NewWriter(), []edit{{1, mgl32.Vec3{1, 2, 3}}}
	must(t, s.source.BeginFrame())
	if err := s.setBy(w, edits); !errors.Is(err, ErrConcurrentWrite) {
		t.Errorf("within a frame: got %v", err)
	}
	s.source.EndFrame()

	must(t, w.enter("position", 0, 0))
	s.guard.door.Unlock()
	for i, err := range []error{s.source.BeginFrame(), s.setSingly(edits), s.setBy(s.Scene, edits), s.Reserve(9, 9), s.DespawnAll(nil), second(s.SpawnAll(nil, nil))} {
		if !errors.Is(err, ErrConcurrentWrite) {
			t.Errorf("call %d beside a writer: got %v", i, err)
		}
	}
	must(t, s.setBy(s.NewWriter(), edits))
	s.guard.dismiss()
	must(t, s.setSingly(edits))

	if err := new(Writer).SetPositions(nil, nil); err == nil {
		t.Error("a writer without a scene worked")
	}
	if err := NewScene().NewWriter().SetPositions([]ID{{}}, make([]mgl32.Vec3, 1)); !errors.Is(err, ErrStaleID) {
		t.Errorf("in an empty scene: got %v", err)
	}
}

func TestManySpawnAndDespawnWholeOrNotAtAll(t *testing.T) {
	s := NewScene()
	actors := []Actor{{Position: mgl32.Vec3{1}}, {Position: mgl32.Vec3{2}, Mobility: Static}, {Velocity: mgl32.Vec3{1}}}
	if ids, err := s.SpawnAll(nil, actors); !errors.Is(err, ErrWrongOwner) || !strings.Contains(err.Error(), "index 2") || len(ids)+s.Len() > 0 {
		t.Fatalf("got %v and %v", ids, err)
	}
	ids, err := s.SpawnAll([]ID{spawn(t, s, Actor{})}, actors[:2])
	must(t, err)
	if position, _ := s.Position(ids[2]); len(ids) != 3 || position != actors[1].Position {
		t.Fatalf("got %v, the last at %v", ids, position)
	}
	if err := s.DespawnAll([]ID{ids[0], ids[1], ids[0]}); !errors.Is(err, ErrStaleID) || s.Len() != 3 {
		t.Fatalf("got %v, and %d are left", err, s.Len())
	}
	must(t, s.DespawnAll(ids[:2]))
	if s.Len() != 1 || !s.Alive(ids[2]) {
		t.Errorf("%d are left", s.Len())
	}
}

package primitives

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/google/go-cmp/cmp"

	"github.com/throng/throng/internal/feed"
)

func TestBadAttachmentsChangeNothing(t *testing.T) {
	s := NewScene()
	chain := spawnMany(t, s, feed.MaxDepth+1)
	for i, id := range chain[1:] {
		must(t, s.Attach(id, chain[i]))
	}
	lone, gone := spawn(t, s, Actor{}), spawn(t, s, Actor{})
	fixed, driven := spawn(t, s, Actor{Mobility: Static}), spawn(t, s, Actor{Owner: Device})
	must(t, s.Despawn(gone))
	source := follow(t, s)
	_, before := frozen(source)
	for i, c := range []struct {
		err  error
		is   error
		says string
	}{
		{s.Attach(lone, lone), errCycle, "cycle"},
		{s.Attach(chain[0], chain[9]), errCycle, "cycle"},
		{s.Attach(lone, chain[feed.MaxDepth]), nil, "65 passengers deep, and the limit is 64"},
		{s.Attach(chain[0], lone), nil, "65 passengers deep"},
		{s.Attach(gone, lone), ErrStaleID, gone.String()},
		{s.Attach(lone, gone), ErrStaleID, gone.String()},
		{s.Attach(lone, ID{}), ErrStaleID, "not in the scene"},
		{s.Attach(fixed, lone), ErrStatic, "Movable"},
		{s.Attach(driven, lone), ErrWrongOwner, "TakeFromDevice"},
		{s.GiveToDevice(chain[1], mgl32.Vec3{}), ErrWrongOwner, "Detach"},
		{s.Detach(gone), ErrStaleID, gone.String()},
		{second(s.Carrier(gone)), ErrStaleID, gone.String()},
	} {
		if c.err == nil || c.is != nil && !errors.Is(c.err, c.is) || !strings.Contains(c.err.Error(), c.says) {
			t.Errorf("call %d: got %v, want %q", i, c.err, c.says)
		}
	}
	must(t, errors.Join(s.Detach(lone), s.Attach(chain[1], chain[0]))) // which are so already
	if changes, after := frozen(source); !cmp.Equal(before, after) || len(changes.Attachments.Actors) > 0 {
		t.Errorf("the scene has changes: %v and %+v", after, changes.Attachments)
	}
}

func TestACarriersDeathLeavesItsPassengersInTheWorld(t *testing.T) {
	s, step := NewScene(), Actor{Position: mgl32.Vec3{1}, Scale: mgl32.Vec3{2, 2, 2}}
	ids := []ID{spawn(t, s, step), spawn(t, s, step), spawn(t, s, step), spawn(t, s, step)}
	for i, id := range ids[1:] {
		must(t, s.Attach(id, ids[i]))
	}
	must(t, s.Teleport(ids[1], step.Position))
	if got := slices.Collect(s.Teleports()); !slices.Equal(got, ids[1:]) {
		t.Errorf("%v are teleported, want %v", got, ids[1:])
	}
	must(t, s.DespawnAll(ids[1:2]))
	for id, want := range map[ID]struct {
		carrier  ID
		x, scale float32
	}{ids[2]: {ID{}, 1 + 2 + 4, 8}, ids[3]: {ids[2], 1, 2}} {
		carrier, _ := s.Carrier(id)
		position, _ := s.Position(id)
		if scale, _ := s.Scale(id); carrier != want.carrier || position[0] != want.x || scale[0] != want.scale {
			t.Errorf("%v is on %v at %v with the scale %v, want %+v", id, carrier, position, scale, want)
		}
	}
}

func TestADetachedActorStaysFinite(t *testing.T) {
	s, huge := NewScene(), mgl32.Vec3{1e30, 1e30, 1e30}
	carrier, passenger := spawn(t, s, Actor{Scale: huge}), spawn(t, s, Actor{Position: huge, Scale: huge})
	must(t, errors.Join(s.Attach(passenger, carrier), s.Detach(passenger)))
	position, err := s.Position(passenger)
	if scale, _ := s.Scale(passenger); err != nil || position[0] != math.MaxFloat32 || scale[0] != math.MaxFloat32 {
		t.Errorf("got %v and %v: %v", position, scale, err)
	}
}

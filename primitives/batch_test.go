package primitives

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/feed"
)

func TestBatchesOfEverySizeMatchSingleMoves(t *testing.T) {
	const actors = 45_000 // enough to split the stores
	random := rand.New(rand.NewPCG(5, 6))
	for _, reuseEvery := range []int{actors, 20, 1} {
		s, ids := NewScene(), make([]ID, actors)
		gone, fixed := spawn(t, s, Actor{}), spawn(t, s, Actor{Mobility: Static})
		var replaced, heir ID
		for i := range ids {
			ids[i] = spawn(t, s, Actor{})
			if (i+1)%reuseEvery > 0 {
				continue
			}
			replaced = ids[i]
			for range 1 + i%1000/999*130 { // some outlive what a byte holds
				must(t, s.Despawn(ids[i]))
				ids[i] = spawn(t, s, Actor{})
			}
			heir = ids[i]
		}
		must(t, s.Despawn(gone))
		source, model := follow(t, s), slices.Clone(s.positions.values)
		for round, size := range []int{1, 1, 300, 300, 5000, 5000, 9000, 9000, actors, actors} {
			random.Shuffle(actors, func(i, j int) { ids[i], ids[j] = ids[j], ids[i] })
			batch, positions := slices.Clone(ids[:size]), make([]mgl32.Vec3, size)
			if round%2 == 1 {
				batch[size-1] = batch[0]
			}
			for i := range positions {
				positions[i] = mgl32.Vec3{float32(round), float32(i), 1}
			}
			refused := func(want error, id ID, position mgl32.Vec3) {
				t.Helper()
				at, badIDs, badPositions := random.IntN(size), slices.Clone(batch), slices.Clone(positions)
				badIDs[at], badPositions[at] = id, position
				if err := s.SetPositions(badIDs, badPositions); !errors.Is(err, want) || !slices.Equal(s.positions.values, model) || source.Changes().Moved > 0 {
					t.Fatalf("%v among %d: got %v, want %v and no change", id, size, err, want)
				}
			}
			for _, id := range []ID{gone, replaced, {}, {ids[0].slot, 7}, {ids[0].slot, ids[0].generation + 256}, {actors + 2, 1}, {actors + 5, 1}, {math.MaxUint32, 1}} {
				refused(ErrStaleID, id, mgl32.Vec3{})
			}
			if size > 1 { // a stale ID beside the good one of its slot
				at := slices.Index(batch, heir)
				was := batch[max(at, 0)]
				batch[max(at, 0)] = heir
				refused(ErrStaleID, replaced, mgl32.Vec3{})
				batch[max(at, 0)] = was
			}
			refused(ErrStatic, fixed, mgl32.Vec3{})
			refused(ErrNotFinite, ids[0], mgl32.Vec3{2: float32(math.Inf(1))})

			var want []uint32
			for i, id := range batch {
				model[id.slot], want = positions[i], append(want, id.slot)
			}
			slices.Sort(want)
			want = slices.Compact(want)
			must(t, errors.Join(s.SetPositions(batch, positions), s.SetPositions(batch, positions)))
			if dirty := source.Changes().Columns[feed.PositionColumn].Dirty; !slices.Equal(s.positions.values, model) || !slices.Equal(dirty.Sorted(), want) || dirty.Len() != len(want) {
				t.Fatalf("round %d: the batch of %d went wrong, with %d changes", round, size, dirty.Len())
			}
			source.Clear()
		}
	}
}

func TestSingleSettersKeepTheirOrderWithEverythingElse(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	s, ids, model := NewScene(), make([]ID, 50), make([]Actor, 50)
	respawn := func(i int) {
		model[i] = Actor{Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}}
		ids[i] = spawn(t, s, Actor{})
	}
	for i := range ids {
		respawn(i)
	}
	for _, calls := range []int{1, 3, 10, 100, 4 * maxQueued} {
		for range 20 {
			for range calls {
				// These numbers are finite, though their sum is not.
				i, v := random.IntN(len(ids)), mgl32.Vec3{math.MaxFloat32, random.Float32(), math.MaxFloat32 * float32(random.IntN(2))}
				want := Actor{Position: v, Rotation: mgl32.Quat{W: v[1], V: v}, Scale: v.Mul(-1)}
				switch model[i] = want; random.IntN(max(calls, 8)) {
				case 0:
					must(t, s.Despawn(ids[i]))
					respawn(i)
				case 1:
					one := ids[i : i+1]
					must(t, errors.Join(s.SetPositions(one, []mgl32.Vec3{v}), s.SetRotations(one, []mgl32.Quat{want.Rotation}), s.SetScales(one, []mgl32.Vec3{want.Scale})))
				default:
					must(t, errors.Join(s.SetPosition(ids[i], v), s.SetRotation(ids[i], want.Rotation), s.SetScale(ids[i], want.Scale)))
				}
			}
			for i, id := range ids {
				var got Actor
				got.Position, _ = s.Position(id)
				got.Rotation, _ = s.Rotation(id)
				if got.Scale, _ = s.Scale(id); got != model[i] {
					t.Fatalf("after %d calls, %v is %+v, want %+v", calls, id, got, model[i])
				}
			}
		}
	}
}

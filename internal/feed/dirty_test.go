package feed

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng/throng/internal/bitset"
)

func TestADirtySetMatchesAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var set DirtySet
	for frame := range 500 {
		slots, model := 1+frame*41, map[uint32]bool{}
		set.Grow(slots)
		for range random.IntN(5) {
			ids, list := make([][2]uint32, 1+random.IntN(1<<random.IntN(12))), []uint32{}
			for i := range ids {
				ids[i][0] = uint32(random.IntN(slots))
				list = append(list, ids[i][0])
			}
			switch random.IntN(6) {
			case 0:
				set.Remove(list[0])
				delete(model, list[0])
				continue
			case 1:
				set.Abort(set.Claim(ids, nil))
				continue
			case 2:
				set.Commit(set.Claim(ids, nil))
			case 3:
				marks := make([]uint64, len(set.Words()))
				bitset.Mark(marks, ids)
				set.Merge(marks, list[:random.IntN(2)*len(list)])
			default:
				for _, slot := range list {
					set.Add(slot)
				}
			}
			for _, slot := range list {
				model[slot] = true
			}
			if random.IntN(3) == 0 {
				set.Sorted() // which must not go stale
			}
		}
		want, walked := slices.Sorted(maps.Keys(model)), walk(&set)
		if !slices.Equal(walked, want) || !slices.Equal(set.Sorted(), want) || set.Len() != len(want) || bitset.Count(set.Words()) != len(want) {
			t.Fatalf("frame %d: %d are counted, %d walked and %d sorted; want %d", frame, set.Len(), len(walked), len(set.Sorted()), len(want))
		}
		set.Clear()
	}
}

// walk finds the slots as a direct upload does.
func walk(set *DirtySet) (slots []uint32) {
	if list, listed := set.Listed(); listed {
		return slices.Sorted(slices.Values(list))
	}
	for cursor := set.Cursor(0, 1<<15); ; {
		loose, first, end, more := cursor.Next(make([]uint32, 100))
		if slots = append(slots, loose...); !more {
			return slots
		}
		for slot := first; slot < end; slot++ {
			slots = append(slots, uint32(slot))
		}
	}
}

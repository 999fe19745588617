package bitset

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestMatchesAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var set Set
	for round := range 200 {
		size := 1 + round*97
		set.Grow(size)
		model := map[uint32]bool{}
		for range random.IntN(1 << (round % 17)) {
			slot := uint32(random.IntN(size))
			if random.IntN(50) == 0 {
				set.Remove(slot)
				delete(model, slot)
			} else {
				set.Add(slot)
				model[slot] = true
			}
		}
		if got, want := set.AppendTo(nil), slices.Sorted(maps.Keys(model)); !slices.Equal(got, want) {
			t.Fatalf("round %d: got %d slots, want %d:\n%v\n%v", round, len(got), len(want), got, want)
		}
		var walked []uint32
		for cursor, buffer := set.Cursor(0, 1<<15), make([]uint32, 100); ; {
			loose, first, end, more := cursor.Next(buffer)
			if walked = append(walked, loose...); !more {
				break
			}
			for slot := first; slot < end; slot++ {
				walked = append(walked, uint32(slot))
			}
		}
		if !slices.Equal(walked, set.AppendTo(nil)) || Count(set.Words()) != len(model) {
			t.Fatalf("round %d: walked %d slots and counted %d, want %d", round, len(walked), Count(set.Words()), len(model))
		}
		set.Clear()
	}
}

func TestLoopsOverIDsMatchAMap(t *testing.T) {
	const words = 5
	random := rand.New(rand.NewPCG(3, 4))
	for round := range 400 {
		ids, before := make([][2]uint32, round%40), make([]uint64, words)
		for i := range before {
			before[i] = random.Uint64() & random.Uint64()
		}
		for i := range ids {
			ids[i] = [2]uint32{random.Uint32N(64 * words), random.Uint32()}
		}
		good := len(ids)
		if round%3 == 0 && good > 0 {
			good = random.IntN(good)
			ids[good][0] = []uint32{64 * words, 1<<32 - 1}[round%2]
		}
		after, added, among := slices.Clone(before), []uint32{}, 0
		for i, id := range ids {
			at, bit := id[0]/64, uint64(1)<<(id[0]%64)
			if at < words && before[at]&bit != 0 {
				among++
			}
			if i < good && after[at]&bit == 0 {
				after[at], added = after[at]|bit, append(added, id[0])
			}
		}
		for name, add := range map[string]func([]uint64, [][2]uint32, []uint32) int{"native": addAll, "Go": addAllInGo} {
			got, list := slices.Clone(before), make([]uint32, len(ids))
			if list = list[:add(got, ids, list)]; !slices.Equal(got, after) || !slices.Equal(list, added) {
				t.Fatalf("round %d, %s: added %v, want %v", round, name, list, added)
			}
		}
		if got := slices.Clone(before); Mark(got, ids) != (good == len(ids)) || !slices.Equal(got, after) {
			t.Fatalf("round %d: marked %x, want %x", round, got, after)
		}
		if native, plain := CountAmong(before, ids), countAmongInGo(before, ids); native != among || plain != among {
			t.Fatalf("round %d: counted %d and %d, want %d", round, native, plain, among)
		}
	}
}

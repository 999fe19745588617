package generations

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestMatchesAList(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var table Table
	var admitted [][2]uint32
	for slot := range uint32(300) {
		generation := []uint32{1, 1, 1, 2, 127}[random.IntN(5)]
		table.Admit(slot, generation)
		admitted = append(admitted, [2]uint32{slot, generation})
	}
	table.Admit(300, 128)
	table.Admit(301, 1)
	table.Revoke(301)
	table.Admit(302, 1)
	table.Admit(302, 2)
	refused := [][2]uint32{{300, 128}, {300, 0}, {301, 1}, {301, 0}, {301, 255}, {302, 1}, {302, 258}, {303, 1}, {1<<32 - 1, 1}, {1<<32 - 1, 2}}

	for count := 1; count < 200; count++ {
		random.Shuffle(len(admitted), func(i, j int) { admitted[i], admitted[j] = admitted[j], admitted[i] })
		ids := slices.Clone(admitted[:count])
		later := slices.DeleteFunc(slices.Clone(ids), func(id [2]uint32) bool { return id[1] == 1 })
		var got [][2]uint32
		for rest := ids; len(rest) > 0; {
			some, left := Later(make([][2]uint32, 80), rest)
			got, rest = append(got, some...), left
		}
		if !slices.Equal(got, later) || laterBits(ids) != laterBitsInGo(ids) {
			t.Fatalf("got later IDs %v, want %v", got, later)
		}
		if leading, first := table.Leading(ids), table.CountFirst(ids); leading != count || first != count-len(later) {
			t.Fatalf("of %d IDs, %d lead and %d are first; %d are later", count, leading, first, len(later))
		}
		for _, bad := range refused {
			at, ids := random.IntN(count), slices.Clone(ids)
			if ids[at] = bad; table.Leading(ids) != at {
				t.Fatalf("%v at %d of %d: %d lead", bad, at, count, table.Leading(ids))
			}
		}
	}
}

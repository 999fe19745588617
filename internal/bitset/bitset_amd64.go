package bitset

//go:noescape
func addAll(words []uint64, ids [][2]uint32, added []uint32) (count int)

// markFours is Mark for whole groups of four, up to the first that has a bad slot.
//
//go:noescape
func markFours(words []uint64, ids [][2]uint32) (count int)

//go:noescape
func countAmong(words []uint64, ids [][2]uint32) (count int)

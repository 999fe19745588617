//go:build !amd64

package bitset

func addAll(words []uint64, ids [][2]uint32, added []uint32) int {
	return addAllInGo(words, ids, added)
}

func markFours([]uint64, [][2]uint32) int { return 0 }

func countAmong(words []uint64, ids [][2]uint32) int { return countAmongInGo(words, ids) }

//go:build !amd64

package generations

func leadingAhead([]int8, [][2]uint32) int { return 0 }

func laterBits(ids [][2]uint32) uint64 { return laterBitsInGo(ids) }

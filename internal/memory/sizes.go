package memory

import "math/bits"

// Times multiplies, but saturates at a count far past any limit, so that sums of its results cannot overflow.
func Times(a, b int) int {
	const limit = 1 << 56
	if high, low := bits.Mul64(uint64(a), uint64(b)); high == 0 && low < limit {
		return int(low)
	}
	return limit
}

// CeilPow2 is the size of the block that a pool or a growing array gives a count.
func CeilPow2(count int) int {
	if count == 0 {
		return 0
	}
	return 1 << bits.Len(uint(count-1))
}

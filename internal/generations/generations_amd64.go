package generations

// leadingAhead reads so many IDs past the end.
//
//go:noescape
func leadingAhead(table []int8, ids [][2]uint32) (count int)

func laterBits(ids [][2]uint32) uint64 {
	if len(ids) < 64 {
		return laterBitsInGo(ids)
	}
	return ^firstBits((*[64][2]uint32)(ids))
}

//go:noescape
func firstBits(ids *[64][2]uint32) uint64

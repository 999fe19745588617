package rules

// luck is a random word that a unit has for the whole battle.
func (w *World) luck(slot uint32) uint32 {
	word := (slot + w.Seed) * golden
	word = (word ^ word>>15) * golden
	return word ^ word>>16
}

// rank puts slots in an order that follows someone's luck. It is never 0, and rankedSlot undoes it.
func rank(slot, luck uint32) uint32 { return (slot ^ luck) | 1<<31 }

func rankedSlot(rank, luck uint32) uint32 { return (rank ^ luck) &^ (1 << 31) }

// sideOf is 1 if an offset lies to the left of a direction, and -1 if to the right. Dead ahead, all in one battle take the same
// side, so that two who meet head-on pass each other.
func (w *World) sideOf(offset, direction Vec) int32 {
	if side := sign(offset.dot(direction.left())); side != 0 {
		return side
	}
	return int32(w.Seed&1)*2 - 1
}

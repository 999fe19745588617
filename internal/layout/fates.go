package layout

// SlotsInFates is how many slots an element of [Fates] stands for.
const SlotsInFates = 32

// FateBits is that element, with a bit for each. Dying and Bearing are what passes have asked of the next frame.
type FateBits struct{ Alive, Dying, Bearing, Newborn uint32 }

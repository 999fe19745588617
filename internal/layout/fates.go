package layout

// An element of [Fates] stands for some slots. Births and deaths take a block of them in each invocation, which keeps their prefix sum short.
const (
	SlotsInFates = 32
	FatesInBlock = 8
)

// FateBits is that element, with a bit for each. Dying and Bearing are what passes have asked of the next frame.
type FateBits struct{ Alive, Dying, Bearing, Newborn uint32 }

package feed

// A scene's limits, which the shaders and the scenarios share.
const (
	MaxBands    = 4
	MaxViewers  = 8
	MaxDepth    = 64      // the longest chain of primitives, each the parent of the next, and of passengers
	MaxClusters = 1 << 16 // in one primitive
)

package layout

// The most that culling takes.
const (
	MaxMeshes = 8192
	MaxViews  = 8
	MaxLODs   = 7 // of a mesh, beside the mesh itself
)

// MinIndexedSlots is the smallest scene that gets a spatial index. Below it, the extra dispatches cost more than the tests.
const MinIndexedSlots = 8192

// Chunk is the most primitives of one actor, or clusters of one primitive, that one invocation takes on.
// Longer loops would hold up its neighbours, and some drivers cut them short. So the host lists longer
// spans in chunks of this size, and ChunkLanes invocations share each.
const (
	Chunk      = 128
	ChunkLanes = 8
)

// A stamp tells which includes a pass was compiled against. It is the specialization ID of the workgroup's
// height or depth, which stay 1, because neither optimizing nor stripping a shader removes that. The range
// lies above the IDs that GLSL can give to constants, and within those that Metal takes.
const (
	FirstStamp = 1 << 11
	LastStamp  = 1<<16 - 1
)

// The most that agents have, and how many tallies make up a counter.
const (
	MaxCounters = 64
	MaxGoals    = 256
	Stripes     = 16
)

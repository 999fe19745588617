// What the kernels are specialised for. Whatever a scene or a frame lacks compiles away.
// The values are those in stages/variant.go.
layout(constant_id = 3) const uint variant = 0;

const uint ROTATIONS = 1, SCALES = 2, LOCALS = 4, PARENTS = 8, BOUNDS = 16, OFF_CENTER_BOUNDS = 32, SMALL_CLUSTER_SPANS = 64;
const uint NEW_PRIMITIVES = 128, TRANSLATING = 256, OF_ACTORS = 512, OF_CHUNKS = 1024;
const uint SOLE = 2048; // nothing else marks in this frame, or reads the stamps
const uint OF_SLOTS = 4096, OFFSETS = 8192, LAYERS = 16384, LODS = 32768, INDEXED = 65536;
const uint GROUPED = 131072; // a workgroup counts in shared memory first

// Whether any of the bits is set. As a function it is plain code, which every optimizer folds.
bool has(uint bits) { return (variant & bits) != 0; }

// One invocation takes on a span of up to CHUNK primitives or clusters. The host lists longer ones in
// chunks of that size, each for CHUNK_LANES invocations.
const uint CHUNK = 128, CHUNK_LANES = 8;

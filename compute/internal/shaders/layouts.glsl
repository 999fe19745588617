// Generated from internal/layout by `make shaders`.
#define THRONG_AT_SCENE 0
#define THRONG_AT_POSITION 1
#define THRONG_AT_STATE 2
#define THRONG_AT_VELOCITY 3
#define THRONG_AT_ROTATION 4
#define THRONG_AT_SCALE 5
#define THRONG_AT_PART 6
#define THRONG_AT_PRIMITIVE_STATE 7
#define THRONG_AT_LOCAL 8
#define THRONG_AT_BOUNDS 9
#define THRONG_AT_OFFSET 10
#define THRONG_AT_CLUSTER_SPAN 11
#define THRONG_AT_CLUSTER 12
#define THRONG_AT_MEMBER_SPAN 13
#define THRONG_AT_MEMBERS 14
#define THRONG_AT_MOVERS 15
#define THRONG_AT_ANIMATED 16
#define THRONG_AT_LOCAL_TO_WORLD 17
#define THRONG_AT_PREVIOUS_LOCAL_TO_WORLD 18
#define THRONG_AT_WORLD_BOUNDS 19
#define THRONG_AT_WORLD_CLUSTER 20
#define THRONG_AT_CHANGED 21
#define THRONG_AT_VISIBLE 22
#define THRONG_AT_VISIBLE_CLUSTERS 23
#define THRONG_AT_DRAWS 24
#define THRONG_AT_STAMPS 25
#define THRONG_AT_GENERATIONS 26
#define THRONG_AT_DRAW_COUNTS 27
#define THRONG_AT_MOVES 28
#define THRONG_AT_LAYERS 29
#define THRONG_AT_SEAT_SPAN 40
#define THRONG_AT_SEATS 41
#define THRONG_AT_SEED 50
#define THRONG_AT_FATES 51
#define THRONG_AT_BIRTH_PLACES 52
#define THRONG_AT_TALLIES 53
#define THRONG_AT_CENSUS 54
#define THRONG_AT_MAP 55

const uint ROTATIONS = 1u << 0;
const uint SCALES = 1u << 1;
const uint LOCALS = 1u << 2;
const uint PARENTS = 1u << 3;
const uint BOUNDS = 1u << 4;
const uint OFF_CENTER_BOUNDS = 1u << 5;
const uint SMALL_CLUSTER_SPANS = 1u << 6;
const uint OFFSETS = 1u << 7;
const uint LAYERS = 1u << 8;
const uint LODS = 1u << 9;
const uint NEW_PRIMITIVES = 1u << 10;
const uint TRANSLATING = 1u << 11;
const uint OF_ACTORS = 1u << 12;
const uint OF_CHUNKS = 1u << 13;
const uint OF_SLOTS = 1u << 14;
const uint SOLE = 1u << 15;
const uint INDEXED = 1u << 16;
const uint GROUPED = 1u << 17;

const uint CHUNK = 128, CHUNK_LANES = 8;
const uint FATES_IN_BLOCK = 8;

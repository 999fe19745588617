package layout

// A new row takes any free binding, and a name that starts with throng_, as users' own buffers may have any other.
// Leave the rows that the manual lists as they are: renderers' shaders rely on them, and Throng cannot check those.

const (
	matrix  Element = "row0:ffff row1:ffff row2:ffff"
	sphere  Element = "center:fff radius:f"
	span    Element = "first:u count:u"
	cluster Element = "position:fff holder:u center:fff radius:f"

	listMembers = "{ uint x, y, z, count; uint slots[]; }"
)

// The scene's columns.
var (
	Position = add(Row{Binding: 1, Name: "position", Per: Actors, Element: "fff", Column: true, Captured: true, Resumed: true,
		GLSL: shown(StateAccess, "ThrongPositions { float throngPositions[]; }")})
	State = add(Row{Binding: 2, Name: "state", Per: Actors, Element: "s", Column: true, Captured: true, Resumed: true,
		GLSL: shown(StateAccess, "ThrongActorStates { uint throngActorStates[]; }")})
	Velocity = add(Row{Binding: 3, Name: "velocity", Per: Actors, Element: "fff", Column: true, Need: OnceUsed, Captured: true,
		GLSL: shown(ReadOnly, "ThrongVelocities { float throngVelocities[]; }")})
	Rotation = add(Row{Binding: 4, Name: "rotation", Per: Actors, Element: "ffff", Column: true, Need: OnceUsed, Captured: true, Variant: HasRotations,
		GLSL: shown(ReadOnly, "ThrongRotations { vec4 throngRotations[]; }")})
	Scale = add(Row{Binding: 5, Name: "scale", Per: Actors, Element: "fff", Column: true, Need: OnceUsed, Captured: true, Variant: HasScales,
		GLSL: shown(ReadOnly, "ThrongScales { float throngScales[]; }")})

	Primitive = add(Row{Binding: 6, Name: "part", Per: Primitives, Element: "actor:u mesh:u parent:i", Column: true, Captured: true,
		GLSL: shown(ReadOnly, "ThrongParts { ThrongPart throngParts[]; }")})
	PrimitiveState = add(Row{Binding: 7, Name: "primitive_state", Per: Primitives, Element: "s", Column: true, Captured: true, Resumed: true,
		GLSL: shown(StateAccess, "ThrongPrimitiveStates { uint throngPrimitiveStates[]; }")})
	Local = add(Row{Binding: 8, Name: "local", Per: Primitives, Element: "position:fff rotation:ffff scale:fff", Column: true, Need: OnceUsed, Captured: true, Resumed: true, Variant: HasLocals,
		GLSL: shownToSimulations(ReadWrite, "ThrongLocals { ThrongLocal throngLocals[]; }")})
	Bounds = add(Row{Binding: 9, Name: "bounds", Per: Primitives, Element: sphere, Column: true, Captured: true, Variant: HasBounds})
	Offset = add(Row{Binding: 10, Name: "offset", Per: Primitives, Element: "target:fff fade:f by_band:u", Column: true, Need: OnceUsed, Captured: true, Variant: HasOffsets,
		GLSL: shown(ReadOnly, "ThrongOffsets { ThrongOffset throngOffsets[]; }")})
	Layers = add(Row{Binding: 29, Name: "throng_layers", Per: Primitives, Element: "u", Column: true, Need: OnceUsed, Captured: true, Variant: HasLayers})

	ClusterSpan = add(Row{Binding: 11, Name: "cluster_span", Per: Primitives, Element: span, Column: true, Need: OnceUsed, Captured: true,
		GLSL: shown(ReadOnly, "ThrongClusterSpans { uvec2 throngClusterSpans[]; }")})
	Cluster = add(Row{Binding: 12, Name: "cluster", Per: Clusters, Element: cluster, Column: true, Captured: true,
		GLSL: shown(ReadOnly, "ThrongClusters { ThrongCluster throngClusters[]; }")})
)

// The columns that help the device to find what changed: each actor's primitives, and the actors that have a velocity or are animated.
var (
	MemberSpan = add(Row{Binding: 13, Name: "member_span", Per: Actors, Element: span, Column: true, Need: OnceUsed,
		GLSL: shownToSimulations(ReadWrite, "ThrongMemberSpans { uvec2 throngMemberSpans[]; }")})
	Members = add(Row{Binding: 14, Name: "members", Per: List, Element: "u", Column: true, Need: OnceUsed,
		GLSL: shownToSimulations(ReadOnly, "ThrongMembers { uint throngMembers[]; }")})
	Movers   = add(Row{Binding: 15, Name: "movers", Per: List, Element: "u", Column: true, Need: OnceUsed})
	Animated = add(Row{Binding: 16, Name: "animated", Per: List, Element: "u", Column: true, Need: OnceUsed})
)

// Attached actors. A root's span has the seats of all that ride on it, at any depth, and a passenger's has its own.
var (
	SeatSpan = add(Row{Binding: 40, Name: "throng_seat_span", Per: Actors, Element: span, Column: true, Need: OnceUsed, Captured: true})
	Seats    = add(Row{Binding: 41, Name: "throng_seats", Per: List, Element: "actor:u carrier:u depth:u rotation:ffff scale:fff", Column: true, Need: OnceUsed, Captured: true})
	// Relative has each passenger's position on its carrier, and the last round of resolving that came to each actor.
	Relative = add(Row{Binding: Unbound, Name: "throng_relative", Per: Actors, Element: "position:fff stamp:u", Need: OnceUsed})
	// SeatRuns lists the seats to resolve. It has room for each twice: by itself, and with its group.
	SeatRuns = add(Row{Binding: Unbound, Name: "throng_seat_runs", Per: List, Element: span + " " + span, Head: ListHead, Need: OnceUsed})
	// Carried lists the passengers that a round has moved, as Moves lists its actors.
	Carried = add(Row{Binding: Unbound, Name: "throng_carried", Per: List, Element: "unused:u listed:u", Head: ListHead, Need: OnceUsed})
)

// Scene is the header: what shaders know of the frame. It only grows at its end.
var Scene = add(Row{Binding: 0, Name: "scene", Per: List, Element: "u", GLSL: shown(ReadOnly, `ThrongScene {
  uint frame; float dt;
  uint actorSlots, primitiveSlots, clusterSlots;
  uint used; // a bit for each binding below 32 whose column is in use
  uint viewerCount, bandCount;
  vec4 viewers[8];
  vec2 bands[4]; // distance, fade
  vec4 planes[6];
  vec4 eye; // w is the greatest distance, or 0
  uint stamp; // of the changed list
  uint moreUsed[3]; // for the higher bindings
} throngScene`)})

// What is derived.
var (
	LocalToWorld = add(Row{Binding: 17, Name: "local_to_world", Per: Primitives, Element: matrix, Captured: true,
		GLSL: shown(WorldAccess, "ThrongTransforms { mat3x4 throngTransforms[]; }")})
	PreviousLocalToWorld = add(Row{Binding: 18, Name: "previous_local_to_world", Per: Primitives, Element: matrix, Captured: true,
		GLSL: shown(WorldAccess, "ThrongPrevious { mat3x4 throngPrevious[]; }")})
	WorldBounds = add(Row{Binding: 19, Name: "world_bounds", Per: Primitives, Element: sphere, Captured: true,
		GLSL: shown(WorldAccess, "ThrongBounds { vec4 throngBounds[]; }")})
	WorldCluster = add(Row{Binding: 20, Name: "world_cluster", Per: Clusters, Element: cluster, Captured: true,
		GLSL: shown(WorldAccess, "ThrongWorldClusters { ThrongCluster throngWorldClusters[]; }")})
	Changed = add(Row{Binding: 21, Name: "changed", Per: Primitives, Element: "u", Head: ListHead, Captured: true,
		GLSL: shown(ChangedAccess, "ThrongChanged "+listMembers+" throngChanged")})

	// Stamps say when each primitive was last put on the changed list.
	Stamps = add(Row{Binding: 25, Name: "stamps", Per: Primitives, Element: "u",
		GLSL: shownToSimulations(ReadWrite, "ThrongStamps { uint throngStamps[]; }")})
	// Generations are those of the primitives as they were last derived.
	Generations = add(Row{Binding: 26, Name: "generations", Per: Primitives, Element: "u"})
	// Moves has the stamp of the frame in which a pass last moved each actor, beside this frame's list of those actors.
	Moves = add(Row{Binding: 28, Name: "moves", Per: Actors, Element: "stamp:u listed:u", Head: ListHead, Need: Simulating,
		GLSL: shownToSimulations(ReadWrite, "ThrongMoves { uint x, y, z, count; uvec2 entries[]; } throngMoves")})
)

// What culling writes.
var (
	Visible = add(Row{Binding: 22, Name: "visible", Per: Primitives, Element: "u", Head: ListHead, PerView: true, Need: Culling, Captured: true,
		GLSL: shown(VisibleAccess, "ThrongVisible "+listMembers+" throngVisible")})
	VisibleClusters = add(Row{Binding: 23, Name: "visible_clusters", Per: Clusters, Element: "u", Head: ListHead, Need: Culling, Captured: true,
		GLSL: shown(VisibleAccess, "ThrongVisibleClusters "+listMembers+" throngVisibleClusters")})
	Draws = add(Row{Binding: 24, Name: "draws", Per: List, Need: Culling, Captured: true,
		Element: "index_count:u instance_count:u first_index:u vertex_offset:i first_instance:u"})
	DrawCounts = add(Row{Binding: 27, Name: "draw_counts", Per: List, Element: "u", Need: Culling})
	// Ranks are the candidates' places within their draws.
	Ranks = add(Row{Binding: Unbound, Name: "ranks", Per: Primitives, Element: "u", PerView: true, Need: Culling})
	// Index stands for the spatial index's buffers together, which its stage sizes when it builds them.
	Index = add(Row{Binding: Unbound, Name: "index", Per: Primitives, Element: "table:uu place:u loose:u boxes_and_cells:u", Need: Indexing})
)

// What Options.Agents keeps. Fates has an element for every 32 slots.
var (
	Seed = add(Row{Binding: 50, Name: "throng_seed", Per: List, Element: "uu", Need: OnceUsed,
		GLSL: shownToAgents(ReadOnly, "ThrongAgentsSeed { uvec2 throngSeed; }")})
	Fates = add(Row{Binding: 51, Name: "throng_fates", Per: List, Element: "alive:u dying:u bearing:u newborn:u", Need: OnceUsed, Captured: true, Resumed: true,
		GLSL: shownToAgents(ReadWrite, "ThrongAgentsFates { ThrongFates throngFates[]; }")})
	BirthPlaces = add(Row{Binding: 52, Name: "throng_birth_places", Per: Actors, Element: "fff", Need: OnceUsed, Captured: true, Resumed: true,
		GLSL: shownToAgents(ReadWrite, "ThrongAgentsBirthPlaces { float throngBirthPlaces[]; }")})
	// Births lists the parent and the child of each in this frame.
	Births = add(Row{Binding: Unbound, Name: "throng_births", Per: Actors, Element: "parent:u child:u", Head: ListHead, Need: OnceUsed})
	// Tallies starts with the passes that named a counter or a goal that does not exist. Each counter has a tally in every stripe.
	Tallies = add(Row{Binding: 53, Name: "throng_tallies", Per: List, Element: "u", Need: OnceUsed,
		GLSL: shownToAgents(ReadWrite, "ThrongAgentsTallies { uint strayCounter, strayGoal; uvec2 counts[]; } throngTallies")})
	// Census has the groups of a dispatch that reaches every live actor, how many are alive, and then two words for each counter.
	Census = add(Row{Binding: 54, Name: "throng_census", Per: List, Element: "u", Need: OnceUsed, Captured: true, Resumed: true})
	// Map's words are a bit for each cell that is open, and then the flow fields.
	Map = add(Row{Binding: 55, Name: "throng_map", Per: List, Element: "u", Need: OnceUsed, GLSL: shownToAgents(ReadOnly, `ThrongAgentsMap {
  uvec2 size;
  uint goals, nearestField, firstField, fieldWords;
  uvec2 goalCells[THRONG_MAX_GOALS];
  uint words[];
} throngMap`)})
)

// Package feed carries a scene's dirty sets to its one mirror on a device, and that device's times to a recorder.
package feed

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/parallel"
)

// A Feed hands over a scene's changes. A mirror copies every column whole and calls Clear, and from
// then on applies the changes. Slots that come later start as zeros.
type Feed interface {
	// BeginFrame turns the scene's setters away until EndFrame. It fails if one is at work.
	BeginFrame() error
	EndFrame()
	// Changes gathers what changed. Each call fills the same memory.
	Changes() *Changes
	// Clear forgets the changes once the mirror has them, and ends the frame.
	Clear()
	// MarkAllStale makes every primitive stale, as they are when the feed opens.
	MarkAllStale()
	// UseLocals brings the column of local transforms into use, though none may have been set.
	UseLocals()
	// CheckRebase refuses a shift that would overflow a position.
	CheckRebase(shift mgl32.Vec3) error
	// Rebase moves the origin by shift, and so every position, target and viewer the other way. It
	// marks nothing as changed: the mirror must do the same to its copy, once it has the changes.
	Rebase(shift mgl32.Vec3)
	// WriteThrough has the scene drop its copy of the positions, and write new ones to the sink. It comes
	// straight after Clear. When the feed closes, the scene is left without them.
	WriteThrough(sink Sink) error
	// Workers are the scene's own, which its last batch may have left awake.
	Workers() *parallel.Pool
	// Close lets another mirror follow the scene.
	Close()
}

// Indexes into [Changes.Columns]. Users' fields follow.
const (
	PositionColumn = iota
	StateColumn
	VelocityColumn
	RotationColumn
	ScaleColumn
	PrimitiveColumn
	PrimitiveStateColumn
	LocalColumn
	BoundsColumn
	OffsetColumn
	ClusterSpanColumn
	ClusterColumn
	LayerColumn
	MemberSpanColumn
	MemberColumn
	MoverColumn
	AnimatedColumn
	SeatSpanColumn
	SeatColumn
	FirstFieldColumn
)

// A Column shows one of the scene's columns as 32-bit words. Its slices are the scene's own: they
// are read-only, and valid until the scene next changes.
type Column struct {
	*layout.Row
	Width int      // words in an element
	Slots int      // free ones too; none until the column is first used
	Room  int      // slots that are reserved
	Words []uint32 // their elements, unless those go to a [Sink]
	Dirty *DirtySet

	// Preserve is a mask, with bit i%64 of word i/64 set if element i must not be sent unless it is dirty:
	// the device has its own value, or a band holds it back. It is nil if there is none.
	Preserve []uint64
}

// Size is in words.
func (c *Column) Size() int { return c.Slots * c.Width }

// Changes describe the scene and what happened to it since [Feed.Clear].
type Changes struct {
	Columns []Column
	// Stale lists the primitives that must be derived again for a change of their own or of an
	// ancestor's. Those whose actor moved are for the device to find.
	Stale []uint32
	// Teleported lists the primitives whose previous transform is to be their new one.
	Teleported []uint32
	// Reused has the slots that something new has taken over from something else.
	Reused Reused

	Actors, Primitives       int // that are alive
	OnDevice                 int // of those actors, how many the device owns
	ActorRoom, PrimitiveRoom int // that is reserved
	Moving, Animated         int // the lengths of those two lists
	Moved                    int // live actors whose position is sent, or that have a velocity

	Seen        Features
	Large       Large
	Attachments Attachments

	Origin  mgl64.Vec3
	Viewers []mgl32.Vec3
	Bands   [][2]float32 // distance and fade
}

// Reused has a set for each table.
type Reused struct{ Actors, Primitives, Clusters *DirtySet }

// Features are what some primitive of a scene has had at some time. Kernels leave out the rest.
type Features struct {
	Parents, OffCenterBounds bool
	SmallClusterSpans        bool // of 1 to [layout.Chunk] clusters
	LargeClusterSpans        bool
}

// Large lists what is longer than [layout.Chunk] and may have changed. Each chunk is a first index and a count.
type Large struct {
	Members        []uint32 // of the actors that have moved, turned or scaled
	DeviceMembers  []uint32 // of the others that the device owns, which a pass may move
	Clusters       []uint32 // of the primitives that will be derived
	DeviceClusters []uint32 // likewise of the others that the device owns
}

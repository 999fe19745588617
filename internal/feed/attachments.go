package feed

// Attachments say what a frame must do to keep passengers on their carriers. A group is an actor that
// has no carrier, its root, with all that ride on it at any depth.
//
// Setters know nothing of attachments, so an upload writes a passenger's relative values into the columns.
// The device then saves the position, and replaces all three with those in the world.
type Attachments struct {
	Passengers int
	Depth      int // of the longest chain of passengers

	// Actors has three parts. The first get their positions from Placements. The second are passengers whose relative
	// position is in the position column after the upload. The rest only need their seats, or their groups', resolved.
	Actors     []uint32
	Positioned int // the first two parts together
	Placements []Placement
	Terms      []Term

	DirtyRoots  [len(TransformColumns)]bool // that column's dirty list has the root of a group
	DeviceRoots bool                        // the device owns the root of some group
	Turned      bool                        // a passenger's rotation or scale in the world may change
	Carried     int                         // about how many passengers the host's changes move
}

// TransformColumns hold an actor's transform.
var TransformColumns = [...]int{PositionColumn, RotationColumn, ScaleColumn}

// A Placement is a position that follows from some that only the device knows: an offset, plus a run of terms.
type Placement struct {
	Offset           [3]float32
	FirstTerm, Terms uint32
}

// A Term is an actor's position as the upload leaves it, through a matrix.
type Term struct {
	Actor    uint32
	Relative uint32     // 1 for a passenger's saved position, and 0 for that in the position column
	Axes     [9]float32 // by column
}

package rules

// Fighting.
const (
	alarmRadius = 5 * One // friends this near a unit that is hit go for the shooter
	huntMargin  = 2 * One // a hunter sees at least this far past its range, as its field ends a cell short of that

	// giveUpDistance is how far a unit walks without getting nearer, before it gives up. That gets it round the widest generated rock.
	giveUpDistance = 12 * One

	roundingMargin = 16 // more than a squared distance can be off by

	lethalDamage uint32 = 1 << 30 // more than any health, and a sum passes it before it wraps
)

// Marching.
const (
	maxLanePull     = 370  // the tangent of 20°
	cosMaxLaneAngle = 658  // a unit leaves its lane once its goal lies 50° off that
	cosLeastTurn    = 1018 // a turn of under 6° is not worth deriving a primitive for
	cos45           = 724

	// Near its goal, a unit's stuck timer runs by one of these in each frame, and it stops at the limit.
	stuckLimit  = 255
	stuckAtWall = 4
	stuckInJam  = 32
)

// Crowds.
const (
	// calmFrames is how long standing units push each other apart. After that they stay, so that a crowd comes to rest.
	calmFrames uint32 = 63

	// overlapShift gives the share of their distance by which two may overlap with no push. One that is in the way
	// stops a unit at just that, so a queue stands still and builds up no pressure.
	overlapShift = 3

	detourLength = 2 * One // how far past the last obstacle a unit remembers which side it took
	probeLength  = One / 4

	headingScale = 32 // neighbours see a heading this much coarser
)

// golden is 2³² over the golden ratio. Its multiples spread evenly over a word.
const golden uint32 = 0x9e3779b9

package rules

// Lengths are in fixed point.
const (
	Shift = 10
	One   = 1 << Shift // a cell's side, and a direction's length
)

// A Vec is a position, an offset or a direction.
type Vec struct{ X, Y int32 }

// A Packed vector has x in its low half and y in its high one.
type Packed uint32

// Nobody is the slot of no unit.
const Nobody uint32 = 0xffffffff

// Farthest is more than any distance.
const Farthest = 0x7fffffff

// NoField is that of a leg that is flown, or of a hunt whose field is still to come.
const NoField uint32 = 0xffffffff

// FreedAfter is the frames from a death until the slot is free. It is one more than can be in flight, so the host has always heard of it by then.
const FreedAfter uint32 = 4

// A Unit is alive while it has health.
type Unit struct {
	Position Vec
	Health   int32
	Flags    Flags

	ID      uint32 // for life, and never given out again
	Type    uint32
	Faction uint32
	Layer   uint32 // of the grid: its team, or for a flyer that plus the count of teams
	Radius  int32  // its type's, where its neighbours need no second look

	Heading Packed // of its hull
	Aim     Packed // of its turret, while it is firing

	Group    uint32
	Ordered  uint32 // the stamp of the order that it has taken up
	FirstLeg uint32 // of that order, among the battle's
	Leg      uint32 // the one that it is on
	Axis     Packed // of its squad's way to its first waypoint
	Lane     int32  // how far to the left of the axis it keeps

	Target      uint32 // a slot
	Closest     int32  // the least that it has had left to walk in this pursuit, or Farthest
	ReadyAt     uint32 // the frame from which it can fire
	ReloadCarry uint32 // and how far into that frame

	Stuck      int32  // the stuck timer: it ends a pursuit, or a march close to its goal
	Detour     int32  // how much further it keeps to one side of what is in its way; positive for the left
	StillSince uint32 // the last frame in which it stopped, was jostled or died
}

// Flags are a unit's state.
type Flags uint32

// The flags. An order sets the first four.
const (
	Marching  Flags = 1 << iota // it has legs left
	HoldsFire                   // until it arrives
	Holding
	Hunting

	Arrived
	Firing      // it has a target in range
	Pursuing    // it walks to get its target in range
	Discouraged // it has given up a pursuit, and starts another only if the way is clear
	MustLook    // for a target, without waiting for its turn
	Moving      // it wanted to in the last frame
	NearWall
	Steered // along its heading, by a user's pass, for this frame
	Halted  // the same, to stand
	Turned  // its hull or turret, in this frame
)

// A Preference picks among the enemies in range.
type Preference uint32

// The preferences.
const (
	Nearest Preference = iota
	Weakest
	Strongest
)

// A Type is a unit type in fixed point and frames. Ranges are from edge to edge.
type Type struct {
	Speed  int32 // in a frame, with Shift more bits
	Radius int32
	Inset  int32  // from its centre to that of the top left cell of its footprint
	Size   uint32 // the place of its footprint among the battle's

	Range, MinRange int32
	Sight, Splash   int32

	ReloadFrames, ReloadFraction uint32 // the second in parts of WholeFrame
	Targets                      uint32 // a bit for each layer
	Prefers                      Preference
}

// WholeFrame is what fractions of a frame are counted in.
const WholeFrame uint32 = 1 << 16

// A Group is units of one type that follow one order.
type Group struct {
	Low, High Vec // a box round those of its formation who have yet to take up the order; only in the formation's own group

	Formation      uint32 // the first of the groups that keep their lanes together
	Ordered        uint32 // the order's stamp
	Flags          Flags  // that the order sets
	FirstLeg, Legs uint32
	Quarry         uint32 // the slot of the one that they are to attack
	Tag            uint32 // the same for all that end at one place
	ClosesUp       uint32 // not 0 if those who have arrived are to set out again
}

// A Leg is the way to one waypoint.
type Leg struct {
	Goal        Packed // in half cells, for the top left cell of the footprint
	Field       uint32
	Axis        Packed // from the waypoint before; 0 for the first
	Tag         uint32 // its group's; 0 for all but the last leg
	CrowdRadius int32  // of all that end there
}

// TagBits is the size of a goal's tag.
const TagBits = 15

// Hits are what others have done to a unit. They add up in any order.
type Hits struct {
	Damage uint32
	Lethal uint32 // not 0 if the damage has passed any health
	By     uint32 // the highest rank among those who hit it
	Alarm  uint32 // the same among those who hit it or a friend nearby, in the frame before
}

// A Stance is what a neighbour does about others.
type Stance uint32

// The stances.
const (
	OnTheMove Stance = iota
	Resting          // it gives way to friends
	Firm             // it fires or holds
)

// An Arrival is a new unit.
type Arrival struct {
	Unit         Unit
	Slot, Unused uint32
}

// A Transfer puts a unit in another group.
type Transfer struct{ Slot, Group uint32 }

// A Kill has the slots of the dead and of the one that is credited.
type Kill struct{ Slot, By uint32 }

// A Reach is where an enemy stands for a unit's weapon. The lower is the better target.
type Reach uint32

// The reaches.
const (
	InRange Reach = iota
	TooNear
	TooFar
	OutOfSight
)

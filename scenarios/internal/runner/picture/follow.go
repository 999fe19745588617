package picture

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// How large a view that follows is, against the least that would hold the actors. Between the first two
// it keeps its size, so that it does not breathe with the crowd.
const (
	growsUpTo     = 1.4 // from here on it pans instead
	shrinksDownTo = 2

	shrinkRate = 0.25 // the share of the excess that goes with each picture, as a power
	// The actors push the view only when they come this near to its edge. It is less than the first
	// picture's margin, so a crowd that only mills about moves nothing.
	leastMargin = 0.02
	// The shorter side is at least this share of the longer, as a line of actors may spread out later.
	leastAspect = 0.5

	reachOfAPoint = 1
)

// A follower keeps the actors in view, and moves the view no more than that takes.
type follower struct {
	shape  mgl64.Vec2 // the view's sides, with the longer as 1. The first picture fixes it.
	middle mgl64.Vec2
	reach  float64 // half of the longer side; 0 until there has been an actor
}

// follow returns the next view. It holds still while there are no actors.
func (f *follower) follow(actors box, found bool) box {
	if f.shape == (mgl64.Vec2{}) {
		f.shape = shapeFor(actors.grown(margin))
	}
	switch {
	case !found:
	case f.reach == 0:
		f.middle, f.reach = actors.middle, cmp.Or(f.reachFor(actors.grown(margin).half), reachOfAPoint)
	default:
		f.zoom(actors.grown(leastMargin))
		f.pan(actors.grown(leastMargin))
	}
	return box{f.middle, f.shape.Mul(cmp.Or(f.reach, reachOfAPoint))}
}

func shapeFor(b box) mgl64.Vec2 {
	longer := max(b.half[0], b.half[1])
	if longer == 0 {
		return mgl64.Vec2{1, 1}
	}
	return mgl64.Vec2{max(b.half[0]/longer, leastAspect), max(b.half[1]/longer, leastAspect)}
}

// reachFor is the least that holds a box with these half sides.
func (f *follower) reachFor(half mgl64.Vec2) float64 {
	return max(half[0]/f.shape[0], half[1]/f.shape[1])
}

func (f *follower) zoom(actors box) {
	needed := f.reachFor(actors.half)
	toKeepAll := f.reachToTakeIn(actors)
	switch {
	case needed == 0: // a single point shows at any size
		f.reach = toKeepAll
	case f.reach > shrinksDownTo*needed:
		factor := math.Pow(shrinksDownTo*needed/f.reach, shrinkRate)
		f.reach *= factor
		f.middle = actors.middle.Add(f.middle.Sub(actors.middle).Mul(factor)) // the actors stay where they show
	default:
		f.reach = max(f.reach, min(toKeepAll, growsUpTo*needed))
	}
}

// reachToTakeIn is the least that holds both the actors and all that is in view.
func (f *follower) reachToTakeIn(actors box) float64 {
	reach := f.reach
	for axis, share := range f.shape {
		beyond := math.Abs(actors.middle[axis]-f.middle[axis]) + actors.half[axis] - share*f.reach
		half := max(share*f.reach+beyond/2, actors.half[axis])
		if beyond > 0 {
			reach = max(reach, half/share)
		}
	}
	return reach
}

func (f *follower) pan(actors box) {
	for axis, share := range f.shape {
		slack := max(share*f.reach-actors.half[axis], 0)
		f.middle[axis] = mgl64.Clamp(f.middle[axis], actors.middle[axis]-slack, actors.middle[axis]+slack)
	}
}

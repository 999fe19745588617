package picture

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func square(x, y, half float64) box { return box{mgl64.Vec2{x, y}, mgl64.Vec2{half, half}} }

func holds(view, actors box) bool {
	for axis := range 2 {
		if !(math.Abs(view.middle[axis]-actors.middle[axis])+actors.half[axis] <= view.half[axis]*(1+1e-9)) {
			return false
		}
	}
	return true
}

func TestTheViewHoldsAnyActorsAndKeepsItsShape(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		length := func() float64 { return float64(random.IntN(4)) * math.Pow(10, 8*random.Float64()-4) } // or 0
		var f follower
		var aspect float64
		for picture := range 50 {
			actors := box{mgl64.Vec2{length() - length(), length() - length()}, mgl64.Vec2{length(), length()}}
			found := random.IntN(5) > 0
			view := f.follow(actors, found)
			if picture == 0 {
				aspect = view.half[0] / view.half[1]
			}
			if found && !holds(view, actors) || !mgl64.FloatEqualThreshold(view.half[0]/view.half[1], aspect, 1e-9) {
				t.Fatalf("seed %d, picture %d: the view is %v for %v", seed, picture, view, actors)
			}
		}
	}
}

func TestTheViewHoldsStillWhileACrowdMillsAbout(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	var f follower
	first := f.follow(square(0, 0, 50), true)
	for range 100 {
		if view := f.follow(square(random.Float64(), -random.Float64(), 51-20*random.Float64()), true); view != first {
			t.Fatalf("it went from %v to %v", first, view)
		}
	}
	if view := f.follow(box{}, false); view != first {
		t.Errorf("when all died, it went from %v to %v", first, view)
	}
}

func TestADriftingFlockStaysLargeAndTheViewNeverTurnsBack(t *testing.T) {
	const speed = 2
	random := rand.New(rand.NewPCG(1, 0))
	var f follower
	last := f.follow(square(0, 0, 5), true)
	for picture := range 500 {
		view := f.follow(square(speed*float64(picture), 0, 5+random.Float64()/2), true)
		panned, grown := view.middle[0]-last.middle[0], view.half[0]-last.half[0]
		if panned < 0 || panned > 1.5*speed || grown < 0 || grown > speed || view.middle[1] != 0 || view.half[0] > 10 {
			t.Fatalf("picture %d: it went from %v to %v", picture, last, view)
		}
		last = view
	}
}

func TestTheViewClosesInByDegreesOnceAStrayHasGone(t *testing.T) {
	var f follower
	last := f.follow(square(45, 45, 50), true)
	for range 20 {
		view := f.follow(square(0, 0, 5), true)
		if share := view.half[0] / last.half[0]; share > 1 || share < 0.6 {
			t.Fatalf("it went from %v to %v", last, view)
		}
		last = view
	}
	if last.half[0] > 11 {
		t.Errorf("it ended as %v", last)
	}
}

package march

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	squadWidth = 10 // units in a rank, which stand one unit of length apart
	squadSize  = squadWidth * squadWidth
	squadPitch = squadWidth + 4

	tackFrames = 60 // between a squad's changes of heading
)

// A squad is a square of units that share a velocity.
type squad struct {
	corner   mgl32.Vec3 // where its first unit stands, or would
	velocity mgl32.Vec3
	stride   mgl32.Vec3 // covered in one frame
	forward  float32    // +1 or -1, along x
	sideways float32    // +1 or -1, along y
}

// formUp lines the squads up as two armies that face each other, and returns how far from the
// middle the field reaches.
func formUp(squads []squad) (reach float32) {
	const noMansLand = 2 * squadPitch
	inArmy := (len(squads) + 1) / 2
	abreast := int(math.Ceil(math.Sqrt(float64(2 * inArmy))))
	for i := range squads {
		forward := float32(1 - 2*(i%2))
		line, place := i/2/abreast, i/2%abreast
		depth := float32(noMansLand + line*squadPitch)
		squads[i] = squad{
			corner:   mgl32.Vec3{-forward*depth - squadWidth/2, float32((place - abreast/2) * squadPitch), 0},
			forward:  forward,
			sideways: 1,
		}
		reach = depth + squadPitch
	}
	return reach
}

// tack sets the next leg of the squad's zigzag, and turns it about at the end of the field.
func (q *squad) tack(speed, dt, reach float32) {
	const along, across = 0.96, 0.28 // a unit vector that needs no trigonometry, which varies by machine
	if q.corner.X()*q.forward > reach {
		q.forward = -q.forward
	}
	q.sideways = -q.sideways
	q.velocity = mgl32.Vec3{along * speed * q.forward, across * speed * q.sideways, 0}
	// The conversions round each product, as the device does, before it is added to a position.
	q.stride = mgl32.Vec3{float32(q.velocity[0] * dt), float32(q.velocity[1] * dt), 0}
}

// post is where one of the squad's units belongs.
func (q *squad) post(member int) mgl32.Vec3 {
	return q.corner.Add(mgl32.Vec3{float32(member / squadWidth), float32(member % squadWidth), 0})
}

package move

import (
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/memory"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/builtin/common"
)

// seatShare is how much smaller than the scene the cube is in which a passenger sits on its carrier.
const seatShare = 1.0 / 128

func (s *Scenario) firstPassenger() int { return s.Actors - s.Static - s.Attached }

func (s *Scenario) isPassenger(index int) bool {
	return index >= s.firstPassenger() && index < s.Actors-s.Static
}

// carriers are the first actors.
func (s *Scenario) carriers() int { return min(s.firstPassenger(), s.Attached) }

func (s *Scenario) drawStart(random *rand.Rand, index int) mgl32.Vec3 {
	if s.isPassenger(index) {
		return draw(random).Mul(seatShare)
	}
	return draw(random)
}

// attach comes before the IDs are shuffled.
func (s *Scenario) attach(scene *primitives.Scene) error {
	for i, passenger := range s.ids[s.firstPassenger():][:s.Attached] {
		if err := scene.Attach(passenger, s.ids[i*s.carriers()/s.Attached]); err != nil {
			return err
		}
	}
	return nil
}

func (s *Scenario) addAttachments(size *define.Size) {
	const (
		firstListWords    = 2  // for each passenger, as the pipeline starts
		hostBytesForASlot = 24 // the links between carriers and passengers, as they grow
	)
	common.AddColumn(size, layout.SeatSpan, 0)
	common.AddList(size, layout.Seats, 1, min(s.Rotated, s.Attached))
	size.Buffers[len(size.Buffers)-1].Count = s.seats()
	forEachPassenger := func(row *layout.Row, more int) compute.Buffer {
		return compute.Buffer{Name: row.Name, Words: memory.Times(s.Attached, row.Element.Width()+more)}
	}
	size.AddBuffers(compute.Buffer{Name: layout.Relative.Name, Per: primitives.Actors, Words: layout.Relative.Element.Width()},
		forEachPassenger(layout.SeatRuns, 0), forEachPassenger(layout.Carried, firstListWords))
	size.HostBytes += memory.Times(hostBytesForASlot, s.Actors)
}

// seats come in a block for each carrier, whose size is a power of two. The smaller blocks that the last one outgrew are left over.
func (s *Scenario) seats() int {
	fewest, withOneMore := s.Attached/s.carriers(), s.Attached%s.carriers()
	return memory.Times(s.carriers()-withOneMore+1, memory.CeilPow2(fewest)) + memory.Times(withOneMore, memory.CeilPow2(fewest+1))
}

package device

import (
	"math/bits"

	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

// A survey says for each block of the map which layers have units within reach of it. It only saves work, and changes no result.
type survey struct {
	blocks     rules.Vec
	blockShift int32
	reach      int32
}

func (s survey) blockCount() int { return int(s.blocks.X * s.blocks.Y) }

// survey has blocks about as wide as its reach, and few beside the units.
func (a *Arenas) survey() (s survey) {
	const unitsForABlock = 64
	for i := range a.plan.Types {
		s.reach = max(s.reach, rules.LongestSight(&a.plan.Types[i])+2*a.plan.Widest)
	}
	for s.blockShift = int32(bits.Len32(uint32(s.reach|rules.One))) - 1; ; s.blockShift++ {
		last := a.plan.MapSize.Scale(rules.One, 1).Plus(-1)
		s.blocks = rules.Vec{X: last.X>>s.blockShift + 1, Y: last.Y>>s.blockShift + 1}
		if s.blockCount() <= max(a.plan.Room.Units/unitsForABlock, 1) {
			return s
		}
	}
}

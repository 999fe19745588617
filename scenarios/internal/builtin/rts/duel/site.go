package duel

import (
	"fmt"
	"image"
	"math"

	"github.com/throng/throng/internal/terrain"
)

// A Survey finds sites on a given map. It keeps what it learns of the map for the next duel.
type Survey struct {
	given   *terrain.Map
	regions map[int]*terrain.Regions // by footprint
}

// NewSurvey does no work yet.
func NewSurvey(given *terrain.Map) *Survey {
	return &Survey{given: given, regions: map[int]*terrain.Regions{}}
}

// Duel is as near the middle of the map as there is room. Its blocks are tight only if loose ones fit nowhere.
func (s *Survey) Duel(armies [2]Army) (Duel, error) {
	d := Duel{armies: armies, given: s.given}
	for _, pack := range []packing{loose, tight} {
		d.sides = sidesOf(armies, pack)
		for _, transposed := range []bool{false, true} {
			site, found := s.nearestSite(d, transposed)
			if found {
				d.site = site
				return d, nil
			}
		}
	}
	return d, fmt.Errorf("this %d by %d map has no two open squares of %d cells a side that mirror each other, lie %d apart, and have a way "+
		"between them that is wide enough: lower --cost, or fight on open ground with --map ''", s.given.Size.X, s.given.Size.Y, d.widest(), d.gap())
}

func (s *Survey) nearestSite(d Duel, transposed bool) (best site, found bool) {
	size, side := s.given.Size, d.widest()
	if transposed {
		size = image.Pt(size.Y, size.X)
	}
	innermost := (size.X - d.gap()) / 2
	if innermost < side || size.Y < side {
		return best, false
	}
	holdsABlock := s.given.Eroded(side)
	least := math.MaxInt
	for front := innermost; front >= side; front-- {
		for middle := side / 2; middle+side/2 <= size.Y; middle++ {
			offCentre := max(middle-size.Y/2, size.Y/2-middle)
			distance := innermost - front + offCentre
			if distance >= least {
				continue
			}
			candidate := site{size: size, front: front, middle: middle, transposed: transposed}
			blocks := candidate.blocks(side, side)
			isOpen := holdsABlock.Open(blocks[0].Min) && holdsABlock.Open(blocks[1].Min)
			if isOpen && s.canCross(d.armies[0], blocks) && s.canCross(d.armies[1], blocks) {
				best, least, found = candidate, distance, true
			}
		}
	}
	return best, found
}

// canCross takes two blocks that are open, and at least as wide as a unit.
func (s *Survey) canCross(a Army, blocks [2]image.Rectangle) bool {
	if a.Type.Flying || a.Type.Speed == 0 {
		return true
	}
	footprint := int(math.Ceil(a.diameter()))
	if s.regions[footprint] == nil {
		s.regions[footprint] = s.given.Eroded(footprint).Regions()
	}
	return s.regions[footprint].Of(blocks[0].Min) == s.regions[footprint].Of(blocks[1].Min)
}

// Package duel sets up a fair battle between two armies of one type each: two square blocks, mirrored about the middle of the
// map, that start out of each other's sight and hunt.
package duel

import (
	"fmt"
	"image"
	"math"

	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/scenarios/internal/builtin/rts/file"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

// An Army is so many units of one type. Its faction has the type's name.
type Army struct {
	Type  file.Type
	Units int
}

// A Duel is two armies, and where they start.
type Duel struct {
	armies [2]Army
	sides  [2]int // of their blocks
	site   site
	given  *terrain.Map // nil for open ground
}

// A site is two fronts that are mirror images. It is described as if the armies stood west and east.
type site struct {
	size       image.Point // of the map
	front      int         // the x at which the western block ends
	middle     int         // the y of both blocks' centres
	transposed bool        // they really stand north and south
}

// OnOpenGround has a map of its own, without rocks, so that nothing but the two types decides.
func OnOpenGround(armies [2]Army) Duel {
	const leastMargin = 8
	d := Duel{armies: armies, sides: sidesOf(armies, loose)}
	margin := leastMargin
	for _, a := range armies { // room to walk round a block, and to back off
		margin = max(margin, leastMargin+int(math.Ceil(2*a.Type.Radius+a.Type.MinRange)))
	}
	front, middle := margin+d.widest(), margin+d.widest()/2
	d.site = site{size: image.Pt(2*front+d.gap(), 2*middle), front: front, middle: middle}
	return d
}

// A packing gives the side of a square that holds an army, in cells.
type packing func(Army) float64

// loose leaves sites empty, so that each seed places the units in another way.
func loose(a Army) float64 {
	const sitesForAUnit = 1.5
	return math.Ceil(math.Sqrt(sitesForAUnit*float64(a.Units))) * max(a.diameter(), 1)
}

func tight(a Army) float64 { return math.Ceil(math.Sqrt(float64(a.Units))) * a.diameter() }

// diameter is rounded up as far as the rules' fixed point can round it.
func (a Army) diameter() float64 { return 2 * math.Ceil(a.Type.Radius*rules.One) / rules.One }

// sidesOf are even, so that both blocks can have the same middle.
func sidesOf(armies [2]Army, pack packing) (sides [2]int) {
	for i, a := range armies {
		sides[i] = roundUpToEven(pack(a))
	}
	return sides
}

func roundUpToEven(cells float64) int { return 2 * int(math.Ceil(cells/2)) }

func (d Duel) widest() int { return max(d.sides[0], d.sides[1]) }

// gap is the least between the blocks at which neither army sees the other.
func (d Duel) gap() int {
	const huntersSeePastRange, spare = 3, 0.5
	a, b := d.armies[0].Type, d.armies[1].Type
	sight := max(a.Sees(), b.Sees(), max(a.Range, b.Range)+huntersSeePastRange)
	return roundUpToEven(sight + a.Radius + b.Radius + spare)
}

// blocks are the two squares of those sides that touch the fronts.
func (s site) blocks(western, eastern int) [2]image.Rectangle {
	mirrored := s.size.X - s.front
	blocks := [2]image.Rectangle{
		image.Rect(s.front-western, s.middle-western/2, s.front, s.middle+western/2),
		image.Rect(mirrored, s.middle-eastern/2, mirrored+eastern, s.middle+eastern/2),
	}
	if !s.transposed {
		return blocks
	}
	for i, b := range blocks {
		blocks[i] = image.Rect(b.Min.Y, b.Min.X, b.Max.Y, b.Max.X)
	}
	return blocks
}

// Swapped has the armies change places, on the map and among the factions.
func (d Duel) Swapped() Duel {
	d.armies[0], d.armies[1] = d.armies[1], d.armies[0]
	d.sides[0], d.sides[1] = d.sides[1], d.sides[0]
	return d
}

// Map is the given one, or else made anew.
func (d Duel) Map() (*terrain.Map, error) {
	if d.given != nil {
		return d.given, nil
	}
	if size := d.site.size; size.X > terrain.MaxSide {
		return nil, fmt.Errorf("they need a map of %d by %d, and a side is at most %d: lower --cost", size.X, size.Y, terrain.MaxSide)
	}
	return terrain.Plain(d.site.size), nil
}

// Battle has only the two types, so that no third changes how it ends.
func (d Duel) Battle() *file.Battle {
	b := new(file.Battle)
	for i, block := range d.site.blocks(d.sides[0], d.sides[1]) {
		army := d.armies[i]
		area := []float64{float64(block.Min.X), float64(block.Min.Y), float64(block.Max.X), float64(block.Max.Y)}
		b.Types = append(b.Types, army.Type)
		b.Factions = append(b.Factions, file.Faction{
			Name:   army.Type.Name,
			Spawns: []file.Spawn{{Type: army.Type.Name, Count: army.Units, Area: area}},
			Orders: []file.Order{{Mode: file.Hunt}},
		})
	}
	return b
}

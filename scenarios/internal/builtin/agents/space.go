package agents

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/builtin/common"
)

// A space is where the actors start: a centred box, or a map's.
type space struct {
	low, size mgl32.Vec3
	wraps     bool
	ground    *terrain.Map // may be nil
	goals     []image.Point
}

func (p *planner) space(run *define.Run) (s space, err error) {
	s = space{wraps: p.wrap, goals: p.goals}
	if p.mapFile != "" {
		err = p.loadMap(&s, run)
	} else if len(p.goals) > 0 {
		err = errors.New("goals are cells of a map: add `map: FILE`")
	}
	for axis, side := range p.extent {
		s.size[axis] = float32(side)
		if isOnMap := s.ground != nil && axis < 2; !isOnMap && side > 0 {
			s.low[axis] = -s.size[axis] / 2
		}
	}
	if err == nil && s.wraps && s.size == (mgl32.Vec3{}) {
		err = errors.New("space cannot wrap round an extent with no sides")
	}
	return s, err
}

func (p *planner) loadMap(s *space, run *define.Run) (err error) {
	if s.ground, err = terrain.Load(p.mapFile); err != nil {
		return err
	}
	sides := []float64{float64(s.ground.Size.X), float64(s.ground.Size.Y)}
	if run.Named("extent") && !slices.Equal(p.extent[:2], sides) {
		return fmt.Errorf("the extent is %v by %v, but the map takes its place and is %v by %v: leave the extent out", p.extent[0], p.extent[1], sides[0], sides[1])
	}
	copy(p.extent, sides)
	for i, goal := range p.goals {
		if err := s.ground.CheckCell(goal); err != nil {
			return fmt.Errorf("goal %d on %s: %w", i, p.mapFile, err)
		}
	}
	return nil
}

// input is the map, for the workload hash.
func (s *space) input() []byte {
	if s.ground == nil {
		return nil
	}
	input, _ := binary.Append(nil, binary.LittleEndian, s.ground.Bits()) // words cannot fail
	return input
}

// period is zero along an axis that does not wrap.
func (s *space) period() mgl32.Vec3 {
	if !s.wraps {
		return mgl32.Vec3{}
	}
	return s.size
}

func (s *space) addTo(agents *compute.Agents) {
	agents.Wrap = compute.Wrap{Low: s.low, Size: s.period()}
	if s.ground != nil {
		agents.Map = &compute.Map{Cells: s.ground.Size, Open: s.ground.Bits(), Goals: s.goals}
	}
}

func (s *space) contains(axis int, v float32) bool {
	return v >= s.low[axis] && v < s.low[axis]+s.size[axis]
}

// wrapped leaves a coordinate within the box as it is.
func (s *space) wrapped(p mgl32.Vec3) mgl32.Vec3 {
	for axis, v := range p {
		if s.period()[axis] == 0 || s.contains(axis, v) {
			continue
		}
		low, size := float64(s.low[axis]), float64(s.size[axis])
		p[axis] = float32(float64(v) - size*math.Floor((float64(v)-low)/size))
		if !s.contains(axis, p[axis]) { // it was rounded onto the far edge
			p[axis] = s.low[axis]
		}
	}
	return p
}

// checkStart refuses a place in a wall.
func (s *space) checkStart(p mgl32.Vec3) error {
	if s.ground == nil {
		return nil
	}
	cellOf := func(v float32) int {
		return int(math.Floor(float64(mgl32.Clamp(v, -common.Farthest, common.Farthest))))
	}
	p = s.wrapped(p)
	if err := s.ground.CheckCell(image.Pt(cellOf(p[0]), cellOf(p[1]))); err != nil {
		return fmt.Errorf("no one can start at %v, %v: the cell %w", p[0], p[1], err)
	}
	return nil
}

// scatter spreads actors evenly over the box, or over the map's cells that are fit to start in.
func (s *space) scatter(count int, random *rand.Rand) ([]mgl32.Vec3, error) {
	cells := s.startCells()
	if s.ground != nil && len(cells) == 0 && count > 0 {
		return nil, errors.New("the map has no open cell for the actors to start in")
	}
	positions := make([]mgl32.Vec3, count)
	for i := range positions {
		var p mgl32.Vec3
		for axis, side := range s.size {
			if share := random.Float32() - 0.5; side > 0 { // or a flat box would have -0
				p[axis] = share * side
			}
		}
		if s.ground != nil {
			cell := cells[random.IntN(len(cells))]
			p[0], p[1] = within(cell[0], random), within(cell[1], random)
		}
		positions[i] = s.wrapped(p)
	}
	return positions, nil
}

func within(cell int16, random *rand.Rand) float32 {
	return min(float32(cell)+random.Float32(), math.Nextafter32(float32(cell+1), 0))
}

// startCells are the open ones; with goals, those that have a way to one.
func (s *space) startCells() (cells [][2]int16) {
	if s.ground == nil {
		return nil
	}
	regions, hasGoal := s.ground.Regions(), map[terrain.Region]bool{}
	for _, goal := range s.goals {
		hasGoal[regions.Of(goal)] = true
	}
	for y := range s.ground.Size.Y {
		for x := range s.ground.Size.X {
			if cell := image.Pt(x, y); s.ground.Open(cell) && (len(s.goals) == 0 || hasGoal[regions.Of(cell)]) {
				cells = append(cells, [2]int16{int16(x), int16(y)})
			}
		}
	}
	return cells
}

package primitives

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/feed"
)

// A Band is a level of detail for updates. It starts at some distance from the nearest viewer, and reaches to the next band.
type Band struct {
	Distance float32
	// Every is 1, 2, 4 or 8: the position, rotation and scale of an actor that the host moves are
	// sent in one of so many frames. The last change always arrives.
	Every int
	// Fade scales each [Offset] that follows the bands. It goes linearly from 1 at a viewer to each
	// band's value at that band's distance, and stays level past the last.
	Fade float32
}

type bands struct {
	list    []Band
	viewers []mgl32.Vec3
	frame   uint32
	catchUp bool
	held    [3][]uint32 // the positions, rotations and scales that wait
}

// SetBands sets the distance bands, nearest first. They take effect while there are viewers.
func (s *Scene) SetBands(bands ...Band) error {
	if err := s.guard.take(); err != nil {
		return err
	}
	defer s.guard.release()
	if len(bands) > feed.MaxBands {
		return fmt.Errorf("%d bands are too many: the limit is %d", len(bands), feed.MaxBands)
	}
	var nearer float32
	for i, b := range bands {
		switch {
		case zeroIfFinite(b.Distance)+zeroIfFinite(b.Fade) != 0:
			return fmt.Errorf("band %d: %v is %w", i, b, ErrNotFinite)
		case b.Distance <= nearer:
			return fmt.Errorf("band %d: its distance %v must be over %v", i, b.Distance, nearer)
		case !slices.Contains([]int{1, 2, 4, 8}, b.Every):
			return fmt.Errorf("band %d: it can update every 1, 2, 4 or 8 frames, not every %d", i, b.Every)
		}
		nearer = b.Distance
	}
	if s.positions.sink != nil {
		if err := checkNoneWait(bands); err != nil {
			return err
		}
	}
	s.bands.list = append(s.bands.list[:0], bands...)
	return nil
}

// checkNoneWait is for a scene that has nowhere to hold a position back.
func checkNoneWait(bands []Band) error {
	if i := slices.IndexFunc(bands, func(b Band) bool { return b.Every > 1 }); i >= 0 {
		return fmt.Errorf("band %d updates every %d frames, but with %w no position can wait: give it Every: 1", i, bands[i].Every, ErrNoHostCopy)
	}
	return nil
}

// SetViewers says where the bands are measured from.
func (s *Scene) SetViewers(viewers ...mgl32.Vec3) error {
	if err := s.guard.take(); err != nil {
		return err
	}
	defer s.guard.release()
	if len(viewers) > feed.MaxViewers {
		return fmt.Errorf("%d viewers are too many: the limit is %d", len(viewers), feed.MaxViewers)
	}
	if !allFinite(viewers) {
		return fmt.Errorf("a viewer's position is %w", ErrNotFinite)
	}
	s.bands.viewers = append(s.bands.viewers[:0], viewers...)
	return nil
}

// Bands returns the bands and the viewers, in the scene's own memory.
func (s *Scene) Bands() ([]Band, []mgl32.Vec3) { return s.bands.list, s.bands.viewers }

// CatchUp has the next frame send all that the bands are holding back.
func (s *Scene) CatchUp() { s.bands.catchUp = true }

func (b *bands) period(position *mgl32.Vec3) uint32 {
	nearest := float32(math.MaxFloat32)
	for i := range b.viewers {
		v := &b.viewers[i]
		x, y, z := position[0]-v[0], position[1]-v[1], position[2]-v[2]
		nearest = min(nearest, float32(x*x)+float32(y*y)+float32(z*z))
	}
	period := 1
	for _, band := range b.list {
		if nearest >= band.Distance*band.Distance {
			period = band.Every
		}
	}
	return uint32(period)
}

// isDue gives each slot a turn among eight frames. The hash spreads even a regular pattern of slots
// evenly. Each period divides the next, so an actor that changes band still has its turn.
// A passenger has the turn and the distance of its group's root.
func (s *Scene) isDue(slot uint32) bool {
	const goldenRatio = 0x9e3779b1
	root := s.groups.rootOf(slot)
	turn := s.bands.frame + root*goldenRatio>>29
	return turn%s.bands.period(&s.positions.values[root]) == 0 || s.cannotWait(root) || slot != root && s.cannotWait(slot)
}

func (s *Scene) cannotWait(slot uint32) bool {
	return s.actors.has(slot, deviceOwned|animated) || s.actors.states.dirty.Has(slot) || s.isTeleported(slot) || s.groups.regrouped.has(slot)
}

// holdBack takes the slots that are not due out of the dirty sets, and puts them in the preserve mask.
func (s *Scene) holdBack(columns []feed.Column) {
	if len(s.bands.list) == 0 || len(s.bands.viewers) == 0 || s.bands.catchUp || s.positions.sink != nil {
		return
	}
	fresh := [...]bool{false, s.rotations.fresh, s.scales.fresh} // the device has nothing to keep yet
	for i, index := range feed.TransformColumns {
		if fresh[i] {
			continue
		}
		c, waiting := &columns[index], &s.bands.held[i]
		for _, slot := range c.Dirty.Sorted() {
			if !s.isDue(slot) {
				*waiting = append(*waiting, slot)
				s.preserved.Add(slot)
				c.Dirty.Remove(slot)
			}
		}
		if len(*waiting) > 0 {
			c.Preserve = s.preserved.Words()
		}
	}
}

// release marks the held slots dirty again.
func (s *Scene) release() {
	for i, dirty := range [...]*feed.DirtySet{&s.positions.dirty, &s.rotations.dirty, &s.scales.dirty} {
		for _, slot := range s.bands.held[i] {
			dirty.Add(slot)
			s.unpreserve(slot)
		}
		s.bands.held[i] = s.bands.held[i][:0]
	}
}

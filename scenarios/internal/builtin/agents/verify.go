package agents

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute/capture"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/primitives"
)

// An audit is a capture, by slot.
type audit struct {
	frames                 int
	states                 []primitives.State
	positions, birthPlaces []mgl32.Vec3
	probes                 []probe
	fates                  []layout.FateBits
}

func newAudit(c *capture.Capture) (*audit, error) {
	a := &audit{frames: c.Frames}
	var errs [5]error
	a.states, errs[0] = capture.Elements[primitives.State](c, layout.State.Name)
	a.positions, errs[1] = capture.Elements[mgl32.Vec3](c, layout.Position.Name)
	a.birthPlaces, errs[2] = capture.Elements[mgl32.Vec3](c, layout.BirthPlaces.Name)
	a.probes, errs[3] = capture.Elements[probe](c, probeName)
	a.fates, errs[4] = capture.Elements[layout.FateBits](c, layout.Fates.Name)
	return a, errors.Join(errs[:]...)
}

func (a *audit) lives(slot int) bool {
	_, alive := a.states[slot].Actor(uint32(slot))
	return alive
}

func (a *audit) fate(slot int) (dies, bears, isNewborn bool) {
	f, bit := a.fates[slot/layout.SlotsInFates], uint32(1)<<(slot%layout.SlotsInFates)
	return a.lives(slot) && f.Dying&bit != 0, a.lives(slot) && f.Bearing&bit != 0, f.Newborn&bit != 0
}

func (s *scenario) describeAudit() string {
	if s.grid == nil {
		return "each actor's fate"
	}
	return "each actor's fate and neighbours"
}

// audit cannot know the user's rules. It wants what they asked for done, sound positions, and the right neighbours.
func (s *scenario) audit(c *capture.Capture) error {
	now, err := newAudit(c)
	if err != nil {
		return err
	}
	last := s.audited
	s.audited = now
	if err := now.checkLiving(s.counters.pipeline.Census().Alive, &s.space); err != nil || last == nil {
		return err
	}
	if now.frames == last.frames+1 {
		err = now.checkFollows(last)
	}
	if s.grid != nil {
		err = errors.Join(err, checkNeighbours(now.liveProbes(), float64(s.grid.CellSize), s.space.period()))
	}
	return err
}

func (a *audit) checkLiving(counted int, s *space) error {
	alive := 0
	for slot, p := range a.positions {
		if !a.lives(slot) {
			continue
		}
		alive++
		if !isFinite(p) || s.wrapped(p) != p {
			return fmt.Errorf("actor %d is at %v", slot, p)
		}
	}
	if alive != counted {
		return fmt.Errorf("%d actors are alive, but the device counted %d", alive, counted)
	}
	return nil
}

// A successor is who starts a frame in a slot.
type successor struct {
	alive, isNewborn bool
	position         mgl32.Vec3
}

// successors is the plain model of births and deaths. A child takes its parent's slot if that dies, and else the lowest that is free.
func (a *audit) successors() []successor {
	next := make([]successor, len(a.states))
	var children []successor
	for slot := range next {
		dies, bears, _ := a.fate(slot)
		next[slot] = successor{alive: a.lives(slot) && !dies, position: a.positions[slot]}
		if bears && dies {
			next[slot] = successor{true, true, a.birthPlaces[slot]}
		} else if bears {
			children = append(children, successor{true, true, a.birthPlaces[slot]})
		}
	}
	for slot := range next {
		if !next[slot].alive && len(children) > 0 {
			next[slot], children = children[0], children[1:]
		}
	}
	return next
}

// checkFollows takes the audit of the frame before.
func (a *audit) checkFollows(last *audit) error {
	for slot, want := range last.successors() {
		_, _, isNewborn := a.fate(slot)
		isNew := a.lives(slot) && a.states[slot] != last.states[slot]
		switch {
		case a.lives(slot) != want.alive || isNewborn != want.isNewborn || isNew != want.isNewborn:
			return fmt.Errorf("slot %d is %q with newborn %t on the device, but has alive %t and newborn %t in the model", slot, a.states[slot], isNewborn, want.alive, want.isNewborn)
		case want.alive && a.probes != nil && a.probes[slot].Position != want.position:
			return fmt.Errorf("the grid has actor %d at %v, but it started the frame at %v", slot, a.probes[slot].Position, want.position)
		}
	}
	return nil
}

func (a *audit) liveProbes() (live []sighting) {
	for slot, p := range a.probes {
		if a.lives(slot) {
			live = append(live, sighting{slot, p})
		}
	}
	return live
}

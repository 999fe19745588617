package compute

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

// checkedFrame changes the scene in every way, and holds the frame's views and a few queries against the model.
func (s *swarm) checkedFrame(changes int) {
	for range changes {
		s.change()
	}
	if shift := (mgl32.Vec3{64, -32, 8}); s.frames%2 == 0 {
		must(s.t, s.Rebase(shift))
		s.origin = s.origin.Add(shift)
	}
	var answers Answers
	q := s.questions()
	q.Spheres, q.Rays = q.Spheres[5:6], q.Rays[:1] // more would pay for a whole build
	must(s.t, s.QueryLater(q, &answers))
	s.step()
	probes := s.probes()
	s.checkAnswers(probes, q, &answers)
	s.checkViews(probes)
}

// The swarm joins after loading, so it starts with no index. Its moves then wear two out, so that the first one's buffers are used again.
func TestResultsAreRightInEveryFrameOfABuild(t *testing.T) {
	const changes, mostFrames = 400, 100
	s := newSwarm(t, openDevice(t), Options{}, indexedSize, true)
	s.views[2].MaxDistance = 300 // one that sees everything gains nothing from a rebuild
	must(t, s.SetViews(s.views...))
	index := s.cull.Index
	for _, rebuild := range []bool{false, true, true} {
		for !index.Building() {
			if s.frames > mostFrames {
				t.Fatalf("no build began in %d frames; rebuild: %t", mostFrames, rebuild)
			}
			s.checkedFrame(changes)
		}
		began := s.frames
		for index.Building() {
			if index.Built() != rebuild {
				t.Fatalf("frame %d has an index: %t; rebuild: %t", s.frames, index.Built(), rebuild)
			}
			s.checkedFrame(changes)
		}
		if took := s.frames - began; took < 4 || !index.Built() {
			t.Fatalf("the build took %d frames, and left an index: %t", took, index.Built())
		}
	}
	s.checkedFrame(changes)
}

func TestBlockingQueriesFinishABuildWithNoFrames(t *testing.T) {
	s := newSwarm(t, openDevice(t), Options{}, indexedSize, false)
	s.step()
	probes, spread := s.probes(), false
	for range 20 {
		var answers Answers
		q := s.questions()
		q.Spheres, q.Rays = q.Spheres[5:6], nil
		must(t, s.Query(t.Context(), q, &answers))
		s.checkAnswers(probes, q, &answers)
		spread = spread || s.cull.Index.Building()
	}
	if !spread || !s.cull.Index.Built() {
		t.Errorf("a build was spread: %t, and left an index: %t", spread, s.cull.Index.Built())
	}
}

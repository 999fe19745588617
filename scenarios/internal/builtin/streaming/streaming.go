// Package streaming is the scenario that flies sources over a world.
package streaming

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/output"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/builtin/common"
	"github.com/throng/throng/scenarios/world"
)

// A Scenario flies each source from the middle of one cell to that of another, drawn at random.
type Scenario struct {
	common.Options
	Atlas     *world.Atlas // which it closes; nil until Build for a generated world
	Info      world.Info
	Streaming world.Streaming
	Deferred  bool
	Sources   int
	Speed     float64

	scratch        *output.Scratch // of a generated world, while its pack has a name
	random         *rand.Rand
	sources, goals []mgl64.Vec3
	scene          *primitives.Scene
	world          *world.World
	streamer       *world.Streamer
	actors         []actor // by slot
	err            error   // from a hook

	model struct {
		ids       []primitives.ID
		positions []mgl32.Vec3
	}
}

type actor struct {
	id       primitives.ID // zero in a free slot
	path     string
	position mgl32.Vec3 // by its descriptor, once the model has asked
	known    bool
}

// Size is that of what loads at the start. A file's cells differ, so there it knows only whether that is all.
func (s *Scenario) Size() *define.Size {
	const loadedBytes, indexBytes = 330, 40 // for an actor
	s.placeSources()
	inRange := 0
	for _, middle := range s.Info.Cells {
		if slices.ContainsFunc(s.sources, func(source mgl64.Vec3) bool { return s.distance(source, middle) <= s.Streaming.LoadRange }) {
			inRange++
		}
	}
	loaded, index := 0, 0
	if s.Atlas == nil {
		loaded, index = inRange*actorsInCell, indexBytes*s.Info.Actors
	}
	if inRange == len(s.Info.Cells) {
		loaded = s.Info.Actors
	}
	size := s.SizeOf(loaded, common.Churn{Spawned: min(cmp.Or(s.Streaming.Budget, loaded), loaded)})
	size.HostBytes = loadedBytes*loaded + index
	size.Advice = "lower --range"
	return size
}

// distance is to the nearest point of a cell.
func (s *Scenario) distance(source, middle mgl64.Vec3) float64 {
	var gap mgl64.Vec3
	for axis := range gap {
		gap[axis] = max(math.Abs(source[axis]-middle[axis])-s.Info.CellSize/2, 0)
	}
	return gap.Len()
}

func (s *Scenario) placeSources() {
	s.random, s.sources, s.goals = s.Random(), nil, nil
	for i := 0; i < s.Sources && len(s.Info.Cells) > 0; i++ {
		s.sources, s.goals = append(s.sources, s.anyCell()), append(s.goals, s.anyCell())
	}
}

// Start loads what is in range of the sources' first places.
func (s *Scenario) Start(scene *primitives.Scene, recorder *profiling.Recorder) (err error) {
	s.scene = scene
	s.placeSources()
	if err := scene.SetOrigin(s.origin()); err != nil {
		return err
	}
	if s.world, err = world.New(s.Atlas, scene, world.Options{Recorder: recorder, OnLoad: s.loaded, OnUnload: s.unloaded}); err != nil {
		return err
	}
	if s.Deferred {
		s.Streaming.Context = s.world.Deferred()
	}
	if s.streamer, err = s.world.NewStreamer(s.Streaming); err != nil {
		return err
	}
	return errors.Join(s.streamer.Settle(s.sources...), s.err)
}

func (s *Scenario) anyCell() mgl64.Vec3 { return s.Info.Cells[s.random.IntN(len(s.Info.Cells))] }

// extent is the box around all cells.
func (s *Scenario) extent() (low, high mgl64.Vec3) {
	for i, middle := range s.Info.Cells {
		for axis, v := range middle {
			if i == 0 {
				low[axis], high[axis] = v, v
			}
			low[axis], high[axis] = min(low[axis], v-s.Info.CellSize/2), max(high[axis], v+s.Info.CellSize/2)
		}
	}
	return low, high
}

// origin is zero on each axis where the world spans that, and otherwise its middle.
func (s *Scenario) origin() (origin mgl64.Vec3) {
	low, high := s.extent()
	for axis := range origin {
		if low[axis] > 0 || high[axis] < 0 {
			origin[axis] = (low[axis] + high[axis]) / 2
		}
	}
	return origin
}

// Picture is the whole world.
func (s *Scenario) Picture() define.Picture {
	low, high := s.extent()
	return define.Picture{Low: s.narrow(low).Vec2(), High: s.narrow(high).Vec2()}
}

func (s *Scenario) narrow(point mgl64.Vec3) mgl32.Vec3 {
	point = point.Sub(s.scene.Origin())
	return mgl32.Vec3{float32(point[0]), float32(point[1]), float32(point[2])}
}

func (s *Scenario) loaded(path string, id primitives.ID) {
	for len(s.actors) <= int(id.Slot()) {
		s.actors = append(s.actors, actor{})
	}
	s.actors[id.Slot()] = actor{id: id, path: path}
	if err := s.Attach(s.scene, id, nil); s.err == nil {
		s.err = err
	}
}

func (s *Scenario) unloaded(_ string, id primitives.ID) { s.actors[id.Slot()] = actor{} }

// Simulate moves the sources.
func (s *Scenario) Simulate(int) error {
	step := s.Speed * float64(s.Dt)
	for i, source := range s.sources {
		if way := s.goals[i].Sub(source); way.Len() > step {
			s.sources[i] = source.Add(way.Mul(step / way.Len()))
		} else {
			s.sources[i], s.goals[i] = s.goals[i], s.anyCell()
		}
	}
	return s.err
}

// Apply streams, so reading and registering count as set_ms.
func (s *Scenario) Apply(*primitives.Scene) error {
	return errors.Join(s.streamer.Update(s.sources...), s.err)
}

// Label is an actor's path.
func (s *Scenario) Label(id primitives.ID) string { return s.actors[id.Slot()].path }

// Expected places each actor that the world said it loaded where its descriptor says.
func (s *Scenario) Expected() ([]primitives.ID, []mgl32.Vec3) {
	m := &s.model
	m.ids, m.positions = m.ids[:0], m.positions[:0]
	for slot := range s.actors {
		a := &s.actors[slot]
		if a.id == (primitives.ID{}) {
			continue
		}
		if !a.known {
			position, err := s.lookUp(a.path)
			a.position, a.known, s.err = s.narrow(position), true, errors.Join(s.err, err)
		}
		m.ids, m.positions = append(m.ids, a.id), append(m.positions, a.position)
	}
	return m.ids, m.positions
}

func (s *Scenario) lookUp(path string) (mgl64.Vec3, error) {
	h, err := s.world.Find(path)
	if err != nil {
		return mgl64.Vec3{}, err
	}
	d, err := h.Descriptor()
	return d.Position, errors.Join(err, h.Release())
}

// Close ends the reads in the background.
func (s *Scenario) Close() (err error) {
	if s.world != nil {
		err = s.world.Close()
	}
	if s.Atlas != nil {
		err = errors.Join(err, s.Atlas.Close())
	}
	if s.scratch != nil {
		err = errors.Join(err, s.scratch.Close())
	}
	return err
}

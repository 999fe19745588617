package stages

import (
	"fmt"
	"slices"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/resource"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/internal/columns"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/words"
)

const sumTalliesShader shaders.Shader = "sum_tallies"

// strays start ThrongAgentsTallies. Each is 0, or the hash of a pass that named what does not exist.
type strays struct{ Counter, Goal uint32 }

// A tally is a count of 64 bits.
type tally struct{ Low, High uint32 }

// census brings the number alive and the counters back with their frame.
type census struct {
	tallies, report *Array
	readback        *resource.PerFrame // the report, and then the strays
	frames          [frame.MaxInFlight + 1]censusFrame
	stopped         bool

	// Of the last frame that has finished.
	Frames, Alive int
	Counts        []int64
}

type censusFrame struct{ number, row int }

func (a *Agents) allocateCensus() {
	counters := len(a.spec.Counters)
	start := slices.Concat(words.Of(&listHead{Count: uint32(a.spec.Alive)}), words.OfSlice(make([]tally, counters)))
	a.report = a.allocateWith(layout.Census, start)
	a.tallies = a.allocateTimes(layout.Tallies, words.In[strays]()+layout.Stripes*layout.MaxCounters*words.In[tally]())
	a.readback = a.Pool.NewPerFrame("census", gpu.ReadbackMemory)
	a.Counts = make([]int64, counters)
}

// SumCounters is a stage after all passes.
func (a *Agents) SumCounters(f *frame.Frame) error {
	counters := uint32(len(a.Counts))
	return a.run(f, shaders.Key{Shader: sumTalliesShader}, dispatchSize{items: int(counters)}, []uint32{counters})
}

// ReadCensus comes after the last timed pass. A frame in which nothing can have changed reads nothing.
func (a *Agents) ReadCensus(f *frame.Frame) error {
	if !a.Enabled() {
		return nil
	}
	a.frames[f.Index] = censusFrame{number: a.Number, row: a.Ring.Recorder.Frame()}
	if mayChange := a.spec.ChangesLives || len(a.passes) > 0; !mayChange && !isLoad(f) {
		a.Frames = a.Number + 1
		return nil
	}
	size := a.report.words + words.In[strays]()
	readback, err := a.readback.Reserve(f.Index, size, size)
	if err != nil {
		return err
	}
	f.Declare(a.report.Use(gpu.CopyRead), a.tallies.Use(gpu.CopyRead), readback.Use(gpu.CopyWrite))
	f.Commands.Copy(a.report.handle(), readback.Buffer, gpu.Region{Words: a.report.words})
	f.Commands.Copy(a.tallies.handle(), readback.Buffer, gpu.Region{To: a.report.words, Words: words.In[strays]()})
	f.Declare(readback.Use(gpu.HostAccess))
	f.OnFinish(a)
	return nil
}

func isLoad(f *frame.Frame) bool { return f.Index == frame.MaxInFlight }

// CountLiving puts the actors and primitives on a frame's row, unless only the device knows them.
func (a *Agents) CountLiving(work *feed.Work, changes *feed.Changes) {
	switch {
	case !a.Enabled():
		work.Add(columns.Actors, changes.Actors)
		work.Add(columns.Primitives, changes.Primitives)
	case !a.spec.ChangesLives:
		a.countAlive(&work.Counts)
	}
}

func (a *Agents) countAlive(counts *columns.Counts) {
	counts.Add(columns.Actors, a.Alive)
	counts.Add(columns.Primitives, a.Alive*a.perActor)
}

// Finished takes a frame's census, or that of the load.
func (a *Agents) Finished(f *frame.Frame) error {
	data, err := a.readback.At(f.Index).Read()
	if err != nil {
		return err
	}
	wanted := int(data[listCountAt])
	a.Alive = min(wanted, a.capacity)
	for i, total := range words.As[tally](data[layout.ListHead:a.report.words]) {
		a.Counts[i] = int64(uint64(total.High)<<32 | uint64(total.Low))
	}
	counted := a.frames[f.Index]
	if isLoad(f) {
		a.Frames = counted.number
		return nil
	}
	a.Frames = counted.number + 1
	if a.spec.ChangesLives {
		a.countAlive(&f.Done.Counts)
	}
	for i, counter := range a.spec.Counters {
		counter.AddAt(counted.row, int(a.Counts[i]))
	}
	err = a.fault(wanted, words.As[strays](data[a.report.words:])[0])
	if err != nil || a.stopped {
		f.Void()
	}
	if err == nil || a.stopped { // the frames in flight would only say it again
		return nil
	}
	a.stopped = true
	return fmt.Errorf("frame %d: %w", counted.number, err)
}

func (a *Agents) fault(wanted int, stray strays) error {
	switch {
	case wanted > a.capacity:
		return fmt.Errorf("its births would make %d actors, but the capacity is %d: raise `capacity`", wanted, a.capacity)
	case stray.Counter != 0:
		return fmt.Errorf("the pass %q adds to a counter that is not among the %d in `counters`, which count from 0", a.passWith(stray.Counter), len(a.Counts))
	case stray.Goal != 0:
		return fmt.Errorf("the pass %q asks the way to a goal that is not among the %d in `goals`, which count from 0", a.passWith(stray.Goal), a.spec.Goals)
	}
	return nil
}

func (a *Agents) passWith(hash uint32) string {
	for _, name := range a.passes {
		if passHash(name) == hash {
			return name
		}
	}
	return "?"
}

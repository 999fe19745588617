package stages

import (
	"slices"

	"github.com/throng/throng/compute/internal/barrier"
	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/resource"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/internal/columns"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/words"
	"github.com/throng/throng/profiling"
)

const deliverShader shaders.Shader = "deliver"

type deliverConstants struct{ HeadWords, RecordWords, Capacity, Lanes uint32 }

// deliverLanes share an outbox's words, however many it has room for. So an empty one costs little, and no indirect dispatch is needed.
const deliverLanes = 32 * groupSize

// Outboxes take what kernels write to the host, through a readback buffer for each frame in flight. Kernels count and write in
// the device's own memory, so that no atomic crosses the bus, and only the used part is copied out. Of a large outbox without
// records only its receiver knows that part, so kernels write straight to its readback buffer.
type Outboxes struct {
	*Context
	all []*outbox
}

// An OutboxSpec describes one.
type OutboxSpec struct {
	Name        string
	Words       int
	RecordWords int // 0 unless it is a head and then records
	Receive     func(frame int, words []uint32) (used int, err error)
}

type outbox struct {
	OutboxSpec

	recorder *profiling.Recorder
	onDevice *resource.Buffer // nil if kernels write to the readback buffer
	buffers  *resource.PerFrame
	readback *resource.Buffer       // this frame's
	written  bool                   // by some dispatch of this frame
	frames   [frame.MaxInFlight]int // the number of each buffer's frame
}

// Add comes before the first frame.
func (s *Outboxes) Add(spec OutboxSpec) (err error) {
	o := &outbox{OutboxSpec: spec, recorder: s.Ring.Recorder, buffers: s.Pool.NewPerFrame(spec.Name+" readback", gpu.ReadbackMemory)}
	if layout.IsOutboxOnDevice(spec.Words, spec.RecordWords) {
		o.onDevice, err = s.Pool.NewBuffer(spec.Name, spec.Words, gpu.DeviceMemory)
	}
	s.all = append(s.all, o)
	return err
}

// Any reports whether there is one.
func (s *Outboxes) Any() bool { return len(s.all) > 0 }

func (s *Outboxes) find(name string) resource.Bindable {
	if at := slices.IndexFunc(s.all, func(o *outbox) bool { return o.Name == name }); at >= 0 {
		return s.all[at]
	}
	return nil
}

// Open is the stage before the passes. It zeroes the first word of each, for kernels to count in.
func (s *Outboxes) Open(f *frame.Frame) (err error) {
	for _, o := range s.all {
		if o.readback, err = o.buffers.Reserve(f.Index, o.Words, o.Words); err != nil {
			return err
		}
		o.frames[f.Index], o.written = s.Number, false
		o.open(f)
		f.OnFinish(o)
	}
	return nil
}

func (o *outbox) open(f *frame.Frame) {
	if o.onDevice == nil {
		f.Declare(o.readback.Use(gpu.CopyWrite))
		f.Commands.Zero(o.readback.Buffer, 0, 1)
		return
	}
	f.Declare(o.readback.Use(gpu.CopyRead|gpu.CopyWrite), o.onDevice.Use(gpu.CopyWrite))
	f.Commands.Zero(o.readback.Buffer, 0, 1) // for a frame in which no pass writes
	f.Commands.Zero(o.onDevice.Buffer, 0, 1)
	if o.RecordWords == 0 && o.Words > 1 { // its receiver may have reset the other words
		f.Commands.Copy(o.readback.Buffer, o.onDevice.Buffer, gpu.Region{From: 1, To: 1, Words: o.Words - 1})
	}
}

// DeliverLarge is a stage after the passes. A kernel copies out the records of those that were written.
func (s *Outboxes) DeliverLarge(f *frame.Frame) error {
	for _, o := range s.all {
		if !o.needsCopy() || o.isSmall() {
			continue
		}
		if err := s.deliverRecords(f, o); err != nil {
			return err
		}
	}
	return nil
}

// DeliverSmall copies the others whole. It comes beside the copies of the frame's counts, to share their barrier.
func (s *Outboxes) DeliverSmall(f *frame.Frame) error {
	for _, o := range s.all {
		if o.needsCopy() && o.isSmall() {
			f.Declare(o.onDevice.Use(gpu.CopyRead), o.readback.Use(gpu.CopyWrite))
			f.Commands.Copy(o.onDevice.Buffer, o.readback.Buffer, gpu.Region{Words: o.Words})
		}
	}
	return nil
}

func (o *outbox) needsCopy() bool { return o.onDevice != nil && o.written }

func (o *outbox) isSmall() bool { return o.Words <= layout.SmallOutbox }

func (s *Outboxes) deliverRecords(f *frame.Frame, o *outbox) error {
	lanes := min(o.Words/groupSize*groupSize, deliverLanes)
	capacity := (o.Words - layout.OutboxHead) / o.RecordWords
	constants := deliverConstants{HeadWords: layout.OutboxHead, RecordWords: uint32(o.RecordWords), Capacity: uint32(capacity), Lanes: uint32(lanes)}
	return s.run(f, shaders.Key{Shader: deliverShader}, dispatchSize{items: lanes}, words.Of(&constants), whole{o.onDevice}, whole{o.readback})
}

// ReleaseToHost comes at the frame's end.
func (s *Outboxes) ReleaseToHost(f *frame.Frame) error {
	for _, o := range s.all {
		f.Declare(o.readback.Use(gpu.HostAccess))
	}
	return nil
}

// target is what passes bind.
func (o *outbox) target() *resource.Buffer {
	if o.onDevice != nil {
		return o.onDevice
	}
	return o.readback
}

func (o *outbox) Binding() gpu.Binding { return gpu.Binding{Buffer: o.target().Buffer, Words: o.Words} }

// Use also notes a write.
func (o *outbox) Use(access gpu.Access) barrier.Use {
	o.written = o.written || access&gpu.KernelWrite != 0
	return o.target().Use(access)
}

// Finished hands over what the frame wrote.
func (o *outbox) Finished(f *frame.Frame) error {
	defer o.recorder.Enter(o.recorder.Enter(columns.ReadbackPhase))
	data, err := o.buffers.At(f.Index).Read()
	if err != nil {
		return err
	}
	used, err := o.Receive(o.frames[f.Index], data)
	f.Done.Add(columns.ReadbackBytes, 4*min(max(used, 0), len(data)))
	return err
}

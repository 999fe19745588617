package batch

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/scenarios/internal/builtin/rts/device"
	"github.com/throng/throng/scenarios/internal/builtin/rts/match"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
	"github.com/throng/throng/vk"
)

// inFlight is the most with which a match knows, as it begins a frame, whether that is its last.
const inFlight = 2

// A contest is the battle in one arena.
type contest struct {
	match *match.Match // nil if the arena is empty
	seed  uint64
	ended bool // its last frame is on its way
}

type deviceRun struct {
	*sequencer
	arenas   *device.Arenas
	contests []contest // by arena
}

// OnDevice is OnHost with the rules run on a device. A battle that ends makes room for the next.
func (j Job) OnDevice(ctx context.Context, d *vk.Device, emit func(Row) error) error {
	if j.Frames == 0 { // there are no rules to run
		return j.OnHost(ctx, emit)
	}
	return j.inArenas(ctx, d, j.arenasOn(d.Info()), emit)
}

func (j Job) inArenas(ctx context.Context, d *vk.Device, count int, emit func(Row) error) (err error) {
	r := &deviceRun{sequencer: newSequencer(j, count, emit), contests: make([]contest, count)}
	r.arenas = device.ForBatch(j.Plan, count, device.Hooks{Report: r.receive})
	pipeline, err := r.open(d)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, pipeline.Close()) }()
	for !r.isDone() {
		if err := cmp.Or(ctx.Err(), r.fillArenas(ctx)); err != nil {
			return err
		}
		if err := cmp.Or(r.beginFrames(ctx), r.arenas.Send()); err != nil {
			return err
		}
		if err := pipeline.Step(context.WithoutCancel(ctx), 0); err != nil {
			return err
		}
	}
	return nil
}

// arenasOn has enough units to fill the device, within half of what any device can bind.
func (j Job) arenasOn(info vk.Info) int {
	const slotsOnAGPU, slotsInSoftware, mostArenas, mostBytes = 1 << 19, 1 << 16, 8192, 64 << 20
	slots := slotsOnAGPU
	if info.Type == vk.Software {
		slots = slotsInSoftware
	}
	one := device.ForBatch(j.Plan, 1, device.Hooks{})
	fitting := mostBytes / one.LargestShare()
	return max(min(slots/one.Slots(), fitting, mostArenas, j.Battles), 1)
}

func (r *deviceRun) open(d *vk.Device) (*compute.Pipeline, error) {
	scene := primitives.NewScene()
	for range r.arenas.Slots() {
		if _, err := scene.Spawn(primitives.Actor{Owner: primitives.Device}); err != nil {
			return nil, err
		}
	}
	options := compute.Options{InFlight: inFlight, Upload: compute.Scatter}
	if err := r.arenas.Configure(&options); err != nil {
		return nil, err
	}
	pipeline, err := compute.New(d, scene, options)
	r.arenas.Attach(pipeline)
	return pipeline, err
}

func (r *deviceRun) fillArenas(ctx context.Context) error {
	var filled []int
	for arena := range r.contests {
		if r.contests[arena].match == nil && r.hasSeed() {
			r.contests[arena], filled = contest{seed: r.nextSeed()}, append(filled, arena)
			r.issued++
		}
	}
	err := r.onEveryCore(filled, func(c *contest) (err error) {
		c.match, err = r.Plan.Start(ctx, c.seed)
		return err
	})
	if err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	for _, arena := range filled {
		r.arenas.Seat(arena, r.contests[arena].match)
	}
	return nil
}

func (r *deviceRun) beginFrames(ctx context.Context) error {
	going := make([]int, 0, len(r.contests))
	for arena, c := range r.contests {
		if c.match != nil && !c.ended {
			going = append(going, arena)
		}
	}
	err := r.onEveryCore(going, func(c *contest) error {
		err := c.match.Begin(ctx, c.match.Next())
		c.ended = c.match.IsOver() || c.match.Next() == r.Frames
		return err
	})
	if err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	for _, arena := range going {
		r.arenas.Queue(arena, r.contests[arena].ended)
	}
	return nil
}

// onEveryCore is for the host's work on some arenas' battles, which a GPU would otherwise wait for.
func (r *deviceRun) onEveryCore(arenas []int, work func(*contest) error) error {
	cores := runtime.GOMAXPROCS(0)
	var workers sync.WaitGroup
	errs := make([]error, cores)
	for core, share := range slices.Collect(slices.Chunk(arenas, len(arenas)/cores+1)) {
		workers.Go(func() {
			for _, arena := range share {
				c := &r.contests[arena]
				if err := work(c); err != nil {
					errs[core] = seedError(c.seed, err)
					return
				}
			}
		})
	}
	workers.Wait()
	return cmp.Or(errs...)
}

func (r *deviceRun) receive(arena, _ int, units []rules.Unit) error {
	c := r.contests[arena]
	r.contests[arena] = contest{}
	return r.take(rowOf(c.seed, c.match, units))
}

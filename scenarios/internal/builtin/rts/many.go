package rts

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"

	"github.com/throng/throng/internal/causes"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/builtin/common"
	"github.com/throng/throng/scenarios/internal/builtin/rts/batch"
	"github.com/throng/throng/scenarios/internal/builtin/rts/match"
	"github.com/throng/throng/vk"
)

// manySettings are those of a batch of battles.
type manySettings struct {
	battles  int       // 0 for a single run
	outcomes io.Writer // may be nil
}

func (m *manySettings) isAskedFor() bool { return m.battles > 0 || m.outcomes != nil }

func (m *manySettings) battlesSetting() define.Setting {
	return define.Setting{Name: "battles", Value: define.OptionalInt(&m.battles, 0),
		Help: "fight so many seeds from --seed on, each to its decision or its frames, and give the win rates"}
}

func (m *manySettings) outcomesSetting() define.Setting {
	return define.Setting{Name: "outcomes", Value: define.OutputFile(&m.outcomes), Help: "write a row for each of those battles; - is standard output"}
}

// motionSetting is left open in the template, so that a file made from that lets a batch choose.
func (p *Planner) motionSetting() define.Setting {
	setting := p.motion.Setting()
	setting.Example = "# Without this key a single battle runs on the device, and many on a GPU or else on the host.\n# motion: device"
	return setting
}

// A series fights one battle under many seeds.
type series struct {
	manySettings
	job      batch.Job
	verify   bool
	motion   *common.Motion // is set to who fought, for the summary
	warnings []string       // of the first seed
}

func (p *Planner) planMany(matches *match.Plan, run *define.Run, input []byte) (*define.Plan, error) {
	if err := p.checkMany(run); err != nil {
		return nil, err
	}
	if err := run.CheckMemory(batchBytes(matches)); err != nil {
		return nil, err
	}
	job := batch.Job{Plan: matches, FirstSeed: run.Seed, Battles: p.many.battles, Frames: run.Warmup + run.Frames}
	b := &series{manySettings: p.many, job: job, verify: run.Verify, motion: &p.motion}
	lastSeed := run.Seed + uint64(b.battles-1)
	return &define.Plan{
		Title:        fmt.Sprintf("%d units on %s, seeds %d to %d", run.Actors, cmp.Or(p.mapFile, "generated terrain"), run.Seed, lastSeed),
		Input:        input,
		TrustShaders: true,
		Build:        b.rehearse,
		Batch:        p.batchOf(run, b.run),
	}, nil
}

// batchBytes is the host's memory for a battle on each core.
func batchBytes(matches *match.Plan) int {
	return runtime.GOMAXPROCS(0) * ((bookedBytes+simulatedBytes)*matches.Room.Units + groundBytes(matches))
}

func (p *Planner) batchOf(run *define.Run, fight func(context.Context, *vk.Device, func(done, total int)) (define.Result, error)) *define.Batch {
	return &define.Batch{
		Of:       "battles",
		OnHost:   p.motion == common.OnHost || !run.Named("motion"),
		OnDevice: p.motion == common.OnDevice,
		Run:      fight,
	}
}

func checkSeeds(first uint64, battles int) error {
	if largest := uint64(math.MaxUint64); uint64(battles-1) > largest-first {
		return fmt.Errorf("--battles %d from --seed %d would pass the largest seed, %d: lower one of them", battles, first, largest)
	}
	return nil
}

// checkMany leaves the settings that every scenario has to the runner.
func (p *Planner) checkMany(run *define.Run) (err error) {
	battles := p.many.battles
	if battles == 0 {
		return errors.New("--outcomes has a row for each battle of a batch: add --battles N, which may be 1")
	}
	if err := checkSeeds(run.Seed, battles); err != nil {
		return err
	}
	for _, option := range []struct {
		name  string
		given bool
	}{
		{"--events", p.logs.Events != nil},
		{"--units", p.logs.Units != nil},
		{"--cull", p.features.Culls()},
		{"steering, as by --control,", p.Spare > 0},
	} {
		if option.given {
			err = errors.Join(err, fmt.Errorf("%s is for a single run, and this is a batch of battles: leave one of them out", option.name))
		}
	}
	return err
}

// rehearse builds the first seed's battle, so that one that cannot be set up is refused before any output is replaced.
func (b *series) rehearse(ctx context.Context) ([]byte, error) {
	if err := b.job.Plan.Share(ctx); err != nil {
		return nil, err
	}
	first, err := b.job.Plan.Start(ctx, b.job.FirstSeed)
	if err != nil {
		return nil, err
	}
	b.warnings = first.Warnings()
	return mapInput(b.job.Plan), nil
}

// An engine emits the rows of a batch, in seed order.
type engine func(ctx context.Context, emit func(batch.Row) error) error

// engineFor takes a nil device for the host.
func engineFor(job batch.Job, device *vk.Device, verify bool) engine {
	if device == nil {
		return job.OnHost
	}
	onDevice := func(ctx context.Context, emit func(batch.Row) error) error { return job.OnDevice(ctx, device, emit) }
	if verify {
		return checkedAgainst(onDevice, job.OnHost)
	}
	return onDevice
}

func (b *series) run(ctx context.Context, device *vk.Device, progress func(done, total int)) (define.Result, error) {
	if device == nil {
		*b.motion = common.OnHost
	}
	fight := engineFor(b.job, device, b.verify)
	counts := newTally(b.job.Plan.Battle)
	outcomes := newOutcomeTable(b.job.Plan.Battle, b.outcomes)
	progress(0, b.battles)
	stopped := fight(ctx, func(r batch.Row) error {
		counts.add(r)
		progress(counts.Battles, b.battles)
		return outcomes.add(r)
	})
	checksum, unwritten := outcomes.finish()
	result, err := counts.result(b.job.Frames)
	result.Checksum = checksum
	result.Warnings = append(result.Warnings, b.warnings...)
	return result, causes.Join(stopped, unwritten, err)
}

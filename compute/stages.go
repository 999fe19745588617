package compute

import (
	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/stages"
	"github.com/throng/throng/internal/feed"
)

// A stage is one step of a frame.
type stage struct {
	// pass names the timed pass that the stage is part of. A stage without a name continues the last one.
	pass   string
	record func(*frame.Frame) error
	// check, if set, may refuse the scene before anything of the frame has happened.
	check func(*feed.Changes) error
	// atLoad also runs the stage on the first copy of the scene, which belongs to no frame.
	atLoad bool

	timed frame.Pass
}

// makeStages is the order of a frame, and of the columns gpu_<pass>_ms. A stage with nothing to do
// records nothing.
func (p *Pipeline) makeStages() []stage {
	c := p.context
	counts := stages.NewCounts(c)
	simulation := &stages.Simulation{Context: c, Counts: counts}
	carry := stages.NewCarry(c, simulation)
	derive := stages.NewDerive(c, counts, simulation, carry)
	p.outboxes = &stages.Outboxes{Context: c}
	p.buffers = &stages.Buffers{Context: c, Outboxes: p.outboxes, Reused: stages.NewReusedSlots(c)}
	p.cull = &stages.Cull{Context: c, Counts: counts, Index: stages.NewIndex(c, derive)}
	p.rebase = &stages.Rebase{Context: c, Feed: p.feed, Cull: p.cull}
	p.queries = &stages.Queries{Context: c, Index: p.cull.Index}
	p.agents = &stages.Agents{Context: c, Simulation: simulation, Buffers: p.buffers}
	p.passes = stages.Passes{Context: c, Buffers: p.buffers, Derive: derive, Cull: p.cull, Loops: &stages.LoopGuard{Context: c}, Agents: p.agents}
	p.resume = &stages.Resume{Context: c, Buffers: p.buffers}
	p.reader = newReader(c)
	p.ahead = stages.Ahead{Context: c, Derive: derive, Cull: p.cull, Agents: p.agents, Uploads: p.picker.uploadShaders()}
	return []stage{
		{pass: "upload", record: p.recordUpload, atLoad: true},
		{record: c.Prepare, check: c.Check, atLoad: true},
		{record: p.buffers.Record, atLoad: true},
		{record: p.agents.RecordStart, check: p.agents.Check, atLoad: true},
		{record: p.outboxes.Open},
		{pass: "motion", record: carry.RecordPlacements, check: carry.Check, atLoad: true},
		{record: p.resume.Record, atLoad: true}, // after all first contents
		{record: stages.Motion{Context: c}.Record},
		{record: carry.RecordBeforePasses, atLoad: true},
		{pass: "derive", record: derive.RecordHistory, atLoad: true},
		{record: simulation.Record},
		{pass: p.options.populationPass(), record: p.agents.RecordLives, atLoad: true},
		{record: p.userStage(Simulating)},
		{pass: "derive", record: carry.RecordAfterPasses},
		{record: derive.Record, atLoad: true},
		{record: derive.RecordTeleports},
		{pass: "rebase", record: p.rebase.Record, check: p.rebase.Check},
		{pass: "cull", record: p.cull.Record, check: p.cull.Check, atLoad: true},
		{record: p.userStage(AfterCulling)},
		{pass: "readback", record: p.reader.recordRequests},
		{record: p.queries.RecordRequests},
		{record: p.outboxes.DeliverLarge},
		{record: p.agents.SumCounters},
		{record: endTiming},
		{record: p.outboxes.DeliverSmall},
		{record: p.agents.ReadCensus, atLoad: true},
		{record: counts.Record, atLoad: true},
		{record: p.mirror.ReleaseToHost, atLoad: true},
		{record: p.outboxes.ReleaseToHost},
		{record: p.passes.Loops.ReleaseToHost},
		{record: p.releaseToRenderer},
	}
}

func endTiming(f *frame.Frame) error {
	f.Enter(frame.Pass{})
	return nil
}

// addStageColumns comes before those of users' passes.
func (p *Pipeline) addStageColumns() (err error) {
	for i := range p.stages {
		if s := &p.stages[i]; s.pass != "" && err == nil {
			s.timed, err = p.ring.NewPass(s.pass)
		}
	}
	return err
}

func (p *Pipeline) countTimedStages() (count int) {
	for _, s := range p.stages {
		if s.pass != "" {
			count++
		}
	}
	return count
}

func (p *Pipeline) checkStages(changes *feed.Changes) error {
	for i := range p.stages {
		if check := p.stages[i].check; check != nil {
			if err := check(changes); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *Pipeline) recordStages(f *frame.Frame) error {
	for i := range p.stages {
		s := &p.stages[i]
		if s.pass != "" {
			f.Enter(s.timed)
		}
		if err := s.record(f); err != nil {
			return err
		}
	}
	return nil
}

// loadStages leaves the device as a frame would, but for motion and the users' passes.
func (p *Pipeline) loadStages(f *frame.Frame) error {
	for _, s := range p.stages {
		if s.atLoad {
			if err := s.record(f); err != nil {
				return err
			}
		}
	}
	return nil
}

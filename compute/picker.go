package compute

import (
	"slices"
	"time"

	"github.com/throng/throng/compute/internal/chooser"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/compute/internal/upload"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/gpu"
)

// A picker gives each frame its upload strategy.
type picker struct {
	device     gpu.Info
	candidates []*strategy
	chooser    *chooser.Chooser // nil for a fixed strategy
	changes    *feed.Changes    // of the frame that is being picked for

	chosen *strategy
	// Without a host copy, the setters have done much of the upload before the frame's load is known.
	// So a frame keeps to what was planned for them, and a choice takes effect a frame late.
	late    bool
	planned *strategy
}

// newPicker starts a discrete GPU from Scatter, as stores in place would cross the bus one by one. Any
// other device starts from the last candidate.
func newPicker(o Options, device gpu.Info) *picker {
	if o.Upload != Auto {
		return &picker{chosen: o.Upload.strategy()}
	}
	p := &picker{device: device, late: o.NoHostCopy}
	for _, s := range autoCandidates {
		if !o.NoHostCopy || !s.sendsClean {
			p.candidates = append(p.candidates, s)
		}
	}
	scatter := slices.Index(p.candidates, Scatter.strategy())
	rules := chooser.Rules{Warmup: o.InFlight, First: len(p.candidates) - 1, Fallback: scatter, Skip: p.skips}
	for i, s := range p.candidates {
		rules.SendsAll[i] = s.sendsClean
	}
	if device.Type == gpu.Discrete {
		rules.First = scatter
	}
	if p.late {
		rules.Warmup++
	}
	p.chooser, p.chosen = chooser.New(rules), p.candidates[rules.First]
	return p
}

// uploadShaders are those of the strategies that it may pick.
func (p *picker) uploadShaders() []shaders.Shader {
	if p.chooser == nil {
		return upload.ShadersOf(p.chosen.sender)
	}
	var all []shaders.Shader
	for _, s := range p.candidates {
		all = append(all, upload.ShadersOf(s.sender)...)
	}
	return all
}

func (p *picker) skips(candidate int) bool {
	s, ok := p.candidates[candidate].sender.(upload.Skippable)
	for i := 0; ok && i < len(p.changes.Columns); i++ {
		if c := &p.changes.Columns[i]; c.Dirty.Len() > 0 && s.ShouldSkip(p.device.Type, c) {
			return true
		}
	}
	return false
}

// pick is told whether the frame can write into the device's memory.
func (p *picker) pick(changes *feed.Changes, load chooser.Load, inPlace bool) *strategy {
	if p.chooser == nil {
		return p.chosen
	}
	p.changes = changes
	options := len(p.candidates)
	if !inPlace {
		options = slices.IndexFunc(p.candidates, func(s *strategy) bool { return s.inPlace })
	}
	if load.Changed == 0 {
		p.chosen = p.candidates[p.chooser.Best(options)]
	} else {
		p.chosen = p.candidates[p.chooser.Choose(load, options)]
	}
	if p.late {
		return p.planned.orStaged(inPlace)
	}
	return p.chosen
}

// plan fixes the next frame's strategy, for its setters to prepare.
func (p *picker) plan(inPlace bool) *strategy {
	p.planned = p.chosen.orStaged(inPlace)
	return p.planned
}

func (s *strategy) orStaged(inPlace bool) *strategy {
	if s.inPlace && !inPlace {
		return Scatter.strategy()
	}
	return s
}

// observe takes the cost and the bytes of the frame that was last picked for.
func (p *picker) observe(load chooser.Load, cost time.Duration, sent int) {
	if p.chooser != nil && load.Changed > 0 {
		p.chooser.Observe(cost, sent)
	}
}

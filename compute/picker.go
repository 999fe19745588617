package compute

import (
	"slices"
	"time"

	"github.com/throng/throng/compute/internal/chooser"
)

// A picker gives each frame its upload strategy.
type picker struct {
	candidates []*strategy
	chooser    *chooser.Chooser // nil for a fixed strategy

	chosen *strategy
	// Without a host copy, the setters have done much of the upload before the frame's load is known.
	// So a frame keeps to what was planned for them, and a choice takes effect a frame late.
	late    bool
	planned *strategy
}

func newPicker(o Options) picker {
	if o.Upload != Auto {
		return picker{chosen: o.Upload.strategy()}
	}
	p := picker{chooser: chooser.New(o.InFlight), late: o.NoHostCopy}
	if p.late {
		p.chooser = chooser.New(o.InFlight + 1)
	}
	for _, s := range strategies {
		if s.candidate && (!o.NoHostCopy || !s.sendsClean) {
			p.candidates, p.chosen = append(p.candidates, s), s
		}
	}
	return p
}

// pick is told whether the frame can write into the device's memory.
func (p *picker) pick(load chooser.Load, inPlace bool) *strategy {
	if p.chooser == nil {
		return p.chosen
	}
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

// observe takes the cost of the frame that was last picked for.
func (p *picker) observe(load chooser.Load, cost time.Duration) {
	if p.chooser != nil && load.Changed > 0 {
		p.chooser.Observe(cost)
	}
}

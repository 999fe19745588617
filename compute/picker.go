package compute

import (
	"slices"
	"time"

	"github.com/throng/throng/compute/internal/chooser"
)

// A picker gives each frame its upload strategy.
type picker struct {
	candidates []Upload         // those in place come last, and Auto starts with the last that it can use
	chooser    *chooser.Chooser // nil for a fixed strategy

	chosen Upload
	// Without a host copy, the setters have done much of the upload before the frame's load is known.
	// So a frame keeps to what was planned for them, and a choice takes effect a frame late.
	late    bool
	planned Upload
}

func newPicker(o Options) picker {
	switch {
	case o.Upload != Auto:
		return picker{chosen: o.Upload}
	case o.NoHostCopy:
		return picker{candidates: []Upload{Ranges, Scatter, Direct}, chooser: chooser.New(o.InFlight + 1), late: true, chosen: Direct}
	default:
		return picker{candidates: []Upload{Full, Ranges, Scatter, fullInPlace, Direct}, chooser: chooser.New(o.InFlight)}
	}
}

// pick is told whether the frame can write into the device's memory.
func (p *picker) pick(load chooser.Load, inPlace bool) Upload {
	if p.chooser == nil {
		return p.chosen
	}
	options := len(p.candidates)
	if !inPlace {
		options = slices.IndexFunc(p.candidates, Upload.inPlace)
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
func (p *picker) plan(inPlace bool) Upload {
	p.planned = p.chosen.orStaged(inPlace)
	return p.planned
}

func (u Upload) orStaged(inPlace bool) Upload {
	if u.inPlace() && !inPlace {
		return Scatter
	}
	return u
}

// observe takes the cost of the frame that was last picked for.
func (p *picker) observe(load chooser.Load, cost time.Duration) {
	if p.chooser != nil && load.Changed > 0 {
		p.chooser.Observe(cost)
	}
}

package upload

import (
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/gpu"
)

// A Skippable strategy knows the dirty sets on which it is plainly too slow to be worth a trial.
type Skippable interface {
	ShouldSkip(device gpu.DeviceType, c *feed.Column) bool
}

// hasMoreRuns reports whether the dirty slots fall into more than so many runs, where a run takes in gaps of up to some words.
func hasMoreRuns(c *feed.Column, limit, gapWords int) bool {
	if c.Dirty.Len() <= limit {
		return false
	}
	slots := c.Dirty.Sorted()
	for i := 1; i < len(slots) && limit > 0; i++ {
		if int(slots[i]-slots[i-1]-1)*c.Width > gapWords {
			limit--
		}
	}
	return limit == 0
}

func isMostlyClean(c *feed.Column) bool {
	return feed.IsMostlyClean(4*c.Size(), c.Slots, c.Dirty.Len())
}

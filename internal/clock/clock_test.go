package clock

import (
	"testing"
	"time"
)

func TestItRunsAtTheSystemsRateWithoutAllocating(t *testing.T) {
	const nap, coarsestStep = 50 * time.Millisecond, 16 * time.Millisecond
	outer := time.Now()
	inner := Now()
	time.Sleep(nap)
	if took := Since(inner); took < nap-coarsestStep || took > time.Since(outer)+coarsestStep {
		t.Errorf("a sleep of %v took %v", nap, took)
	}
	if allocations := testing.AllocsPerRun(10, func() { _ = Now() }); allocations > 0 {
		t.Errorf("got %v allocations", allocations)
	}
}

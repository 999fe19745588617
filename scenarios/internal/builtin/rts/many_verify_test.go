package rts

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/builtin/rts/batch"
)

// madeUpRows applies the change from seed 3 on.
func madeUpRows(change func(*batch.Row)) engine {
	return func(_ context.Context, emit func(batch.Row) error) error {
		for seed := range 3 * hostLead {
			r := batch.Row{Seed: uint64(seed), Result: "victory", Winner: "red", Alive: []int{seed}}
			if seed >= 3 {
				change(&r)
			}
			if err := emit(r); err != nil {
				return err
			}
		}
		return nil
	}
}

func TestVerifyingNamesTheFirstSeedThatDiffers(t *testing.T) {
	host := madeUpRows(func(*batch.Row) {})
	emitted := 0
	count := func(batch.Row) error { emitted++; return nil }
	if err := checkedAgainst(host, host)(t.Context(), count); err != nil || emitted != 3*hostLead {
		t.Errorf("equal engines gave %d rows and %v", emitted, err)
	}
	for field, change := range map[string]func(*batch.Row){
		"result":   func(r *batch.Row) { r.Result = "draw" },
		"winner":   func(r *batch.Row) { r.Winner = "blue" },
		"frame":    func(r *batch.Row) { r.Frame++ },
		"alive":    func(r *batch.Row) { r.Alive[0]++ },
		"checksum": func(r *batch.Row) { r.Checksum = "other" },
	} {
		emitted = 0
		err := checkedAgainst(madeUpRows(change), host)(t.Context(), count)
		if !errors.Is(err, define.ErrMismatch) || !strings.Contains(err.Error(), "at seed 3:") || emitted != 3 {
			t.Errorf("another %s gave %d rows and %v", field, emitted, err)
		}
	}
}

package rts

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/throng/throng/scenarios/define"
)

// madeUpRows reuses its slice, as an engine may. The change applies from seed 3 on.
func madeUpRows(change func(*row)) engine {
	return func(_ context.Context, emit func(row) error) error {
		alive := []int{0}
		for seed := range 3 * hostLead {
			alive[0] = seed
			r := row{Seed: uint64(seed), Result: "victory", Winner: "red", Alive: alive}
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
	host := madeUpRows(func(*row) {})
	emitted := 0
	count := func(row) error { emitted++; return nil }
	if err := checkedAgainst(host, host)(t.Context(), count); err != nil || emitted != 3*hostLead {
		t.Errorf("equal engines gave %d rows and %v", emitted, err)
	}
	for field, change := range map[string]func(*row){
		"result":   func(r *row) { r.Result = "draw" },
		"winner":   func(r *row) { r.Winner = "blue" },
		"frame":    func(r *row) { r.Frame++ },
		"alive":    func(r *row) { r.Alive[0]++ },
		"checksum": func(r *row) { r.Checksum = "other" },
	} {
		emitted = 0
		err := checkedAgainst(madeUpRows(change), host)(t.Context(), count)
		if !errors.Is(err, define.ErrMismatch) || !strings.Contains(err.Error(), "at seed 3:") || emitted != 3 {
			t.Errorf("another %s gave %d rows and %v", field, emitted, err)
		}
	}
}

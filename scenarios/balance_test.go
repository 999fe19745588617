package scenarios_test

import (
	"context"
	"errors"
	"testing"

	"github.com/throng/throng/internal/balance"
	"github.com/throng/throng/scenarios"
	"github.com/throng/throng/scenarios/define"
)

func TestAnInterruptedStudyKeepsOnlyWholePairs(t *testing.T) {
	config, err := scenarios.Load("rts")
	if err = errors.Join(err, config.Set("motion", "host")); err != nil {
		t.Fatal(err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	study := balance.Study{Budget: 300, Battles: 6}
	_, err = scenarios.Run(ctx, config, scenarios.Options{
		Planner: func(p define.Planner) error {
			p.(balance.Planner).Balance(&study)
			return nil
		},
		Progress: func(done, _ int) {
			if done == 2*study.Battles+1 {
				interrupt()
			}
		},
	})
	if !errors.Is(err, context.Canceled) || study.Fought() != 2 || study.Pairs[1].Tally.Battles != study.Battles {
		t.Errorf("%d pairs were kept, with the error %v", study.Fought(), err)
	}
}

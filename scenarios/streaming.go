package scenarios

import (
	"context"
	"errors"
	"fmt"

	"github.com/throng/throng/scenarios/internal/streaming"
	"github.com/throng/throng/scenarios/world"
)

const (
	generatedActors = 250_000
	// A pack with up to so many has every cell checked before the run, in a few seconds at most.
	checkedActors = 10_000_000
)

type streamingOptions struct {
	world                  string
	loading                loading
	sources, budget, lead  int
	loadRange, unloadRange float64
}

type loading int

const (
	immediate loading = iota
	deferred
	eager
)

var loadings = []string{"immediate", "deferred", "eager"}

func prepareStreaming(_ context.Context, c *Config) (_ plan, err error) {
	own := c.own.streamingOptions
	s := &streaming.Scenario{
		Options: c.cast(), Sources: own.sources, Speed: c.own.speed, Deferred: own.loading != immediate,
		Streaming: world.Streaming{LoadRange: own.loadRange, UnloadRange: own.unloadRange, Budget: own.budget, Lead: own.lead, Eager: own.loading == eager},
	}
	if own.world == "" && c.Actors == asInTheFile {
		c.Actors = generatedActors
	}
	switch {
	case own.unloadRange != 0 && own.unloadRange < own.loadRange:
		err = fmt.Errorf("--unload-range %v is less than --range %v", own.unloadRange, own.loadRange)
	case own.world != "" && c.Actors != asInTheFile:
		err = errors.New("--actors sizes a generated world: leave it or --world out")
	case own.world != "":
		err = openWorld(s, own.world)
	case c.Actors > streaming.MaxGenerated:
		err = fmt.Errorf("--actors %d: the limit for a generated world is %d", c.Actors, streaming.MaxGenerated)
	default:
		s.Info = streaming.Foresee(c.Actors)
	}
	if err != nil {
		return plan{}, err
	}
	return plan{
		Scenario: s, files: s.Info.Files, partial: true, checksumVaries: own.loading == eager,
		about: fmt.Sprintf("%d actors in %d cells, %s loading", s.Info.Actors, len(s.Info.Cells), loadings[own.loading]),
		build: func(ctx context.Context) ([]byte, error) {
			err := s.Build(ctx)
			return []byte(s.Info.Digest), err
		},
	}, nil
}

func openWorld(s *streaming.Scenario, path string) (err error) {
	if s.Atlas, err = world.Open(path); err != nil {
		return err
	}
	if s.Info = s.Atlas.Info(); s.Info.Packed && s.Info.Actors <= checkedActors {
		if _, err := world.Check(path); err != nil {
			return errors.Join(err, s.Close())
		}
	}
	return nil
}

package stages

import "testing"

func TestTheIndexIsKeptWhileItPays(t *testing.T) {
	const slots = 1_000_000
	for name, c := range map[string]struct {
		load                    indexLoad
		decay                   int // more candidates with each frame since the build
		kept                    bool
		leastBuilds, mostBuilds int
	}{
		"little seen or moved":    {load: indexLoad{slots, 1000, 1, 4000, 20_000, false}, kept: true, leastBuilds: 1, mostBuilds: 1},
		"all seen":                {load: indexLoad{slots, 1000, 1, slots, slots, false}},
		"all moved":               {load: indexLoad{slots, slots, 1, 4000, 20_000, false}},
		"all moved, in 8 views":   {load: indexLoad{slots, slots, 8, 4000, 20_000, false}, kept: true, leastBuilds: 1, mostBuilds: 1},
		"a small scene":           {load: indexLoad{1000, 0, 1, 1, 32, false}},
		"no views":                {load: indexLoad{slots, 0, 0, 0, 0, false}},
		"boxes that grow":         {load: indexLoad{slots, 1000, 1, 4000, 20_000, false}, decay: 1000, kept: true, leastBuilds: 60, mostBuilds: 100},
		"hidden, but in the view": {load: indexLoad{slots, 1000, 1, 0, slots, false}, kept: true, leastBuilds: 1, mostBuilds: 11},
	} {
		var policy indexPolicy
		builds, kept := 0, 0
		for range 10_000 {
			load := c.load
			if load.candidates += c.decay * policy.frames; policy.planFrame(load) {
				builds++
			}
			if policy.built {
				kept++
			}
		}
		if kept > 3000 != c.kept || builds < c.leastBuilds || builds > c.mostBuilds {
			t.Errorf("%s: %d builds, and an index in %d frames", name, builds, kept)
		}
	}
}

func TestQueriesPayForAnIndex(t *testing.T) {
	const slots = 100_000
	var policy indexPolicy
	if policy.planQueries(1, slots) || !policy.planQueries(50, slots) || policy.planQueries(50, slots) {
		t.Error("only the first large batch should build one")
	}
	if policy.planFrame(indexLoad{slots: slots, changes: slots / 2}); policy.planQueries(1, slots) || !policy.planQueries(50, slots) || !policy.planQueries(1, 2*slots) {
		t.Error("an old index should be renewed for a large batch, and an outgrown one for any")
	}
	for range 400 {
		policy.planFrame(indexLoad{slots: slots, changes: 1000})
	}
	if policy.built {
		t.Error("an index that nothing uses was kept up")
	}
}

func TestNoBuildStartsWhileOneIsUnderWay(t *testing.T) {
	const slots = 1_000_000
	var policy indexPolicy
	policy.noteBuild(slots, slots)
	for frame := range 100 {
		if policy.planFrame(indexLoad{slots: slots, changes: 10_000, views: 1, visible: 4000, candidates: slots, building: true}) {
			t.Fatalf("frame %d asked for another", frame)
		}
	}
	if !policy.built || policy.backoff != 0 {
		t.Errorf("the build was judged by the old index's counts: %+v", policy)
	}
}

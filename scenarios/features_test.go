package scenarios

import (
	"slices"
	"strings"
	"testing"
)

const dressed = "primitives=5 depth=3 decals=1 clusters=3 offset=0.2 offset-by-band=true bands=10,20,300 " +
	"viewers=-40,0,0,300,0,0 cull=400 views=3 lods=50,200 hidden=1 draws-by-mobility=true verify=true warmup=0 frames=50 "

func TestEveryKeyTogetherVerifies(t *testing.T) {
	table := writeFile(t, "t.csv", "frame,id,x,y\n0,a,0,0\n1,a,500,0\n1,b,90,9\n2,a,501,0\n3,a,502,0\n")
	for scenario, settings := range map[string][]string{
		"move": {
			"actors=300 rotated=5% animated=5% static=30% custom-data=3% rebase-every=7 upload=full in-flight=3",
			"actors=300 rotated=5% animated=5% static=30% custom-data=3% rebase-every=7 upload=per-actor in-flight=1",
		},
		"march":  {"actors=300 death-rate=0.3 motion=host", "actors=300 death-rate=0.3 motion=device"},
		"replay": {"file=" + table},
	} {
		var checksums []string
		for _, more := range settings {
			result := finish(t, configure(t, scenario, dressed+more))
			if result.Metrics.Of("visible").Max == 0 || result.Metrics.Of("visible_clusters").Max == 0 {
				t.Errorf("%s %s: nothing was visible", scenario, more)
			}
			checksums = append(checksums, result.Checksum)
		}
		if len(slices.Compact(checksums)) != 1 {
			t.Errorf("%s: got checksums %v", scenario, checksums)
		}
	}
}

func TestAnIndexedSceneVerifies(t *testing.T) {
	for _, c := range [][2]string{
		{"move", "actors=4500 primitives=2 moved=3% rebase-every=5 offset=0.1 clusters=2 viewers=-300,0,0 cull=250 views=4 lods=100"},
		{"streaming", "actors=60000 primitives=1 range=200 speed=3000 load-budget=500 cull=100 fov=0 viewers=0,0,0"},
		{"march", "actors=9000 primitives=1 motion=device death-rate=0.5 cull=30 fov=0 views=2"},
	} {
		if result := finish(t, configure(t, c[0], c[1]+" verify=true warmup=0 frames=12")); result.Metrics.Of("visible").Max == 0 {
			t.Errorf("%s: nothing was visible", c)
		}
	}
}

func TestAttachedActorsVerify(t *testing.T) {
	for _, settings := range []string{
		dressed + "actors=300 attached=40% rotated=5% animated=5% static=10% reused=5% rebase-every=7 upload=full in-flight=3",
		"actors=4500 primitives=2 attached=70% moved=3% rotated=1% rebase-every=5 viewers=-300,0,0 cull=250 verify=true warmup=0 frames=12",
		"actors=9000 attached=100% rebase-every=2 host-copy=false verify=true warmup=0 frames=8",
	} {
		finish(t, configure(t, "move", settings))
	}
}

func TestEachKeyCostsWhatItShould(t *testing.T) {
	for settings, want := range map[string]struct{ derived, bytes float64 }{
		"static=100%":             {0, 0},
		"moved=10":                {40, 10 * 16},
		"moved=0 rotated=10":      {40, 10 * 20},
		"moved=0 animated=8":      {8, 8 * (44 + 4)},
		"moved=0 custom-data=10":  {0, 10*20 + 40*8},
		"moved=0 rebase-every=1":  {0, 0},
		"moved=50 attached=50":    {400, 50 * 16},
		"moved=1 attached=100%":   {400, 16},
		"moved=100% bands=0.01:4": {100, 25 * 16},
	} {
		c := configure(t, "move", "actors=100 primitives=4 upload=scatter warmup=4 frames=9 verify=false "+settings)
		finish(t, c)
		mean := func(column string) (sum float64) {
			for _, v := range numbers(t, c.paths().CSV, column)[:8] { // the last frame catches up
				sum += v
			}
			return sum / 8
		}
		if derived, bytes := mean("derived"), mean("upload_bytes"); derived != want.derived || bytes != want.bytes {
			t.Errorf("%s: %v derived and %v bytes in a frame, want %+v", settings, derived, bytes, want)
		}
	}
}

func TestBandsLoseNoLastPosition(t *testing.T) {
	const base = "actors=500 frames=20 "
	if with, without := finish(t, configure(t, "move", base+"bands=1:8")), finish(t, configure(t, "move", base)); with.Checksum != without.Checksum {
		t.Errorf("the checksum is %s with bands and %s without", with.Checksum, without.Checksum)
	}
}

func TestKeysWithNothingToActOn(t *testing.T) {
	for settings, want := range map[string]string{
		"cull=100":                              "--cull needs --primitives 1",
		"primitives=1 views=2":                  "need --cull",
		"primitives=1 hidden=2":                 "--hidden needs --primitives 2",
		"primitives=2 depth=3":                  "--depth needs --primitives 3",
		"primitives=1 offset-by-band=true":      "needs --offset and --bands",
		"actors=10 static=8 rotated=3":          "--rotated 3: there are only 2 actors that can move",
		"actors=1e6 primitives=64 clusters=999": "are not supported",
	} {
		if _, err := Run(t.Context(), configure(t, "move", settings), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", settings, err, want)
		}
	}
}

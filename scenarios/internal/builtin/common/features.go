package common

import (
	"errors"
	"fmt"
	"slices"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/scenarios/define"
)

// Features are what a scenario can have besides moving actors: their primitives, the distance bands and
// the culling. A scenario lists the settings of those that it offers.
type Features struct {
	run *define.Run

	depth, decals, hidden, clusters int
	offset                          float64
	offsetByBand                    bool

	viewers, bands, lods string
	views                int // 0 until it is set, so that workloads keep their hashes
	cull, fov            float64
	byMobility           bool
}

// NewFeatures has them all off.
func NewFeatures(run *define.Run) *Features {
	return &Features{run: run, depth: 1, viewers: "0,0,0", fov: 60}
}

const (
	group         = "Primitives, bands and culling"
	maxPrimitives = 1 << 16
)

// PrimitivesSetting is --primitives.
func PrimitivesSetting(run *define.Run) define.Setting {
	return define.Setting{Name: "primitives", Value: define.Int(&run.Primitives, 0, maxPrimitives), Help: "primitives for each actor"}
}

// Settings are all of them, or with names, only those.
func (f *Features) Settings(names ...string) []define.Setting {
	all := []define.Setting{
		{Name: "depth", Value: define.Int(&f.depth, 1, feed.MaxDepth), Help: "an actor's primitives form chains this long, each the parent of the next"},
		{Name: "decals", Value: define.Int(&f.decals, 0, maxPrimitives), Help: "how many of an actor's primitives are decals"},
		{Name: "hidden", Value: define.Int(&f.hidden, 0, maxPrimitives), Help: "how many of an actor's primitives are hidden"},
		{Name: "clusters", Value: define.Int(&f.clusters, 0, feed.MaxClusters), Help: "clusters in each primitive"},
		{Name: "offset", Argument: "FADE", Value: define.Number(&f.offset, 0, 1), Help: "the world position offset: how far primitives are drawn towards the scene's middle"},
		{Name: "offset-by-band", Value: define.Switch(&f.offsetByBand), Help: "fade that offset out over the distance bands"},
		{Name: "viewers", Argument: "X,Y,Z...", Value: Checked(&f.viewers, parseViewers), Help: "where the bands are measured from; culling looks along x from the first"},
		{Name: "bands", Argument: "D[:N],...", Value: Checked(&f.bands, parseBands), Help: "from these distances on, update actors every 2, 4 and 8 frames, or every N"},
		{Name: "cull", Argument: "DISTANCE", Value: define.Number(&f.cull, 0, Farthest), Help: "cull the primitives and write draws, seeing this far; 0 is no culling"},
		{Name: "fov", Argument: "DEGREES", Value: define.Number(&f.fov, 0, 179), Help: "the frustum's height; 0 culls by distance alone"},
		{Name: "views", Argument: "N", Value: viewCount(&f.views), Help: "cull for the camera and its shadow cascades, N in all; decals cast no shadow"},
		{Name: "lods", Argument: "D,...", Value: Checked(&f.lods, parseLODs), Help: "give each mesh a coarser level of detail from each of these distances on"},
		{Name: "draws-by-mobility", Value: define.Switch(&f.byMobility), Help: "write separate draws for static and moving primitives"},
	}
	for i := range all {
		all[i].Group = group
	}
	return slices.DeleteFunc(all, func(s define.Setting) bool { return len(names) > 0 && !slices.Contains(names, s.Name) })
}

// Culls reports whether culling is on.
func (f *Features) Culls() bool { return f.cull > 0 }

// CullingSettings are those of culling alone.
func (f *Features) CullingSettings() []define.Setting {
	return f.Settings("viewers", "cull", "fov", "views", "lods", "draws-by-mobility")
}

// LateCullingSettings are those for a scenario whose released workload hash has none of them. The camera's defaults
// would change that, so it reaches the hash through LateInput.
func (f *Features) LateCullingSettings() []define.Setting {
	settings := f.CullingSettings()
	for i, s := range settings {
		settings[i].NoWork = s.Name == "viewers" || s.Name == "fov"
	}
	return settings
}

// LateInput is empty without culling.
func (f *Features) LateInput() []byte {
	if f.cull == 0 {
		return nil
	}
	return fmt.Append(nil, f.viewers, f.fov)
}

// Checked keeps text as it was written, once a parser has accepted it.
func Checked[T any](into *string, parse func(string) (T, error)) define.Value {
	return define.Text(into, func(text string) error {
		_, err := parse(text)
		return err
	})
}

// Options refuses settings that would have nothing to act on.
func (f *Features) Options() (Options, error) {
	run := f.run
	for _, need := range []struct {
		flag  string
		used  bool
		least int
	}{
		{"depth", f.depth > 1, f.depth}, {"decals", true, f.decals}, {"hidden", true, f.hidden},
		{"clusters", f.clusters > 0, 1}, {"offset", f.offset != 0, 1}, {"cull", f.cull > 0, 1},
	} {
		if need.used && run.Primitives < need.least {
			return Options{}, fmt.Errorf("--%s needs --primitives %d or more", need.flag, need.least)
		}
	}
	if bands, _ := parseBands(f.bands); !run.HostCopy && slices.ContainsFunc(bands, func(b primitives.Band) bool { return b.Every > 1 }) {
		return Options{}, fmt.Errorf("--bands %s holds positions back, which needs the host copy: drop --host-copy=false, or give each band the period 1", f.bands)
	}
	if f.cull == 0 && (f.views > 1 || f.lods != "") {
		return Options{}, errors.New("--views and --lods need --cull")
	}
	if f.offsetByBand && (f.offset == 0 || f.bands == "") {
		return Options{}, errors.New("--offset-by-band needs --offset and --bands")
	}
	return Options{Actors: run.Actors, Seed: run.Seed, Dt: float32(1 / run.TickHz), Prefab: Prefab{
		Primitives: run.Primitives, Meshes: f.meshes(), Depth: f.depth, Decals: f.decals, Hidden: f.hidden, Shadows: f.views > 1, Clusters: Row(f.clusters),
		Offset: primitives.Offset{Fade: float32(f.offset), ByBand: f.offsetByBand},
	}}, nil
}

func (f *Features) meshes() int { return min(max(f.run.Primitives, 1), layout.MaxMeshes) }

// AddTo gives a built-in's plan its viewers, bands and culling.
func (f *Features) AddTo(plan define.Plan) *define.Plan {
	own := plan
	plan.TrustShaders = true
	plan.Size = func() *define.Size {
		size := own.Size()
		size.Culls, size.MoreViews = f.cull > 0, max(f.views-1, 0)
		return size
	}
	viewers, _ := parseViewers(f.viewers) // both have been checked
	bands, _ := parseBands(f.bands)
	plan.Start = func(scene *primitives.Scene, recorder *profiling.Recorder) error {
		if err := errors.Join(scene.SetViewers(viewers...), scene.SetBands(bands...)); err != nil {
			return err
		}
		return own.Start(scene, recorder)
	}
	plan.Configure = func(options *compute.Options) error {
		if f.cull > 0 {
			options.Culling = f.culling(viewers[0])
		}
		if own.Configure == nil {
			return nil
		}
		return own.Configure(options)
	}
	return &plan
}

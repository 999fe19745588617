package scenarios

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/keyfile"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/scenarios/internal/cast"
)

// A stage is what a built-in scenario can have besides moving actors: their primitives, the
// distance bands and the culling.
type stage struct {
	depth, decals, clusters int
	offset                  float64
	offsetByBand            bool

	viewers, bands string
	cull, fov      float64
	byMobility     bool
}

func (c *Config) cast() cast.Options {
	s := c.own.stage
	return cast.Options{Actors: c.Actors, Seed: c.Seed, Dt: c.dt(), Outfit: cast.Outfit{
		Primitives: c.Primitives, Meshes: c.meshes(), Depth: s.depth, Decals: s.decals, Clusters: cast.Row(s.clusters),
		Offset: primitives.Offset{Fade: float32(s.offset), ByBand: s.offsetByBand},
	}}
}

func (c *Config) meshes() int { return min(max(c.Primitives, 1), compute.MaxMeshes) }

// checkStage refuses settings that would have nothing to act on.
func (c *Config) checkStage() error {
	s := c.own.stage
	for _, need := range []struct {
		flag  string
		least int
	}{
		{"depth", s.depth * min(s.depth-1, 1)}, {"decals", s.decals}, {"clusters", min(s.clusters, 1)},
		{"offset", oneIf(s.offset != 0)}, {"cull", oneIf(s.cull > 0)}, {"animated", oneIf(c.own.animated.amount > 0)},
	} {
		if c.Primitives < need.least {
			return fmt.Errorf("--%s needs --primitives %d or more", need.flag, need.least)
		}
	}
	if bands, _ := parseBands(s.bands); !c.hostCopy && slices.ContainsFunc(bands, func(b primitives.Band) bool { return b.Every > 1 }) {
		return fmt.Errorf("--bands %s holds positions back, which needs the host copy: drop --host-copy=false, or give each band the period 1", s.bands)
	}
	if s.offsetByBand && (s.offset == 0 || s.bands == "") {
		return fmt.Errorf("--offset-by-band needs --offset and --bands")
	}
	return nil
}

func oneIf(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// setStage gives the scene its bands, and returns the culling, which looks along x from the first
// viewer, with z up.
func (c *Config) setStage(scene *primitives.Scene) (*compute.Culling, error) {
	s := c.own.stage
	if c.custom != nil {
		return nil, nil
	}
	viewers, err := parseViewers(s.viewers)
	if err == nil {
		err = scene.SetViewers(viewers...)
	}
	if err == nil && s.bands != "" {
		bands, _ := parseBands(s.bands)
		err = scene.SetBands(bands...)
	}
	if err != nil || s.cull == 0 {
		return nil, err
	}
	const cubeIndices, aspect, nearShare = 36, 16.0 / 9, 0.01
	eye, far := viewers[0], float32(s.cull)
	culling := &compute.Culling{ByMobility: s.byMobility, View: compute.View{Eye: eye, MaxDistance: far}}
	for mesh := range uint32(c.meshes()) {
		culling.Meshes = append(culling.Meshes, compute.Mesh{IndexCount: cubeIndices, FirstIndex: mesh * cubeIndices})
	}
	if s.fov > 0 {
		camera := mgl32.LookAtV(mgl32.Vec3{}, mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 0, 1}).Mul4(mgl32.Translate3D(eye.Mul(-1).Elem()))
		culling.View.ViewProjection = compute.VulkanClip().Mul4(mgl32.Perspective(mgl32.DegToRad(float32(s.fov)), aspect, nearShare*far, 2*far)).Mul4(camera)
	}
	return culling, nil
}

const farthest = 1e9

func parseViewers(text string) (viewers []mgl32.Vec3, err error) {
	numbers, err := parseNumbers(text, -farthest, farthest)
	if err != nil {
		return nil, err
	}
	if len(numbers)%3 != 0 || len(numbers) > 3*primitives.MaxViewers {
		return nil, fmt.Errorf("%q is not x,y,z for each of 1 to %d viewers", text, primitives.MaxViewers)
	}
	for v := range slices.Chunk(numbers, 3) {
		viewers = append(viewers, mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])})
	}
	return viewers, nil
}

// parseBands reads distances, each perhaps with its period, as in "100,250:8". The periods are
// otherwise 2, 4 and 8, and the fade falls in even steps to nothing at the last band.
func parseBands(text string) (bands []primitives.Band, err error) {
	items := strings.Split(text, ",")
	for i, item := range items {
		distance, period, _ := strings.Cut(strings.TrimSpace(item), ":")
		from, err := keyfile.ParseNumber(distance, 0, farthest)
		if err != nil {
			return nil, err
		}
		every, err := parseWhole(cmp.Or(period, fmt.Sprint(2<<min(i, 2))), 1, 8)
		if err != nil {
			return nil, err
		}
		bands = append(bands, primitives.Band{Distance: float32(from), Every: every, Fade: 1 - float32(i+1)/float32(len(items))})
	}
	return bands, primitives.NewScene().SetBands(bands...)
}

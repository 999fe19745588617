package compute

import (
	"hash/crc32"
	"math"
	"math/bits"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/throng/throng/primitives"
)

func philox(c [4]uint32, seed uint64) [4]uint32 {
	k0, k1 := uint32(seed), uint32(seed>>32)
	for range 10 {
		high0, low0 := bits.Mul32(0xd2511f53, c[0])
		high1, low1 := bits.Mul32(0xcd9e8d57, c[2])
		c = [4]uint32{high1 ^ c[1] ^ k0, low1, high0 ^ c[3] ^ k1, low0}
		k0, k1 = k0+0x9e3779b9, k1+0xbb67ae85
	}
	return c
}

// streamFor is the model of randomFor and nextUint.
func streamFor(seed uint64, frame int, pass string, slot int) func() uint32 {
	drawn := uint32(0)
	return func() uint32 {
		drawn++
		return philox([4]uint32{(drawn - 1) / 4, uint32(slot), uint32(frame), crc32.ChecksumIEEE([]byte(pass))}, seed)[(drawn-1)%4]
	}
}

// The answers are those that Random123 publishes.
func TestTheModelIsPhilox(t *testing.T) {
	for _, known := range []struct {
		counter, want [4]uint32
		key           uint64
	}{
		{want: [4]uint32{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}},
		{[4]uint32{0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}, [4]uint32{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}, 0x299f31d0a4093822},
	} {
		if got := philox(known.counter, known.key); got != known.want {
			t.Errorf("got %x, want %x", got, known.want)
		}
	}
}

type draws struct {
	Whole           [6]uint32
	Uniform, Normal float32
}

const drawingActors, drawingFrames = 1 << 14, 8

// drawn is by frame, and then by actor. It has that for each of two passes.
func drawn(t *testing.T, seed uint64) (byPass [2][]draws) {
	options := Options{Agents: &Agents{Alive: drawingActors, Seed: seed}}
	names := []string{"first", "second"}
	for _, name := range names {
		options.Buffers = append(options.Buffers, BufferOf[draws](name, primitives.Actors))
		options.Passes = append(options.Passes, agentsPass(t, name, `struct Draws { uint whole[6]; float even, normal; };
			layout(set = 1, binding = 0) buffer All { Draws all[]; };`, `Random r = randomFor(id);
			for (uint i = 0; i < 6; i++) all[id].whole[i] = nextUint(r);
			all[id].even = nextFloat(r);
			all[id].normal = nextNormal(r);`, name))
	}
	r := startRig(t, openDevice(t), options, roomFor(t, drawingActors, 0))
	for frame := range drawingFrames {
		r.step()
		for pass, name := range names {
			all, err := ReadBuffer[draws](t.Context(), r.Pipeline, name)
			must(t, err)
			for slot, d := range all {
				next := streamFor(seed, frame, name, slot)
				if want := [...]uint32{next(), next(), next(), next(), next(), next()}; d.Whole != want {
					t.Fatalf("%s, frame %d, actor %d: got %x, want %x", name, frame, slot, d.Whole, want)
				}
			}
			byPass[pass] = append(byPass[pass], all...)
		}
	}
	return byPass
}

func column(all []draws, of func(draws) float64) []float64 {
	values := make([]float64, len(all))
	for i, d := range all {
		values[i] = of(d)
	}
	return values
}

// expectEven takes values that should be even from 0 to 1, and fails for a χ² that is too large or too small, one time in 5,000 by chance.
func expectEven(t *testing.T, what string, values []float64) {
	t.Helper()
	const bins = 256
	counts := make([]float64, bins)
	for _, v := range values {
		counts[int(v*bins)]++
	}
	square := stat.ChiSquare(counts, slices.Repeat([]float64{float64(len(values)) / bins}, bins))
	p := distuv.ChiSquared{K: bins - 1}.Survival(square)
	if t.Logf("%s: χ² is %.0f with %d degrees of freedom, p %.3f", what, square, bins-1, p); p < 1e-4 || p > 1-1e-4 {
		t.Fail()
	}
}

func TestRandomNumbersAreEvenAndUnrelated(t *testing.T) {
	const seed = 1<<40 + 1
	passes, nextSeed := drawn(t, seed), drawn(t, seed+1)
	first := func(d draws) float64 { return float64(d.Whole[0]) / (1 << 32) }
	values := column(passes[0], first)
	expectEven(t, "high bits", values)
	expectEven(t, "low bits", column(passes[0], func(d draws) float64 { return float64(d.Whole[0]%256) / 256 }))
	expectEven(t, "nextFloat", column(passes[0], func(d draws) float64 { return float64(d.Uniform) }))
	expectEven(t, "nextNormal", column(passes[0], func(d draws) float64 { return distuv.UnitNormal.CDF(float64(d.Normal)) }))
	for what, others := range map[string][]float64{
		"the next actor": values[1:], "the next frame": values[drawingActors:], "the next pass": column(passes[1], first), "the next seed": column(nextSeed[0], first),
		"the next draw": column(passes[0], func(d draws) float64 { return float64(d.Whole[1]) / (1 << 32) }),
	} {
		correlation := stat.Correlation(values[:len(others)], others, nil)
		if t.Logf("with %s: a correlation of %.4f", what, correlation); math.Abs(correlation) > 4/math.Sqrt(float64(len(others))) {
			t.Fail()
		}
		var pairs []float64
		for i, other := range others {
			pairs = append(pairs, (math.Floor(16*values[i])+other)/16)
		}
		expectEven(t, "pairs with "+what, pairs)
	}
}

// In each frame an actor bears a child and dies, each by its own chance. That is a Galton-Watson process.
func TestABirthAndDeathProcessMatchesItsFormula(t *testing.T) {
	const seeds, founders, frames, birth, death = 200, 100, 20, 0.12, 0.1
	device := openDevice(t)
	pass := agentsPass(t, "live", "", "Random r = randomFor(id); if (nextFloat(r) < 0.12) giveBirth(id, vec3(0)); if (nextFloat(r) < 0.1) killActor(id);")
	var sizes []float64
	for seed := range uint64(seeds) {
		p, err := New(device, roomFor(t, 512, 0), Options{Agents: &Agents{Alive: founders, Seed: seed}, Passes: []Pass{pass}})
		must(t, err)
		for range frames + 1 { // the last shows what the others did
			must(t, p.Step(t.Context(), dt))
		}
		must(t, p.Flush(t.Context()))
		sizes = append(sizes, float64(p.Census().Alive))
		must(t, p.Close())
	}
	growth, spread := 1+birth-death, birth*(1-birth)+death*(1-death)
	wantMean := founders * math.Pow(growth, frames)
	wantVariance := founders * spread * math.Pow(growth, frames-1) * (math.Pow(growth, frames) - 1) / (growth - 1)
	mean, variance := stat.MeanVariance(sizes, nil)
	t.Logf("the mean is %.1f against %.1f, and the variance %.0f against %.0f", mean, wantMean, variance, wantVariance)
	if math.Abs(mean-wantMean) > 3*math.Sqrt(wantVariance/seeds) || math.Abs(variance/wantVariance-1) > 3*math.Sqrt(2.0/(seeds-1)) {
		t.Fail()
	}
}

package compute

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng/throng/vk"
)

func randomWords(random *rand.Rand, count int) []uint32 {
	words := make([]uint32, count)
	for i := range words {
		words[i] = random.Uint32()
	}
	return words
}

func TestWritesArriveInTheirOrder(t *testing.T) {
	const size = 50_000
	forEach(t, []Upload{Scatter}, func(t *testing.T, device *vk.Device, options Options) {
		random := rand.New(rand.NewPCG(1, 2))
		want := randomWords(random, size)
		options.Buffers = []Buffer{{Name: "table", Words: size, Data: slices.Clone(want)}}
		r := newRig(t, device, options, 1)
		for _, burst := range []struct{ writes, longest, within int }{
			{0, 0, 0}, {3, 8, 10}, {3, 8, size}, {2000, 8, size}, {50, 4, 60}, {1, size, size}, {20, size / 2, size},
		} {
			for range options.InFlight + 1 {
				for range burst.writes {
					words := randomWords(random, random.IntN(burst.longest+1))
					offset := random.IntN(burst.within - len(words) + 1)
					must(t, r.WriteAt("table", offset, words))
					copy(want[offset:], words)
				}
				r.step()
			}
			if !slices.Equal(r.words("table"), want) {
				t.Fatalf("the buffer differs after %+v", burst)
			}
		}
	})
}

func TestStagingForWritesIsKeptOnlyWhileItIsUsed(t *testing.T) {
	const size, manyFrames = 1 << 18, 40
	data := make([]uint32, size)
	r := newRig(t, openDevice(t), Options{InFlight: 2, Buffers: []Buffer{{Name: "table", Words: size, Data: data}}}, 1)
	expectStaging := func(when string, want int) {
		t.Helper()
		if got := r.ring.Device.AllocatedBytes()/(4*size) - 1; got != want {
			t.Fatalf("%s there are %d staging buffers, not %d", when, got, want)
		}
	}
	expectStaging("after loading", 0)
	for frame := range manyFrames {
		must(t, r.Write("table", data))
		must(t, r.Write("table", data))
		r.step()
		expectStaging("amid large writes", min(frame+1, 2))
	}
	for range manyFrames {
		must(t, r.Write("table", data[:size/100]))
		r.step()
	}
	expectStaging("after small writes", 0)
}

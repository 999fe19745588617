package barrier

import (
	"math/rand/v2"
	"testing"

	"github.com/throng/throng/vk"
)

const readWrite = vk.KernelRead | vk.KernelWrite

func TestBarriersAreNoMoreThanNeeded(t *testing.T) {
	var buffer History
	for i, step := range []struct{ access, from vk.Access }{
		{vk.CopyWrite, 0}, // a new buffer
		{vk.KernelRead, vk.CopyWrite},
		{vk.KernelRead, 0}, // it is visible already
		{vk.CopyRead, vk.CopyWrite},
		{vk.KernelWrite, vk.CopyWrite | vk.KernelRead | vk.CopyRead},
		{vk.KernelWrite, vk.KernelWrite}, // the hazard that the validation layer misses
		{readWrite, vk.KernelWrite},
		{vk.HostAccess, vk.KernelWrite}, // a fence alone is not enough
		{vk.HostAccess, 0},
		{vk.CopyWrite, readWrite},
	} {
		wantTo := step.access
		if step.from == 0 {
			wantTo = 0
		}
		if from, to := Derive(Use{&buffer, step.access}); from != step.from || to != wantTo {
			t.Errorf("step %d: got %05b to %05b, want %05b to %05b", i, from, to, step.from, wantTo)
		}
	}
}

func TestOneBufferListedTwice(t *testing.T) {
	var buffer History
	Derive(Use{&buffer, vk.KernelWrite}, Use{&buffer, vk.KernelRead})
	if from, _ := Derive(Use{&buffer, vk.KernelRead}); from != vk.KernelWrite {
		t.Errorf("a read after that waits for %05b, not for the write", from)
	}
}

// Each pass must be ordered after the last write to its buffers and, if it writes, after every
// read since, by some barrier between the two.
func TestEveryHazardIsCovered(t *testing.T) {
	type pass struct {
		access   [3]vk.Access
		from, to vk.Access
	}
	kinds := []vk.Access{0, 0, vk.CopyRead, vk.CopyWrite, vk.KernelRead, vk.KernelWrite, readWrite, vk.HostAccess}
	random := rand.New(rand.NewPCG(1, 1))
	var buffers [3]History
	var passes []pass
	for now := range 2000 {
		var p pass
		var uses []Use
		for b := range buffers {
			if p.access[b] = kinds[random.IntN(len(kinds))]; p.access[b] != 0 {
				uses = append(uses, Use{&buffers[b], p.access[b]})
			}
		}
		p.from, p.to = Derive(uses...)
		passes = append(passes, p)

		for b, access := range p.access {
			for then := now - 1; then >= 0 && access != 0; then-- {
				earlier := passes[then].access[b] &^ vk.HostAccess
				if access&writes == 0 {
					earlier &= writes
				}
				var reached vk.Access
				for _, between := range passes[then+1:] {
					if between.from&earlier == earlier {
						reached |= between.to
					}
				}
				if earlier != 0 && reached&access != access {
					t.Fatalf("buffer %d: pass %d (%05b) is not ordered after pass %d (%05b)", b, now, access, then, earlier)
				}
				if earlier&writes != 0 {
					break
				}
			}
		}
	}
}

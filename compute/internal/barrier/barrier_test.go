package barrier

import (
	"math/rand/v2"
	"testing"

	"github.com/throng/throng/vk"
)

const readWrite = vk.KernelRead | vk.KernelWrite

func TestEachHazardHasItsBarrier(t *testing.T) {
	var timeline Timeline
	var buffer History
	for i, step := range []struct{ access, from, to vk.Access }{
		{vk.CopyWrite, 0, 0}, // a new buffer
		{vk.KernelRead, vk.CopyWrite, vk.KernelRead | copies},
		{vk.KernelRead, 0, 0}, // it is visible already
		{vk.CopyRead, 0, 0},   // by the widened barrier
		{vk.KernelWrite, vk.CopyWrite | vk.KernelRead | vk.CopyRead, vk.KernelWrite | copies},
		{vk.KernelWrite, vk.KernelWrite, vk.KernelWrite}, // the hazard that the validation layer misses
		{readWrite, vk.KernelWrite, readWrite},
		{vk.HostAccess, vk.KernelWrite, vk.HostAccess}, // a fence alone is not enough
		{vk.HostAccess, 0, 0},
		{vk.CopyWrite, readWrite, copies},
	} {
		if from, to := timeline.Derive(Use{&buffer, step.access}); from != step.from || to != step.to {
			t.Errorf("step %d: got %05b to %05b, want %05b to %05b", i, from, to, step.from, step.to)
		}
	}
}

func TestOneBufferListedTwice(t *testing.T) {
	var timeline Timeline
	var buffer History
	timeline.Derive(Use{&buffer, vk.KernelWrite}, Use{&buffer, vk.KernelRead})
	if from, _ := timeline.Derive(Use{&buffer, vk.KernelRead}); from != vk.KernelWrite {
		t.Errorf("a read after that waits for %05b, not for the write", from)
	}
}

func TestARunOfClearsTakesOneBarrier(t *testing.T) {
	var timeline Timeline
	var buffers [4]History
	for i, access := range []vk.Access{vk.KernelRead, vk.KernelWrite, vk.IndirectRead, vk.CopyRead} {
		timeline.Derive(Use{&buffers[i], access})
	}
	for i := range buffers {
		if from, _ := timeline.Derive(Use{&buffers[i], vk.CopyWrite}); (from != 0) != (i == 0) {
			t.Errorf("clear %d waits for %07b", i, from)
		}
	}
}

type pass struct {
	access   [5]vk.Access // by buffer
	from, to vk.Access
	forgot   bool // came after it, so its barrier and those before may never have run
}

// hasHazard looks for a write to one of the last pass's buffers, or if it writes a read since, that no barrier orders before it.
func hasHazard(passes []pass) bool {
	now := len(passes) - 1
	for b, access := range passes[now].access {
		for then := now - 1; then >= 0 && access != 0; then-- {
			earlier := passes[then].access[b] &^ vk.HostAccess
			if access&writes == 0 {
				earlier &= writes
			}
			for kind := range each(earlier) {
				var reached vk.Access
				for _, between := range passes[then+1:] {
					if between.forgot {
						reached = 0
					} else if between.from&(1<<kind) != 0 {
						reached |= between.to
					}
				}
				if reached&access != access {
					return true
				}
			}
			if earlier&writes != 0 {
				break
			}
		}
	}
	return false
}

func TestThereIsABarrierJustWhereThereIsAHazard(t *testing.T) {
	accesses := []vk.Access{vk.CopyRead, vk.CopyWrite, vk.KernelRead, vk.KernelWrite, readWrite, vk.HostAccess, vk.IndirectRead | vk.KernelRead, vk.OutsideRead}
	random := rand.New(rand.NewPCG(1, 1))
	var timeline Timeline
	var buffers [len(pass{}.access)]History
	var passes []pass
	for now := range 5000 {
		var p pass
		var uses []Use
		for b := range buffers {
			if random.IntN(3) == 0 {
				p.access[b] = accesses[random.IntN(len(accesses))]
				uses = append(uses, Use{&buffers[b], p.access[b]})
			}
		}
		passes = append(passes, p)
		last, needed := &passes[now], hasHazard(passes)
		if last.from, last.to = timeline.Derive(uses...); hasHazard(passes) || (last.from != 0) != needed {
			t.Fatalf("pass %d (%07b) got the barrier %07b to %07b; it needs one: %v", now, p.access, last.from, last.to, needed)
		}
		if last.forgot = random.IntN(50) == 0; last.forgot {
			timeline.Forget()
		}
	}
}

package chooser

import (
	"math/rand/v2"
	"testing"
	"time"
)

const options = 5

type costs [options]time.Duration

// A bench runs a chooser on made-up costs with 10% noise, a hitch in every fiftieth frame, and a
// dear first frame after each switch.
type bench struct {
	*Chooser
	random *rand.Rand
	last   int
	sent   [options]int
}

func newBench() *bench {
	return &bench{Chooser: New(Rules{Warmup: 2, First: options - 1}), random: rand.New(rand.NewPCG(3, 4))}
}

// run returns how often each option was used, and the cost before noise.
func (b *bench) run(frames int, load Load, c costs, n int) (used [options]int, total time.Duration) {
	for range frames {
		option := b.Choose(load, n)
		cost := float64(c[option]) * (0.9 + 0.2*b.random.Float64())
		if option != b.last || b.random.IntN(50) == 0 {
			cost *= 10
		}
		b.Observe(time.Duration(cost), b.sent[option])
		b.last = option
		used[option]++
		total += c[option]
	}
	return used, total
}

var few, many = Load{3000, 3e6}, Load{3e6, 3e6}

func TestFindsTheCheapestWithinTheWarmup(t *testing.T) {
	for best := range options {
		b, c := newBench(), costs{5000, 2000, 1500, 90000, 7000}
		c[best] = 1000
		b.run(30, few, c, options)
		if used, _ := b.run(200, few, c, options); used[best] != 200 {
			t.Errorf("with %d the cheapest, used %v", best, used)
		}
	}
}

func TestRetrialsCostLittle(t *testing.T) {
	const frames = 100_000
	if _, total := newBench().run(frames, few, costs{200_000, 1000, 1300, 8000, 7000}, options); total > frames*1040 {
		t.Errorf("a frame cost %v on average, and the best costs 1µs", total/frames)
	}
}

func TestRemembersEachLoad(t *testing.T) {
	b, sparse, dense := newBench(), costs{9000, 3000, 1000, 2000, 7000}, costs{9000, 30000, 90000, 20000, 12000}
	b.run(30, few, sparse, options)
	b.run(30, many, dense, options)
	for range 20 {
		first, _ := b.run(2, Load{3300, 3e6}, sparse, options)
		second, _ := b.run(2, many, dense, options)
		if first[2] != 2 || second[0] != 2 {
			t.Fatalf("used %v and %v", first, second)
		}
	}
}

func TestFollowsCostsThatChangeUnderOneLoad(t *testing.T) {
	b := newBench()
	b.run(100, few, costs{5000, 1500, 1000, 4000, 7000}, options)
	changed := costs{5000, 500, 1000, 4000, 7000}
	b.run(400, few, changed, options)
	if used, _ := b.run(100, few, changed, options); used[1] < 90 {
		t.Errorf("used %v", used)
	}
}

func TestDropsAnOptionThatIsGone(t *testing.T) {
	b, c := newBench(), costs{5000, 2000, 3000, 1000, 7000}
	b.run(30, few, c, 4)
	if used, _ := b.run(100, few, c, 3); used[3] != 0 || b.Best(3) != 1 {
		t.Errorf("used %v, and the best is %d", used, b.Best(3))
	}
}

func TestASkippedOptionNeverRuns(t *testing.T) {
	b, c, asked := newBench(), costs{5000, 100, 1500, 9000, 7000}, 0
	b.run(100, few, c, options) // the best under this load would start the next
	b.Fallback, b.Skip = 2, func(option int) bool { asked++; return option == 1 }
	if used, _ := b.run(1000, many, c, options); used[1] > 0 || used[2] < 900 || asked > 20 {
		t.Errorf("used %v, and asked %d times", used, asked)
	}
}

func TestEqualCostsGoToTheFewerBytes(t *testing.T) {
	const light, frames = 2, 10_000
	b := newBench()
	b.sent = [options]int{1e7, 1e7, 1e5, 1e7, 1e7}
	if used, _ := b.run(frames, few, costs{1000, 1000, 1000, 1000, 1000}, options); used[light] < frames*0.85 {
		t.Errorf("used %v", used)
	}
	if used, _ := b.run(frames, many, costs{1000, 700, 1000, 1000, 1000}, options); used[1] < frames*0.85 {
		t.Errorf("with a heavy one that is plainly faster, used %v", used)
	}
}

func TestNoTrialIsAKnownHitch(t *testing.T) {
	const ms = time.Millisecond
	b := newBench()
	b.SendsAll[0] = true
	sparse := costs{40 * ms, 20 * ms, 2500 * time.Microsecond, 9 * ms, 2 * ms}
	b.run(30, few, sparse, options)
	if used, _ := b.run(100_000, few, sparse, options); used[0]+used[1]+used[3] > 0 || used[2] == 0 {
		t.Errorf("under the same load, used %v", used)
	}
	more := Load{3 * few.Changed, few.Total}
	if used, _ := b.run(1000, more, costs{40 * ms, 60 * ms, 7 * ms, 27 * ms, 6 * ms}, options); used[0]+used[1]+used[3] > 0 {
		t.Errorf("under a new load, used %v", used)
	}
	// Sending everything costs no more when everything changes, so now it is worth a trial.
	if used, _ := b.run(100, many, costs{40 * ms, 9000 * ms, 900 * ms, 4000 * ms, 800 * ms}, options); used[0] < 80 || used[1] > 0 {
		t.Errorf("under a full load, used %v", used)
	}
}

// Package parallel is a parallel for that suits jobs of a few microseconds, and does not allocate.
package parallel

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"time"

	"golang.org/x/sys/cpu"

	"github.com/throng/throng/internal/clock"
)

const (
	// maxWorkers, the caller among them, is about where memory and not the cores becomes the limit.
	maxWorkers = 8
	// minTasks is where a job pays for waking a worker, and for the cache lines that then pass between
	// cores: about 8,000 items of a [Split].
	minTasks = 12
	// tasksPerWorker is the fewest that make one more worker worth having.
	tasksPerWorker = 4
	// spinTime is how long a worker stays awake after its last task: enough to bridge the batches and
	// the upload of one frame, and a small share of a frame at 60 Hz.
	spinTime = time.Millisecond
	// yieldsPerGosched spaces out the calls to Go's scheduler, which may move a worker to another core.
	yieldsPerGosched = 32
)

// A Job is tasks that are independent of each other.
type Job interface{ Do(task int) }

// A Pool runs one job at a time. Its workers start on demand and end by themselves, so it needs no
// closing. It must not be copied.
type Pool struct {
	worker  func() // kept, as making it allocates
	workers atomic.Int32

	_   cpu.CacheLinePad // workers poll what follows
	job Job
	// The tasks from the low half to the high half are unclaimed. The caller takes them from the front
	// and workers from the back, so successive jobs over the same data find it in the same caches.
	unclaimed  atomic.Uint64
	unfinished atomic.Int32
	panicked   atomic.Pointer[error]
	_          cpu.CacheLinePad
}

// WouldSplit reports whether so many tasks are worth sharing.
func WouldSplit(tasks int) bool { return tasks >= minTasks }

// Run returns when every task is done. The caller works too, and starts with task 0. Tasks go to
// whoever is free, so a worker that is slow to wake delays nothing.
// If the job is small or not to be split, the caller does them all, in order.
func (p *Pool) Run(job Job, tasks int, split bool) {
	if !split || !WouldSplit(tasks) {
		for task := range tasks {
			job.Do(task)
		}
		return
	}
	p.job = job
	p.unfinished.Store(int32(tasks))
	p.unclaimed.Store(uint64(tasks)<<32 | 1)
	p.wake(tasks)
	done := int32(0)
	for task, ok := 0, true; ok; task, ok = p.claim(false) {
		p.do(task)
		done++
	}
	p.unfinished.Add(-done)
	for spins := 1; !spin(spins, func() bool { return p.unfinished.Load() == 0 }); {
		spins++
	}
	p.job = nil
	if p.panicked.Load() != nil {
		panic(*p.panicked.Swap(nil)) //nolint:forbidigo // it only passes one on
	}
}

// do keeps a panic for the caller of Run. On a worker nobody could recover from it, and a host in C would abort.
func (p *Pool) do(task int) {
	defer func() {
		if cause := recover(); cause != nil {
			err := fmt.Errorf("%v\n%s", cause, debug.Stack())
			p.panicked.Store(&err)
		}
	}()
	p.job.Do(task)
}

func (p *Pool) wake(tasks int) {
	wanted := min(tasks/tasksPerWorker, maxWorkers) - 1
	if int(p.workers.Load()) >= wanted {
		return
	}
	missing := min(wanted, runtime.GOMAXPROCS(0)-1) - int(p.workers.Load())
	if missing <= 0 {
		return
	}
	if p.worker == nil {
		p.worker = p.work
	}
	p.workers.Add(int32(missing))
	for range missing {
		go p.worker()
	}
	// Go holds the newest goroutine back for this core, which is about to be busy. This takes that place.
	go func() {}()
}

func (p *Pool) claim(fromBack bool) (task int, ok bool) {
	for {
		was := p.unclaimed.Load()
		first, end := int(uint32(was)), int(was>>32)
		switch {
		case first >= end:
			return 0, false
		case fromBack && p.unclaimed.CompareAndSwap(was, was-1<<32):
			return end - 1, true
		case !fromBack && p.unclaimed.CompareAndSwap(was, was+1):
			return first, true
		}
	}
}

func (p *Pool) hasTasks() bool {
	tasks := p.unclaimed.Load()
	return uint32(tasks) < uint32(tasks>>32)
}

func (p *Pool) work() {
	defer p.workers.Add(-1)
	debug.SetPanicOnFault(true) // a job may read a C caller's memory
	for spins, busy := 1, clock.Now(); clock.Since(busy) < spinTime; spins++ {
		if !spin(spins, p.hasTasks) {
			continue
		}
		done := int32(0)
		for task, ok := p.claim(true); ok; task, ok = p.claim(true) {
			p.do(task)
			done++
		}
		p.unfinished.Add(-done)
		spins, busy = 0, clock.Now()
	}
}

// spin polls for about as long as a yield takes, and then gives way: to the driver's threads, which
// the frame may be waiting for, and now and then to other goroutines.
func spin(spins int, ready func() bool) bool {
	const polls = 256
	for range polls {
		if ready() {
			return true
		}
	}
	if YieldThread(); spins%yieldsPerGosched == 0 {
		runtime.Gosched()
	}
	return false
}

package parallel

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

type jobFunc func(task int)

func (f jobFunc) Do(task int) { f(task) }

func TestEveryItemIsDoneOnce(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(maxWorkers))
	var pool Pool
	for round := range 600 {
		items := Split(round * 37)
		visits := make([]int, items)
		pool.Run(jobFunc(func(task int) {
			for from, to := items.Range(task); from < to; from++ {
				visits[from]++
			}
		}), items.Tasks(), round%5 > 0)
		if at := slices.IndexFunc(visits, func(n int) bool { return n != 1 }); at >= 0 {
			t.Fatalf("item %d of %d was done %d times", at, items, visits[at])
		}
	}
}

func TestWorkersJoinInAndThenEnd(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	var pool Pool
	for range 2 {
		last := make(chan struct{})
		pool.Run(jobFunc(func(task int) {
			switch task {
			case 0: // the caller's, so only a worker can end it
				<-last
			case minTasks - 1:
				close(last)
			}
		}), minTasks, true)
		for deadline := time.Now().Add(time.Minute); pool.workers.Load() > 0; time.Sleep(spinTime) {
			if time.Now().After(deadline) {
				t.Fatal("a worker is still awake")
			}
		}
	}
}

func TestAWorkersPanicReachesTheCaller(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	var pool Pool
	run := func(job jobFunc) (cause string) {
		defer func() { cause = fmt.Sprint(recover()) }()
		pool.Run(job, minTasks, true)
		return ""
	}
	begun, none := make(chan struct{}), []int{}
	cause := run(func(task int) {
		switch task {
		case 0: // the caller's, so a worker has the last
			<-begun
		case minTasks - 1:
			close(begun)
			none[task]++
		}
	})
	if !strings.Contains(cause, "out of range") {
		t.Errorf("got %s", cause)
	}
	if cause := run(func(int) {}); cause != "<nil>" {
		t.Errorf("the next job got %s", cause)
	}
}

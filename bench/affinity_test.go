package bench

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// pinWorkers gives each compute worker of a process's lavapipe a core of its own, once they have started.
func pinWorkers(pid int) error {
	var allowed unix.CPUSet
	if err := unix.SchedGetaffinity(pid, &allowed); err != nil {
		return err
	}
	for deadline := time.Now().Add(10 * time.Second); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		workers := computeWorkers(pid)
		if len(workers) == 0 {
			continue
		}
		if len(workers) > allowed.Count() {
			return fmt.Errorf("lavapipe has %d workers for %d cores", len(workers), allowed.Count())
		}
		for core := 0; len(workers) > 0; core++ {
			if !allowed.IsSet(core) {
				continue
			}
			var one unix.CPUSet
			one.Set(core)
			if err := unix.SchedSetaffinity(workers[0], &one); err != nil {
				return err
			}
			workers = workers[1:]
		}
		return nil
	}
	return fmt.Errorf("found no lavapipe workers in process %d", pid)
}

// computeWorkers is empty until all are there. They have no names: lavapipe starts its rasterizer's
// threads, then as many workers, and then the thread of its shader cache.
func computeWorkers(pid int) []int {
	folder := fmt.Sprintf("/proc/%d/task/", pid)
	entries, _ := os.ReadDir(folder)
	var threads, workers []int
	for _, entry := range entries {
		if thread, err := strconv.Atoi(entry.Name()); err == nil {
			threads = append(threads, thread)
		}
	}
	slices.Sort(threads)
	rasterizers := 0
	for _, thread := range threads {
		name, _ := os.ReadFile(folder + strconv.Itoa(thread) + "/comm")
		switch {
		case strings.HasPrefix(string(name), "llvmpipe-"):
			rasterizers++
		case strings.Contains(string(name), "disk$") && len(workers) == rasterizers:
			return workers
		case rasterizers > 0:
			workers = append(workers, thread)
		}
	}
	return nil
}

package bench

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/throng/throng/scenarios"
)

func residentMiB(b *testing.B) float64 {
	text, err := os.ReadFile("/proc/self/statm")
	must(b, err)
	var size, resident int
	_, err = fmt.Sscan(string(text), &size, &resident)
	must(b, err)
	return float64(resident*os.Getpagesize()) / (1 << 20)
}

// BenchmarkSoak marches for 1M frames, with deaths and reinforcements all the way, and writes their rows.
func BenchmarkSoak(b *testing.B) {
	config := configure(b, "march", "actors=2000 death-rate=0.5 reinforce-every=10 warmup=20000 frames=1000000 csv="+os.DevNull)
	var warm, peak float64
	result, err := scenarios.Run(b.Context(), config, scenarios.Options{Progress: func(done, _ int) {
		if done == config.Warmup {
			debug.FreeOSMemory() // or the garbage of setting up, going meanwhile, could hide a leak
			warm = residentMiB(b)
		} else if done > config.Warmup && done%10_000 == 0 {
			peak = max(peak, residentMiB(b))
		}
	}})
	must(b, err)
	b.Logf("%.0f actors died and were replaced", result.Metrics.Of("deaths").Mean*float64(config.Frames))
	atMost(b, "MiB of growth", peak-warm, 8)
}

// BenchmarkReplay plays 10,000 ids for 100 and for 1,000 frames, in fresh processes.
func BenchmarkReplay(b *testing.B) {
	const few, many = 1_000_000, 10_000_000
	paths, seconds, bytes := map[int]string{few: recording(b, few), many: recording(b, many)}, map[int][]float64{}, map[int][]float64{}
	for b.Loop() {
		for rows, path := range paths {
			took, peak := measureProcess(b, "replay", path)
			seconds[rows], bytes[rows] = append(seconds[rows], took), append(bytes[rows], peak)
		}
	}
	b.Logf("%.2f s and %.2f s", median(seconds[few]), median(seconds[many]))
	atMost(b, "times as long for ten times the rows", median(seconds[many])/median(seconds[few]), 12)
	atMost(b, "bytes for a row, of the whole process at its peak", median(bytes[many])/many, 64)
}

func recording(b *testing.B, rows int) string {
	const ids = 10_000
	file, err := os.Create(filepath.Join(b.TempDir(), "tracks.csv"))
	must(b, err)
	w := bufio.NewWriter(file)
	fmt.Fprintln(w, "frame,id,x,y,z")
	for row := range rows {
		fmt.Fprintf(w, "%d,%d,%.3f,%.3f,%.2f\n", row/ids, row%ids, 1000*rand.Float64(), 1000*rand.Float64(), rand.Float64())
	}
	must(b, errors.Join(w.Flush(), file.Close()))
	return file.Name()
}

// BenchmarkMemoryEstimate holds the need that a run is refused for against the resident memory that it
// takes beyond a run of ten actors.
func BenchmarkMemoryEstimate(b *testing.B) {
	peak := func(settings string) float64 {
		_, bytes := measureProcess(b, strings.Fields("run --warmup 0 --frames 12 "+settings)...)
		return bytes / (1 << 20)
	}
	for b.Loop() {
		least, ratios := peak("move --actors 10"), []float64{}
		for _, settings := range []string{
			"move --actors 4e6 --moved 1%", "move --actors 4e6 --moved 100%", "move --actors 4e6 --moved 100% --upload direct",
			"move --actors 4e6 --rotated 10% --custom-data 10%", "move --actors 2e6 --verify", "move --actors 5e5 --primitives 2 --verify",
			"move --actors 5e5 --primitives 3 --cull 100", "move --actors 1e5 --primitives 2 --clusters 9 --cull 100",
			"march --actors 4e6", "march --actors 4e6 --motion device", "circles --actors 2e6 --frames 1",
			"rts --actors 5e5 --frames 2", "rts --actors 5e5 --frames 2 --motion host", "streaming --actors 2e6 --range 1e6",
		} {
			refusal, _ := exec.CommandContext(b.Context(), "sh", "-c", "ulimit -d 400000; exec "+throng+" run "+settings).CombinedOutput()
			var need float64
			if _, err := fmt.Sscanf(string(refusal), "throng: out of memory: the run needs about %f MiB", &need); err != nil {
				b.Fatalf("%s: %s", settings, refusal)
			}
			ratios = append(ratios, need/(peak(settings)-least))
			b.Logf("%s: %.2f", settings, ratios[len(ratios)-1])
		}
		atLeast(b, "the least estimate, over what was taken", slices.Min(ratios), 0.8)
		atMost(b, "the greatest", slices.Max(ratios), 1.3)
	}
}

// measureProcess runs throng. It polls the peak of resident memory, as the system's own figure starts from the size of this process.
func measureProcess(b *testing.B, arguments ...string) (seconds, peakBytes float64) {
	began, cmd := time.Now(), exec.CommandContext(b.Context(), throng, arguments...)
	must(b, cmd.Start())
	var kilobytes float64
	for {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
		_, line, running := strings.Cut(string(status), "VmHWM:")
		if _, err := fmt.Sscan(line, &kilobytes); !running || err != nil {
			break
		}
		time.Sleep(2 * time.Millisecond)
	}
	must(b, cmd.Wait())
	return time.Since(began).Seconds(), 1024 * kilobytes
}

package bench

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/throng/throng/internal/summaries"
)

const (
	skirmish = "bundle/skirmish.yaml"
	// baseline is the last release that fought each seed in a process of its own, by the rules' second revision.
	baseline = "e669c3e"
)

// buildBaseline needs the repository's history.
func buildBaseline(b *testing.B) string {
	folder := b.TempDir()
	output(b, "sh", "-c", fmt.Sprintf(`git -C .. archive %s | tar -x -C "$0" && go build -C "$0" -o throng ./cmd/throng`, baseline), folder)
	return filepath.Join(folder, "throng")
}

// seconds is the time of a whole process.
func seconds(b *testing.B, program, arguments string) float64 {
	start := time.Now()
	output(b, program, strings.Fields(arguments)...)
	return time.Since(start).Seconds()
}

// BenchmarkBattleBatch holds --battles against the baseline's sweep over seeds, as whole processes.
func BenchmarkBattleBatch(b *testing.B) {
	const swept, onHost, onDevice = 40, 10_000, 3000
	old, folder := buildBaseline(b), b.TempDir()
	scenario, err := filepath.Abs(skirmish)
	must(b, err)
	suite := filepath.Join(folder, "seeds.yaml")
	must(b, os.WriteFile(suite, fmt.Appendf(nil, "{version: 1, scenario: %q, repeat: 1, motion: host, seed: 1..%d}", scenario, swept), 0o600))
	var sweep, host, device []float64
	for b.Loop() {
		sweep = append(sweep, swept/seconds(b, old, fmt.Sprintf("sweep %s --out %s/%d", suite, folder, len(sweep))))
		host = append(host, onHost/seconds(b, throng, fmt.Sprintf("run %s --motion host --battles %d", skirmish, onHost)))
		device = append(device, onDevice/seconds(b, throng, fmt.Sprintf("run %s --motion device --battles %d", skirmish, onDevice)))
	}
	b.Logf("battles in a second: %.1f in the sweep, %.0f on the host, %.0f on the device", median(sweep), median(host), median(device))
	atLeast(b, "the host over the sweep", median(host)/median(sweep), 150)
	atLeast(b, "the device over the sweep", median(device)/median(sweep), 25)
}

// BenchmarkBattleBatchScaling fights ten times the battles.
func BenchmarkBattleBatchScaling(b *testing.B) {
	const few = 1500
	for _, motion := range []string{"host", "device"} {
		b.Run(motion, func(b *testing.B) {
			var times, memory []float64
			for b.Loop() {
				fewSeconds, fewBytes := measureBatch(b, motion, few)
				manySeconds, manyBytes := measureBatch(b, motion, 10*few)
				times, memory = append(times, manySeconds/fewSeconds), append(memory, manyBytes/fewBytes)
			}
			atMost(b, "times as long", median(times), 11)
			atMost(b, "times the memory", median(memory), 1.15)
		})
	}
}

func measureBatch(b *testing.B, motion string, battles int) (seconds, peakBytes float64) {
	return measureProcess(b, "run", skirmish, "--motion", motion, "--battles", fmt.Sprint(battles))
}

// BenchmarkBattleAgainstTheBaseline has 100,000 units, as they approach and once they fight.
func BenchmarkBattleAgainstTheBaseline(b *testing.B) {
	old := buildBaseline(b)
	frameTime := func(program string, warmup int) float64 {
		var summary summaries.Summary
		arguments := fmt.Sprintf("run rts --actors 100000 --in-flight 1 --frames 60 --json - --warmup %d", warmup)
		must(b, json.Unmarshal(output(b, program, strings.Fields(arguments)...), &summary))
		return summary.Metrics.Of("frame_ms").P50
	}
	for name, warmup := range map[string]int{"approach": 5, "fight": 600} {
		b.Run(name, func(b *testing.B) {
			var before, now []float64
			for b.Loop() {
				before, now = append(before, frameTime(old, warmup)), append(now, frameTime(throng, warmup))
			}
			b.Logf("%.1f ms, and the baseline %.1f ms", median(now), median(before))
			atMost(b, "times as long", median(now)/median(before), 1.3)
		})
	}
}

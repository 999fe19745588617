package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/throng/throng/internal/summaries"
)

// A point is a size of the core job.
type point struct{ actors, moved, frames int }

var points = []point{{10_000, 10_000, 1000}, {1e6, 1000, 300}, {1e6, 10_000, 150}, {1e6, 100_000, 60}, {1e6, 1e6, 15}}

func output(b *testing.B, program string, arguments ...string) []byte {
	var complaints bytes.Buffer
	cmd := exec.CommandContext(b.Context(), program, arguments...)
	cmd.Stderr = &complaints
	text, err := cmd.Output()
	if err != nil {
		b.Fatalf("%v: %v\n%s", cmd, err, &complaints)
	}
	return text
}

// summarize runs a scenario in a fresh process, with one frame in flight.
func summarize(b *testing.B, arguments string) (summary summaries.Summary) {
	must(b, json.Unmarshal(output(b, throng, strings.Fields("run "+arguments+" --in-flight 1 --json -")...), &summary))
	return summary
}

// update is the median update_ms, in microseconds.
func (p point) update(b *testing.B, more ...string) (float64, summaries.Device) {
	summary := summarize(b, fmt.Sprintf("move --actors %d --moved %d --frames %d %s", p.actors, p.moved, p.frames, strings.Join(more, " ")))
	return 1000 * summary.Metrics.Of("update_ms").P50, summary.Device
}

// A peer has each run's median frame, by method.
type peer map[string][]float64

func (times peer) run(b *testing.B, program string, p point, device string) {
	for line := range strings.Lines(string(output(b, program, strconv.Itoa(p.actors), strconv.Itoa(p.moved), strconv.Itoa(p.frames), device))) {
		var method string
		var took float64
		if _, err := fmt.Sscan(line, &method, &took); err != nil {
			b.Fatal(err)
		}
		times[method] = append(times[method], took)
	}
}

// best is the fastest method, or the fastest that keeps a copy on the host.
func (times peer) best(hostCopy bool) (took float64, method string) {
	took = math.Inf(1)
	for name, runs := range times {
		if (name != "direct" || !hostCopy) && median(runs) < took {
			took, method = median(runs), name
		}
	}
	return took, method
}

// The peers that targets and the limit are of.
const (
	plainTuned = iota
	plainThreads
)

var peerNames = [...]string{plainTuned: "plain-tuned", plainThreads: "plain-threads", "plain", "wgpu", "wgpu-tuned"}

// A race is every run at one point.
type race struct {
	fresh, reused map[bool][]float64 // Throng's, by whether it keeps a host copy
	peers         [len(peerNames)]peer
}

// BenchmarkPeers runs Throng and its peers in turn at each point. A figure is the median of the runs' medians.
func BenchmarkPeers(b *testing.B) {
	races := make([]race, len(points))
	for i := range races {
		races[i] = race{map[bool][]float64{}, map[bool][]float64{}, [...]peer{{}, {}, {}, {}, {}}}
	}
	var device summaries.Device
	for b.Loop() {
		for i, p := range points {
			for _, hostCopy := range []bool{false, true} {
				flag, r := fmt.Sprintf("--host-copy=%t", hostCopy), &races[i]
				var fresh, reused float64
				fresh, device = p.update(b, flag)
				reused, _ = p.update(b, flag, "--reused 5%")
				r.fresh[hostCopy], r.reused[hostCopy] = append(r.fresh[hostCopy], fresh), append(r.reused[hostCopy], reused)
			}
			for j, name := range peerNames {
				races[i].peers[j].run(b, "../bin/peer-"+name, p, device.Name)
			}
		}
	}
	b.Logf("%s (%s), %s; in µs", device.Name, device.Type, device.Driver)
	for _, target := range []struct {
		hostCopy bool
		mean     float64
	}{{false, 1.1}, {true, 1.15}} {
		ratios := compare(b, races, target.hostCopy)
		atLeast(b, "times as fast as tuned C", stat.GeometricMean(ratios[plainTuned], nil), target.mean)
		atLeast(b, "and at the worst point", slices.Min(ratios[plainTuned]), 0.8)
		b.Logf("share of the limit, tuned C with one thread or two: %.2f", shareOfTheLimit(ratios[plainTuned], ratios[plainThreads]))
	}
}

func shareOfTheLimit(oneThread, twoThreads []float64) float64 {
	shares := make([]float64, len(points))
	for i := range shares {
		shares[i] = min(oneThread[i], twoThreads[i])
	}
	return stat.GeometricMean(shares, nil)
}

// compare logs a table, and returns how many times as fast as each peer Throng is at each point.
func compare(b *testing.B, races []race, hostCopy bool) (ratios [len(peerNames)][]float64) {
	b.Logf("--host-copy=%t", hostCopy)
	var reuse []float64
	for i, r := range races {
		own, reused := median(r.fresh[hostCopy]), median(r.reused[hostCopy])
		row := fmt.Sprintf("%7d/%-7d throng %4.0f, reused %4.0f", points[i].actors, points[i].moved, own, reused)
		for j, name := range peerNames {
			took, method := r.peers[j].best(hostCopy)
			ratios[j] = append(ratios[j], took/own)
			row += fmt.Sprintf(" | %s %5.0f %-11s %.2f", name, took, method, took/own)
		}
		reuse = append(reuse, reused/own)
		b.Log(row)
	}
	for j, name := range peerNames {
		b.Logf("times as fast as %s, as a geometric mean: %.2f", name, stat.GeometricMean(ratios[j], nil))
	}
	atMost(b, "times as long with 5% of the slots reused", stat.GeometricMean(reuse, nil), 1.15)
	return ratios
}

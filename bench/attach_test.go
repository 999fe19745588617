package bench

import "testing"

// BenchmarkCarry moves 2,500 carriers of one passenger each, among 100,000 actors and among 1M.
func BenchmarkCarry(b *testing.B) {
	resolve := func(actors string) float64 {
		return play(b, "move", "attached=50% moved=2500 upload=scatter frames=60 actors="+actors).Metrics.Of("gpu_motion_ms").P50
	}
	var few, many []float64
	for b.Loop() {
		few, many = append(few, resolve("1e5")), append(many, resolve("1e6"))
	}
	b.Logf("%.3f ms among 100,000, %.3f ms among 1M", median(few), median(many))
	atMost(b, "ten times the passengers, in times as long", median(many)/median(few), 2)
}

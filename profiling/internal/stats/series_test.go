package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestQuantilesAgainstASort(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for name, draw := range map[string]func() int64{
		"times":    func() int64 { return int64(1e6 * math.Exp(2*random.NormFloat64())) },
		"signed":   func() int64 { return int64(1e5 * (random.NormFloat64() - 1)) },
		"small":    func() int64 { return random.Int64N(1000) },
		"constant": func() int64 { return 160_016 },
		"extreme":  func() int64 { return []int64{math.MinInt64, math.MaxInt64, math.MaxInt64}[random.IntN(3)] },
	} {
		for _, count := range []int{1, 2, 101, ExactValues, ExactValues + 1, 5 * ExactValues} {
			series, values, sum := New(), make([]float64, count), 0.0
			for i := range values {
				v := draw()
				series.Add(v)
				values[i], sum = float64(v), sum+float64(v)
			}
			slices.Sort(values)
			tolerance := 0.0
			if count > ExactValues && name != "small" && name != "constant" {
				tolerance = 0.001
			}
			for _, p := range []float64{0.5, 0.95, 0.99} {
				want := values[int(math.Ceil(p*float64(count)))-1]
				if got := series.Quantile(p); math.Abs(got-want) > tolerance*math.Abs(want) {
					t.Errorf("%s, %d values, p%v: got %v, want %v", name, count, 100*p, got, want)
				}
			}
			if series.Max() != values[count-1] || series.Mean() != sum/float64(count) {
				t.Errorf("%s, %d values: got max %v and mean %v", name, count, series.Max(), series.Mean())
			}
		}
	}
}

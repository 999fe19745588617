package profiling_test

import (
	"fmt"

	"github.com/throng/throng/profiling"
)

func ExampleRecorder_Counter() {
	recorder := profiling.NewRecorder(profiling.Options{})
	shots, _ := recorder.Counter("shots")
	for frame := range 4 {
		recorder.Enter(profiling.Sim)
		shots.Add(10 * frame)
		recorder.Enter(profiling.Other)
		_ = recorder.EndFrame(profiling.Work{}) // a pipeline's Step does this
	}
	_ = recorder.Close()

	metric := recorder.Metrics().Of("shots")
	fmt.Println(metric.Mean, metric.Max)
	// Output: 15 30
}

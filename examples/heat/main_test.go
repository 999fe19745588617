package main

import (
	"testing"

	"github.com/throng/throng/scenarios"
)

func Example() {
	main()
	// Output: 21 actors are hot
}

func TestTheScenarioFile(t *testing.T) {
	config, err := scenarios.Load("heat.yaml")
	if err != nil {
		t.Fatal(err)
	}
	config.Validate = true
	result, err := scenarios.Run(t.Context(), config, scenarios.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if result.Metrics.Of("gpu_heat_ms").Count != result.Metrics.Of("gpu_busy_ms").Count || result.Metrics.Of("dispatches").P50 < 1 {
		t.Errorf("the pass did not run in every frame: %+v", result.Metrics)
	}
}

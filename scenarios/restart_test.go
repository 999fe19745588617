package scenarios_test

import (
	"path/filepath"
	"testing"

	"github.com/throng/throng/internal/expect"
	"github.com/throng/throng/scenarios"
)

func TestARestartKeepsTheDeviceAndTheOutputs(t *testing.T) {
	config, err := scenarios.Load("rts")
	if err != nil {
		t.Fatal(err)
	}
	config.Actors = 20
	r, err := scenarios.Open(t.Context(), config, scenarios.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, change := range []struct{ name, text, cause string }{
		{"csv", filepath.Join(t.TempDir(), "frames.csv"), "names other outputs"},
		{"validate", "true", "needs its device opened otherwise"},
		{"battles", "2", "a batch cannot be restarted"},
	} {
		changed := config
		if err := changed.Set(change.name, change.text); err != nil {
			t.Fatal(err)
		}
		expect.Error(t, r.Restart(t.Context(), changed, scenarios.Options{}), change.cause)
	}
	if _, err := r.Close(); err != nil {
		t.Fatal(err)
	}
	expect.Error(t, r.Restart(t.Context(), config, scenarios.Options{}), "the run is closed")
}

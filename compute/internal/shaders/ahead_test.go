package shaders

import (
	"errors"
	"testing"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/testdriver"
)

func TestAKernelPastTheDevicesLimitsFailsOnlyOnceItIsNeeded(t *testing.T) {
	testdriver.Use(t).Profile("lowest-limits")
	device, err := gpu.Open(gpu.Options{})
	if err != nil {
		t.Fatal(err)
	}
	cache, fits, tooWide := NewCache(device), Key{Shader: "scatter", Width: 1}, Key{Shader: "derive"}
	if err := cache.CompileAhead([]Key{fits, tooWide, fits}); err != nil || len(cache.All()) != 1 {
		t.Errorf("got %d kernels, and %v", len(cache.All()), err)
	}
	if _, err := cache.Get(tooWide); !errors.Is(err, gpu.ErrUnsupported) {
		t.Errorf("got %v", err)
	}
	cache.Close()
	if err := device.Close(); err != nil {
		t.Error(err)
	}
}

package gpu

import (
	"slices"
	"testing"

	"github.com/throng/throng/internal/gpu/diskcache"
)

func TestTheDriverTakesItsCacheBack(t *testing.T) {
	t.Setenv(diskcache.Variable, t.TempDir())
	d, err := Open(Options{Validate: true})
	must(t, err)
	spec := KernelSpec{SPIRV: countShader, Bindings: []BindingPoint{{}}, ConstantWords: 1}
	kernel, err := d.NewKernel(spec)
	must(t, err)
	data := d.cache.data(d)
	kernel.Close()
	if len(data) < len(d.cacheHeader) || !slices.Equal(data[:len(d.cacheHeader)], d.cacheHeader) {
		t.Fatalf("the driver's data is %x, and should start with %x", data, d.cacheHeader)
	}
	if len(data) == len(d.cacheHeader) { // a software driver keeps nothing, and reads no further
		data = append(data, 0)
		d.cache.file.Store(data)
	}

	kernel, err = d.NewKernel(spec)
	must(t, err)
	if d.cache.handle == 0 || d.cache.loaded != len(data) {
		t.Errorf("loaded %d bytes of %d", d.cache.loaded, len(data))
	}
	kernel.Close()
	must(t, d.Close())
}

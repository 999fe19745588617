package shaders

import (
	"cmp"
	"errors"
	"runtime"
	"sync"

	"github.com/throng/throng/internal/gpu"
)

// CompileAhead compiles those of the kernels that the cache lacks, on every core.
func (c *Cache) CompileAhead(keys []Key) error {
	missing := c.missing(keys)
	kernels, failures := make([]*Kernel, len(missing)), make([]error, len(missing))
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	var compilers sync.WaitGroup
	for i, key := range missing {
		cores <- struct{}{}
		compilers.Go(func() {
			kernels[i], failures[i] = c.build(key)
			if errors.Is(failures[i], gpu.ErrUnsupported) { // which is only an error for a frame that needs it
				failures[i] = nil
			}
			<-cores
		})
	}
	compilers.Wait()
	for i, kernel := range kernels {
		if kernel != nil {
			c.keep(missing[i], kernel)
		}
	}
	return cmp.Or(failures...)
}

func (c *Cache) missing(keys []Key) (missing []Key) {
	listed := map[Key]bool{}
	for _, key := range keys {
		if c.byKey[key] == nil && !listed[key] {
			missing = append(missing, key)
			listed[key] = true
		}
	}
	return missing
}

package shaders

import (
	"time"

	"github.com/throng/throng/compute/internal/spirv"
	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
)

// variantID is the constant that a kernel's variant is frozen into. Those before it are throng.glsl's.
const variantID = 3

// A Key names a kernel.
type Key struct {
	Shader  Shader
	Variant layout.Variant
	Width   int // words in an element, for the kernels that upload
}

// Load returns the shader with its variant frozen in.
func (k Key) Load() (*spirv.Module, error) {
	module, err := k.Shader.Load()
	if err == nil {
		module.Freeze(variantID, uint32(k.Variant))
	}
	return module, err
}

// A Kernel is a compute pipeline with the buffers that a dispatch must bind, in order.
type Kernel struct {
	*gpu.Kernel
	Buffers []spirv.Buffer
}

// A Cache owns a pipeline's kernels.
type Cache struct {
	device *gpu.Device
	byKey  map[Key]*Kernel
	all    []*Kernel

	compiling time.Duration
}

// NewCache returns an empty one.
func NewCache(device *gpu.Device) *Cache { return &Cache{device: device, byKey: map[Key]*Kernel{}} }

// Get compiles one of Throng's kernels on first use, unless it was compiled ahead.
func (c *Cache) Get(key Key) (*Kernel, error) {
	if kernel := c.byKey[key]; kernel != nil {
		return kernel, nil
	}
	began := clock.Now()
	kernel, err := c.build(key)
	c.compiling += clock.Since(began)
	if err != nil {
		return nil, err
	}
	c.keep(key, kernel)
	return kernel, nil
}

// TakeCompileTime is how long Get has spent on compiling since the last call.
func (c *Cache) TakeCompileTime() time.Duration {
	took := c.compiling
	c.compiling = 0
	return took
}

// Compile makes a kernel of any module.
func (c *Cache) Compile(name string, module *spirv.Module, specialization ...uint32) (*Kernel, error) {
	kernel, err := c.newKernel(name, module, specialization...)
	if err != nil {
		return nil, err
	}
	c.all = append(c.all, kernel)
	return kernel, nil
}

// build leaves the cache as it is, so several may run at once.
func (c *Cache) build(key Key) (*Kernel, error) {
	module, err := key.Load()
	if err != nil {
		return nil, err
	}
	return c.newKernel(string(key.Shader), module, uint32(key.Width))
}

func (c *Cache) newKernel(name string, module *spirv.Module, specialization ...uint32) (*Kernel, error) {
	compiled, err := c.device.NewKernel(module.Spec(name, specialization...))
	if err != nil {
		return nil, err
	}
	return &Kernel{compiled, module.Used()}, nil
}

func (c *Cache) keep(key Key, kernel *Kernel) {
	c.byKey[key] = kernel
	c.all = append(c.all, kernel)
}

// All lists the kernels so far.
func (c *Cache) All() []*Kernel { return c.all }

// Close frees every kernel. The device must have finished every frame.
func (c *Cache) Close() {
	for _, kernel := range c.all {
		kernel.Close()
	}
}

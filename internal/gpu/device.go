package gpu

/*
#include <stdlib.h>
#include "native.h"
*/
import "C"

import (
	"cmp"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/vulkan-go/vulkan"
)

const defaultTimeout = time.Minute

// Options are those of package vk, which explains them.
type Options struct {
	Device           string
	RequireGPU       bool
	Timeout          time.Duration
	Validate         bool
	TrustShaders     bool
	KernelStatistics bool
}

// A Device is an open Vulkan device with one compute queue. Goroutines may share it, but not the
// objects made from it, and Close must come after all other use.
type Device struct {
	physical
	instance *instance
	adopted  bool        // the handles are a host renderer's
	native   *C.ThDevice // nil once closed
	timeout  time.Duration
	objects  atomic.Int64 // buffers, kernels and commands still open
	programs programs
	cache    pipelineCache
	heaps    heapUsage
	queue    sync.Mutex
	clock    calibration
}

// Open opens the device that the options choose.
func Open(options Options) (*Device, error) {
	if options.Timeout < 0 {
		return nil, fmt.Errorf("the timeout %v is negative", options.Timeout)
	}
	in, err := newInstance(options.Validate)
	if err != nil {
		return nil, err
	}
	d := &Device{instance: in, timeout: cmp.Or(options.Timeout, defaultTimeout)}
	if err := d.open(options); err != nil {
		d.destroy()
		in.close()
		return nil, err
	}
	return d, nil
}

func (d *Device) open(options Options) error {
	if err := d.instance.listen(); err != nil {
		return err
	}
	found, err := d.instance.discover()
	if err != nil {
		return err
	}
	chosen, err := choose(infos(found), options)
	if err != nil {
		return err
	}
	d.physical = found[chosen.Index]

	var extensions cStrings
	defer extensions.free()
	for _, name := range d.extensions {
		extensions.add(name)
	}
	d.native = (*C.ThDevice)(C.calloc(1, C.sizeof_ThDevice))
	if options.KernelStatistics && d.hasStatistics {
		d.native.statistics = 1
		extensions.add(executableProperties)
	}
	robust := C.u32(1)
	if options.TrustShaders {
		robust = 0
	}
	result := C.th_create_device(d.handle, C.u32(d.family), robust, extensions.count(), extensions.first(), d.native)
	if err := check("vkCreateDevice", result); err != nil {
		return err
	}
	d.loadDebugUtils()
	if options.Validate {
		C.th_started(d.instance.messages)
	}
	return d.instance.validation()
}

// Info describes the device.
func (d *Device) Info() Info { return d.info }

// AllocatedBytes is the memory that the open buffers take, of every kind.
func (d *Device) AllocatedBytes() int { return d.heaps.total() }

// Adopted reports whether the device is a host renderer's.
func (d *Device) Adopted() bool { return d.adopted }

// CompilesForCPU reports whether the driver is a software one, whatever type of device it presents.
func (d *Device) CompilesForCPU() bool {
	return !d.isHardware() || strings.HasPrefix(d.info.Driver, "llvmpipe") || strings.HasPrefix(d.info.Driver, "SwiftShader")
}

func (d *Device) isHardware() bool { return d.info.Type != Software }

// Close releases the device. While anything made from it is still open it fails and does nothing.
func (d *Device) Close() error {
	if d.native == nil {
		return nil
	}
	if open := d.objects.Load(); open > 0 {
		return fmt.Errorf("the device still has %d open object(s): close its pipelines first", open)
	}
	d.destroy()
	if d.adopted {
		return nil
	}
	defer d.instance.close()
	return d.instance.validation()
}

func (d *Device) destroy() {
	if d.native != nil && d.native.handle != nil && !d.adopted {
		vulkan.DestroyDevice(d.logical(), nil)
	}
	C.free(unsafe.Pointer(d.native))
	d.native = nil
}

func (d *Device) logical() vulkan.Device { return vulkan.Device(d.native.handle) }

// retain counts a new object, whose Close must call release.
func (d *Device) retain() error {
	if d.native == nil {
		return errClosed
	}
	d.objects.Add(1)
	return nil
}

func (d *Device) release() { d.objects.Add(-1) }

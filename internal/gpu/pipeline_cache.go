package gpu

// #include "native.h"
import "C"

import (
	"encoding/binary"
	"slices"
	"sync"
	"unsafe"

	"github.com/throng/throng/internal/gpu/diskcache"
)

// A pipelineCache is the driver's. It is loaded for the first kernel and stored when the last one closes,
// so closing an adopted device still makes no call to the host's.
type pipelineCache struct {
	lock   sync.Mutex
	users  int
	file   *diskcache.File
	handle C.u64 // 0 if there is none, which only costs time
	loaded int   // bytes
}

// cacheHeader is the VkPipelineCacheHeaderVersionOne that a device's data starts with.
func cacheHeader(vendor, device uint32, uuid [16]byte) (header []byte) {
	const headerBytes, version = 32, 1
	for _, word := range []uint32{headerBytes, version, vendor, device} {
		header = binary.LittleEndian.AppendUint32(header, word)
	}
	return slices.Concat(header, uuid[:])
}

// joinCache counts a kernel, which must call leaveCache.
func (d *Device) joinCache() C.u64 {
	c := &d.cache
	c.lock.Lock()
	defer c.lock.Unlock()
	c.users++
	if c.users == 1 && d.native.statistics == 0 { // a cached kernel may have lost its statistics
		c.load(d)
	}
	return c.handle
}

func (d *Device) leaveCache() {
	c := &d.cache
	c.lock.Lock()
	defer c.lock.Unlock()
	c.users--
	if c.users > 0 || c.handle == 0 {
		return
	}
	if data := c.data(d); len(data) > c.loaded {
		c.file.Store(data)
	}
	C.th_destroy_pipeline_cache(d.native, c.handle)
	c.handle = 0
}

func (c *pipelineCache) load(d *Device) {
	c.file = diskcache.For(d.info.UUID+d.info.Driver, d.cacheHeader)
	if c.file == nil {
		return
	}
	data := c.file.Load()
	c.loaded = len(data)
	c.handle = C.th_create_pipeline_cache(d.native, unsafe.Pointer(unsafe.SliceData(data)), C.size_t(len(data)))
}

// data is nil if the driver does not give all of it.
func (c *pipelineCache) data(d *Device) []byte {
	var size C.size_t
	if result := C.th_pipeline_cache_data(d.native, c.handle, &size, nil); result != 0 || size == 0 {
		return nil
	}
	data := make([]byte, size)
	if result := C.th_pipeline_cache_data(d.native, c.handle, &size, unsafe.Pointer(&data[0])); result != 0 {
		return nil
	}
	return data[:size]
}

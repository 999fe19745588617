package gpu

/*
#cgo noescape th_update
#cgo nocallback th_update
#include "native.h"
*/
import "C"

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"unsafe"
)

const (
	// BindingAlignment is the multiple of words at which a [Binding] must start. It suits every device.
	BindingAlignment = 64

	maxUpdateWords = 65536 / 4
)

// A Region is a run of words to copy.
type Region struct{ From, To, Words int }

// A Binding is the part of a buffer that a kernel sees.
type Binding struct {
	Buffer        *Buffer
	Offset, Words int
}

// within notes an error for End unless the range lies within the buffer.
func (c *Commands) within(action string, b *Buffer, offset, words int) bool {
	if !b.holds(offset, words) {
		c.err = fmt.Errorf("cannot %s %d words at %d in a buffer of %d", action, words, offset, b.Len())
	}
	return c.err == nil
}

// Barrier makes later accesses wait for earlier ones, those of earlier submits too, and see their
// writes. It does nothing if either set is empty.
func (c *Commands) Barrier(from, to Access) {
	if from != 0 && to != 0 && c.open() {
		c.copying = c.copying && from&(CopyRead|CopyWrite) == 0
		fromStages, fromAccess := from.masks()
		toStages, toAccess := to.masks()
		C.th_barrier(c.native, C.u32(fromStages), C.u32(fromAccess), C.u32(toStages), C.u32(toAccess))
	}
}

// Copy copies regions, which must not overlap, from one buffer to another.
func (c *Commands) Copy(from, to *Buffer, regions ...Region) {
	for len(regions) > 0 && c.open() && c.openForCopies(min(len(regions), len(c.scratch.regions))) {
		batch := regions[:min(len(regions), len(c.scratch.regions))]
		regions = regions[len(batch):]
		for i, r := range batch {
			if !c.within("copy", from, r.From, r.Words) || !c.within("copy", to, r.To, r.Words) {
				return
			}
			c.scratch.regions[i] = C.ThBufferCopy{srcOffset: bytes(r.From), dstOffset: bytes(r.To), size: bytes(r.Words)}
		}
		C.th_copy(c.native, raw(from.handle), raw(to.handle), C.u32(len(batch)), &c.scratch.regions[0])
	}
}

// Zero clears part of a buffer. For barriers it is a [CopyWrite].
func (c *Commands) Zero(b *Buffer, offset, words int) {
	if c.openForCopies(1) && c.within("clear", b, offset, words) {
		C.th_zero(c.native, raw(b.handle), bytes(offset), bytes(words))
	}
}

// Update writes up to 64 KiB that travel within the commands. For barriers it is a [CopyWrite].
func (c *Commands) Update(b *Buffer, offset int, data []uint32) {
	if len(data) > maxUpdateWords {
		c.err = fmt.Errorf("cannot update %d words at once: the limit is %d", len(data), maxUpdateWords)
	}
	if c.openForCopies(1) && c.within("update", b, offset, len(data)) {
		C.th_update(c.native, raw(b.handle), bytes(offset), bytes(len(data)), unsafe.Pointer(&data[0]))
	}
}

// Dispatch runs a kernel over so many items, with its push constants and its bindings in order.
func (c *Commands) Dispatch(k *Kernel, items int, constants []uint32, bindings ...Binding) {
	if items != 0 && c.open() {
		c.err = c.dispatch(k, items, 0, constants, bindings)
	}
}

// DispatchIndirect takes the counts of groups from the first three words of a buffer. For barriers
// that is an [IndirectRead].
func (c *Commands) DispatchIndirect(k *Kernel, groups *Buffer, constants []uint32, bindings ...Binding) {
	if c.open() && c.within("dispatch from", groups, 0, 3) {
		c.err = c.dispatch(k, 1, raw(groups.handle), constants, bindings)
	}
}

// DispatchNothing runs no group of a kernel, with one buffer for all of its bindings. Lavapipe compiles only then.
func (c *Commands) DispatchNothing(k *Kernel, standIn Binding) {
	if c.open() {
		constants := make([]uint32, k.native.constantBytes/4)
		c.err = c.dispatch(k, 0, 0, constants, slices.Repeat([]Binding{standIn}, int(k.native.bindings)))
	}
}

func (c *Commands) dispatch(k *Kernel, items int, indirect C.u64, constants []uint32, bindings []Binding) error {
	if k == nil || k.device != c.device {
		return errors.New("cannot dispatch a kernel that is closed or belongs to another device")
	}
	if len(bindings) != int(k.native.bindings) || 4*len(constants) != int(k.native.constantBytes) {
		return fmt.Errorf("the kernel takes %d bindings and %d constants, not %d and %d",
			k.native.bindings, k.native.constantBytes/4, len(bindings), len(constants))
	}
	// Half the range of an item's index, so that idle invocations in the last row cannot wrap it.
	if items < 0 || items > math.MaxInt32 {
		return fmt.Errorf("a dispatch of %d items is %w", items, ErrUnsupported)
	}
	for i, b := range bindings {
		if !c.within("bind", b.Buffer, b.Offset, b.Words) {
			return c.err
		}
		if limit := c.device.info.MaxBindingBytes; 4*b.Words > limit {
			return fmt.Errorf("binding %d bytes is %w: %s is %d", 4*b.Words, ErrUnsupported, c.device.info.BindingLimit, limit)
		}
		if b.Offset%BindingAlignment != 0 {
			return fmt.Errorf("binding %d starts at word %d, not at a multiple of %d", i, b.Offset, BindingAlignment)
		}
		c.scratch.buffers[i] = C.ThDescriptorBufferInfo{buffer: raw(b.Buffer.handle), offset: bytes(b.Offset), _range: bytes(b.Words)}
	}
	pool, err := c.descriptorPool()
	if err != nil {
		return err
	}
	copy(c.scratch.constants[:], constants)
	x, y := grid(items, c.device.maxGroups)
	return check("vkAllocateDescriptorSets",
		C.th_dispatch(c.native, pool, k.native, &c.scratch.buffers[0], unsafe.Pointer(&c.scratch.constants[0]), C.u32(x), C.u32(y), indirect))
}

// descriptorPool returns a pool with room for one more dispatch.
func (c *Commands) descriptorPool() (C.u64, error) {
	index := c.dispatches / C.DISPATCHES_IN_POOL
	if index == len(c.descriptorPools) {
		var pool C.u64
		if err := check("vkCreateDescriptorPool", C.th_create_descriptor_pool(c.device.native, &pool)); err != nil {
			return 0, err
		}
		c.descriptorPools = append(c.descriptorPools, pool)
	}
	c.dispatches++
	return c.descriptorPools[index], nil
}

func bytes(words int) C.u64 { return 4 * C.u64(words) }

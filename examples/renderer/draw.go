package main

import (
	"image"
	"slices"
	"time"
	"unsafe"

	"github.com/vulkan-go/vulkan"

	"github.com/throng/throng/compute"
)

const vertexStage = vulkan.ShaderStageFlags(vulkan.ShaderStageVertexBit)

// A slot is one of the engine's frames in flight.
type slot struct {
	commands vulkan.CommandBuffer
	fence    vulkan.Fence
	picture  vulkan.Buffer
	pixels   []byte

	set        vulkan.DescriptorSet
	generation uint64 // of the buffers in the set
}

func (e *engine) createSlots() {
	pool := create(e, vulkan.CreateCommandPool, vulkan.DestroyCommandPool, vulkan.CommandPoolCreateInfo{
		SType: vulkan.StructureTypeCommandPoolCreateInfo, QueueFamilyIndex: e.family,
		Flags: vulkan.CommandPoolCreateFlags(vulkan.CommandPoolCreateResetCommandBufferBit),
	})
	commands := make([]vulkan.CommandBuffer, inFlight)
	info := vulkan.CommandBufferAllocateInfo{SType: vulkan.StructureTypeCommandBufferAllocateInfo, CommandPool: pool, CommandBufferCount: inFlight}
	if e.err != nil || !e.ok("vkAllocateCommandBuffers", vulkan.AllocateCommandBuffers(e.device, &info, commands)) {
		return
	}
	for i := range e.slots {
		s := &e.slots[i]
		s.commands = commands[i]
		s.fence = create(e, vulkan.CreateFence, vulkan.DestroyFence, vulkan.FenceCreateInfo{SType: vulkan.StructureTypeFenceCreateInfo})
		s.picture, s.pixels = e.mappedBuffer(4*width*side, vulkan.BufferUsageTransferDstBit)
	}
}

// createSets makes throng.glsl's set layout from the bindings that a recorded frame lists.
func (e *engine) createSets(scene []compute.Handle) {
	var bindings []vulkan.DescriptorSetLayoutBinding
	for _, h := range scene {
		bindings = append(bindings, vulkan.DescriptorSetLayoutBinding{
			Binding: h.Binding, DescriptorType: vulkan.DescriptorTypeStorageBuffer, DescriptorCount: 1, StageFlags: vertexStage,
		})
	}
	e.createPipeline(bindings)
	pool := create(e, vulkan.CreateDescriptorPool, vulkan.DestroyDescriptorPool, vulkan.DescriptorPoolCreateInfo{
		SType: vulkan.StructureTypeDescriptorPoolCreateInfo, MaxSets: inFlight, PoolSizeCount: 1,
		PPoolSizes: []vulkan.DescriptorPoolSize{{Type: vulkan.DescriptorTypeStorageBuffer, DescriptorCount: uint32(inFlight * len(scene))}},
	})
	for i := 0; i < inFlight && e.err == nil; i++ {
		var set vulkan.DescriptorSet
		e.ok("vkAllocateDescriptorSets", vulkan.AllocateDescriptorSets(e.device, &vulkan.DescriptorSetAllocateInfo{
			SType: vulkan.StructureTypeDescriptorSetAllocateInfo, DescriptorPool: pool,
			DescriptorSetCount: 1, PSetLayouts: []vulkan.DescriptorSetLayout{e.setLayout},
		}, &set))
		e.slots[i].set = set
	}
}

func buffer(h compute.Handle) vulkan.Buffer { return *(*vulkan.Buffer)(unsafe.Pointer(&h.Buffer)) }

// follow points a slot's set at the scene's buffers, if growth has replaced any since it last did.
func (e *engine) follow(s *slot, frame *compute.Recorded) {
	if s.generation == frame.Generation {
		return
	}
	var writes []vulkan.WriteDescriptorSet
	for _, h := range frame.Scene {
		writes = append(writes, vulkan.WriteDescriptorSet{
			SType: vulkan.StructureTypeWriteDescriptorSet, DstSet: s.set, DstBinding: h.Binding,
			DescriptorCount: 1, DescriptorType: vulkan.DescriptorTypeStorageBuffer,
			PBufferInfo: []vulkan.DescriptorBufferInfo{{Buffer: buffer(h), Range: vulkan.DeviceSize(vulkan.WholeSize)}},
		})
	}
	vulkan.UpdateDescriptorSets(e.device, uint32(len(writes)), writes, 0, nil)
	s.generation = frame.Generation
}

func (e *engine) begin(s *slot) unsafe.Pointer {
	e.ok("vkBeginCommandBuffer", vulkan.BeginCommandBuffer(s.commands, &vulkan.CommandBufferBeginInfo{SType: vulkan.StructureTypeCommandBufferBeginInfo}))
	return unsafe.Pointer(s.commands)
}

// draw follows Throng's commands with the engine's own, and submits them all. It needs no barrier
// for the scene's buffers.
func (e *engine) draw(s *slot, frame *compute.Recorded) {
	if e.pipeline == vulkan.NullPipeline {
		e.createSets(frame.Scene)
	}
	if e.err != nil {
		return
	}
	e.follow(s, frame)

	c := s.commands
	vulkan.CmdBeginRenderPass(c, &vulkan.RenderPassBeginInfo{
		SType: vulkan.StructureTypeRenderPassBeginInfo, RenderPass: e.pass, Framebuffer: e.framebuffer, RenderArea: wholePicture,
		ClearValueCount: 1, PClearValues: []vulkan.ClearValue{vulkan.NewClearValue([]float32{0, 0, 0, 1})},
	}, vulkan.SubpassContentsInline)
	vulkan.CmdBindPipeline(c, vulkan.PipelineBindPointGraphics, e.pipeline)
	vulkan.CmdBindDescriptorSets(c, vulkan.PipelineBindPointGraphics, e.layout, 0, 1, []vulkan.DescriptorSet{s.set}, 0, nil)
	vulkan.CmdBindIndexBuffer(c, e.indices, 0, vulkan.IndexTypeUint32)
	const drawBytes = 20
	for v, view := range views {
		matrix := view.ViewProjection
		vulkan.CmdSetViewport(c, 0, 1, []vulkan.Viewport{{X: float32(v * side), Width: side, Height: side, MaxDepth: 1}})
		vulkan.CmdPushConstants(c, e.layout, vertexStage, 0, uint32(unsafe.Sizeof(matrix)), unsafe.Pointer(&matrix))
		for i := range frame.DrawCount { // with the multiDrawIndirect feature, one call does
			vulkan.CmdDrawIndexedIndirect(c, buffer(frame.Draws), vulkan.DeviceSize((v*frame.DrawCount+i)*drawBytes), 1, drawBytes)
		}
	}
	vulkan.CmdEndRenderPass(c)

	vulkan.CmdCopyImageToBuffer(c, e.image, vulkan.ImageLayoutTransferSrcOptimal, s.picture, 1, []vulkan.BufferImageCopy{{
		ImageSubresource: vulkan.ImageSubresourceLayers{AspectMask: vulkan.ImageAspectFlags(vulkan.ImageAspectColorBit), LayerCount: 1},
		ImageExtent:      vulkan.Extent3D{Width: uint32(width), Height: side, Depth: 1},
	}})
	vulkan.CmdPipelineBarrier(c, vulkan.PipelineStageFlags(vulkan.PipelineStageTransferBit), vulkan.PipelineStageFlags(vulkan.PipelineStageHostBit), 0,
		1, []vulkan.MemoryBarrier{{
			SType:         vulkan.StructureTypeMemoryBarrier,
			SrcAccessMask: vulkan.AccessFlags(vulkan.AccessTransferWriteBit), DstAccessMask: vulkan.AccessFlags(vulkan.AccessHostReadBit),
		}}, 0, nil, 0, nil)
	if e.ok("vkEndCommandBuffer", vulkan.EndCommandBuffer(c)) {
		submit := vulkan.SubmitInfo{SType: vulkan.StructureTypeSubmitInfo, CommandBufferCount: 1, PCommandBuffers: []vulkan.CommandBuffer{c}}
		e.ok("vkQueueSubmit", vulkan.QueueSubmit(e.queue, 1, []vulkan.SubmitInfo{submit}, s.fence))
	}
}

// await returns a slot's picture once the device has drawn it.
func (e *engine) await(s *slot) *image.RGBA {
	fences := []vulkan.Fence{s.fence}
	if e.err == nil && e.ok("vkWaitForFences", vulkan.WaitForFences(e.device, 1, fences, vulkan.True, uint64(time.Minute))) {
		e.ok("vkResetFences", vulkan.ResetFences(e.device, 1, fences))
	}
	return &image.RGBA{Pix: slices.Clone(s.pixels), Stride: 4 * width, Rect: image.Rect(0, 0, width, side)}
}

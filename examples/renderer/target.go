package main

import (
	_ "embed"
	"encoding/binary"
	"unsafe"

	"github.com/vulkan-go/vulkan"
)

const (
	side   = 720 // pixels, of each view
	width  = len(views) * side
	format = vulkan.FormatR8g8b8a8Unorm
)

var (
	//go:embed instance.spv
	vertexShader []byte
	//go:embed color.spv
	fragmentShader []byte

	wholePicture = vulkan.Rect2D{Extent: vulkan.Extent2D{Width: uint32(width), Height: side}}
)

// A target is what the engine draws into, and with.
type target struct {
	image       vulkan.Image
	pass        vulkan.RenderPass
	framebuffer vulkan.Framebuffer
	indices     vulkan.Buffer

	// These wait for the first recorded frame, which lists the bindings.
	setLayout vulkan.DescriptorSetLayout
	layout    vulkan.PipelineLayout
	pipeline  vulkan.Pipeline
}

func (e *engine) createTarget() {
	var mapped []byte
	e.indices, mapped = e.mappedBuffer(4*len(indices), vulkan.BufferUsageIndexBufferBit)
	e.image = create(e, vulkan.CreateImage, vulkan.DestroyImage, vulkan.ImageCreateInfo{
		SType: vulkan.StructureTypeImageCreateInfo, ImageType: vulkan.ImageType2d, Format: format,
		Extent: vulkan.Extent3D{Width: uint32(width), Height: side, Depth: 1}, MipLevels: 1, ArrayLayers: 1, Samples: vulkan.SampleCount1Bit,
		Usage: vulkan.ImageUsageFlags(vulkan.ImageUsageColorAttachmentBit | vulkan.ImageUsageTransferSrcBit),
	})
	if e.err != nil {
		return
	}
	_, e.err = binary.Encode(mapped, binary.NativeEndian, indices)
	var needs vulkan.MemoryRequirements
	vulkan.GetImageMemoryRequirements(e.device, e.image, &needs)
	if memory := e.allocate(&needs, vulkan.MemoryPropertyDeviceLocalBit); e.err == nil {
		e.ok("vkBindImageMemory", vulkan.BindImageMemory(e.device, e.image, memory, 0))
	}
	view := create(e, vulkan.CreateImageView, vulkan.DestroyImageView, vulkan.ImageViewCreateInfo{
		SType: vulkan.StructureTypeImageViewCreateInfo, Image: e.image, ViewType: vulkan.ImageViewType2d, Format: format,
		SubresourceRange: vulkan.ImageSubresourceRange{AspectMask: vulkan.ImageAspectFlags(vulkan.ImageAspectColorBit), LevelCount: 1, LayerCount: 1},
	})

	// Each frame draws after the last one's picture was copied out, and is then copied out itself.
	const (
		drawing, copying = vulkan.PipelineStageFlags(vulkan.PipelineStageColorAttachmentOutputBit), vulkan.PipelineStageFlags(vulkan.PipelineStageTransferBit)
		drawn, copied    = vulkan.AccessFlags(vulkan.AccessColorAttachmentWriteBit), vulkan.AccessFlags(vulkan.AccessTransferReadBit)
	)
	e.pass = create(e, vulkan.CreateRenderPass, vulkan.DestroyRenderPass, vulkan.RenderPassCreateInfo{
		SType: vulkan.StructureTypeRenderPassCreateInfo, AttachmentCount: 1, SubpassCount: 1, DependencyCount: 2,
		PAttachments: []vulkan.AttachmentDescription{{
			Format: format, Samples: vulkan.SampleCount1Bit, LoadOp: vulkan.AttachmentLoadOpClear, FinalLayout: vulkan.ImageLayoutTransferSrcOptimal,
			StencilLoadOp: vulkan.AttachmentLoadOpDontCare, StencilStoreOp: vulkan.AttachmentStoreOpDontCare,
		}},
		PSubpasses: []vulkan.SubpassDescription{{
			ColorAttachmentCount: 1, PColorAttachments: []vulkan.AttachmentReference{{Layout: vulkan.ImageLayoutColorAttachmentOptimal}},
		}},
		PDependencies: []vulkan.SubpassDependency{
			{SrcSubpass: vulkan.SubpassExternal, SrcStageMask: copying | drawing, SrcAccessMask: drawn, DstStageMask: drawing, DstAccessMask: drawn},
			{DstSubpass: vulkan.SubpassExternal, SrcStageMask: drawing, SrcAccessMask: drawn, DstStageMask: copying, DstAccessMask: copied},
		},
	})
	e.framebuffer = create(e, vulkan.CreateFramebuffer, vulkan.DestroyFramebuffer, vulkan.FramebufferCreateInfo{
		SType: vulkan.StructureTypeFramebufferCreateInfo, RenderPass: e.pass,
		AttachmentCount: 1, PAttachments: []vulkan.ImageView{view}, Width: uint32(width), Height: side, Layers: 1,
	})
}

func (e *engine) stage(stage vulkan.ShaderStageFlagBits, code []byte) vulkan.PipelineShaderStageCreateInfo {
	words := make([]uint32, len(code)/4)
	for i := range words {
		words[i] = binary.LittleEndian.Uint32(code[4*i:])
	}
	module := create(e, vulkan.CreateShaderModule, vulkan.DestroyShaderModule, vulkan.ShaderModuleCreateInfo{
		SType: vulkan.StructureTypeShaderModuleCreateInfo, CodeSize: uint(len(code)), PCode: words,
	})
	return vulkan.PipelineShaderStageCreateInfo{SType: vulkan.StructureTypePipelineShaderStageCreateInfo, Stage: stage, Module: module, PName: "main\x00"}
}

func (e *engine) createPipeline(bindings []vulkan.DescriptorSetLayoutBinding) {
	e.setLayout = create(e, vulkan.CreateDescriptorSetLayout, vulkan.DestroyDescriptorSetLayout, vulkan.DescriptorSetLayoutCreateInfo{
		SType: vulkan.StructureTypeDescriptorSetLayoutCreateInfo, BindingCount: uint32(len(bindings)), PBindings: bindings,
	})
	e.layout = create(e, vulkan.CreatePipelineLayout, vulkan.DestroyPipelineLayout, vulkan.PipelineLayoutCreateInfo{
		SType: vulkan.StructureTypePipelineLayoutCreateInfo, SetLayoutCount: 1, PSetLayouts: []vulkan.DescriptorSetLayout{e.setLayout},
		PushConstantRangeCount: 1, PPushConstantRanges: []vulkan.PushConstantRange{{StageFlags: vertexStage, Size: uint32(unsafe.Sizeof(views[0].ViewProjection))}},
	})
	one := func(device vulkan.Device, info *vulkan.GraphicsPipelineCreateInfo, _ *vulkan.AllocationCallbacks, out *vulkan.Pipeline) vulkan.Result {
		return vulkan.CreateGraphicsPipelines(device, vulkan.NullPipelineCache, 1, []vulkan.GraphicsPipelineCreateInfo{*info}, nil, unsafe.Slice(out, 1))
	}
	e.pipeline = create(e, one, vulkan.DestroyPipeline, vulkan.GraphicsPipelineCreateInfo{
		SType: vulkan.StructureTypeGraphicsPipelineCreateInfo, Layout: e.layout, RenderPass: e.pass, StageCount: 2,
		PStages:             []vulkan.PipelineShaderStageCreateInfo{e.stage(vulkan.ShaderStageVertexBit, vertexShader), e.stage(vulkan.ShaderStageFragmentBit, fragmentShader)},
		PVertexInputState:   &vulkan.PipelineVertexInputStateCreateInfo{SType: vulkan.StructureTypePipelineVertexInputStateCreateInfo},
		PInputAssemblyState: &vulkan.PipelineInputAssemblyStateCreateInfo{SType: vulkan.StructureTypePipelineInputAssemblyStateCreateInfo, Topology: vulkan.PrimitiveTopologyTriangleList},
		PRasterizationState: &vulkan.PipelineRasterizationStateCreateInfo{SType: vulkan.StructureTypePipelineRasterizationStateCreateInfo, LineWidth: 1},
		PMultisampleState:   &vulkan.PipelineMultisampleStateCreateInfo{SType: vulkan.StructureTypePipelineMultisampleStateCreateInfo, RasterizationSamples: vulkan.SampleCount1Bit},
		PViewportState: &vulkan.PipelineViewportStateCreateInfo{
			SType:         vulkan.StructureTypePipelineViewportStateCreateInfo,
			ViewportCount: 1, ScissorCount: 1, PScissors: []vulkan.Rect2D{wholePicture},
		},
		PDynamicState: &vulkan.PipelineDynamicStateCreateInfo{
			SType: vulkan.StructureTypePipelineDynamicStateCreateInfo, DynamicStateCount: 1, PDynamicStates: []vulkan.DynamicState{vulkan.DynamicStateViewport},
		},
		PColorBlendState: &vulkan.PipelineColorBlendStateCreateInfo{
			SType:           vulkan.StructureTypePipelineColorBlendStateCreateInfo,
			AttachmentCount: 1, PAttachments: []vulkan.PipelineColorBlendAttachmentState{{ColorWriteMask: 0xf}},
		},
	})
}

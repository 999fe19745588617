#include "target.hpp"

#include <span>

#include "box_frag.h"
#include "box_vert.h"

namespace {

constexpr VkFormat colorFormat = VK_FORMAT_R8G8B8A8_UNORM, depthFormat = VK_FORMAT_D16_UNORM;

struct Attachment {
  VkImage image;
  VkImageView view;
};

Attachment createAttachment(Gpu &gpu, VkFormat format, VkImageUsageFlags usage, VkImageAspectFlags aspect) {
  VkImage image = CREATE(gpu, Image, {
      .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
      .imageType = VK_IMAGE_TYPE_2D,
      .format = format,
      .extent = {pictureWidth, pictureHeight, 1},
      .mipLevels = 1,
      .arrayLayers = 1,
      .samples = VK_SAMPLE_COUNT_1_BIT,
      .usage = usage,
  });
  VkMemoryRequirements needs;
  vkGetImageMemoryRequirements(gpu.device, image, &needs);
  check(vkBindImageMemory(gpu.device, image, gpu.allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), 0), "vkBindImageMemory");
  VkImageView view = CREATE(gpu, ImageView, {
      .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
      .image = image,
      .viewType = VK_IMAGE_VIEW_TYPE_2D,
      .format = format,
      .subresourceRange = {.aspectMask = aspect, .levelCount = 1, .layerCount = 1},
  });
  return {image, view};
}

VkAttachmentDescription cleared(VkFormat format, VkAttachmentStoreOp store, VkImageLayout finalLayout) {
  return {
      .format = format,
      .samples = VK_SAMPLE_COUNT_1_BIT,
      .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
      .storeOp = store,
      .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
      .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
      .finalLayout = finalLayout,
  };
}

VkRenderPass createPass(Gpu &gpu) {
  const VkAttachmentDescription attachments[] = {
      cleared(colorFormat, VK_ATTACHMENT_STORE_OP_STORE, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL),
      cleared(depthFormat, VK_ATTACHMENT_STORE_OP_DONT_CARE, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL),
  };
  const VkAttachmentReference color{0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL}, depth{1, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
  const VkSubpassDescription subpass{.colorAttachmentCount = 1, .pColorAttachments = &color, .pDepthStencilAttachment = &depth};

  // Each frame draws after the last one's picture was copied out, and is then copied out itself.
  constexpr VkPipelineStageFlags copying = VK_PIPELINE_STAGE_TRANSFER_BIT;
  constexpr VkPipelineStageFlags drawing = VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
  constexpr VkAccessFlags drawn = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;
  const VkSubpassDependency dependencies[] = {
      {VK_SUBPASS_EXTERNAL, 0, drawing | copying, drawing, drawn, drawn | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT},
      {0, VK_SUBPASS_EXTERNAL, drawing, copying, drawn, VK_ACCESS_TRANSFER_READ_BIT},
  };
  return CREATE(gpu, RenderPass, {
      .sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
      .attachmentCount = 2,
      .pAttachments = attachments,
      .subpassCount = 1,
      .pSubpasses = &subpass,
      .dependencyCount = 2,
      .pDependencies = dependencies,
  });
}

VkPipelineShaderStageCreateInfo createStage(Gpu &gpu, VkShaderStageFlagBits stage, std::span<const uint32_t> code) {
  VkShaderModule shader = CREATE(gpu, ShaderModule, {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code.size_bytes(), .pCode = code.data()});
  return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = stage, .module = shader, .pName = "main"};
}

} // namespace

Target::Target(Gpu &gpu) {
  const Attachment color = createAttachment(gpu, colorFormat, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT, VK_IMAGE_ASPECT_COLOR_BIT);
  const Attachment depth = createAttachment(gpu, depthFormat, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, VK_IMAGE_ASPECT_DEPTH_BIT);
  const VkImageView views[] = {color.view, depth.view};
  image = color.image;
  pass = createPass(gpu);
  framebuffer = CREATE(gpu, Framebuffer, {
      .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
      .renderPass = pass,
      .attachmentCount = 2,
      .pAttachments = views,
      .width = pictureWidth,
      .height = pictureHeight,
      .layers = 1,
  });
}

VkPipeline Target::createPipeline(Gpu &gpu, VkPipelineLayout layout) const {
  const VkPipelineShaderStageCreateInfo stages[] = {createStage(gpu, VK_SHADER_STAGE_VERTEX_BIT, box_vert), createStage(gpu, VK_SHADER_STAGE_FRAGMENT_BIT, box_frag)};
  const VkPipelineVertexInputStateCreateInfo input{.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
  const VkPipelineInputAssemblyStateCreateInfo assembly{.sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  const VkViewport viewport{.width = pictureWidth, .height = pictureHeight, .maxDepth = 1};
  const VkPipelineViewportStateCreateInfo viewports{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .pViewports = &viewport, .scissorCount = 1, .pScissors = &wholePicture};
  const VkPipelineRasterizationStateCreateInfo rasterization{.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo multisample{.sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
  const VkPipelineDepthStencilStateCreateInfo depth{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO, .depthTestEnable = VK_TRUE, .depthWriteEnable = VK_TRUE, .depthCompareOp = VK_COMPARE_OP_LESS};
  const VkPipelineColorBlendAttachmentState opaque{.colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT};
  const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = 1, .pAttachments = &opaque};
  const VkGraphicsPipelineCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
      .stageCount = 2,
      .pStages = stages,
      .pVertexInputState = &input,
      .pInputAssemblyState = &assembly,
      .pViewportState = &viewports,
      .pRasterizationState = &rasterization,
      .pMultisampleState = &multisample,
      .pDepthStencilState = &depth,
      .pColorBlendState = &blend,
      .layout = layout,
      .renderPass = pass,
  };
  auto createOne = [](VkDevice device, const VkGraphicsPipelineCreateInfo *one, const VkAllocationCallbacks *allocator, VkPipeline *pipeline) {
    return vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, one, allocator, pipeline);
  };
  return gpu.create<VkPipeline>(createOne, vkDestroyPipeline, info, "vkCreateGraphicsPipelines");
}

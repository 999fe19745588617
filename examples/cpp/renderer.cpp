#include "renderer.hpp"

#include "army.hpp"

namespace {

VkBuffer createIndices(Gpu &gpu) {
  constexpr uint32_t quad[] = {0, 1, 2, 2, 1, 3}, corners = 4, count = mostBoxes * boxIndices;
  const MappedBuffer mapped = gpu.mappedBuffer(count * sizeof(uint32_t), VK_BUFFER_USAGE_INDEX_BUFFER_BIT);
  auto *indices = static_cast<uint32_t *>(mapped.data);
  for (uint32_t i = 0; i < count; i++) indices[i] = i / std::size(quad) * corners + quad[i % std::size(quad)];
  return mapped.buffer;
}

} // namespace

Renderer::Renderer(Gpu &gpu) : gpu(gpu), target(gpu), indices(createIndices(gpu)) {
  VkCommandPool pool = CREATE(gpu, CommandPool, {
      .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
      .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
      .queueFamilyIndex = gpu.family,
  });
  const VkCommandBufferAllocateInfo one{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool, .commandBufferCount = 1};
  for (Slot &slot : slots) {
    check(vkAllocateCommandBuffers(gpu.device, &one, &slot.commands), "vkAllocateCommandBuffers");
    slot.fence = CREATE(gpu, Fence, {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO});
    slot.picture = gpu.mappedBuffer(4 * pictureWidth * pictureHeight, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
  }
}

VkDescriptorSetLayout Renderer::createSetLayout(std::span<const uint32_t> bindings) {
  std::vector<VkDescriptorSetLayoutBinding> buffers;
  for (uint32_t binding : bindings) buffers.push_back({binding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_VERTEX_BIT});
  return CREATE(gpu, DescriptorSetLayout, {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = uint32_t(buffers.size()), .pBindings = buffers.data()});
}

// The first set is throng.glsl's, and the second has the engine's field.
void Renderer::createPipeline(const throng_frame &frame) {
  const uint32_t tintBinding[] = {0};
  const VkDescriptorSetLayout setLayouts[setCount] = {createSetLayout({frame.bindings, frame.binding_count}), createSetLayout(tintBinding)};
  const VkPushConstantRange camera{VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(Matrix)};
  layout = CREATE(gpu, PipelineLayout, {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
      .setLayoutCount = setCount,
      .pSetLayouts = setLayouts,
      .pushConstantRangeCount = 1,
      .pPushConstantRanges = &camera,
  });
  pipeline = target.createPipeline(gpu, layout);

  const VkDescriptorPoolSize buffers{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, framesInFlight * uint32_t(frame.binding_count + 1)};
  VkDescriptorPool pool = CREATE(gpu, DescriptorPool, {
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
      .maxSets = framesInFlight * setCount,
      .poolSizeCount = 1,
      .pPoolSizes = &buffers,
  });
  const VkDescriptorSetAllocateInfo sets{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, .descriptorPool = pool, .descriptorSetCount = setCount, .pSetLayouts = setLayouts};
  for (Slot &slot : slots) check(vkAllocateDescriptorSets(gpu.device, &sets, slot.sets), "vkAllocateDescriptorSets");
}

void Renderer::bind(VkDescriptorSet set, uint32_t binding, uint64_t buffer) {
  const VkDescriptorBufferInfo whole{VkBuffer(buffer), 0, VK_WHOLE_SIZE};
  const VkWriteDescriptorSet write{
      .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
      .dstSet = set,
      .dstBinding = binding,
      .descriptorCount = 1,
      .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
      .pBufferInfo = &whole,
  };
  vkUpdateDescriptorSets(gpu.device, 1, &write, 0, nullptr);
}

VkCommandBuffer Renderer::begin(uint64_t number) {
  const Slot &slot = slotOf(number);
  const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  check(vkResetFences(gpu.device, 1, &slot.fence), "vkResetFences");
  check(vkBeginCommandBuffer(slot.commands, &info), "vkBeginCommandBuffer");
  return slot.commands;
}

// It needs no barrier for the frame's buffers.
void Renderer::draw(const throng_frame &frame, uint64_t tints, const Matrix &camera) {
  if (!pipeline) createPipeline(frame);
  Slot &slot = slotOf(frame.number);
  if (slot.generation != frame.generation) { // growth has replaced some buffer
    for (size_t i = 0; i < frame.binding_count; i++) bind(slot.sets[sceneSet], frame.bindings[i], frame.buffers[i]);
    bind(slot.sets[tintSet], 0, tints);
    slot.generation = frame.generation;
  }

  const VkClearValue clear[] = {{.color = {{0, 0, 0, 1}}}, {.depthStencil = {.depth = 1}}};
  const VkRenderPassBeginInfo pass{
      .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
      .renderPass = target.pass,
      .framebuffer = target.framebuffer,
      .renderArea = wholePicture,
      .clearValueCount = 2,
      .pClearValues = clear,
  };
  VkCommandBuffer commands = slot.commands;
  vkCmdBeginRenderPass(commands, &pass, VK_SUBPASS_CONTENTS_INLINE);
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 0, setCount, slot.sets, 0, nullptr);
  vkCmdBindIndexBuffer(commands, indices, 0, VK_INDEX_TYPE_UINT32);
  vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof camera, camera.data());
  constexpr uint32_t drawBytes = sizeof(VkDrawIndexedIndirectCommand);
  for (uint32_t i = 0; i < frame.draw_count; i++) { // with the multiDrawIndirect feature, one call does
    vkCmdDrawIndexedIndirect(commands, VkBuffer(frame.draws), i * drawBytes, 1, drawBytes);
  }
  vkCmdEndRenderPass(commands);
  submit(slot);
}

// submit first has the picture copied to the host.
void Renderer::submit(const Slot &slot) {
  const VkBufferImageCopy all{.imageSubresource = {.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1}, .imageExtent = {pictureWidth, pictureHeight, 1}};
  vkCmdCopyImageToBuffer(slot.commands, target.image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, slot.picture.buffer, 1, &all);
  const VkMemoryBarrier toHost{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER, .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT, .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(slot.commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &toHost, 0, nullptr, 0, nullptr);
  check(vkEndCommandBuffer(slot.commands), "vkEndCommandBuffer");
  const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &slot.commands};
  check(vkQueueSubmit(gpu.queue, 1, &info, slot.fence), "vkQueueSubmit");
}

const uint8_t *Renderer::await(uint64_t number) {
  const Slot &slot = slotOf(number);
  check(vkWaitForFences(gpu.device, 1, &slot.fence, VK_TRUE, UINT64_MAX), "vkWaitForFences");
  return static_cast<const uint8_t *>(slot.picture.data);
}

// What the engine draws into, and the pipeline that it draws with. Nothing here is special to Throng.
#pragma once
#include "gpu.hpp"

constexpr uint32_t pictureWidth = 1280, pictureHeight = 720;
constexpr VkRect2D wholePicture{.extent = {pictureWidth, pictureHeight}};

struct Target {
  explicit Target(Gpu &gpu);
  VkPipeline createPipeline(Gpu &gpu, VkPipelineLayout layout) const;

  VkImage image;
  VkRenderPass pass;
  VkFramebuffer framebuffer;
};

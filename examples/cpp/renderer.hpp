// Draws the frames that Throng has recorded.
#pragma once
#include <throng.h>

#include <span>

#include "camera.hpp"
#include "target.hpp"

constexpr uint32_t framesInFlight = 3;

class Renderer {
 public:
  explicit Renderer(Gpu &gpu);
  ~Renderer() { vkDeviceWaitIdle(gpu.device); }

  // begin returns a frame's command buffer, for Throng to record into first.
  VkCommandBuffer begin(uint64_t number);
  // draw follows Throng's commands with the engine's own, and submits them all.
  void draw(const throng_frame &frame, uint64_t tints, const Matrix &camera);
  // await returns a frame's picture, as RGBA, once the device has drawn it.
  const uint8_t *await(uint64_t number);

 private:
  enum { sceneSet, tintSet, setCount };

  struct Slot {
    VkCommandBuffer commands;
    VkFence fence;
    MappedBuffer picture;
    VkDescriptorSet sets[setCount];
    uint64_t generation; // of the buffers in the sets
  };

  Slot &slotOf(uint64_t number) { return slots[number % framesInFlight]; }
  VkDescriptorSetLayout createSetLayout(std::span<const uint32_t> bindings);
  void createPipeline(const throng_frame &frame);
  void bind(VkDescriptorSet set, uint32_t binding, uint64_t buffer);
  void submit(const Slot &slot);

  Gpu &gpu;
  Target target;
  VkBuffer indices;
  Slot slots[framesInFlight]{};
  VkPipelineLayout layout{};
  VkPipeline pipeline{}; // it waits for the first frame, which lists the bindings
};

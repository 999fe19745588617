// The engine's Vulkan device. Nothing here is special to Throng but two features.
#pragma once
#include <vulkan/vulkan.h>

#include <atomic>
#include <functional>
#include <vector>

void check(VkResult result, const char *call);

struct MappedBuffer {
  VkBuffer buffer;
  void *data;
};

class Gpu {
 public:
  explicit Gpu(bool validate);
  Gpu(const Gpu &) = delete;
  ~Gpu();

  // create makes an object with one of the vkCreate calls, and destroys it along with the device.
  template <class Handle, class Info, class Create, class Destroy>
  Handle create(Create construct, Destroy destroy, const Info &info, const char *call) {
    Handle handle;
    check(construct(device, &info, nullptr, &handle), call);
    cleanUp.push_back([=, this] { destroy(device, handle, nullptr); });
    return handle;
  }

  VkDeviceMemory allocate(const VkMemoryRequirements &needs, VkMemoryPropertyFlags properties);
  MappedBuffer mappedBuffer(VkDeviceSize bytes, VkBufferUsageFlags usage);

  static inline std::atomic<int> complaints; // of the validation layer

  VkInstance instance{};
  VkPhysicalDevice physical{};
  VkDevice device{};
  VkQueue queue{};
  uint32_t family{};

 private:
  void createInstance(bool validate);
  void createDevice();

  std::vector<std::function<void()>> cleanUp;
};

// CREATE(gpu, Fence, {...}) calls vkCreateFence with that VkFenceCreateInfo.
#define CREATE(gpu, Type, ...) (gpu).create<Vk##Type>(vkCreate##Type, vkDestroy##Type, Vk##Type##CreateInfo __VA_ARGS__, "vkCreate" #Type)

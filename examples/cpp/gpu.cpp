#include "gpu.hpp"

#include <cstdio>
#include <stdexcept>
#include <string>

void check(VkResult result, const char *call) {
  if (result != VK_SUCCESS) throw std::runtime_error(std::string(call) + " failed with VkResult " + std::to_string(result));
}

namespace {

VKAPI_ATTR VkBool32 VKAPI_CALL complain(VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT, const VkDebugUtilsMessengerCallbackDataEXT *data, void *) {
  std::fprintf(stderr, "%s\n", data->pMessage);
  Gpu::complaints++;
  return VK_FALSE;
}

} // namespace

Gpu::Gpu(bool validate) {
  createInstance(validate);
  createDevice();
}

Gpu::~Gpu() {
  for (; !cleanUp.empty(); cleanUp.pop_back()) cleanUp.back()();
}

void Gpu::createInstance(bool validate) {
  const char *layer = "VK_LAYER_KHRONOS_validation", *extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_1};
  const VkInstanceCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
      .pApplicationInfo = &application,
      .enabledLayerCount = validate,
      .ppEnabledLayerNames = &layer,
      .enabledExtensionCount = validate,
      .ppEnabledExtensionNames = &extension,
  };
  check(vkCreateInstance(&info, nullptr, &instance), "vkCreateInstance");
  cleanUp.push_back([this] { vkDestroyInstance(instance, nullptr); });
  if (!validate) return;

  const VkDebugUtilsMessengerCreateInfoEXT listener{
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
      .pfnUserCallback = complain,
  };
  auto createMessenger = PFN_vkCreateDebugUtilsMessengerEXT(vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT"));
  auto destroyMessenger = PFN_vkDestroyDebugUtilsMessengerEXT(vkGetInstanceProcAddr(instance, "vkDestroyDebugUtilsMessengerEXT"));
  VkDebugUtilsMessengerEXT messenger;
  check(createMessenger(instance, &listener, nullptr, &messenger), "vkCreateDebugUtilsMessengerEXT");
  cleanUp.push_back([=, this] { destroyMessenger(instance, messenger, nullptr); });
}

void Gpu::createDevice() {
  uint32_t count = 1;
  if (vkEnumeratePhysicalDevices(instance, &count, &physical) < 0 || count == 0) throw std::runtime_error("there is no Vulkan device");

  vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, nullptr);
  std::vector<VkQueueFamilyProperties> families(count);
  vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families.data());
  constexpr VkQueueFlags both = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
  while (family < count && (families[family].queueFlags & both) != both) family++;
  if (family == count) throw std::runtime_error("the first device has no queue for both graphics and compute");

  const float priority = 1;
  const VkDeviceQueueCreateInfo queues{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueFamilyIndex = family, .queueCount = 1, .pQueuePriorities = &priority};
  // No shader can write past a buffer, and each draw starts at its own place in Throng's visible list.
  const VkPhysicalDeviceFeatures features{.robustBufferAccess = VK_TRUE, .drawIndirectFirstInstance = VK_TRUE};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1, .pQueueCreateInfos = &queues, .pEnabledFeatures = &features};
  check(vkCreateDevice(physical, &info, nullptr, &device), "vkCreateDevice");
  cleanUp.push_back([this] { vkDestroyDevice(device, nullptr); });
  vkGetDeviceQueue(device, family, 0, &queue);
}

VkDeviceMemory Gpu::allocate(const VkMemoryRequirements &needs, VkMemoryPropertyFlags properties) {
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(physical, &memory);
  for (uint32_t type = 0; type < memory.memoryTypeCount; type++) {
    const bool isAllowed = needs.memoryTypeBits >> type & 1;
    if (!isAllowed || (memory.memoryTypes[type].propertyFlags & properties) != properties) continue;
    const VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size, .memoryTypeIndex = type};
    return create<VkDeviceMemory>(vkAllocateMemory, vkFreeMemory, info, "vkAllocateMemory");
  }
  throw std::runtime_error("the device has no memory of the kind that is needed");
}

MappedBuffer Gpu::mappedBuffer(VkDeviceSize bytes, VkBufferUsageFlags usage) {
  MappedBuffer mapped{CREATE(*this, Buffer, {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = bytes, .usage = usage})};
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device, mapped.buffer, &needs);
  VkDeviceMemory memory = allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
  check(vkBindBufferMemory(device, mapped.buffer, memory, 0), "vkBindBufferMemory");
  check(vkMapMemory(device, memory, 0, bytes, 0, &mapped.data), "vkMapMemory");
  return mapped;
}

// THRONG_TEST_FAULT, such as "submit 3 lost", fails one call of the next device. What happens goes
// to the file THRONG_TEST_LOG.
#include <stdatomic.h>
#include "driver.h"

static char call[16], kind[16];
static int countdown, lost, submitted;
static int64_t stalled; // for so many more nanoseconds of waiting, which take no real time
static atomic_int objects;

void note(const char *event, int number) {
  FILE *log = getenv("THRONG_TEST_LOG") ? fopen(getenv("THRONG_TEST_LOG"), "a") : NULL;
  if (log) fprintf(log, "%s %d\n", event, number), fclose(log);
}

void count_objects(int change) { objects += change; }

static VkResult fault(const char *now) {
  if (strcmp(call, now) || --countdown) return VK_SUCCESS;
  note("fault", 1);
  if (!strcmp(kind, "memory")) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
  if (!strcmp(kind, "lost")) return lost = 1, VK_ERROR_DEVICE_LOST;
  stalled = !strcmp(kind, "hung") ? INT64_MAX : 60000000000;
  return VK_SUCCESS;
}

VkResult allocation_fault(void) { return fault("allocation"); }

VkResult CreateDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo *info, const VkAllocationCallbacks *callbacks, VkDevice *out) {
  const char *wanted = getenv("THRONG_TEST_FAULT");
  if (!wanted || sscanf(wanted, "%15s %d %15s", call, &countdown, kind) != 3) call[0] = 0;
  lost = stalled = objects = 0;
  const char *extensions[64];
  VkDeviceCreateInfo own = *info; // the wrapped driver may lack the budget
  own.enabledExtensionCount = 0, own.ppEnabledExtensionNames = extensions;
  for (uint32_t i = 0; i < info->enabledExtensionCount; i++)
    if (strcmp(info->ppEnabledExtensionNames[i], BUDGET_EXTENSION)) extensions[own.enabledExtensionCount++] = info->ppEnabledExtensionNames[i];
  VkResult result = allocation_fault();
  if (!result && !(result = realCreateDevice(physical, &own, callbacks, out))) note("devices", 1);
  return result;
}

void DestroyDevice(VkDevice device, const VkAllocationCallbacks *callbacks) {
  note("devices", -1), note("objects", objects);
  realDestroyDevice(device, callbacks);
}

VkResult DeviceWaitIdle(VkDevice device) { return realDeviceWaitIdle(device); }

VkResult QueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo *infos, VkFence fence) {
  VkResult result = lost ? VK_ERROR_DEVICE_LOST : fault("submit");
  if (result) return result;
  for (uint32_t i = 0; i < count; i++)
    for (uint32_t j = 0; j < infos[i].commandBufferCount; j++) readings_submitted(infos[i].pCommandBuffers[j], fence);
  for (uint32_t i = 0; i < count; i++) check_submit(&infos[i]);
  submitted = 1;
  return realQueueSubmit(queue, count, infos, fence);
}

// Polling makes any number of calls, so only the first after a submit counts as a wait.
VkResult WaitForFences(VkDevice device, uint32_t count, const VkFence *fences, VkBool32 all, uint64_t timeout) {
  VkResult result = submitted ? fault("wait") : VK_SUCCESS;
  submitted = 0;
  if (stalled > 0) return stalled -= timeout, VK_TIMEOUT;
  if (lost) return realDeviceWaitIdle(device), VK_ERROR_DEVICE_LOST; // a lost device touches no more memory
  if (result || (result = realWaitForFences(device, count, fences, all, timeout))) return result;
  for (uint32_t i = 0; i < count; i++) readings_arrived(fences[i]);
  return VK_SUCCESS;
}

#define MAKE(made, call) \
  VkResult result = allocation_fault(); \
  if (!result && !(result = call)) objects += made; \
  return result;

#define DESTROY(name) \
  void Destroy##name(VkDevice device, Vk##name handle, const VkAllocationCallbacks *callbacks) { \
    objects -= handle != VK_NULL_HANDLE; \
    realDestroy##name(device, handle, callbacks); \
  }

#define COUNTED(name) \
  VkResult Create##name(VkDevice device, const Vk##name##CreateInfo *info, const VkAllocationCallbacks *callbacks, Vk##name *out) { \
    MAKE(1, realCreate##name(device, info, callbacks, out)) \
  } \
  DESTROY(name)

#define PIPELINES(name) \
  VkResult Create##name##s(VkDevice device, VkPipelineCache cache, uint32_t count, const Vk##name##CreateInfo *infos, const VkAllocationCallbacks *callbacks, VkPipeline *out) { \
    MAKE(count, realCreate##name##s(device, cache, count, infos, callbacks, out)) \
  }

OBJECTS(COUNTED)
PIPELINES(ComputePipeline)
PIPELINES(GraphicsPipeline)
DESTROY(Pipeline)

// These go with their pools.
VkResult AllocateCommandBuffers(VkDevice device, const VkCommandBufferAllocateInfo *info, VkCommandBuffer *out) { MAKE(0, realAllocateCommandBuffers(device, info, out)) }
VkResult AllocateDescriptorSets(VkDevice device, const VkDescriptorSetAllocateInfo *info, VkDescriptorSet *out) { MAKE(0, realAllocateDescriptorSets(device, info, out)) }

// A Vulkan driver for tests. It wraps a software one, and narrows it to a profile or makes it fail.
// Being a driver, it lies below the validation layer, which so holds Throng to what it reports.
#pragma once
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define VK_NO_PROTOTYPES
#include <vulkan/vulkan.h>

// Each wraps the driver's own function of that name.
#define WRAPPED(X) \
  X(GetDeviceProcAddr) X(CreateDevice) X(DestroyDevice) X(DeviceWaitIdle) X(QueueSubmit) X(WaitForFences) \
  X(GetPhysicalDeviceProperties) X(GetPhysicalDeviceProperties2) X(GetPhysicalDeviceQueueFamilyProperties) \
  X(GetPhysicalDeviceMemoryProperties) X(GetBufferMemoryRequirements) X(GetImageMemoryRequirements) \
  X(AllocateMemory) X(FreeMemory) X(BindBufferMemory) X(MapMemory) X(UnmapMemory) X(FlushMappedMemoryRanges) X(InvalidateMappedMemoryRanges) \
  X(CmdCopyQueryPoolResults) X(GetCalibratedTimestampsEXT) X(AllocateCommandBuffers) X(AllocateDescriptorSets) \
  X(CreateComputePipelines) X(CreateGraphicsPipelines) X(DestroyPipeline) \
  X(EnumerateDeviceExtensionProperties) X(GetPhysicalDeviceMemoryProperties2) X(SetDebugUtilsObjectNameEXT) X(GetQueryPoolResults) \
  X(GetPhysicalDeviceCalibrateableTimeDomainsEXT) X(BeginCommandBuffer) X(CmdCopyBuffer) X(CmdUpdateBuffer) X(CmdPipelineBarrier) X(CmdWriteTimestamp)

// The objects that are made and destroyed alike.
#define OBJECTS(X) X(Buffer) X(CommandPool) X(DescriptorPool) X(DescriptorSetLayout) X(Fence) X(PipelineLayout) X(QueryPool) X(ShaderModule)

#define DECLARE(name) extern __typeof__(*(PFN_vk##name)0) name; extern PFN_vk##name real##name;
#define DECLARE_OBJECT(name) DECLARE(Create##name) DECLARE(Destroy##name)
WRAPPED(DECLARE)
OBJECTS(DECLARE_OBJECT)

extern pthread_mutex_t lock; // over the lists of memory and of readings

static inline int profile_is(const char *name) {
  const char *profile = getenv("THRONG_TEST_PROFILE");
  return profile && !strcmp(profile, name);
}

#define BUDGET_EXTENSION "VK_EXT_memory_budget"

// driver.c
int is_gpu(void);
int has_budget(void);

// commands.c
void check_submit(const VkSubmitInfo *info);

// faults.c
void note(const char *event, int number);
VkResult allocation_fault(void);
void count_objects(int change);

// memory.c
void *memory_of(VkBuffer buffer);

// clock.c
#define ODD_PERIOD 52.083f
enum { ODD_BITS = 36 };
void readings_submitted(VkCommandBuffer commands, VkFence fence);
void readings_arrived(VkFence fence);
void readings_freed(void *memory);

// The part of the Vulkan ABI that the C files use, declared here so that building needs no
// system headers. ThX has the layout of VkX; TestABI holds each against Khronos's header.
// Dispatchable handles are pointers, and all others are 64-bit integers.
#pragma once
#include <stddef.h>
#include <stdint.h>

typedef uint32_t u32;
typedef uint64_t u64;
typedef const char *const *ThNames;

#define CHAINED u32 sType; const void *pNext

enum {
  TIMEOUT = 2,
  TYPE_APPLICATION_INFO = 0,
  TYPE_INSTANCE_CREATE_INFO = 1,
  TYPE_DEVICE_QUEUE_CREATE_INFO = 2,
  TYPE_DEVICE_CREATE_INFO = 3,
  TYPE_SUBMIT_INFO = 4,
  TYPE_MAPPED_MEMORY_RANGE = 6,
  TYPE_SHADER_MODULE_CREATE_INFO = 16,
  TYPE_PIPELINE_CACHE_CREATE_INFO = 17,
  TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO = 18,
  TYPE_COMPUTE_PIPELINE_CREATE_INFO = 29,
  TYPE_PIPELINE_LAYOUT_CREATE_INFO = 30,
  TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO = 32,
  TYPE_DESCRIPTOR_POOL_CREATE_INFO = 33,
  TYPE_DESCRIPTOR_SET_ALLOCATE_INFO = 34,
  TYPE_WRITE_DESCRIPTOR_SET = 35,
  TYPE_COMMAND_BUFFER_BEGIN_INFO = 42,
  TYPE_MEMORY_BARRIER = 46,
  TYPE_PHYSICAL_DEVICE_PROPERTIES_2 = 1000059001,
  TYPE_PHYSICAL_DEVICE_MEMORY_PROPERTIES_2 = 1000059006,
  TYPE_PHYSICAL_DEVICE_ID_PROPERTIES = 1000071004,
  TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT = 1000128000,
  TYPE_DEBUG_UTILS_LABEL_EXT = 1000128002,
  TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT = 1000128004,
  TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES = 1000168000,
  TYPE_CALIBRATED_TIMESTAMP_INFO_EXT = 1000184000,
  TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES_KHR = 1000196000,

  COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT = 0x1,
  DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT = 0x100,
  DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT = 0x1000,
  DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT = 0x2,
  DESCRIPTOR_TYPE_STORAGE_BUFFER = 7,
  PIPELINE_BIND_POINT_COMPUTE = 1,
  QUERY_RESULT_64_BIT = 0x1,
  QUERY_RESULT_WAIT_BIT = 0x2,
  SHADER_STAGE_COMPUTE_BIT = 0x20,
  TIME_DOMAIN_DEVICE_EXT = 0,
  TIME_DOMAIN_CLOCK_MONOTONIC_EXT = 1,
  TIME_DOMAIN_CLOCK_MONOTONIC_RAW_EXT = 2,
  TIME_DOMAIN_QUERY_PERFORMANCE_COUNTER_EXT = 3,
};

// Instances and devices.
typedef struct { CHAINED; const char *pApplicationName; u32 applicationVersion; const char *pEngineName; u32 engineVersion, apiVersion; } ThApplicationInfo;
typedef struct { CHAINED; u32 flags; const ThApplicationInfo *pApplicationInfo; u32 enabledLayerCount; ThNames ppEnabledLayerNames; u32 enabledExtensionCount; ThNames ppEnabledExtensionNames; } ThInstanceCreateInfo;
typedef struct { CHAINED; u32 flags, queueFamilyIndex, queueCount; const float *pQueuePriorities; } ThDeviceQueueCreateInfo;
typedef struct { CHAINED; u32 flags, queueCreateInfoCount; const ThDeviceQueueCreateInfo *pQueueCreateInfos; u32 enabledLayerCount; ThNames ppEnabledLayerNames; u32 enabledExtensionCount; ThNames ppEnabledExtensionNames; const void *pEnabledFeatures; } ThDeviceCreateInfo;
typedef struct { u32 robustBufferAccess, others[54]; } ThPhysicalDeviceFeatures;
typedef struct { char extensionName[256]; u32 specVersion; } ThExtensionProperties;
typedef struct { u32 queueFlags, queueCount, timestampValidBits, minImageTransferGranularity[3]; } ThQueueFamilyProperties;
typedef struct { u32 propertyFlags, heapIndex; } ThMemoryType;
typedef struct { u64 size; u32 flags; } ThMemoryHeap;
typedef struct { u32 memoryTypeCount; ThMemoryType memoryTypes[32]; u32 memoryHeapCount; ThMemoryHeap memoryHeaps[16]; } ThPhysicalDeviceMemoryProperties;
typedef struct { CHAINED; ThPhysicalDeviceMemoryProperties memoryProperties; } ThPhysicalDeviceMemoryProperties2;
typedef struct { CHAINED; u64 properties[103]; } ThPhysicalDeviceProperties2;
typedef struct { CHAINED; uint8_t deviceUUID[16], driverUUID[16], deviceLUID[8]; u32 deviceNodeMask, deviceLUIDValid; } ThPhysicalDeviceIDProperties;
typedef struct { CHAINED; u32 maxPerSetDescriptors; u64 maxMemoryAllocationSize; } ThPhysicalDeviceMaintenance3Properties;
typedef struct { CHAINED; u32 driverID; char driverName[256], driverInfo[256]; uint8_t conformanceVersion[4]; } ThPhysicalDeviceDriverPropertiesKHR;

// Validation. The callback's data goes on past pMessage, but we only read it.
typedef struct { CHAINED; u32 flags; const char *pMessageIdName; int32_t messageIdNumber; const char *pMessage; } ThDebugUtilsMessengerCallbackDataEXT;
typedef u32 (*ThCallback)(u32 severity, u32 kinds, const ThDebugUtilsMessengerCallbackDataEXT *data, void *user);
typedef struct { CHAINED; u32 flags, messageSeverity, messageType; ThCallback pfnUserCallback; void *pUserData; } ThDebugUtilsMessengerCreateInfoEXT;

// Names for debuggers.
typedef struct { CHAINED; u32 objectType; u64 objectHandle; const char *pObjectName; } ThDebugUtilsObjectNameInfoEXT;
typedef struct { CHAINED; const char *pLabelName; float color[4]; } ThDebugUtilsLabelEXT;

// Kernels.
typedef struct { CHAINED; u32 flags; size_t initialDataSize; const void *pInitialData; } ThPipelineCacheCreateInfo;
typedef struct { CHAINED; u32 flags; size_t codeSize; const void *pCode; } ThShaderModuleCreateInfo;
typedef struct { u32 binding, descriptorType, descriptorCount, stageFlags; const void *pImmutableSamplers; } ThDescriptorSetLayoutBinding;
typedef struct { CHAINED; u32 flags, bindingCount; const ThDescriptorSetLayoutBinding *pBindings; } ThDescriptorSetLayoutCreateInfo;
typedef struct { u32 stageFlags, offset, size; } ThPushConstantRange;
typedef struct { CHAINED; u32 flags, setLayoutCount; const u64 *pSetLayouts; u32 pushConstantRangeCount; const ThPushConstantRange *pPushConstantRanges; } ThPipelineLayoutCreateInfo;
typedef struct { u32 constantID, offset; size_t size; } ThSpecializationMapEntry;
typedef struct { u32 mapEntryCount; const ThSpecializationMapEntry *pMapEntries; size_t dataSize; const void *pData; } ThSpecializationInfo;
typedef struct { CHAINED; u32 flags, stage; u64 module; const char *pName; const ThSpecializationInfo *pSpecializationInfo; } ThPipelineShaderStageCreateInfo;
typedef struct { CHAINED; u32 flags; ThPipelineShaderStageCreateInfo stage; u64 layout, basePipelineHandle; int32_t basePipelineIndex; } ThComputePipelineCreateInfo;

// Descriptors.
typedef struct { u32 type, descriptorCount; } ThDescriptorPoolSize;
typedef struct { CHAINED; u32 flags, maxSets, poolSizeCount; const ThDescriptorPoolSize *pPoolSizes; } ThDescriptorPoolCreateInfo;
typedef struct { CHAINED; u64 descriptorPool; u32 descriptorSetCount; const u64 *pSetLayouts; } ThDescriptorSetAllocateInfo;
typedef struct { u64 buffer, offset, range; } ThDescriptorBufferInfo;
typedef struct { CHAINED; u64 dstSet; u32 dstBinding, dstArrayElement, descriptorCount, descriptorType; const void *pImageInfo; const ThDescriptorBufferInfo *pBufferInfo; const void *pTexelBufferView; } ThWriteDescriptorSet;

// Frames.
typedef struct { CHAINED; u32 flags; const void *pInheritanceInfo; } ThCommandBufferBeginInfo;
typedef struct { CHAINED; u32 srcAccessMask, dstAccessMask; } ThMemoryBarrier;
typedef struct { u64 srcOffset, dstOffset, size; } ThBufferCopy;
typedef struct { CHAINED; u32 waitSemaphoreCount; const u64 *pWaitSemaphores; const u32 *pWaitDstStageMask; u32 commandBufferCount; void *const *pCommandBuffers; u32 signalSemaphoreCount; const u64 *pSignalSemaphores; } ThSubmitInfo;
typedef struct { CHAINED; u64 memory, offset, size; } ThMappedMemoryRange;
typedef struct { CHAINED; u32 timeDomain; } ThCalibratedTimestampInfoEXT;

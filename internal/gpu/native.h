// The calls that the binding cannot make safely or cheaply. An int result is a VkResult.
#pragma once
#include "abi.h"
#include "system.h"

enum { MAX_BINDINGS = 32, SETS = 3, MAX_SPECIALIZATIONS = 8, DISPATCHES_IN_POOL = 32, MESSAGE_BYTES = 4096, MAX_STATISTICS = 64 };

// Each entry: name, result, parameters.
#define DEVICE_CALLS(X) \
  X(AllocateDescriptorSets, int, void *, const ThDescriptorSetAllocateInfo *, u64 *) \
  X(BeginCommandBuffer, int, void *, const ThCommandBufferBeginInfo *) \
  X(CmdBindDescriptorSets, void, void *, u32, u64, u32, u32, const u64 *, u32, const u32 *) \
  X(CmdBindPipeline, void, void *, u32, u64) \
  X(CmdCopyBuffer, void, void *, u64, u64, u32, const ThBufferCopy *) \
  X(CmdCopyQueryPoolResults, void, void *, u64, u32, u32, u64, u64, u64, u32) \
  X(CmdDispatch, void, void *, u32, u32, u32) \
  X(CmdDispatchIndirect, void, void *, u64, u64) \
  X(CmdFillBuffer, void, void *, u64, u64, u64, u32) \
  X(CmdPipelineBarrier, void, void *, u32, u32, u32, u32, const ThMemoryBarrier *, u32, const void *, u32, const void *) \
  X(CmdPushConstants, void, void *, u64, u32, u32, u32, const void *) \
  X(CmdResetQueryPool, void, void *, u64, u32, u32) \
  X(CmdUpdateBuffer, void, void *, u64, u64, u64, const void *) \
  X(CmdWriteTimestamp, void, void *, u32, u64, u32) \
  X(CreateComputePipelines, int, void *, u64, u32, const ThComputePipelineCreateInfo *, const void *, u64 *) \
  X(CreateDescriptorPool, int, void *, const ThDescriptorPoolCreateInfo *, const void *, u64 *) \
  X(CreateDescriptorSetLayout, int, void *, const ThDescriptorSetLayoutCreateInfo *, const void *, u64 *) \
  X(CreatePipelineCache, int, void *, const ThPipelineCacheCreateInfo *, const void *, u64 *) \
  X(CreatePipelineLayout, int, void *, const ThPipelineLayoutCreateInfo *, const void *, u64 *) \
  X(CreateShaderModule, int, void *, const ThShaderModuleCreateInfo *, const void *, u64 *) \
  X(DestroyDescriptorPool, void, void *, u64, const void *) \
  X(DestroyDescriptorSetLayout, void, void *, u64, const void *) \
  X(DestroyPipeline, void, void *, u64, const void *) \
  X(DestroyPipelineCache, void, void *, u64, const void *) \
  X(DestroyPipelineLayout, void, void *, u64, const void *) \
  X(DestroyShaderModule, void, void *, u64, const void *) \
  X(EndCommandBuffer, int, void *) \
  X(GetCalibratedTimestampsEXT, int, void *, u32, const ThCalibratedTimestampInfoEXT *, u64 *, u64 *) \
  X(GetDeviceQueue, void, void *, u32, u32, void **) \
  X(GetPipelineCacheData, int, void *, u64, size_t *, void *) \
  X(GetPipelineExecutableStatisticsKHR, int, void *, const void *, u32 *, void *) \
  X(GetQueryPoolResults, int, void *, u64, u32, u32, size_t, void *, u64, u32) \
  X(InvalidateMappedMemoryRanges, int, void *, u32, const ThMappedMemoryRange *) \
  X(QueueSubmit, int, void *, u32, const ThSubmitInfo *, u64) \
  X(QueueWaitIdle, int, void *) \
  X(ResetCommandPool, int, void *, u64, u32) \
  X(ResetDescriptorPool, int, void *, u64, u32) \
  X(ResetFences, int, void *, u32, const u64 *) \
  X(UpdateDescriptorSets, void, void *, u32, const ThWriteDescriptorSet *, u32, const void *) \
  X(WaitForFences, int, void *, u32, const u64 *, u32, u64)

typedef struct {
  void *handle, *queue;
  u32 statistics; // kernels keep theirs
#define MEMBER(name, result, ...) result (*name)(__VA_ARGS__);
  DEVICE_CALLS(MEMBER)
#undef MEMBER
  // Null without VK_EXT_debug_utils.
  int (*SetObjectName)(void *, const ThDebugUtilsObjectNameInfoEXT *);
  void (*BeginLabel)(void *, const ThDebugUtilsLabelEXT *);
  void (*EndLabel)(void *);
} ThDevice;

// ThMessages collects validation messages, which may come from any thread.
typedef struct {
  char locked;
  u64 messenger;
  u32 started, count;
  char first[MESSAGE_BYTES];
} ThMessages;

typedef struct { uint8_t uuid[16]; char driverName[256], driverInfo[256]; } ThIdentity;
typedef struct { u32 set, binding; } ThPoint;
typedef struct { u64 setLayouts[SETS], layout, pipeline; u32 sets, bindings, constantBytes; ThPoint points[MAX_BINDINGS]; } ThKernel;
typedef struct { ThDevice *device; void *handle; u64 pool, fence, queries; u32 queryCount; } ThCommands;
typedef struct { int result; u64 ticks, hostTicks, deviation; } ThClockSample;

// instance.c
const char *th_load(void);
u64 th_heap_room(void *physical, u32 heap);
void *th_exported(void *instance, const char *name);
int th_extensions(void *physical, u32 *count, ThExtensionProperties *out);
int th_create_instance(ThMessages *messages, u32 flags, u32 layerCount, ThNames layers, u32 extensionCount, ThNames extensions, void **out);
void th_queue_families(void *physical, u32 *count, ThQueueFamilyProperties *out);
void th_memory_properties(void *physical, ThPhysicalDeviceMemoryProperties *out);
void th_identity(void *physical, int withDriver, ThIdentity *out);
u64 th_max_allocation(void *physical);
u32 th_host_domain(void *instance, void *physical);
int th_create_device(void *physical, u32 family, u32 robust, u32 extensionCount, ThNames extensions, ThDevice *out);
void th_load_device(ThDevice *d);

// debug.c
void th_load_debug_utils(void *instance, ThDevice *d);
void th_name(ThDevice *d, u32 type, u64 handle, const char *name);
void th_begin_label(ThCommands *c, const char *name);
void th_end_label(ThCommands *c);
void *th_renderdoc(void);
void th_start_capture(void *renderdoc, void *instance);
u32 th_end_capture(void *renderdoc, void *instance);

// messages.c
ThMessages *th_new_messages(void);
ThDebugUtilsMessengerCreateInfoEXT th_messenger_info(ThMessages *messages);
int th_listen(void *instance, ThMessages *messages);
u32 th_take_messages(ThMessages *messages, char *first);
void th_started(ThMessages *messages);
void th_stop_listening(void *instance, ThMessages *messages);
void th_free_messages(ThMessages *messages);

// kernel.c
u64 th_create_pipeline_cache(ThDevice *d, const void *data, size_t bytes);
int th_pipeline_cache_data(ThDevice *d, u64 cache, size_t *bytes, void *out);
void th_destroy_pipeline_cache(ThDevice *d, u64 cache);
int th_create_kernel(ThDevice *d, u64 cache, const void *code, size_t bytes, const u32 *specialization, u32 count, ThKernel *k, const char **call);
void th_destroy_kernel(ThDevice *d, ThKernel *k);
int th_create_descriptor_pool(ThDevice *d, u64 *out);
int th_reset_descriptor_pool(ThDevice *d, u64 pool);
void th_destroy_descriptor_pool(ThDevice *d, u64 pool);
int th_dispatch(ThCommands *c, u64 pool, const ThKernel *k, const ThDescriptorBufferInfo *buffers, const void *constants, u32 x, u32 y, u64 indirect);

// commands.c
int th_reset(ThCommands *c);
int th_begin(ThCommands *c);
void th_reset_queries(ThCommands *c);
void th_barrier(ThCommands *c, u32 fromStages, u32 fromAccess, u32 toStages, u32 toAccess);
void th_copy(ThCommands *c, u64 from, u64 to, u32 count, const ThBufferCopy *regions);
void th_zero(ThCommands *c, u64 buffer, u64 offset, u64 size);
void th_update(ThCommands *c, u64 buffer, u64 offset, u64 size, const void *data);
void th_timestamp(ThCommands *c, u32 stage, u32 query);
void th_copy_timestamps(ThCommands *c, u32 count, u64 buffer);
int th_end(ThCommands *c);
int th_reset_fence(ThCommands *c);
int th_submit(ThDevice *d, void *commandBuffer, u64 fence);
int th_wait_idle(ThDevice *d);
int th_read_timestamps(ThCommands *c, u32 count, u64 *out);
int th_wait(ThDevice *d, u32 count, const u64 *fences, u64 nanos);
int th_poll(ThDevice *d, u32 count, const u64 *fences, u64 nanos);
int th_invalidate(ThDevice *d, u64 memory);
ThClockSample th_sample_clocks(ThDevice *d, u32 hostDomain);

// statistics.c
typedef struct { char name[256]; double value; } ThStatistic;
const void *th_statistics_features(void);
int th_statistics(ThDevice *d, u64 pipeline, u32 *count, ThStatistic out[MAX_STATISTICS]);

// probe.c
typedef enum { DRIVER_WORKS, DRIVER_DOES_NOT_LOAD, DRIVER_IS_INERT, DRIVER_HAS_NO_DEVICE } ThDriverState;
ThDriverState th_probe_driver(const char *library, char **error);
int th_can_load(const char *library);

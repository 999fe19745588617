#include "native.h"

// Returns from the caller on failure, with the name of the call in *call.
#define TRY(name, ...) do { *call = "vk" #name; int result = d->name(d->handle, __VA_ARGS__); if (result) return result; } while (0)

enum { CAPTURE_STATISTICS = 0x40 };

// Returns 0 on failure, as kernels can do without one.
u64 th_create_pipeline_cache(ThDevice *d, const void *data, size_t bytes) {
  u64 cache;
  ThPipelineCacheCreateInfo info = {TYPE_PIPELINE_CACHE_CREATE_INFO, NULL, 0, bytes, data};
  return d->CreatePipelineCache(d->handle, &info, NULL, &cache) ? 0 : cache;
}

int th_pipeline_cache_data(ThDevice *d, u64 cache, size_t *bytes, void *out) { return d->GetPipelineCacheData(d->handle, cache, bytes, out); }

void th_destroy_pipeline_cache(ThDevice *d, u64 cache) { d->DestroyPipelineCache(d->handle, cache, NULL); }

static int create_layouts(ThDevice *d, ThKernel *k, const char **call) {
  for (u32 set = 0; set < k->sets; set++) {
    ThDescriptorSetLayoutBinding bindings[MAX_BINDINGS];
    u32 count = 0;
    for (u32 i = 0; i < k->bindings; i++)
      if (k->points[i].set == set)
        bindings[count++] = (ThDescriptorSetLayoutBinding){k->points[i].binding, DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, SHADER_STAGE_COMPUTE_BIT, NULL};
    ThDescriptorSetLayoutCreateInfo info = {TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, NULL, 0, count, bindings};
    TRY(CreateDescriptorSetLayout, &info, NULL, &k->setLayouts[set]);
  }
  ThPushConstantRange constants = {SHADER_STAGE_COMPUTE_BIT, 0, k->constantBytes};
  ThPipelineLayoutCreateInfo layout = {TYPE_PIPELINE_LAYOUT_CREATE_INFO, NULL, 0, k->sets, k->setLayouts, k->constantBytes > 0, &constants};
  TRY(CreatePipelineLayout, &layout, NULL, &k->layout);
  return 0;
}

static int create_pipeline(ThDevice *d, u64 cache, u64 module, const u32 *values, u32 count, ThKernel *k, const char **call) {
  ThSpecializationMapEntry entries[MAX_SPECIALIZATIONS];
  for (u32 i = 0; i < count; i++) entries[i] = (ThSpecializationMapEntry){i, 4 * i, 4};
  ThSpecializationInfo specialization = {count, entries, 4 * count, values};
  ThComputePipelineCreateInfo info = {
      TYPE_COMPUTE_PIPELINE_CREATE_INFO, .flags = d->statistics ? CAPTURE_STATISTICS : 0, .layout = k->layout, .basePipelineIndex = -1,
      .stage = {TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, NULL, 0, SHADER_STAGE_COMPUTE_BIT, module, "main", &specialization}};
  TRY(CreateComputePipelines, cache, 1, &info, NULL, &k->pipeline);
  return 0;
}

// After a failure, th_destroy_kernel frees what was made.
int th_create_kernel(ThDevice *d, u64 cache, const void *code, size_t bytes, const u32 *specialization, u32 count, ThKernel *k, const char **call) {
  u64 module;
  ThShaderModuleCreateInfo info = {TYPE_SHADER_MODULE_CREATE_INFO, NULL, 0, bytes, code};
  TRY(CreateShaderModule, &info, NULL, &module);
  int result = create_layouts(d, k, call);
  if (!result) result = create_pipeline(d, cache, module, specialization, count, k, call);
  d->DestroyShaderModule(d->handle, module, NULL);
  return result;
}

void th_destroy_kernel(ThDevice *d, ThKernel *k) {
  d->DestroyPipeline(d->handle, k->pipeline, NULL);
  d->DestroyPipelineLayout(d->handle, k->layout, NULL);
  for (u32 set = 0; set < k->sets; set++) d->DestroyDescriptorSetLayout(d->handle, k->setLayouts[set], NULL);
}

int th_create_descriptor_pool(ThDevice *d, u64 *out) {
  ThDescriptorPoolSize size = {DESCRIPTOR_TYPE_STORAGE_BUFFER, DISPATCHES_IN_POOL * MAX_BINDINGS};
  ThDescriptorPoolCreateInfo info = {TYPE_DESCRIPTOR_POOL_CREATE_INFO, NULL, 0, DISPATCHES_IN_POOL * SETS, 1, &size};
  return d->CreateDescriptorPool(d->handle, &info, NULL, out);
}

int th_reset_descriptor_pool(ThDevice *d, u64 pool) { return d->ResetDescriptorPool(d->handle, pool, 0); }

void th_destroy_descriptor_pool(ThDevice *d, u64 pool) { d->DestroyDescriptorPool(d->handle, pool, NULL); }

// Each dispatch gets fresh sets, so a buffer can be replaced while earlier frames still run. With
// an indirect buffer, the counts of groups come from its start.
int th_dispatch(ThCommands *c, u64 pool, const ThKernel *k, const ThDescriptorBufferInfo *buffers, const void *constants, u32 x, u32 y, u64 indirect) {
  ThDevice *d = c->device;
  u64 sets[SETS];
  ThDescriptorSetAllocateInfo allocate = {TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL, pool, k->sets, k->setLayouts};
  int result = d->AllocateDescriptorSets(d->handle, &allocate, sets);
  if (result) return result;

  ThWriteDescriptorSet writes[MAX_BINDINGS];
  for (u32 i = 0; i < k->bindings; i++)
    writes[i] = (ThWriteDescriptorSet){TYPE_WRITE_DESCRIPTOR_SET, .dstSet = sets[k->points[i].set], .dstBinding = k->points[i].binding,
                                       .descriptorCount = 1, .descriptorType = DESCRIPTOR_TYPE_STORAGE_BUFFER, .pBufferInfo = &buffers[i]};
  d->UpdateDescriptorSets(d->handle, k->bindings, writes, 0, NULL);

  d->CmdBindPipeline(c->handle, PIPELINE_BIND_POINT_COMPUTE, k->pipeline);
  d->CmdBindDescriptorSets(c->handle, PIPELINE_BIND_POINT_COMPUTE, k->layout, 0, k->sets, sets, 0, NULL);
  if (k->constantBytes) d->CmdPushConstants(c->handle, k->layout, SHADER_STAGE_COMPUTE_BIT, 0, k->constantBytes, constants);
  if (indirect) d->CmdDispatchIndirect(c->handle, indirect, 0);
  else d->CmdDispatch(c->handle, x, y, 1);
  return 0;
}

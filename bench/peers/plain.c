// The core job in plain Vulkan, with its commands recorded once. It stands for thin wrappers such as
// Kompute, and has their methods. TUNED adds what Throng does on one core: huge pages, prefetching,
// a submit of just the fence, which it polls, and a full copy in place. TWO_THREADS shares the stores and that copy.
#include <sched.h>
#include <sys/mman.h>
#include <vulkan/vulkan.h>
#include "job.h"
#include "second_thread.h"
#include "scatter.h" // which the build makes from scatter.comp

#define MUST(call) require((call) == VK_SUCCESS, #call)
#define INFO(type, name, ...) &(Vk##type){.sType = VK_STRUCTURE_TYPE_##name, __VA_ARGS__}

typedef struct { VkBuffer handle; void *mapped; } Buffer;

static Job job;
static VkPhysicalDevice physical;
static VkDevice device;
static VkQueue queue;
static VkCommandPool pool;
static VkFence fence;
static Buffer positions, shared, staging, moves, readback; // shared: the positions, where the host can write
static VkCommandBuffer full_commands, scatter_commands, no_commands;

static void open_device(void) {
  VkInstance instance;
  MUST(vkCreateInstance(INFO(InstanceCreateInfo, INSTANCE_CREATE_INFO, .pApplicationInfo = INFO(ApplicationInfo, APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_1)), NULL, &instance));
  VkPhysicalDevice all[32];
  uint32_t count = 32, family = 0;
  vkEnumeratePhysicalDevices(instance, &count, all);
  for (uint32_t i = 0; i < count && !physical; i++) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(all[i], &properties);
    if (!strcmp(properties.deviceName, job.device)) physical = all[i];
  }
  require(physical != NULL, "there is no such device");
  VkQueueFamilyProperties families[32];
  count = 32;
  vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
  while (family < count && !(families[family].queueFlags & VK_QUEUE_COMPUTE_BIT)) family++;
  MUST(vkCreateDevice(physical, INFO(DeviceCreateInfo, DEVICE_CREATE_INFO, .queueCreateInfoCount = 1,
                                     .pQueueCreateInfos = INFO(DeviceQueueCreateInfo, DEVICE_QUEUE_CREATE_INFO, .queueFamilyIndex = family, .queueCount = 1, .pQueuePriorities = &(float){1})),
                      NULL, &device));
  vkGetDeviceQueue(device, family, 0, &queue);
  MUST(vkCreateCommandPool(device, INFO(CommandPoolCreateInfo, COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = family), NULL, &pool));
  MUST(vkCreateFence(device, INFO(FenceCreateInfo, FENCE_CREATE_INFO), NULL, &fence));
}

// touch faults memory in, so that no frame has to.
static void *touch(void *memory, size_t size) {
#ifdef TUNED
  size_t skipped = -(uintptr_t)memory % 4096;
  if (size > skipped) madvise((char *)memory + skipped, size - skipped, MADV_HUGEPAGE);
#endif
  explicit_bzero(memory, size);
  return memory;
}

// new_buffer has no handle if the device lacks that kind of memory.
static Buffer new_buffer(size_t size, VkMemoryPropertyFlags flags) {
  Buffer b = {0};
  VkBufferUsageFlags usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
  MUST(vkCreateBuffer(device, INFO(BufferCreateInfo, BUFFER_CREATE_INFO, .size = size, .usage = usage), NULL, &b.handle));
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device, b.handle, &needs);
  VkPhysicalDeviceMemoryProperties kinds;
  vkGetPhysicalDeviceMemoryProperties(physical, &kinds);
  uint32_t kind = 0;
  while (kind < kinds.memoryTypeCount && !(needs.memoryTypeBits >> kind & 1 && (kinds.memoryTypes[kind].propertyFlags & flags) == flags)) kind++;
  if (kind == kinds.memoryTypeCount) return (Buffer){0};
  VkDeviceMemory memory;
  MUST(vkAllocateMemory(device, INFO(MemoryAllocateInfo, MEMORY_ALLOCATE_INFO, .allocationSize = needs.size, .memoryTypeIndex = kind), NULL, &memory));
  MUST(vkBindBufferMemory(device, b.handle, memory, 0));
  if (flags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) {
    MUST(vkMapMemory(device, memory, 0, size, 0, &b.mapped));
    touch(b.mapped, size);
  }
  return b;
}

static void barrier(VkCommandBuffer commands, VkPipelineStageFlags to, VkAccessFlags access) {
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, to, 0, 1,
                       INFO(MemoryBarrier, MEMORY_BARRIER, .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT, .dstAccessMask = access), 0, NULL, 0, NULL);
}

static VkCommandBuffer begin(void) {
  VkCommandBuffer commands;
  MUST(vkAllocateCommandBuffers(device, INFO(CommandBufferAllocateInfo, COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool, .commandBufferCount = 1), &commands));
  MUST(vkBeginCommandBuffer(commands, INFO(CommandBufferBeginInfo, COMMAND_BUFFER_BEGIN_INFO)));
  return commands;
}

static void record_scatter(void) {
  VkDescriptorSetLayoutBinding bindings[2];
  for (uint32_t i = 0; i < 2; i++) bindings[i] = (VkDescriptorSetLayoutBinding){i, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT};
  VkDescriptorSetLayout set_layout;
  MUST(vkCreateDescriptorSetLayout(device, INFO(DescriptorSetLayoutCreateInfo, DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 2, .pBindings = bindings), NULL, &set_layout));
  VkPipelineLayout layout;
  MUST(vkCreatePipelineLayout(device, INFO(PipelineLayoutCreateInfo, PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1, .pSetLayouts = &set_layout), NULL, &layout));
  VkShaderModule module;
  MUST(vkCreateShaderModule(device, INFO(ShaderModuleCreateInfo, SHADER_MODULE_CREATE_INFO, .codeSize = sizeof scatter_code, .pCode = scatter_code), NULL, &module));
  VkPipeline pipeline;
  MUST(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1,
                                INFO(ComputePipelineCreateInfo, COMPUTE_PIPELINE_CREATE_INFO, .layout = layout,
                                     .stage = *INFO(PipelineShaderStageCreateInfo, PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = VK_SHADER_STAGE_COMPUTE_BIT, .module = module, .pName = "main")),
                                NULL, &pipeline));
  VkDescriptorPool sets;
  MUST(vkCreateDescriptorPool(device, INFO(DescriptorPoolCreateInfo, DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1, .poolSizeCount = 1, .pPoolSizes = &(VkDescriptorPoolSize){VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 2}), NULL, &sets));
  VkDescriptorSet set;
  MUST(vkAllocateDescriptorSets(device, INFO(DescriptorSetAllocateInfo, DESCRIPTOR_SET_ALLOCATE_INFO, .descriptorPool = sets, .descriptorSetCount = 1, .pSetLayouts = &set_layout), &set));
  VkDescriptorBufferInfo buffers[] = {{positions.handle, 0, VK_WHOLE_SIZE}, {moves.handle, 0, VK_WHOLE_SIZE}};
  vkUpdateDescriptorSets(device, 1, INFO(WriteDescriptorSet, WRITE_DESCRIPTOR_SET, .dstSet = set, .descriptorCount = 2, .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, .pBufferInfo = buffers), 0, NULL);

  scatter_commands = begin();
  vkCmdBindPipeline(scatter_commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  vkCmdBindDescriptorSets(scatter_commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &set, 0, NULL);
  vkCmdDispatch(scatter_commands, (job.moved + GROUP - 1) / GROUP, 1, 1);
  MUST(vkEndCommandBuffer(scatter_commands));
}

static void set_up(void) {
  VkMemoryPropertyFlags host = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT, cached = host | VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
  VkBufferCopy all = {.size = position_bytes(&job)};
  positions = new_buffer(all.size, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  shared = new_buffer(all.size, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | host);
  staging = new_buffer(all.size, cached), readback = new_buffer(all.size, cached);
  moves = new_buffer(job.moved * sizeof(Move), host);
  require(positions.handle && staging.handle && moves.handle, "the device lacks a kind of memory");

  MUST(vkEndCommandBuffer(no_commands = begin()));
  vkCmdCopyBuffer(full_commands = begin(), staging.handle, positions.handle, 1, &all);
  MUST(vkEndCommandBuffer(full_commands));
  record_scatter();
}

static void finish(VkCommandBuffer commands) {
  uint32_t count = 1;
#ifdef TUNED
  count = commands != no_commands;
#endif
  MUST(vkQueueSubmit(queue, 1, INFO(SubmitInfo, SUBMIT_INFO, .commandBufferCount = count, .pCommandBuffers = &commands), fence));
  while (!count && vkGetFenceStatus(device, fence) == VK_NOT_READY) sched_yield();
  MUST(vkWaitForFences(device, 1, &fence, VK_TRUE, UINT64_MAX));
  MUST(vkResetFences(device, 1, &fence));
}

static void store_on_host(size_t thread) { store_part(&job, job.host, thread, THREADS); }
static void store_in_place(size_t thread) { store_part(&job, shared.mapped, thread, THREADS); }
static void store_in_both(size_t thread) { store_on_host(thread), store_in_place(thread); }

static void full(void) { on_each_thread(store_on_host), finish(full_commands); }
static void scatter(void) { store_and_pack(&job, moves.mapped), finish(scatter_commands); }
static void direct(void) { on_each_thread(store_in_place), finish(no_commands); }
static void direct_and_copy(void) { on_each_thread(store_in_both), finish(no_commands); }

#ifdef TUNED
static void copy_in_place(size_t thread) {
  size_t first = thread * job.actors / THREADS, end = (thread + 1) * job.actors / THREADS;
  memcpy((Position *)shared.mapped + first, job.host + first, (end - first) * sizeof(Position));
}

static void full_in_place(void) { on_each_thread(store_on_host), on_each_thread(copy_in_place), finish(no_commands); }
#endif

static const Position *read_back(Buffer from) {
  VkCommandBuffer commands = begin();
  barrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT);
  vkCmdCopyBuffer(commands, from.handle, readback.handle, 1, &(VkBufferCopy){.size = position_bytes(&job)});
  barrier(commands, VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
  MUST(vkEndCommandBuffer(commands));
  finish(commands);
  return readback.mapped;
}

static const Position *read_positions(void) { return read_back(positions); }
static const Position *read_shared(void) { return read_back(shared); }

int main(int argc, char **argv) {
  job = start_job(argc, argv);
  open_device();
  set_up();
  start_threads();
  if (shared.handle) {
    touch(job.host, position_bytes(&job));
    measure(&job, "direct+copy", direct_and_copy, read_shared);
#ifdef TUNED
    measure(&job, "full-in-place", full_in_place, read_shared);
#endif
    measure(&job, "direct", direct, read_shared);
  }
  job.host = staging.mapped; // the host's copy is the staging buffer itself
  measure(&job, "full", full, read_positions);
  measure(&job, "scatter", scatter, read_positions);
}

// Recording into a host's command buffer. The C++ example also draws from one.
#include <vulkan/vulkan.h>
#include "check.h"

#define VK(call) EXPECT((call) >= VK_SUCCESS)

static throng_host open_host(void) {
  VkInstance instance;
  VkPhysicalDevice physical;
  VkDevice device;
  VkQueue queue;
  VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_1};
  VK(vkCreateInstance(&(VkInstanceCreateInfo){.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application}, NULL, &instance));
  VK(vkEnumeratePhysicalDevices(instance, &(uint32_t){1}, &physical));
  VkDeviceQueueCreateInfo queues = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &(float){1}};
  VK(vkCreateDevice(physical, &(VkDeviceCreateInfo){.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1, .pQueueCreateInfos = &queues}, NULL, &device));
  vkGetDeviceQueue(device, 0, 0, &queue);
  return SIZED(throng_host, .instance = instance, .physical_device = physical, .device = device, .queue = queue);
}

static VkCommandBuffer begin(throng_host host) {
  VkCommandPool pool;
  VkCommandBuffer commands;
  VK(vkCreateCommandPool(host.device, &(VkCommandPoolCreateInfo){.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO}, NULL, &pool));
  VK(vkAllocateCommandBuffers(host.device, &(VkCommandBufferAllocateInfo){.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool, .commandBufferCount = 1}, &commands));
  VK(vkBeginCommandBuffer(commands, &(VkCommandBufferBeginInfo){.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO}));
  return commands;
}

static void run(throng_host host, VkCommandBuffer commands) {
  VK(vkEndCommandBuffer(commands));
  VK(vkQueueSubmit(host.queue, 1, &(VkSubmitInfo){.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands}, VK_NULL_HANDLE));
  VK(vkQueueWaitIdle(host.queue));
}

CHECK(recorded_frames_must_be_finished) {
  throng_host host = open_host();
  Row row = open_row(), other = open_row();
  throng_device device;
  throng_pipeline pipeline;
  throng_field heat, foreign;
  throng_mesh meshes[] = {SIZED(throng_mesh), SIZED(throng_mesh, .lods = &SIZED(throng_lod, .distance = 5), .lod_count = 1), SIZED(throng_mesh)};
  OK(throng_add_field(row.scene, &SIZED(throng_field_desc, .name = "heat", .bytes = 4), &heat));
  OK(throng_add_field(other.scene, &SIZED(throng_field_desc, .name = "heat", .bytes = 4), &foreign));
  OK(throng_device_adopt(&host, &device));
  OK(throng_pipeline_open(device, row.scene, &SIZED(throng_pipeline_desc, .flags = THRONG_PIPELINE_DRAWS_BY_MOBILITY, .meshes = meshes, .mesh_count = 3), &pipeline));

  VkCommandBuffer commands = begin(host);
  throng_frame frame = SIZED(throng_frame);
  uint64_t buffer = 0;
  FAILS(throng_get_field_buffer(pipeline, heat, &buffer), THRONG_ERROR, "throng_record first");
  FAILS(throng_record(pipeline, commands, 1, NULL), THRONG_ERROR_NULL, "frame");
  FAILS(throng_record(pipeline, commands, 1, &(throng_frame){.size = 8}), THRONG_ERROR_SIZE, "frame");
  OK(throng_set_positions(row.scene, 1, row.actors, 0, (float[]){7, 8, 9}, 0));
  OK(throng_record(pipeline, commands, 1, &frame));
  EXPECT(frame.number == 0 && frame.generation > 0 && frame.draws && frame.draw_count == 8 && frame.binding_count > 0);
  FAILS(throng_get_field_buffer(pipeline, foreign, &buffer), THRONG_ERROR, "another scene");
  FAILS(throng_get_field_buffer(pipeline, heat, NULL), THRONG_ERROR_NULL, "buffer");
  OK(throng_get_field_buffer(pipeline, heat, &buffer));
  EXPECT(buffer);

  FAILS(throng_step(pipeline, 1), THRONG_ERROR_UNFINISHED, "");
  FAILS(throng_pipeline_close(pipeline), THRONG_ERROR_UNFINISHED, "");
  run(host, commands);
  OK(throng_finished(pipeline, frame.number));
  EXPECT(SAME(ask(pipeline, SIZED(throng_queries, .actors = row.actors, .actor_count = 1)).actors[0].position, 7, 8, 9));
  OK(throng_pipeline_close(pipeline));
  OK(throng_device_close(device));
  VK(vkQueueWaitIdle(host.queue)); // which is still the host's
}

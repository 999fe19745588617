// Has a driver compile kernels, and prints what it says of each: registers, occupancy and instructions.
// It runs nothing, so RADV can do it with no GPU behind it.
//
// Usage: occupancy FILE.spv[:VARIANT]... The variant is specialization constant 3.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

#define MUST(call) require((call) == VK_SUCCESS, #call)
#define INFO(type, name, ...) &(Vk##type){.sType = VK_STRUCTURE_TYPE_##name, __VA_ARGS__}

enum { BINDINGS = 32, GROUP = 128, MOST_STATISTICS = 64 };

static VkDevice device;
static VkPipelineLayout layout;

static void require(int ok, const char *what) {
  if (ok) return;
  fprintf(stderr, "%s failed\n", what);
  exit(1);
}

// set_up takes the first device, and makes one layout that suits every kernel.
static void set_up(void) {
  VkInstance instance;
  MUST(vkCreateInstance(INFO(InstanceCreateInfo, INSTANCE_CREATE_INFO, .pApplicationInfo = INFO(ApplicationInfo, APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_1)), NULL, &instance));
  VkPhysicalDevice physical = NULL;
  vkEnumeratePhysicalDevices(instance, &(uint32_t){1}, &physical);
  require(physical != NULL, "finding a device");
  VkPhysicalDeviceProperties properties;
  vkGetPhysicalDeviceProperties(physical, &properties);
  puts(properties.deviceName);
  MUST(vkCreateDevice(physical,
                      INFO(DeviceCreateInfo, DEVICE_CREATE_INFO, .enabledExtensionCount = 1, .ppEnabledExtensionNames = &(const char *){"VK_KHR_pipeline_executable_properties"},
                           .pNext = INFO(PhysicalDevicePipelineExecutablePropertiesFeaturesKHR, PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR, .pipelineExecutableInfo = VK_TRUE),
                           .queueCreateInfoCount = 1, .pQueueCreateInfos = INFO(DeviceQueueCreateInfo, DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &(float){1})),
                      NULL, &device));

  VkDescriptorSetLayoutBinding bindings[BINDINGS];
  for (uint32_t i = 0; i < BINDINGS; i++) bindings[i] = (VkDescriptorSetLayoutBinding){i, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT};
  VkDescriptorSetLayout set;
  MUST(vkCreateDescriptorSetLayout(device, INFO(DescriptorSetLayoutCreateInfo, DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = BINDINGS, .pBindings = bindings), NULL, &set));
  MUST(vkCreatePipelineLayout(device, INFO(PipelineLayoutCreateInfo, PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 2, .pSetLayouts = (VkDescriptorSetLayout[]){set, set},
                                           .pushConstantRangeCount = 1, .pPushConstantRanges = &(VkPushConstantRange){VK_SHADER_STAGE_COMPUTE_BIT, 0, 128}),
                              NULL, &layout));
}

static VkPipeline compile(const char *path, uint32_t variant) {
  static uint32_t code[1 << 18];
  FILE *file = fopen(path, "rb");
  require(file != NULL, path);
  size_t size = fread(code, 1, sizeof code, file);
  fclose(file);
  VkShaderModule module;
  MUST(vkCreateShaderModule(device, INFO(ShaderModuleCreateInfo, SHADER_MODULE_CREATE_INFO, .codeSize = size, .pCode = code), NULL, &module));
  VkSpecializationInfo constants = {2, (VkSpecializationMapEntry[]){{0, 0, 4}, {3, 4, 4}}, 8, (uint32_t[]){GROUP, variant}};
  VkPipeline pipeline;
  MUST(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1,
                                INFO(ComputePipelineCreateInfo, COMPUTE_PIPELINE_CREATE_INFO, .flags = VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR, .layout = layout,
                                     .stage = *INFO(PipelineShaderStageCreateInfo, PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = VK_SHADER_STAGE_COMPUTE_BIT, .module = module,
                                                    .pName = "main", .pSpecializationInfo = &constants)),
                                NULL, &pipeline));
  return pipeline;
}

static void describe(VkPipeline pipeline) {
  VkPipelineExecutableStatisticKHR statistics[MOST_STATISTICS];
  uint32_t count = MOST_STATISTICS;
  for (uint32_t i = 0; i < count; i++) statistics[i] = *INFO(PipelineExecutableStatisticKHR, PIPELINE_EXECUTABLE_STATISTIC_KHR);
  PFN_vkGetPipelineExecutableStatisticsKHR get = (PFN_vkGetPipelineExecutableStatisticsKHR)vkGetDeviceProcAddr(device, "vkGetPipelineExecutableStatisticsKHR");
  MUST(get(device, INFO(PipelineExecutableInfoKHR, PIPELINE_EXECUTABLE_INFO_KHR, .pipeline = pipeline), &count, statistics));
  const char *wanted[] = {"VGPRs", "Spilled VGPRs", "Subgroups per SIMD", "Instructions"};
  for (size_t w = 0; w < sizeof wanted / sizeof *wanted; w++)
    for (uint32_t i = 0; i < count; i++)
      if (!strcmp(statistics[i].name, wanted[w])) printf("  %s %3llu", wanted[w], (unsigned long long)statistics[i].value.u64);
  puts("");
}

int main(int argc, char **argv) {
  set_up();
  for (int i = 1; i < argc; i++) {
    printf("%-20s", strrchr(argv[i], '/') ? strrchr(argv[i], '/') + 1 : argv[i]);
    const char *path = strtok(argv[i], ":"), *variant = strtok(NULL, ":");
    describe(compile(path, variant ? atol(variant) : 0));
  }
}

// The core job on wgpu-native: as it is usually written, or TUNED for this job, with PACKED positions
// and a storage buffer that the host maps.
#include <wgpu.h>
#include "job.h"

static const char scatter_source[] =
    "@group(0) @binding(1) var<storage, read> moves: array<vec4u>;"
#ifdef PACKED
    "@group(0) @binding(0) var<storage, read_write> positions: array<array<u32, 3>>;"
    "fn put(m: vec4u) { positions[m.w] = array(m.x, m.y, m.z); }"
#else
    "@group(0) @binding(0) var<storage, read_write> positions: array<vec4u>;"
    "fn put(m: vec4u) { positions[m.w] = vec4u(m.xyz, 0); }"
#endif
    "@compute @workgroup_size(128) fn main(@builtin(global_invocation_id) at: vec3u) {"
    "  if (at.x < arrayLength(&moves)) { put(moves[at.x]); }"
    "}";

static Job job;
static WGPUDevice device;
static WGPUQueue queue;
static WGPUBuffer positions, moves, readback;
static WGPUComputePipeline pipeline;
static WGPUBindGroup bindings;
static Move *packed;

static void on_device(WGPURequestDeviceStatus status, WGPUDevice got, WGPUStringView message, void *a, void *b) { device = got; }
static void on_map(WGPUMapAsyncStatus status, WGPUStringView message, void *a, void *b) {}

static void open_device(void) {
  WGPUInstanceExtras vulkan = {.chain.sType = (WGPUSType)WGPUSType_InstanceExtras, .backends = WGPUInstanceBackend_Vulkan};
  WGPUInstance instance = wgpuCreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &vulkan.chain});
  size_t count = wgpuInstanceEnumerateAdapters(instance, NULL, NULL);
  WGPUAdapter adapters[count + 1];
  WGPUDeviceDescriptor wanted = {.requiredFeatures = &(WGPUFeatureName){(WGPUFeatureName)WGPUNativeFeature_MappablePrimaryBuffers}};
#ifdef TUNED
  wanted.requiredFeatureCount = 1;
#endif
  wgpuInstanceEnumerateAdapters(instance, NULL, adapters);
  for (size_t i = 0; i < count && !device; i++) {
    WGPUAdapterInfo info = {0};
    wgpuAdapterGetInfo(adapters[i], &info);
    if (info.device.length == strlen(job.device) && !memcmp(info.device.data, job.device, info.device.length))
      wgpuAdapterRequestDevice(adapters[i], &wanted, (WGPURequestDeviceCallbackInfo){.callback = on_device});
  }
  require(device != NULL, "wgpu cannot open that device");
  queue = wgpuDeviceGetQueue(device);
}

static WGPUBuffer new_buffer(size_t size, WGPUBufferUsage usage) {
  return wgpuDeviceCreateBuffer(device, &(WGPUBufferDescriptor){.size = size, .usage = usage | WGPUBufferUsage_CopyDst});
}

static void set_up(void) {
  positions = new_buffer(position_bytes(&job), WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc);
  moves = new_buffer(job.moved * sizeof(Move), WGPUBufferUsage_Storage);
  readback = new_buffer(position_bytes(&job), WGPUBufferUsage_MapRead);
  packed = calloc(job.moved, sizeof *packed);
  WGPUShaderSourceWGSL source = {.chain.sType = WGPUSType_ShaderSourceWGSL, .code = {scatter_source, WGPU_STRLEN}};
  WGPUShaderModule module = wgpuDeviceCreateShaderModule(device, &(WGPUShaderModuleDescriptor){.nextInChain = &source.chain});
  pipeline = wgpuDeviceCreateComputePipeline(device, &(WGPUComputePipelineDescriptor){.compute = {.module = module, .entryPoint = {"main", WGPU_STRLEN}}});
  WGPUBindGroupEntry entries[] = {{.binding = 0, .buffer = positions, .size = WGPU_WHOLE_SIZE}, {.binding = 1, .buffer = moves, .size = WGPU_WHOLE_SIZE}};
  bindings = wgpuDeviceCreateBindGroup(device, &(WGPUBindGroupDescriptor){.layout = wgpuComputePipelineGetBindGroupLayout(pipeline, 0), .entryCount = 2, .entries = entries});
}

// finish takes null if the queue's own writes are all that there is.
static void finish(WGPUCommandEncoder encoder) {
  WGPUCommandBuffer commands = encoder ? wgpuCommandEncoderFinish(encoder, NULL) : NULL;
  wgpuQueueSubmit(queue, commands != NULL, &commands);
  wgpuDevicePoll(device, 1, NULL);
  if (!encoder) return;
  wgpuCommandBufferRelease(commands);
  wgpuCommandEncoderRelease(encoder);
}

static void full(void) {
  store(&job, job.host);
  wgpuQueueWriteBuffer(queue, positions, 0, job.host, position_bytes(&job));
#ifdef TUNED
  finish(NULL);
#else
  finish(wgpuDeviceCreateCommandEncoder(device, NULL));
#endif
}

static void scatter(void) {
  store_and_pack(&job, packed);
  wgpuQueueWriteBuffer(queue, moves, 0, packed, job.moved * sizeof *packed);
  WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, NULL);
  WGPUComputePassEncoder pass = wgpuCommandEncoderBeginComputePass(encoder, NULL);
  wgpuComputePassEncoderSetPipeline(pass, pipeline);
  wgpuComputePassEncoderSetBindGroup(pass, 0, bindings, 0, NULL);
  wgpuComputePassEncoderDispatchWorkgroups(pass, (job.moved + GROUP - 1) / GROUP, 1, 1);
  wgpuComputePassEncoderEnd(pass);
  wgpuComputePassEncoderRelease(pass);
  finish(encoder);
}

#ifdef TUNED
static void direct(void) {
  wgpuBufferMapAsync(positions, WGPUMapMode_Write, 0, position_bytes(&job), (WGPUBufferMapCallbackInfo){.callback = on_map});
  wgpuDevicePoll(device, 1, NULL);
  store(&job, wgpuBufferGetMappedRange(positions, 0, position_bytes(&job)));
  wgpuBufferUnmap(positions);
  finish(NULL);
}

static void direct_and_copy(void) { store(&job, job.host), direct(); }
#endif

static const Position *read_back(void) {
  static int mapped;
  if (mapped++) wgpuBufferUnmap(readback);
  WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, NULL);
  wgpuCommandEncoderCopyBufferToBuffer(encoder, positions, 0, readback, 0, position_bytes(&job));
  finish(encoder);
  wgpuBufferMapAsync(readback, WGPUMapMode_Read, 0, position_bytes(&job), (WGPUBufferMapCallbackInfo){.callback = on_map});
  wgpuDevicePoll(device, 1, NULL);
  return wgpuBufferGetConstMappedRange(readback, 0, position_bytes(&job));
}

int main(int argc, char **argv) {
  job = start_job(argc, argv);
  open_device();
  set_up();
  measure(&job, "full", full, read_back);
  measure(&job, "scatter", scatter, read_back);
#ifdef TUNED
  positions = new_buffer(position_bytes(&job), WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc | WGPUBufferUsage_MapWrite);
  full();
  measure(&job, "direct+copy", direct_and_copy, read_back);
  measure(&job, "direct", direct, read_back);
#endif
}

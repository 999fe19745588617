// A profile's kinds of memory, all of which lie in the wrapped driver's one.
#include "driver.h"

enum {
  LOCAL = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
  VISIBLE = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT,
  COHERENT = VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
  CACHED = VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
  UNCACHED = 0xc0, // AMD's two flags, which need a feature
  OWN = VK_MEMORY_HEAP_DEVICE_LOCAL_BIT,
  BAR_HEAP = 2,
  BAR_BYTES = 4 << 20, // its size, or in a profile with a budget, what other programs have left of it
  ATOM = 256,
  GARBAGE = 0xcd,
};

#define GIB (1ull << 30)

// Those of RADV and ANV are as in Mesa 25.0: for RDNA without resizable BAR, and for a GPU that shares the processor's cache.
static const VkPhysicalDeviceMemoryProperties
    NVIDIA = {5, {{0, 1}, {LOCAL, 0}, {VISIBLE | COHERENT, 1}, {VISIBLE | COHERENT | CACHED, 1}, {LOCAL | VISIBLE | COHERENT, 2}},
              3, {{8 * GIB, OWN}, {16 * GIB}, {246 << 20, OWN}}},
    RADV = {11, {{LOCAL, 0}, {LOCAL, 0}, {VISIBLE | COHERENT, 1}, {LOCAL | VISIBLE | COHERENT, 2}, {LOCAL | VISIBLE | COHERENT, 2},
                 {VISIBLE | COHERENT | CACHED, 1}, {VISIBLE | COHERENT | CACHED, 1}, {LOCAL | UNCACHED, 0}, {VISIBLE | COHERENT | UNCACHED, 1},
                 {LOCAL | VISIBLE | COHERENT | UNCACHED, 2}, {VISIBLE | COHERENT | CACHED | UNCACHED, 1}},
            3, {{8 * GIB - (256 << 20), OWN}, {8 * GIB}, {256 << 20, OWN}}},
    ANV = {4, {{LOCAL, 0}, {LOCAL | VISIBLE | COHERENT, 0}, {LOCAL | VISIBLE | COHERENT | CACHED, 0}, {LOCAL | VK_MEMORY_PROPERTY_PROTECTED_BIT, 0}},
           1, {{8 * GIB, OWN}}};

static VkPhysicalDeviceMemoryProperties kinds(void) {
  if (profile_is("nvidia")) return NVIDIA;
  if (profile_is("radv")) return RADV;
  if (profile_is("anv")) return ANV;
  VkPhysicalDeviceMemoryProperties p = {
      3, {{LOCAL, 0}, {VISIBLE | COHERENT, 1}, {VISIBLE | COHERENT | CACHED, 1}}, 3, {{4 * GIB, OWN}, {4 * GIB}, {BAR_BYTES, OWN}}};
  if (profile_is("small-bar")) {
    p.memoryTypes[p.memoryTypeCount++] = (VkMemoryType){LOCAL | VISIBLE | COHERENT, BAR_HEAP};
  } else if (profile_is("non-coherent")) { // Vulkan guarantees one kind that is coherent
    p.memoryTypes[2].propertyFlags = VISIBLE | CACHED;
    p.memoryTypes[p.memoryTypeCount++] = (VkMemoryType){LOCAL | VISIBLE | CACHED, 0};
  } else if (!profile_is("discrete")) {
    p.memoryTypeCount = 1, p.memoryTypes[0].propertyFlags = LOCAL | VISIBLE | COHERENT | CACHED;
  }
  return p;
}

// RADV keeps three of its kinds for descriptors, in 32-bit addresses.
static uint32_t usable_kinds(void) { return ((1 << kinds().memoryTypeCount) - 1) & ~(profile_is("radv") ? 1 << 1 | 1 << 4 | 1 << 6 : 0); }

static size_t used[VK_MAX_MEMORY_HEAPS];

void GetPhysicalDeviceMemoryProperties(VkPhysicalDevice physical, VkPhysicalDeviceMemoryProperties *out) { *out = kinds(); }

void GetPhysicalDeviceMemoryProperties2(VkPhysicalDevice physical, VkPhysicalDeviceMemoryProperties2 *out) {
  struct { uint32_t sType; void *pNext; VkDeviceSize budget[VK_MAX_MEMORY_HEAPS], usage[VK_MAX_MEMORY_HEAPS]; } *next = out->pNext;
  out->memoryProperties = kinds();
  for (uint32_t i = 0; next && next->sType == 1000237000 && i < kinds().memoryHeapCount; i++)
    next->budget[i] = i == BAR_HEAP ? BAR_BYTES : kinds().memoryHeaps[i].size, next->usage[i] = used[i];
}

void GetBufferMemoryRequirements(VkDevice device, VkBuffer buffer, VkMemoryRequirements *out) {
  realGetBufferMemoryRequirements(device, buffer, out);
  out->memoryTypeBits = usable_kinds();
}

void GetImageMemoryRequirements(VkDevice device, VkImage image, VkMemoryRequirements *out) {
  realGetImageMemoryRequirements(device, image, out);
  out->memoryTypeBits = usable_kinds();
}

typedef struct Memory {
  struct Memory *next;
  VkDeviceMemory handle;
  VkBuffer buffer;
  VkMemoryType kind;
  uint32_t index; // of that
  size_t size;
  char *real, *shadow; // the host sees the shadow, if there is one
} Memory;

static Memory *all;

static Memory *find(VkDeviceMemory handle, VkBuffer buffer) {
  pthread_mutex_lock(&lock);
  Memory *m = all;
  while (m && (handle ? m->handle != handle : m->buffer != buffer)) m = m->next;
  pthread_mutex_unlock(&lock);
  return m;
}

void *memory_of(VkBuffer buffer) { return find(VK_NULL_HANDLE, buffer)->real; }

static void log_placement(VkBuffer buffer, const char *name) {
  const char *path = getenv("THRONG_TEST_PLACEMENTS");
  FILE *log = path ? fopen(path, "a") : NULL;
  uint32_t index = log ? find(VK_NULL_HANDLE, buffer)->index : 0;
  if (log) name ? fprintf(log, "%u %s\n", index, name) : fprintf(log, "%u type %u\n", index, index), fclose(log);
}

VkResult SetDebugUtilsObjectNameEXT(VkDevice device, const VkDebugUtilsObjectNameInfoEXT *info) {
  if (info->objectType == VK_OBJECT_TYPE_BUFFER) log_placement((VkBuffer)info->objectHandle, info->pObjectName);
  return realSetDebugUtilsObjectNameEXT(device, info);
}

// New memory holds garbage, as a GPU's does.
VkResult AllocateMemory(VkDevice device, const VkMemoryAllocateInfo *info, const VkAllocationCallbacks *callbacks, VkDeviceMemory *out) {
  Memory m = {.kind = kinds().memoryTypes[info->memoryTypeIndex], .index = info->memoryTypeIndex, .size = info->allocationSize};
  if (m.kind.heapIndex == BAR_HEAP && used[BAR_HEAP] + m.size > BAR_BYTES) {
    note("overcommit", 1);
    if (!profile_is("radv")) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
  }
  VkMemoryAllocateInfo own = *info;
  own.memoryTypeIndex = 0;
  VkResult result = allocation_fault();
  if (result || (result = realAllocateMemory(device, &own, callbacks, out))) return result;
  count_objects(1);
  realMapMemory(device, m.handle = *out, 0, VK_WHOLE_SIZE, 0, (void **)&m.real);
  memset(m.real, GARBAGE, m.size);
  if ((m.kind.propertyFlags & (VISIBLE | COHERENT)) == VISIBLE) m.shadow = memset(aligned_alloc(ATOM, m.size + ATOM - m.size % ATOM), GARBAGE, m.size);
  pthread_mutex_lock(&lock);
  used[m.kind.heapIndex] += m.size;
  m.next = all, all = memcpy(malloc(sizeof m), &m, sizeof m);
  pthread_mutex_unlock(&lock);
  return VK_SUCCESS;
}

void FreeMemory(VkDevice device, VkDeviceMemory handle, const VkAllocationCallbacks *callbacks) {
  if (!handle) return;
  Memory *m = find(handle, VK_NULL_HANDLE), **link = &all;
  readings_freed(m->real);
  pthread_mutex_lock(&lock);
  while (*link != m) link = &(*link)->next;
  *link = m->next;
  used[m->kind.heapIndex] -= m->size;
  pthread_mutex_unlock(&lock);
  free(m->shadow), free(m);
  count_objects(-1);
  realFreeMemory(device, handle, callbacks);
}

VkResult BindBufferMemory(VkDevice device, VkBuffer buffer, VkDeviceMemory handle, VkDeviceSize offset) {
  find(handle, VK_NULL_HANDLE)->buffer = buffer;
  log_placement(buffer, NULL);
  VkResult result = allocation_fault();
  return result ? result : realBindBufferMemory(device, buffer, handle, offset);
}

VkResult MapMemory(VkDevice device, VkDeviceMemory handle, VkDeviceSize offset, VkDeviceSize size, VkMemoryMapFlags flags, void **out) {
  Memory *m = find(handle, VK_NULL_HANDLE);
  if (!(m->kind.propertyFlags & VISIBLE)) return VK_ERROR_MEMORY_MAP_FAILED;
  *out = (m->shadow ? m->shadow : m->real) + offset;
  return allocation_fault();
}

void UnmapMemory(VkDevice device, VkDeviceMemory handle) {}

static VkResult carry(uint32_t count, const VkMappedMemoryRange *ranges, int to_device) {
  for (const VkMappedMemoryRange *r = ranges; r < ranges + count; r++) {
    Memory *m = find(r->memory, VK_NULL_HANDLE);
    if (!m->shadow) continue;
    size_t size = r->size == VK_WHOLE_SIZE ? m->size - r->offset : r->size;
    if (r->offset % ATOM || (size % ATOM && r->offset + size != m->size)) return VK_ERROR_VALIDATION_FAILED_EXT;
    memcpy((to_device ? m->real : m->shadow) + r->offset, (to_device ? m->shadow : m->real) + r->offset, size);
  }
  return VK_SUCCESS;
}

VkResult FlushMappedMemoryRanges(VkDevice device, uint32_t count, const VkMappedMemoryRange *ranges) { return carry(count, ranges, 1); }

VkResult InvalidateMappedMemoryRanges(VkDevice device, uint32_t count, const VkMappedMemoryRange *ranges) { return carry(count, ranges, 0); }

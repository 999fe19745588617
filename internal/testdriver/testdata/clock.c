// The odd clock has 36 bits and a period of 52 ns, gains 100 µs in a second, and wraps a tenth of a
// second after it is first read. Readings are converted where they were copied to, once they are there.
//
// Other profiles spoil the readings that the host fetches, or have the clocks of MoltenVK.
#include <time.h>
#include "driver.h"

static uint64_t convert(uint64_t nanos) {
  static uint64_t wraps_at;
  if (!wraps_at) wraps_at = nanos + 100000000;
  return (uint64_t)(int64_t)((int64_t)(nanos - wraps_at) * 1.0001 / ODD_PERIOD) & ((1ull << ODD_BITS) - 1);
}

static struct Readings {
  uint64_t *ticks; // null in a free entry
  uint32_t count;
  VkCommandBuffer commands;
  VkFence fence;
} under_way[256];

#define EACH(r) for (struct Readings *r = under_way; r < under_way + sizeof under_way / sizeof *r; r++)

void readings_freed(void *memory) {
  pthread_mutex_lock(&lock);
  EACH(r) if (r->ticks == memory) r->ticks = NULL;
  pthread_mutex_unlock(&lock);
}

void CmdCopyQueryPoolResults(VkCommandBuffer commands, VkQueryPool pool, uint32_t first, uint32_t count, VkBuffer buffer, VkDeviceSize offset, VkDeviceSize stride, VkQueryResultFlags flags) {
  if (profile_is("moltenvk")) return; // it copies what an earlier frame left
  realCmdCopyQueryPoolResults(commands, pool, first, count, buffer, offset, stride, flags);
  if (!profile_is("odd-clock")) return;
  uint64_t *ticks = memory_of(buffer);
  readings_freed(ticks);
  pthread_mutex_lock(&lock);
  EACH(r) if (!r->ticks) {
    *r = (struct Readings){ticks, count, commands};
    break;
  }
  pthread_mutex_unlock(&lock);
}

void readings_submitted(VkCommandBuffer commands, VkFence fence) {
  pthread_mutex_lock(&lock);
  EACH(r) if (r->ticks && r->commands == commands) r->fence = fence;
  pthread_mutex_unlock(&lock);
}

void readings_arrived(VkFence fence) {
  pthread_mutex_lock(&lock);
  EACH(r) if (r->ticks && r->fence == fence) {
    for (uint32_t i = 0; i < r->count; i++) r->ticks[i] = convert(r->ticks[i]);
    r->ticks = NULL;
  }
  pthread_mutex_unlock(&lock);
}

VkResult GetCalibratedTimestampsEXT(VkDevice device, uint32_t count, const VkCalibratedTimestampInfoEXT *infos, uint64_t *times, uint64_t *deviation) {
  VkResult result = realGetCalibratedTimestampsEXT(device, count, infos, times, deviation);
  for (uint32_t i = 0; i < count; i++) {
    if (profile_is("odd-clock") && infos[i].timeDomain == VK_TIME_DOMAIN_DEVICE_EXT) times[i] = convert(times[i]);
    if (infos[i].timeDomain == VK_TIME_DOMAIN_CLOCK_MONOTONIC_RAW_EXT) { // lavapipe gives the other clock for it
      struct timespec raw;
      clock_gettime(CLOCK_MONOTONIC_RAW, &raw);
      times[i] = raw.tv_sec * 1000000000ull + raw.tv_nsec;
    }
  }
  return result;
}

VkResult GetPhysicalDeviceCalibrateableTimeDomainsEXT(VkPhysicalDevice physical, uint32_t *count, VkTimeDomainEXT *out) {
  if (!profile_is("moltenvk")) return realGetPhysicalDeviceCalibrateableTimeDomainsEXT(physical, count, out);
  if (*count = 2, out) out[0] = VK_TIME_DOMAIN_DEVICE_EXT, out[1] = VK_TIME_DOMAIN_CLOCK_MONOTONIC_RAW_EXT;
  return VK_SUCCESS;
}

VkResult GetQueryPoolResults(VkDevice device, VkQueryPool pool, uint32_t first, uint32_t count, size_t size, void *data, VkDeviceSize stride, VkQueryResultFlags flags) {
  VkResult result = realGetQueryPoolResults(device, pool, first, count, size, data, stride, flags);
  uint64_t *ticks = data;
  for (uint32_t i = 0; i < count; i++) {
    if (profile_is("zero-timestamps")) ticks[i] = 0;
    if (profile_is("stale-timestamps")) ticks[i] = 1000000 + 1000 * i; // from soon after the machine started
    if (profile_is("backward-timestamps")) ticks[i] = ticks[0] - 1000 * i;
  }
  return result;
}

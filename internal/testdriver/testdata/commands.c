// Notes the commands that a software driver forgives and a GPU would not. It follows one recording at a time.
#include "driver.h"

enum { MAX_COPIES = 50000 };
static uint32_t copies, copying;

static void copied(uint32_t count) {
  if (is_gpu() && copies <= MAX_COPIES && copies + count > MAX_COPIES) note("long", 1);
  copies += count, copying = 1;
}

void check_submit(const VkSubmitInfo *info) {
  if (is_gpu() && !info->commandBufferCount) note("empty", 1);
}

VkResult BeginCommandBuffer(VkCommandBuffer commands, const VkCommandBufferBeginInfo *info) {
  copies = copying = 0;
  return realBeginCommandBuffer(commands, info);
}

void CmdCopyBuffer(VkCommandBuffer commands, VkBuffer from, VkBuffer to, uint32_t count, const VkBufferCopy *regions) {
  copied(count), realCmdCopyBuffer(commands, from, to, count, regions);
}

void CmdUpdateBuffer(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset, VkDeviceSize size, const void *data) {
  copied(1), realCmdUpdateBuffer(commands, buffer, offset, size, data);
}

void CmdPipelineBarrier(VkCommandBuffer commands, VkPipelineStageFlags from, VkPipelineStageFlags to, VkDependencyFlags flags, uint32_t count, const VkMemoryBarrier *barriers,
                        uint32_t bufferCount, const VkBufferMemoryBarrier *buffers, uint32_t imageCount, const VkImageMemoryBarrier *images) {
  if (from & (VK_PIPELINE_STAGE_TRANSFER_BIT | VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT | VK_PIPELINE_STAGE_ALL_COMMANDS_BIT)) copying = 0;
  realCmdPipelineBarrier(commands, from, to, flags, count, barriers, bufferCount, buffers, imageCount, images);
}

void CmdWriteTimestamp(VkCommandBuffer commands, VkPipelineStageFlagBits stage, VkQueryPool pool, uint32_t query) {
  if (is_gpu() && copying && stage != VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT) note("uncovered", 1);
  realCmdWriteTimestamp(commands, stage, pool, query);
}

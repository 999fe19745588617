#include <stdio.h>
#include <string.h>
#include "native.h"

static void *instance_call(void *instance, const char *name) {
  void *(*find)(void *, const char *) = th_exported(instance, "vkGetInstanceProcAddr");
  return find(instance, name);
}

// Later messages are mostly echoes of the first, so only it keeps its text.
static u32 collect(u32 severity, u32 kinds, const ThDebugUtilsMessengerCallbackDataEXT *data, void *user) {
  (void)severity, (void)kinds;
  ThMessages *messages = user;
  pthread_mutex_lock(&messages->lock);
  if (!messages->count++) snprintf(messages->first, MESSAGE_BYTES, "%s", data->pMessage);
  pthread_mutex_unlock(&messages->lock);
  return 0;
}

int th_listen(void *instance, ThMessages *messages) {
  pthread_mutex_init(&messages->lock, NULL);
  ThDebugUtilsMessengerCreateInfoEXT info = {
      TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity = DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT, .pfnUserCallback = collect, .pUserData = messages};
  int (*create)(void *, const void *, const void *, u64 *) = instance_call(instance, "vkCreateDebugUtilsMessengerEXT");
  return create(instance, &info, NULL, &messages->messenger);
}

// th_take_messages returns how many messages came since it last took any. With NULL it only counts.
u32 th_take_messages(ThMessages *messages, char *first) {
  pthread_mutex_lock(&messages->lock);
  u32 count = messages->count;
  if (first) {
    memcpy(first, messages->first, MESSAGE_BYTES);
    messages->count = 0;
  }
  pthread_mutex_unlock(&messages->lock);
  return count;
}

void th_stop_listening(void *instance, ThMessages *messages) {
  void (*destroy)(void *, u64, const void *) = instance_call(instance, "vkDestroyDebugUtilsMessengerEXT");
  destroy(instance, messages->messenger, NULL);
  pthread_mutex_destroy(&messages->lock);
}

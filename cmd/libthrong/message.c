// Each thread's last message, and the watch for a fork. Neither can be Go's, as Go must not run after a fork.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "boundary.h"

#ifdef _WIN32
#include <windows.h>

static DWORD key;
static void WINAPI drop(void *message) { free(message); }
static char *stored(void) { return FlsGetValue(key); }
static bool store(char *message) { return FlsSetValue(key, message); }

__attribute__((constructor)) static void start(void) { key = FlsAlloc(drop); }

bool th_forked(void) { return false; }

#else
#include <pthread.h>

// A key, unlike a thread-local buffer, takes none of the little static TLS that dlopen has for a Go library.
static pthread_key_t key;
static char *stored(void) { return pthread_getspecific(key); }
static bool store(char *message) { return pthread_setspecific(key, message) == 0; }

static bool forked;
static void note_fork(void) { forked = true; }

__attribute__((constructor)) static void start(void) {
  pthread_key_create(&key, free);
  pthread_atfork(NULL, NULL, note_fork);
}

bool th_forked(void) { return forked; }

#endif

const char *throng_message(void) {
  if (th_forked()) return "this process is the child of a fork, where Throng's threads are gone: fork before loading Throng, or exec";
  const char *message = stored();
  return message ? message : "";
}

throng_status th_report(const char *function, th_result result) {
  if (result.status == THRONG_OK) return THRONG_OK;
  size_t bytes = strlen(function) + strlen(result.message) + sizeof ": ";
  char *message = malloc(bytes), *earlier = stored();
  if (message) snprintf(message, bytes, "%s: %s", function, result.message);
  free(store(message) ? earlier : message);
  free(result.message);
  return result.status;
}

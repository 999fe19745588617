// What entry.c and the Go files pass each other.
#ifndef THRONG_BOUNDARY_H
#define THRONG_BOUNDARY_H

#ifdef _WIN32
#define THRONG_API __declspec(dllexport)
#endif
#include "throng.h"

typedef struct {
  throng_status status;
  char *message; // from malloc; null if the call succeeded
} th_result;

typedef struct {
  const char *name; // of the parameter
  size_t name_bytes;
  void *data;
  size_t count, stride;
} th_array;

// th_forked says whether this process is the child of a fork.
bool th_forked(void);

// th_report keeps a failure's message for the calling thread.
throng_status th_report(const char *function, th_result result);

#endif

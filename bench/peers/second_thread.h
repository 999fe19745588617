// on_each_thread runs a task on the caller's thread and, with TWO_THREADS, on a second one at once.
// That never sleeps, so no frame pays for waking it. It yields, as the driver's threads need a core too.
#pragma once
#include "job.h"

typedef void Task(size_t thread);

#ifdef TWO_THREADS
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { THREADS = 2, POLLS_PER_YIELD = 256 };

static _Alignas(128) _Atomic(Task *) pending;

static void wait_until_pending(int wanted) {
  for (unsigned polls = 1; (atomic_load(&pending) != NULL) != wanted; polls++)
    if (polls % POLLS_PER_YIELD == 0) sched_yield();
}

static void *serve(void *unused) {
  for (;;) {
    wait_until_pending(1);
    atomic_load(&pending)(1);
    atomic_store(&pending, NULL);
  }
  return NULL;
}

static void start_threads(void) { require(!pthread_create(&(pthread_t){0}, NULL, serve, NULL), "cannot start a thread"); }

static void on_each_thread(Task *task) {
  atomic_store(&pending, task);
  task(0);
  wait_until_pending(0);
}
#else
enum { THREADS = 1 };

static void start_threads(void) {}
static void on_each_thread(Task *task) { task(0); }
#endif

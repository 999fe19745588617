// The library among a host's threads, faults and forks.
#include <pthread.h>
#include "check.h"

#ifdef _WIN32
#include <windows.h>
static void *unreadable(size_t bytes) { return VirtualAlloc(NULL, bytes, MEM_RESERVE, PAGE_NOACCESS); }
#else
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
static void *unreadable(size_t bytes) { return mmap(NULL, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0); }
#endif

enum { CROWD = 40000 }; // enough for a batch to be split across cores
static throng_actor crowd[CROWD];
static float places[CROWD][3];

static throng_scene open_crowd(void) {
  throng_scene scene;
  OK(throng_scene_open(&scene));
  for (int i = 0; i < CROWD; i++) {
    OK(throng_spawn(scene, 1, &SIZED(throng_actor_desc), 0, &crowd[i], 0));
    places[i][0] = i;
  }
  return scene;
}

CHECK(a_panic_is_a_status) {
  throng_scene scene = open_crowd();
  float *wild = unreadable(sizeof places);
  FAILS(throng_set_positions(scene, CROWD, crowd, 0, wild, 0), THRONG_ERROR_PANIC, "invalid memory address");
  FAILS(throng_spawn(scene, 1, (void *)wild, 0, crowd, 0), THRONG_ERROR_PANIC, "throng_spawn: panic");
  OK(throng_set_positions(scene, CROWD, crowd, 0, places[0], 0));
  EXPECT(x_of(scene, crowd[CROWD - 1]) == CROWD - 1);
}

enum { JOBS = 4, SHARE = CROWD / JOBS };
typedef struct { throng_writer writer; int first; } Job;

static void *work(void *argument) {
  Job *job = argument;
  char own[32];
  snprintf(own, sizeof own, "handle %d ", 1000000 + job->first);
  EXPECT(*throng_message() == 0);
  for (int i = 0; i < 100; i++) {
    FAILS(throng_scene_close((throng_scene){1000000 + job->first}), THRONG_ERROR_HANDLE, own);
    OK(throng_writer_set_positions(job->writer, SHARE, &crowd[job->first], 0, places[job->first], 0));
    EXPECT(strstr(throng_message(), own));
  }
  return NULL;
}

CHECK(threads_have_their_own_writers_and_messages) {
  throng_scene scene = open_crowd();
  Job jobs[JOBS];
  pthread_t threads[JOBS];
  FAILS(throng_version(NULL), THRONG_ERROR_NULL, "version");
  for (int i = 0; i < JOBS; i++) {
    jobs[i].first = i * SHARE;
    OK(throng_writer_open(scene, &jobs[i].writer));
    EXPECT(pthread_create(&threads[i], NULL, work, &jobs[i]) == 0);
  }
  for (int i = 0; i < JOBS; i++) EXPECT(pthread_join(threads[i], NULL) == 0);
  EXPECT(strstr(throng_message(), "version"));
  for (int i = 0; i < CROWD; i++) EXPECT(x_of(scene, crowd[i]) == i);
}

#ifndef _WIN32
CHECK(a_forked_child_is_refused) {
  throng_scene scene = open_crowd();
  pid_t child = fork();
  if (child == 0) {
    FAILS(throng_set_positions(scene, CROWD, crowd, 0, places[0], 0), THRONG_ERROR_FORKED, "fork");
    FAILS(throng_scene_open(&scene), THRONG_ERROR_FORKED, "fork");
    _exit(0);
  }
  int status;
  EXPECT(waitpid(child, &status, 0) == child && status == 0);
  OK(throng_set_positions(scene, CROWD, crowd, 0, places[0], 0));
}
#endif

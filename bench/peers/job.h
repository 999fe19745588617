// The core job, as every peer runs it: give MOVED distinct random actors of ACTORS new positions
// from an array, upload them, and wait until the device holds them. Drawing those is not timed.
//
// Usage: PEER ACTORS MOVED FRAMES DEVICE_NAME. For each method it prints the name and the median
// frame in microseconds, once the device's copy has been read back and checked. The method "direct"
// keeps no copy on the host, and the others do.
#pragma once
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { WARMUP = 10, GROUP = 128 };

// A position is padded to 16 bytes, as in an array of vec3, unless it is PACKED.
typedef struct { float x, y, z; uint32_t id; } Move;
#ifdef PACKED
typedef struct { float x, y, z; } Position;
#else
typedef Move Position;
#endif

typedef struct {
  size_t actors, moved, frames;
  const char *device;
  uint32_t *ids; // the first so many move
  Position *values; // where to
  Position *host;
} Job;

static void require(int ok, const char *what) {
  if (ok) return;
  fprintf(stderr, "%s\n", what);
  exit(1);
}

static Job start_job(int argc, char **argv) {
  require(argc == 5, "usage: PEER ACTORS MOVED FRAMES DEVICE_NAME");
  Job job = {atol(argv[1]), atol(argv[2]), atol(argv[3]), argv[4]};
  require(job.moved > 0 && job.moved <= job.actors && job.frames > 0, "the counts make no sense");
  job.ids = malloc(job.actors * sizeof *job.ids);
  job.values = malloc(job.moved * sizeof *job.values);
  job.host = calloc(job.actors, sizeof *job.host);
  require(job.ids && job.values && job.host, "out of memory");
  for (size_t i = 0; i < job.actors; i++) job.ids[i] = i;
  return job;
}

static size_t position_bytes(const Job *job) { return job->actors * sizeof(Position); }

// store_part takes one of so many equal parts of the moves.
static void store_part(const Job *job, Position *restrict to, size_t part, size_t parts) {
  const uint32_t *ids = job->ids;
  const Position *values = job->values;
  size_t i = part * job->moved / parts, count = (part + 1) * job->moved / parts;
#ifdef TUNED
  enum { AHEAD = 96, READ = 0, SECOND_LEVEL = 2 };
  for (; i + AHEAD < count; i++) {
    const Position *later = &to[ids[i + AHEAD]];
    __builtin_prefetch(&later->x, READ, SECOND_LEVEL), __builtin_prefetch(&later->z, READ, SECOND_LEVEL);
    to[ids[i]] = values[i];
  }
#endif
  for (; i < count; i++) to[ids[i]] = values[i];
}

static inline void store(const Job *job, Position *to) { store_part(job, to, 0, 1); }

static void store_and_pack(const Job *job, Move *restrict packed) {
  for (size_t i = 0; i < job->moved; i++) {
    Position p = job->host[job->ids[i]] = job->values[i];
    packed[i] = (Move){p.x, p.y, p.z, job->ids[i]};
  }
}

static double now_us(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

static int ascending(const void *a, const void *b) { return (*(double *)a > *(double *)b) - (*(double *)a < *(double *)b); }

// measure times a method. read_back is null for one that leaves nothing to check. Without a copy on
// the host, only the last frame's moves can be checked.
static void measure(const Job *job, const char *name, void (*run)(void), const Position *(*read_back)(void)) {
  static uint32_t frame; // goes on across methods, so that none can pass on another's work
  double *took = malloc((WARMUP + job->frames) * sizeof *took);
  for (size_t n = 0; n < WARMUP + job->frames; n++, frame++) {
    for (size_t i = 0; i < job->moved; i++) {
      size_t j = i + random() % (job->actors - i);
      uint32_t id = job->ids[j];
      job->ids[j] = job->ids[i], job->ids[i] = id, job->values[i] = (Position){frame, i, 1};
    }
    double start = now_us();
    run();
    took[n] = now_us() - start;
  }
  if (read_back) {
    const Position *device = read_back();
    for (size_t i = 0; i < job->moved; i++) require(!memcmp(&device[job->ids[i]], &job->values[i], sizeof *device), "the device lacks a move");
    require(!strcmp(name, "direct") || !memcmp(device, job->host, position_bytes(job)), "the device differs from the host");
  }
  qsort(took + WARMUP, job->frames, sizeof *took, ascending);
  printf("%s %.1f\n", name, took[WARMUP + job->frames / 2]);
  free(took);
}

// The core job through the C library, for BenchmarkFromC.
//
// Usage: from-c ACTORS MOVED FRAMES HOST_COPY UPLOAD. For packed arrays, and then for an array of components, it prints a name
// and the median frame in microseconds, once the last frame's moves have been read back from the device.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <throng.h>
#include <time.h>

typedef struct { throng_actor actor; float position[3], health, speed, heading; } Component;

static size_t actors, moved, frames;
static throng_actor *ids; // the first so many move
static throng_scene scene;
static throng_pipeline pipeline;

static void require(bool holds, const char *otherwise) {
  if (holds) return;
  fprintf(stderr, "%s\n", otherwise);
  exit(1);
}

static void check(throng_status status) { require(status == THRONG_OK, throng_message()); }

static double microseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

// below is as quick as Go's generator, so that the workers have as long to fall asleep between frames.
static size_t below(size_t limit) {
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1;
  return (state >> 32) * limit >> 32;
}

static int by_value(const void *a, const void *b) { return (*(double *)a > *(double *)b) - (*(double *)a < *(double *)b); }

#define AT(array, i, stride) ((void *)((char *)(array) + (i) * (stride)))

static void verify(const throng_actor *movers, size_t id_stride, const float *positions, size_t stride) {
  throng_answers answers;
  throng_queries queries = {.size = sizeof queries, .actors = movers, .actor_count = moved, .actor_stride = id_stride};
  throng_results results = {.size = sizeof results};
  check(throng_answers_open(&answers));
  check(throng_query(pipeline, &queries, answers));
  check(throng_get_results(answers, &results));
  for (size_t i = 0; i < moved; i++) require(memcmp(results.actors[i].position, AT(positions, i, stride), sizeof(float[3])) == 0, "the device lacks a move");
  check(throng_answers_close(answers));
}

static void measure(const char *name, throng_actor *movers, size_t id_stride, float *positions, size_t stride) {
  double took[frames];
  for (size_t frame = 0; frame < frames; frame++) {
    for (size_t i = 0; i < moved; i++) {
      size_t j = i + below(actors - i);
      throng_actor drawn = ids[j];
      ids[j] = ids[i];
      ids[i] = *(throng_actor *)AT(movers, i, id_stride) = drawn;
      *(float *)AT(positions, i, stride) = below(actors);
    }
    double began = microseconds();
    check(throng_set_positions(scene, moved, movers, id_stride, positions, stride));
    check(throng_step(pipeline, 1));
    took[frame] = microseconds() - began;
  }
  verify(movers, id_stride, positions, stride);
  qsort(took, frames, sizeof *took, by_value);
  printf("%s %.1f\n", name, took[frames / 2]);
}

int main(int argc, char **argv) {
  require(argc == 6, "usage: from-c ACTORS MOVED FRAMES true|false direct|scatter");
  actors = atol(argv[1]), moved = atol(argv[2]), frames = atol(argv[3]);
  ids = calloc(actors, sizeof *ids);
  float *positions = calloc(moved, sizeof(float[3]));
  Component *components = calloc(moved, sizeof *components);

  throng_device device;
  throng_actor_desc actor = {.size = sizeof actor};
  throng_pipeline_desc desc = {
      .size = sizeof desc,
      .flags = strcmp(argv[4], "true") == 0 ? 0 : THRONG_PIPELINE_NO_HOST_COPY,
      .upload = strcmp(argv[5], "direct") == 0 ? THRONG_UPLOAD_DIRECT : THRONG_UPLOAD_SCATTER,
      .in_flight = 1,
  };
  check(throng_device_open(&(throng_device_desc){.size = sizeof(throng_device_desc)}, &device));
  check(throng_scene_open(&scene));
  for (size_t i = 0; i < actors; i++) check(throng_spawn(scene, 1, &actor, 0, &ids[i], 0));
  check(throng_pipeline_open(device, scene, &desc, &pipeline));

  measure("packed", ids, sizeof *ids, positions, sizeof(float[3]));
  measure("components", &components->actor, sizeof *components, components->position, sizeof *components);
  check(throng_pipeline_close(pipeline));
  check(throng_device_close(device));
}

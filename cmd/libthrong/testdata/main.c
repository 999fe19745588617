// Usage: checks [--list | NAME]. With neither it runs them all.
#include "check.h"

enum { MOST_CHECKS = 64 };
static struct { const char *name; void (*run)(void); } checks[MOST_CHECKS];
static int check_count;

void add_check(const char *name, void (*run)(void)) {
  EXPECT(check_count < MOST_CHECKS);
  checks[check_count].name = name;
  checks[check_count++].run = run;
}

void expect_true(bool holds, const char *what, const char *file, int line) {
  if (holds) return;
  fprintf(stderr, "%s:%d: expected %s\n", file, line, what);
  exit(1);
}

void expect_status(throng_status got, throng_status want, const char *words, const char *file, int line) {
  if (got == want && strstr(throng_message(), words)) return;
  fprintf(stderr, "%s:%d: got status %d with \"%s\", but want %d with \"%s\"\n", file, line, got, throng_message(), want, words);
  exit(1);
}

Row open_row(void) {
  Row row;
  OK(throng_scene_open(&row.scene));
  for (int i = 0; i < ROW; i++) {
    OK(throng_spawn(row.scene, 1, &SIZED(throng_actor_desc, .position = {10.0f * i}), 0, &row.actors[i], 0));
    OK(throng_add_primitives(row.scene, 1, &SIZED(throng_primitive_desc, .actor = row.actors[i], .bounds = {0, 0, 0, 1}), 0, &row.parts[i], 0));
  }
  return row;
}

float x_of(throng_scene scene, throng_actor actor) {
  float position[3];
  OK(throng_get_positions(scene, 1, &actor, 0, position, 0));
  return position[0];
}

throng_device open_device(void) {
  throng_device_desc desc = SIZED(throng_device_desc, .timeout_ms = UINT64_MAX);
#ifndef _WIN32 // Wine offers no layers
  desc.flags = THRONG_DEVICE_VALIDATE;
#endif
  throng_device device;
  OK(throng_device_open(&desc, &device));
  return device;
}

throng_results ask(throng_pipeline pipeline, throng_queries queries) {
  static throng_answers answers;
  if (!answers.handle) OK(throng_answers_open(&answers));
  throng_results results = SIZED(throng_results);
  OK(throng_query(pipeline, &queries, answers));
  OK(throng_get_results(answers, &results));
  EXPECT(results.ready);
  return results;
}

int main(int argc, char **argv) {
  bool lists = argc > 1 && strcmp(argv[1], "--list") == 0;
  int ran = 0;
  for (int i = 0; i < check_count; i++) {
    if (argc > 1 && !lists && strcmp(argv[1], checks[i].name) != 0) continue;
    puts(checks[i].name);
    fflush(stdout);
    if (!lists) checks[i].run();
    ran++;
  }
  return ran > 0 ? 0 : 2;
}

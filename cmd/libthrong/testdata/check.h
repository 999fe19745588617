// A check is a function that returns if all is well. Each registers itself, and main runs them by name.
#pragma once
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <throng.h>

void add_check(const char *name, void (*run)(void));
void expect_true(bool holds, const char *what, const char *file, int line);
void expect_status(throng_status got, throng_status want, const char *words, const char *file, int line);

#define CHECK(name) \
  static void name(void); \
  __attribute__((constructor)) static void add_##name(void) { add_check(#name, name); } \
  static void name(void)

#define EXPECT(condition) expect_true(condition, #condition, __FILE__, __LINE__)
#define OK(call) expect_status(call, THRONG_OK, "", __FILE__, __LINE__)
// The call must fail with that status, and with those words in its message.
#define FAILS(call, status, words) expect_status(call, status, words, __FILE__, __LINE__)

#define SIZED(Type, ...) ((Type){.size = sizeof(Type), __VA_ARGS__})
#define SAME(got, ...) (memcmp(got, (float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__})) == 0)

// A Row has its actors at x = 0, 10, 20 and so on, each with a primitive of radius 1.
enum { ROW = 4 };
typedef struct {
  throng_scene scene;
  throng_actor actors[ROW];
  throng_primitive parts[ROW];
} Row;

Row open_row(void);
float x_of(throng_scene scene, throng_actor actor);
// open_device validates, where there is a layer.
throng_device open_device(void);
// ask returns results that last until it is called again.
throng_results ask(throng_pipeline pipeline, throng_queries queries);

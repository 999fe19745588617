// What a caller can get wrong.
#include <math.h>
#include "check.h"

CHECK(null_pointers) {
  Row row = open_row();
  float position[3] = {0};
  size_t count;
  throng_device device;
  throng_field field;
  throng_recorder recorder;
  throng_counter counter;
  FAILS(throng_version(NULL), THRONG_ERROR_NULL, "throng_version: version is null");
  FAILS(throng_scene_open(NULL), THRONG_ERROR_NULL, "scene is null");
  FAILS(throng_device_open(NULL, &device), THRONG_ERROR_NULL, "desc is null");
  FAILS(throng_device_adopt(NULL, &device), THRONG_ERROR_NULL, "host is null");
  FAILS(throng_device_adopt(&SIZED(throng_host), &device), THRONG_ERROR_NULL, "instance");
  FAILS(throng_count(row.scene, &count, NULL), THRONG_ERROR_NULL, "primitives");
  FAILS(throng_set_origin(row.scene, NULL), THRONG_ERROR_NULL, "origin");
  FAILS(throng_get_origin(row.scene, NULL), THRONG_ERROR_NULL, "origin");
  FAILS(throng_set_positions(row.scene, 1, NULL, 0, position, 0), THRONG_ERROR_NULL, "actors is null");
  FAILS(throng_set_positions(row.scene, 1, row.actors, 0, NULL, 0), THRONG_ERROR_NULL, "positions is null");
  FAILS(throng_get_positions(row.scene, 1, row.actors, 0, NULL, 0), THRONG_ERROR_NULL, "positions is null");
  FAILS(throng_teleport(row.scene, 1, row.actors, 0, NULL, 0), THRONG_ERROR_NULL, "positions is null");
  FAILS(throng_despawn(row.scene, 1, NULL, 0), THRONG_ERROR_NULL, "actors is null");
  FAILS(throng_remove_primitives(row.scene, 1, NULL, 0), THRONG_ERROR_NULL, "primitives is null");
  FAILS(throng_spawn(row.scene, 1, NULL, 0, row.actors, 0), THRONG_ERROR_NULL, "descs is null");
  FAILS(throng_spawn(row.scene, 1, &SIZED(throng_actor_desc), 0, NULL, 0), THRONG_ERROR_NULL, "actors is null");
  FAILS(throng_add_primitives(row.scene, 1, &SIZED(throng_primitive_desc, .actor = row.actors[0]), 0, NULL, 0), THRONG_ERROR_NULL, "primitives is null");
  FAILS(throng_get_primitive(row.scene, row.parts[0], NULL), THRONG_ERROR_NULL, "desc is null");
  FAILS(throng_add_field(row.scene, &SIZED(throng_field_desc, .bytes = 4), &field), THRONG_ERROR_NULL, "name is null");
  OK(throng_recorder_open(&SIZED(throng_recorder_desc), &recorder));
  FAILS(throng_add_counter(recorder, NULL, &counter), THRONG_ERROR_NULL, "name is null");
  FAILS(throng_get_metric(recorder, "moved", NULL), THRONG_ERROR_NULL, "metric is null");

  const float *member_of_null = (const float *)offsetof(throng_actor_desc, position);
  FAILS(throng_set_positions(row.scene, 1, row.actors, 0, member_of_null, 64), THRONG_ERROR_NULL, "positions is null");

  OK(throng_set_positions(row.scene, 0, NULL, 0, NULL, 0));
  OK(throng_spawn(row.scene, 0, NULL, 0, NULL, 0));
  size_t parts;
  OK(throng_count(row.scene, &count, &parts));
  EXPECT(count == ROW && parts == ROW);
}

CHECK(closed_handles) {
  Row row = open_row();
  float position[3] = {0};
  throng_writer writer;
  throng_field field;
  OK(throng_writer_open(row.scene, &writer));
  OK(throng_add_field(row.scene, &SIZED(throng_field_desc, .name = "heat", .bytes = 4), &field));
  FAILS(throng_reserve((throng_scene){0}, 1, 1), THRONG_ERROR_HANDLE, "the scene handle is zero");
  FAILS(throng_reserve((throng_scene){writer.handle}, 1, 1), THRONG_ERROR_HANDLE, "scene");
  FAILS(throng_reserve((throng_scene){UINT64_MAX}, 1, 1), THRONG_ERROR_HANDLE, "scene");

  OK(throng_scene_close(row.scene));
  Row next = open_row(); // which must not take the closed one's place
  FAILS(throng_scene_close(row.scene), THRONG_ERROR_HANDLE, "closed");
  FAILS(throng_set_positions(row.scene, 1, row.actors, 0, position, 0), THRONG_ERROR_HANDLE, "scene");
  FAILS(throng_writer_set_positions(writer, 1, row.actors, 0, position, 0), THRONG_ERROR_HANDLE, "writer");
  FAILS(throng_set_field(field, 1, row.actors, 0, position, 0), THRONG_ERROR_HANDLE, "field");
  FAILS(throng_writer_open(row.scene, &writer), THRONG_ERROR_HANDLE, "scene");
  EXPECT(writer.handle == 0);

  OK(throng_writer_open(next.scene, &writer));
  OK(throng_writer_close(writer));
  FAILS(throng_writer_close(writer), THRONG_ERROR_HANDLE, "writer");

  throng_recorder recorder;
  throng_counter counter;
  throng_scope scope;
  OK(throng_recorder_open(&SIZED(throng_recorder_desc), &recorder));
  OK(throng_add_counter(recorder, "shots", &counter));
  OK(throng_add_scope(recorder, "paths", &scope));
  OK(throng_recorder_close(recorder));
  FAILS(throng_enter_phase(recorder, THRONG_PHASE_SIM), THRONG_ERROR_HANDLE, "recorder");
  FAILS(throng_counter_add(counter, 1), THRONG_ERROR_HANDLE, "counter");
  FAILS(throng_scope_begin(scope), THRONG_ERROR_HANDLE, "scope");

  throng_answers answers;
  OK(throng_answers_open(&answers));
  OK(throng_answers_close(answers));
  FAILS(throng_get_results(answers, &SIZED(throng_results)), THRONG_ERROR_HANDLE, "answers");
}

CHECK(stale_ids) {
  Row row = open_row();
  const float positions[2][3] = {{-1, 0, 0}, {-2, 0, 0}};
  throng_actor heir, gone = row.actors[1], freed = row.actors[3];
  OK(throng_despawn(row.scene, 1, &gone, 0));
  OK(throng_spawn(row.scene, 1, &SIZED(throng_actor_desc, .position = {7}), 0, &heir, 0));
  OK(throng_despawn(row.scene, 1, &freed, 0));
  EXPECT(THRONG_SLOT(heir) == THRONG_SLOT(gone) && heir != gone);

  // The last two were never issued, and differ from a slot's state only in bits that it does not keep.
  const throng_actor bad[] = {gone, 0, UINT64_MAX, row.actors[2] | 1ull << 56, freed | 0xffffffffull << 32};
  for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
    const throng_actor pair[] = {row.actors[0], bad[i]};
    bool alive[2];
    FAILS(throng_set_positions(row.scene, 2, pair, 0, positions[0], 0), THRONG_ERROR_STALE_ID, "index 1 of the batch");
    FAILS(throng_despawn(row.scene, 2, pair, 0), THRONG_ERROR_STALE_ID, "index 1 of the batch");
    OK(throng_get_alive(row.scene, 2, pair, 0, alive, 0));
    EXPECT(alive[0] && !alive[1]);
    EXPECT(x_of(row.scene, row.actors[0]) == 0 && x_of(row.scene, heir) == 7 && x_of(row.scene, row.actors[2]) == 20);
  }

  // A batch that goes in order keeps what came before.
  FAILS(throng_teleport(row.scene, 2, row.actors, 0, positions[0], 0), THRONG_ERROR_STALE_ID, "index 1 of the batch");
  EXPECT(x_of(row.scene, row.actors[0]) == -1);
  FAILS(throng_set_hidden(row.scene, 1, &row.parts[1], 0, &(bool){true}, 0), THRONG_ERROR_STALE_ID, "primitive 1");
  throng_primitive part = 0;
  FAILS(throng_add_primitives(row.scene, 1, &SIZED(throng_primitive_desc, .actor = gone), 0, &part, 0), THRONG_ERROR_STALE_ID, "actor 1");
  EXPECT(part == 0);
}

CHECK(short_structs) {
  Row row = open_row();
  throng_actor actors[2];
  throng_actor_desc descs[2] = {SIZED(throng_actor_desc), SIZED(throng_actor_desc)};
  descs[1].size -= 4;
  FAILS(throng_spawn(row.scene, 2, descs, 0, actors, 0), THRONG_ERROR_SIZE, "descs[1]");
  FAILS(throng_spawn(row.scene, 1, &descs[1], 0, actors, 0), THRONG_ERROR_SIZE, "set its size to its sizeof");
  FAILS(throng_spawn(row.scene, 1, &(throng_actor_desc){.size = 0xcccccccc}, 0, actors, 0), THRONG_ERROR_SIZE, "descs[0]");
  size_t count, parts;
  OK(throng_count(row.scene, &count, &parts));
  EXPECT(count == ROW);

  throng_device device;
  throng_recorder recorder;
  throng_field field;
  FAILS(throng_device_open(&(throng_device_desc){0}, &device), THRONG_ERROR_SIZE, "desc");
  FAILS(throng_device_adopt(&(throng_host){.size = 8}, &device), THRONG_ERROR_SIZE, "host");
  FAILS(throng_recorder_open(&(throng_recorder_desc){.size = 8}, &recorder), THRONG_ERROR_SIZE, "desc");
  FAILS(throng_add_field(row.scene, &(throng_field_desc){.size = 8}, &field), THRONG_ERROR_SIZE, "desc");

  throng_primitive_desc untouched = {.size = 8, .mesh = 77};
  FAILS(throng_get_primitive(row.scene, row.parts[0], &untouched), THRONG_ERROR_SIZE, "desc");
  EXPECT(untouched.mesh == 77);
}

CHECK(longer_structs) {
  Row row = open_row();
  struct { throng_actor_desc known; uint32_t later[2]; } descs[2] = {0};
  throng_actor actors[2];
  for (int i = 0; i < 2; i++) descs[i].known = (throng_actor_desc){.size = sizeof descs[i], .position = {5.0f + i}};
  OK(throng_spawn(row.scene, 2, &descs[0].known, 0, actors, 0));
  EXPECT(x_of(row.scene, actors[0]) == 5 && x_of(row.scene, actors[1]) == 6);
  FAILS(throng_spawn(row.scene, 2, &descs[0].known, sizeof(throng_actor_desc), actors, 0), THRONG_ERROR_SIZE, "stride");
  descs[1].later[1] = 1;
  FAILS(throng_spawn(row.scene, 2, &descs[0].known, 0, actors, 0), THRONG_ERROR_UNSUPPORTED, "descs[1]: a member past");

  struct { throng_primitive_desc known; uint32_t later, beyond; } out = {.known.size = sizeof out.known + sizeof out.later, .later = 1, .beyond = 2};
  OK(throng_get_primitive(row.scene, row.parts[1], &out.known));
  EXPECT(out.known.actor == row.actors[1] && out.known.size == sizeof out.known + sizeof out.later && out.later == 0 && out.beyond == 2);
}

CHECK(strides) {
  Row row = open_row();
  struct __attribute__((packed)) { char tag; throng_actor actor; float position[3]; } odd[ROW];
  for (int i = 0; i < ROW; i++) {
    odd[i].tag = 't';
    odd[i].actor = row.actors[ROW - 1 - i];
    odd[i].position[0] = odd[i].position[1] = odd[i].position[2] = 100.0f + i;
  }
  const throng_actor *actors = (void *)((char *)odd + 1);
  float *positions = (void *)((char *)odd + 9);
  OK(throng_set_positions(row.scene, ROW, actors, sizeof *odd, positions, sizeof *odd));
  OK(throng_get_positions(row.scene, ROW, row.actors, sizeof *row.actors, positions, sizeof *odd));
  for (int i = 0; i < ROW; i++) EXPECT(odd[i].position[2] == 103 - i && odd[i].tag == 't' && odd[i].actor == row.actors[ROW - 1 - i]);

  FAILS(throng_set_positions(row.scene, 2, row.actors, 4, positions, 0), THRONG_ERROR_SIZE, "actors has a stride of 4 bytes");
  FAILS(throng_set_positions(row.scene, 2, row.actors, 0, positions, 3), THRONG_ERROR_SIZE, "positions has a stride of 3 bytes");
  FAILS(throng_set_positions(row.scene, 2, row.actors, 0, positions, (size_t)-12), THRONG_ERROR_SIZE, "stride");
  FAILS(throng_set_positions(row.scene, SIZE_MAX, row.actors, 0, positions, 0), THRONG_ERROR_SIZE, "elements");
}

CHECK(values_out_of_range) {
  Row row = open_row();
  throng_actor actor;
  throng_primitive part;
  throng_field field;
  throng_device device;
  throng_recorder recorder;
  const float one[4] = {1, 1, 1, 1};
  FAILS(throng_set_positions(row.scene, 1, row.actors, 0, (float[]){0, NAN, 0}, 0), THRONG_ERROR_NOT_FINITE, "position");
  FAILS(throng_set_velocities(row.scene, 1, row.actors, 0, one, 0), THRONG_ERROR_WRONG_OWNER, "the host owns");
  FAILS(throng_set_rotations(row.scene, 1, row.actors, 0, one, 0, 2), THRONG_ERROR, "the order is 2");
  FAILS(throng_spawn(row.scene, 1, &SIZED(throng_actor_desc, .mobility = 256), 0, &actor, 0), THRONG_ERROR, "the mobility is 256");
  FAILS(throng_set_layers(row.scene, 1, row.parts, 0, &(uint32_t){1 << 16}, 0), THRONG_ERROR, "0x10000");
  FAILS(throng_add_primitives(row.scene, 1, &SIZED(throng_primitive_desc, .actor = row.actors[0], .flags = 64), 0, &part, 0), THRONG_ERROR_UNSUPPORTED, "flags 0x40");
  FAILS(throng_reserve(row.scene, SIZE_MAX, 0), THRONG_ERROR, "cannot reserve");
  FAILS(throng_add_field(row.scene, &SIZED(throng_field_desc, .name = "odd", .bytes = 6), &field), THRONG_ERROR_SIZE, "6 bytes");
  FAILS(throng_add_field(row.scene, &SIZED(throng_field_desc, .name = "wide", .bytes = 68), &field), THRONG_ERROR_SIZE, "up to 64");
  FAILS(throng_device_open(&SIZED(throng_device_desc, .name = "no such device"), &device), THRONG_ERROR_NO_DEVICE, "no such device");
  FAILS(throng_recorder_open(&SIZED(throng_recorder_desc, .csv_path = "missing/frames.csv"), &recorder), THRONG_ERROR, "frames.csv");
  OK(throng_spawn(row.scene, 1, &SIZED(throng_actor_desc, .mobility = THRONG_STATIC), 0, &actor, 0));
  FAILS(throng_set_scales(row.scene, 1, &actor, 0, one, 0), THRONG_ERROR_STATIC, "cannot move");
}

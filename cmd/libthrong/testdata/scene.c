// Each call of a scene reaches the member that it names.
#include "check.h"

CHECK(actors_keep_what_they_are_given) {
  throng_scene scene;
  throng_actor actor;
  float got[4];
  double origin[3];
  const char *version;
  OK(throng_version(&version));
  EXPECT(*version);
  OK(throng_scene_open(&scene));
  OK(throng_set_origin(scene, (double[]){1e9 + 0.5, 2, 3}));
  OK(throng_get_origin(scene, origin));
  EXPECT(origin[0] == 1e9 + 0.5 && origin[2] == 3);
  OK(throng_reserve(scene, 100, 100));

  OK(throng_spawn(scene, 1, &SIZED(throng_actor_desc, .position = {1, 2, 3}, .rotation = {4, 5, 6, 7}, .scale = {8, 9, 10}), 0, &actor, 0));
  OK(throng_get_positions(scene, 1, &actor, 0, got, 0));
  EXPECT(SAME(got, 1, 2, 3));
  OK(throng_get_rotations(scene, 1, &actor, 0, got, 0, THRONG_XYZW));
  EXPECT(SAME(got, 4, 5, 6, 7));
  OK(throng_get_scales(scene, 1, &actor, 0, got, 0));
  EXPECT(SAME(got, 8, 9, 10));

  OK(throng_set_rotations(scene, 1, &actor, 0, (float[]){1, 2, 3, 4}, 0, THRONG_XYZW));
  OK(throng_get_rotations(scene, 1, &actor, 0, got, 0, THRONG_WXYZ));
  EXPECT(SAME(got, 4, 1, 2, 3));
  OK(throng_set_rotations(scene, 1, &actor, 0, (float[]){1, 2, 3, 4}, 0, THRONG_WXYZ));
  OK(throng_get_rotations(scene, 1, &actor, 0, got, 0, THRONG_XYZW));
  EXPECT(SAME(got, 2, 3, 4, 1));
  OK(throng_set_scales(scene, 1, &actor, 0, (float[]){2, 3, 4}, 0));
  OK(throng_get_scales(scene, 1, &actor, 0, got, 0));
  EXPECT(SAME(got, 2, 3, 4));

  OK(throng_give_to_device(scene, 1, &actor, 0, (float[]){1, 0, 0}, 0));
  FAILS(throng_get_positions(scene, 1, &actor, 0, got, 0), THRONG_ERROR_WRONG_OWNER, "the device owns");
  OK(throng_take_from_device(scene, 1, &actor, 0, (float[]){6, 0, 0}, 0));
  EXPECT(x_of(scene, actor) == 6);
}

static throng_primitive_desc described(throng_scene scene, throng_primitive part) {
  throng_primitive_desc desc = SIZED(throng_primitive_desc);
  OK(throng_get_primitive(scene, part, &desc));
  return desc;
}

CHECK(primitives_keep_what_they_are_given) {
  Row row = open_row();
  throng_scene scene = row.scene;
  throng_primitive part;
  throng_primitive_desc want = SIZED(throng_primitive_desc, .flags = THRONG_PRIMITIVE_HIDDEN | THRONG_PRIMITIVE_DECAL, .actor = row.actors[1], .parent = row.parts[1],
                                     .mesh = 3, .layers = 6, .position = {1, 2, 3}, .rotation = {4, 5, 6, 7}, .scale = {8, 9, 10}, .bounds = {11, 12, 13, 14});
  OK(throng_add_primitives(scene, 1, &want, 0, &part, 0));
  throng_primitive_desc got = described(scene, part);
  EXPECT(memcmp(&got, &want, sizeof got) == 0);

  want = SIZED(throng_primitive_desc, .flags = THRONG_PRIMITIVE_DECAL, .actor = row.actors[1], .mesh = 5, .layers = 0x8000,
               .position = {-1, -2, -3}, .rotation = {-4, -5, -6, -7}, .scale = {-8, -9, -10}, .bounds = {3, 2, 1, 9});
  OK(throng_set_hidden(scene, 1, &part, 0, &(bool){false}, 0));
  OK(throng_set_parents(scene, 1, &part, 0, &want.parent, 0));
  OK(throng_set_primitive_meshes(scene, 1, &part, 0, &want.mesh, 0));
  OK(throng_set_layers(scene, 1, &part, 0, &want.layers, 0));
  OK(throng_set_local_positions(scene, 1, &part, 0, want.position, 0));
  OK(throng_set_local_rotations(scene, 1, &part, 0, want.rotation, 0, THRONG_XYZW));
  OK(throng_set_local_scales(scene, 1, &part, 0, want.scale, 0));
  OK(throng_set_bounds(scene, 1, &part, 0, want.bounds, 0));
  got = described(scene, part);
  EXPECT(memcmp(&got, &want, sizeof got) == 0);

  OK(throng_set_parents(scene, 1, &part, 0, &row.parts[1], 0));
  OK(throng_remove_primitives(scene, 1, &row.parts[1], 0));
  FAILS(throng_get_primitive(scene, part, &got), THRONG_ERROR_STALE_ID, "primitive 4");
}

CHECK(writers_set_each_column) {
  Row row = open_row();
  throng_writer writer;
  float got[4];
  OK(throng_writer_open(row.scene, &writer));
  OK(throng_writer_set_positions(writer, 1, &row.actors[2], 0, (float[]){1, 2, 3}, 0));
  OK(throng_writer_set_rotations(writer, 1, &row.actors[2], 0, (float[]){4, 5, 6, 7}, 0, THRONG_XYZW));
  OK(throng_writer_set_scales(writer, 1, &row.actors[2], 0, (float[]){8, 9, 10}, 0));
  OK(throng_writer_set_local_rotations(writer, 1, &row.parts[2], 0, (float[]){11, 12, 13, 14}, 0, THRONG_WXYZ));
  EXPECT(x_of(row.scene, row.actors[2]) == 1);
  OK(throng_get_rotations(row.scene, 1, &row.actors[2], 0, got, 0, THRONG_XYZW));
  EXPECT(SAME(got, 4, 5, 6, 7));
  OK(throng_get_scales(row.scene, 1, &row.actors[2], 0, got, 0));
  EXPECT(SAME(got, 8, 9, 10));
  throng_primitive_desc part = described(row.scene, row.parts[2]);
  EXPECT(SAME(part.rotation, 12, 13, 14, 11));
}

CHECK(fields_have_every_width) {
  enum { MOST_WORDS = 16 };
  Row row = open_row();
  throng_primitive extra; // its number is no actor's
  OK(throng_add_primitives(row.scene, 1, &SIZED(throng_primitive_desc, .actor = row.actors[0]), 0, &extra, 0));
  uint32_t values[ROW][MOST_WORDS];
  for (int i = 0; i < ROW * MOST_WORDS; i++) values[i / MOST_WORDS][i % MOST_WORDS] = 0x7fc00001 + i; // as floats, all are NaN

  for (int words = 1; words <= MOST_WORDS; words++) {
    char name[16];
    snprintf(name, sizeof name, "field%d", words);
    uint32_t per = words % 2 ? THRONG_PER_ACTOR : THRONG_PER_PRIMITIVE, got[ROW * MOST_WORDS + 1] = {0};
    const uint64_t *ids = per == THRONG_PER_ACTOR ? row.actors : row.parts;
    throng_field field;
    OK(throng_add_field(row.scene, &SIZED(throng_field_desc, .per = per, .name = name, .bytes = 4 * words), &field));
    OK(throng_set_field(field, ROW, ids, 0, values, sizeof *values));
    OK(throng_get_field(field, ROW, ids, 0, got, 0));
    for (int i = 0; i < ROW; i++) EXPECT(memcmp(&got[i * words], values[i], 4 * words) == 0);
    EXPECT(got[ROW * words] == 0);
    EXPECT(throng_get_field(field, 1, &extra, 0, got, 0) == (per == THRONG_PER_ACTOR ? THRONG_ERROR_STALE_ID : THRONG_OK));
  }
}

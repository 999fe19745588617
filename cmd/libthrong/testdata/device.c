// Pipelines on a device of Throng's own.
#include "check.h"

typedef struct {
  Row row;
  throng_device device;
  throng_recorder recorder;
  throng_pipeline pipeline;
} Rig;

// Its steps wait for their frames, unless the desc says otherwise.
static Rig open_rig(Row row, throng_pipeline_desc desc) {
  Rig rig = {.row = row, .device = open_device()};
  OK(throng_recorder_open(&SIZED(throng_recorder_desc, .csv_path = "frames.csv"), &rig.recorder));
  desc.recorder = rig.recorder;
  if (desc.in_flight == 0) desc.in_flight = 1;
  OK(throng_pipeline_open(rig.device, row.scene, &desc, &rig.pipeline));
  return rig;
}

static void close_rig(Rig rig) {
  OK(throng_pipeline_close(rig.pipeline));
  OK(throng_recorder_close(rig.recorder));
  OK(throng_device_close(rig.device));
}

static throng_metric metric_of(Rig rig, const char *column) {
  throng_metric metric = SIZED(throng_metric);
  OK(throng_get_metric(rig.recorder, column, &metric));
  return metric;
}

// visible_in_a_frame takes the new row's value from the change in the column's sum.
static int visible_in_a_frame(Rig rig) {
  throng_metric before = metric_of(rig, "visible");
  OK(throng_step(rig.pipeline, 1));
  throng_metric after = metric_of(rig, "visible");
  EXPECT(after.count == before.count + 1);
  return (int)(after.mean * after.count - before.mean * before.count + 0.5);
}

static bool csv_has(const char *text) {
  static char csv[1 << 14];
  FILE *file = fopen("frames.csv", "rb");
  EXPECT(file);
  csv[fread(csv, 1, sizeof csv - 1, file)] = 0;
  fclose(file);
  return strstr(csv, text);
}

CHECK(a_pipeline_refuses_bad_arguments_and_goes_on) {
  Row row = open_row();
  throng_device device = open_device();
  throng_device_info info = SIZED(throng_device_info);
  OK(throng_device_get_info(device, &info));
  EXPECT(*info.name && *info.driver && info.memory_bytes > 0 && info.type >= THRONG_DISCRETE && info.type <= THRONG_SOFTWARE);

  throng_pipeline pipeline;
  throng_mesh mesh = SIZED(throng_mesh, .lods = &(throng_lod){.size = 4}, .lod_count = 1);
  FAILS(throng_pipeline_open(device, row.scene, NULL, &pipeline), THRONG_ERROR_NULL, "desc");
  FAILS(throng_pipeline_open(device, row.scene, &(throng_pipeline_desc){.size = 8}, &pipeline), THRONG_ERROR_SIZE, "desc");
  FAILS(throng_pipeline_open(device, row.scene, &SIZED(throng_pipeline_desc, .mesh_count = 1), &pipeline), THRONG_ERROR_NULL, "meshes");
  FAILS(throng_pipeline_open(device, row.scene, &SIZED(throng_pipeline_desc, .meshes = &mesh, .mesh_count = 1), &pipeline), THRONG_ERROR_SIZE, "meshes[0]: lods[0]");
  FAILS(throng_pipeline_open(device, row.scene, &SIZED(throng_pipeline_desc, .recorder = {device.handle}), &pipeline), THRONG_ERROR_HANDLE, "recorder");
  FAILS(throng_pipeline_open(device, row.scene, &SIZED(throng_pipeline_desc, .upload = 7), &pipeline), THRONG_ERROR, "upload");
  FAILS(throng_pipeline_open(device, row.scene, &SIZED(throng_pipeline_desc, .in_flight = 4), &pipeline), THRONG_ERROR, "in flight");
  OK(throng_pipeline_open(device, row.scene, &SIZED(throng_pipeline_desc, .flags = THRONG_PIPELINE_NO_HOST_COPY), &pipeline));

  throng_answers answers;
  float position[3];
  OK(throng_answers_open(&answers));
  FAILS(throng_get_positions(row.scene, 1, row.actors, 0, position, 0), THRONG_ERROR_NO_HOST_COPY, "actor 0");
  FAILS(throng_device_close(device), THRONG_ERROR, "close its pipelines first");
  FAILS(throng_record(pipeline, NULL, 1, &SIZED(throng_frame)), THRONG_ERROR_NULL, "command_buffer");
  FAILS(throng_record(pipeline, &info, 1, &SIZED(throng_frame)), THRONG_ERROR, "adopt");
  FAILS(throng_finished(pipeline, UINT64_MAX), THRONG_ERROR, "has not been recorded");
  FAILS(throng_rebase(pipeline, NULL), THRONG_ERROR_NULL, "shift");
  FAILS(throng_query(pipeline, NULL, answers), THRONG_ERROR_NULL, "queries");
  FAILS(throng_query(pipeline, &SIZED(throng_queries, .ray_count = 1), answers), THRONG_ERROR_NULL, "rays");
  FAILS(throng_query(pipeline, &SIZED(throng_queries, .rays = &(throng_ray){0}, .ray_count = 1), answers), THRONG_ERROR_SIZE, "rays[0]");
  FAILS(throng_query(pipeline, &SIZED(throng_queries), (throng_answers){0}), THRONG_ERROR_HANDLE, "answers");

  OK(throng_scene_close(row.scene));
  OK(throng_step(pipeline, 1));
  OK(throng_pipeline_close(pipeline));
  FAILS(throng_step(pipeline, 1), THRONG_ERROR_HANDLE, "pipeline");
  OK(throng_device_close(device));
  FAILS(throng_device_close(device), THRONG_ERROR_HANDLE, "device");
}

CHECK(each_upload_is_the_one_named) {
  const char *names[] = {
      [THRONG_UPLOAD_PER_ACTOR] = ",per-actor,", [THRONG_UPLOAD_PER_ACTOR_SYNC] = ",per-actor-sync,",
      [THRONG_UPLOAD_FULL] = ",full,", [THRONG_UPLOAD_RANGES] = ",ranges,", [THRONG_UPLOAD_SCATTER] = ",scatter,",
  };
  for (uint32_t upload = THRONG_UPLOAD_PER_ACTOR; upload <= THRONG_UPLOAD_SCATTER; upload++) { // not every device has the next
    Rig rig = open_rig(open_row(), SIZED(throng_pipeline_desc, .upload = upload));
    OK(throng_set_positions(rig.row.scene, 1, &rig.row.actors[1], 0, (float[]){4, 5, upload}, 0));
    OK(throng_step(rig.pipeline, 1));
    EXPECT(SAME(ask(rig.pipeline, SIZED(throng_queries, .actors = &rig.row.actors[1], .actor_count = 1)).actors[0].position, 4, 5, upload));
    close_rig(rig);
    EXPECT(csv_has(names[upload]));
  }
}

CHECK(the_device_moves_and_rebases) {
  Row row = open_row();
  throng_actor asked[] = {0, 0, row.actors[1], 0, UINT64_MAX, 0};
  OK(throng_spawn(row.scene, 1, &SIZED(throng_actor_desc, .owner = THRONG_OWNER_DEVICE, .velocity = {2, 0, 0}), 0, &asked[0], 0));
  OK(throng_set_scales(row.scene, 1, &row.actors[1], 0, (float[]){2, 3, 4}, 0));
  OK(throng_set_rotations(row.scene, 1, &row.actors[1], 0, (float[]){0, 0, 1, 0}, 0, THRONG_XYZW)); // half a turn about z
  Rig rig = open_rig(row, SIZED(throng_pipeline_desc));
  OK(throng_step(rig.pipeline, 0.5f));
  OK(throng_set_velocities(row.scene, 1, asked, 0, (float[]){0, 8, 0}, 0));
  OK(throng_rebase(rig.pipeline, (float[]){0, 0, 100}));
  OK(throng_step(rig.pipeline, 0.5f));

  throng_results results = ask(rig.pipeline, SIZED(throng_queries, .actors = asked, .actor_count = 3, .actor_stride = 2 * sizeof *asked, .primitives = &row.parts[1], .primitive_count = 1));
  EXPECT(results.frames == 2 && results.actor_count == 3 && results.primitive_count == 1 && results.sphere_count == 0);
  EXPECT(results.actors[0].alive && SAME(results.actors[0].position, 1, 4, -100));
  EXPECT(results.actors[1].alive && SAME(results.actors[1].position, 10, 0, -100));
  EXPECT(!results.actors[2].alive);
  const float *m = results.primitives[0].local_to_world;
  EXPECT(results.primitives[0].alive && m[0] == -2 && m[5] == -3 && m[10] == 4 && SAME(m + 12, 10, 0, -100, 1));
  close_rig(rig);
}

CHECK(passengers_follow_their_carriers) {
  Rig rig = open_rig(open_row(), SIZED(throng_pipeline_desc));
  throng_scene scene = rig.row.scene;
  const throng_actor *actors = rig.row.actors;
  throng_actor carriers[ROW];
  OK(throng_attach(scene, 2, &actors[1], 0, &actors[0], 0)); // a chain of three
  OK(throng_get_carriers(scene, ROW, actors, 0, carriers, 0));
  EXPECT(carriers[0] == 0 && carriers[1] == actors[0] && carriers[2] == actors[1] && carriers[3] == 0);
  FAILS(throng_attach(scene, 1, &actors[0], 0, &actors[2], 0), THRONG_ERROR, "cycle");
  FAILS(throng_attach(scene, 1, &actors[3], 0, &(throng_actor){0}, 0), THRONG_ERROR_STALE_ID, "generation 0");

  OK(throng_set_positions(scene, 1, actors, 0, (float[]){100, 0, 0}, 0));
  OK(throng_step(rig.pipeline, 1));
  EXPECT(ask(rig.pipeline, SIZED(throng_queries, .actors = actors, .actor_count = ROW)).actors[2].position[0] == 130);
  EXPECT(x_of(scene, actors[2]) == 20);
  OK(throng_detach(scene, 1, &actors[2], 0));
  EXPECT(x_of(scene, actors[2]) == 130);
  close_rig(rig);
}

CHECK(views_cull) {
  throng_mesh mesh = SIZED(throng_mesh, .index_count = 3);
  Rig rig = open_rig(open_row(), SIZED(throng_pipeline_desc, .meshes = &mesh, .mesh_count = 1));
  EXPECT(visible_in_a_frame(rig) == ROW);
  OK(throng_set_views(rig.pipeline, 1, &SIZED(throng_view, .eye = {30, 0, 0}, .max_distance = 25), 0));
  EXPECT(visible_in_a_frame(rig) == 3);
  OK(throng_set_hidden(rig.row.scene, 1, &rig.row.parts[3], 0, &(bool){true}, 0));
  EXPECT(visible_in_a_frame(rig) == 2);
  OK(throng_set_layers(rig.row.scene, 1, &rig.row.parts[0], 0, &(uint32_t){4}, 0));
  OK(throng_set_views(rig.pipeline, 1, &SIZED(throng_view, .mask = 4), 0));
  EXPECT(visible_in_a_frame(rig) == 1);
  close_rig(rig);
}

CHECK(queries_find_hits) {
  Row row = open_row();
  OK(throng_set_layers(row.scene, 1, &row.parts[3], 0, &(uint32_t){2}, 0));
  Rig rig = open_rig(row, SIZED(throng_pipeline_desc, .in_flight = 3));
  const throng_sphere_query spheres[] = {
      SIZED(throng_sphere_query, .center = {15, 0, 0}, .radius = 5),
      SIZED(throng_sphere_query, .radius = 100, .limit = 1),
      SIZED(throng_sphere_query, .radius = 100, .mask = 2),
      SIZED(throng_sphere_query, .center = {0, 50, 0}, .radius = 1),
  };
  const throng_ray rays[] = {
      SIZED(throng_ray, .origin = {4, 0, 0}, .direction = {2, 0, 0}),
      SIZED(throng_ray, .origin = {4, 0, 0}, .direction = {2, 0, 0}, .max_distance = 3),
      SIZED(throng_ray, .origin = {4, 0, 0}, .direction = {2, 0, 0}, .mask = 2),
  };
  throng_answers answers;
  throng_results r = SIZED(throng_results);
  OK(throng_answers_open(&answers));
  OK(throng_query_later(rig.pipeline, &SIZED(throng_queries, .spheres = spheres, .sphere_count = 4, .rays = rays, .ray_count = 3), answers));
  OK(throng_get_results(answers, &r));
  EXPECT(!r.ready && !r.spheres);
  OK(throng_step(rig.pipeline, 1));
  OK(throng_flush(rig.pipeline));
  OK(throng_get_results(answers, &r));
  EXPECT(r.ready && r.frames == 1 && r.sphere_count == 4 && r.ray_count == 3);

  EXPECT(r.spheres[0].count == 2 && r.spheres[0].total == 2 && !r.spheres[0].distances);
  EXPECT(r.spheres[0].hits[0].actor == row.actors[1] && r.spheres[0].hits[1].primitive == row.parts[2]);
  EXPECT(r.spheres[1].count == 1 && r.spheres[1].total == ROW);
  EXPECT(r.spheres[2].count == 1 && r.spheres[2].hits[0].actor == row.actors[3]);
  EXPECT(r.spheres[3].count == 0 && r.spheres[3].total == 0);
  EXPECT(r.rays[0].count == 1 && r.rays[0].hits[0].actor == row.actors[1] && r.rays[0].distances[0] == 5);
  EXPECT(r.rays[1].count == 0);
  EXPECT(r.rays[2].count == 1 && r.rays[2].hits[0].actor == row.actors[3] && r.rays[2].distances[0] == 25);
  OK(throng_answers_close(answers));
  close_rig(rig);
}

CHECK(meshes_and_views_change) {
  Row row = open_row();
  throng_mesh meshes[] = {SIZED(throng_mesh), SIZED(throng_mesh, .lods = &SIZED(throng_lod, .distance = 5), .lod_count = 1)};
  throng_view views[] = {SIZED(throng_view, .max_distance = 15), SIZED(throng_view), SIZED(throng_view)};
  Rig rig = open_rig(row, SIZED(throng_pipeline_desc, .meshes = meshes, .mesh_count = 1));
  OK(throng_set_primitive_meshes(row.scene, 1, row.parts, 0, &(uint32_t){1}, 0));
  FAILS(throng_step(rig.pipeline, 1), THRONG_ERROR, "mesh");
  OK(throng_set_meshes(rig.pipeline, 2, meshes, 0));
  OK(throng_set_views(rig.pipeline, 3, views, 0));
  EXPECT(visible_in_a_frame(rig) == 2);
  FAILS(throng_set_meshes(rig.pipeline, 1, meshes, 0), THRONG_ERROR, "cannot shrink");
  FAILS(throng_set_meshes(rig.pipeline, 1, NULL, 0), THRONG_ERROR_NULL, "meshes");
  close_rig(rig);
}

CHECK(selections_find_actors) {
  Row row = open_row();
  throng_primitive second;
  OK(throng_add_primitives(row.scene, 1, &SIZED(throng_primitive_desc, .actor = row.actors[1], .position = {2, 0, 0}, .bounds = {0, 0, 0, 1}), 0, &second, 0));
  Rig rig = open_rig(row, SIZED(throng_pipeline_desc));
  const throng_sphere_query sphere = SIZED(throng_sphere_query, .flags = THRONG_QUERY_EACH_ACTOR_ONCE, .radius = 100);
  const throng_box_query boxes[] = {
      SIZED(throng_box_query, .min = {5, -1, -1}, .max = {25, 1, 1}),
      SIZED(throng_box_query, .flags = THRONG_QUERY_EACH_ACTOR_ONCE, .limit = 1, .min = {5, -1, -1}, .max = {25, 1, 1}),
  };
  const throng_ray ray = SIZED(throng_ray, .nearest = 3, .origin = {4, 0, 0}, .direction = {1, 0, 0});

  // It sees from -40 to 40 each way, so the rectangle holds x from 16 to 40.
  const throng_view view = SIZED(throng_view, .mask = 1, .view_projection = {[0] = 0.025f, [5] = 0.025f, [10] = 0.0125f, [14] = 0.5f, [15] = 1});
  const float corner[] = {100, 50};
  throng_frustum_query frustums[] = {SIZED(throng_frustum_query), SIZED(throng_frustum_query)};
  FAILS(throng_view_rectangle(&view, NULL, corner, corner, frustums), THRONG_ERROR_NULL, "from");
  OK(throng_view_rectangle(&view, (float[]){70, 0}, corner, corner, frustums));
  EXPECT(frustums[0].mask == 1);
  frustums[1] = frustums[0];
  frustums[1].eye[0] = 35;
  frustums[1].max_distance = 5;

  throng_results r = ask(rig.pipeline, SIZED(throng_queries, .spheres = &sphere, .sphere_count = 1, .boxes = boxes, .box_count = 2,
                                             .frustums = frustums, .frustum_count = 2, .rays = &ray, .ray_count = 1));
  EXPECT(r.spheres[0].count == ROW && r.box_count == 2 && r.frustum_count == 2);
  EXPECT(r.boxes[0].count == 3 && r.boxes[0].hits[2].primitive == second && r.boxes[0].hits[2].actor == row.actors[1]);
  EXPECT(r.boxes[1].count == 1 && r.boxes[1].total == 2);
  EXPECT(r.frustums[0].count == 2 && r.frustums[0].hits[0].actor == row.actors[2]);
  EXPECT(r.frustums[1].count == 1 && r.frustums[1].hits[0].actor == row.actors[3]);
  EXPECT(r.rays[0].count == 3 && r.rays[0].hits[1].primitive == second && SAME(r.rays[0].distances, 5, 7, 15));
  close_rig(rig);
}

CHECK(the_recorder_has_a_programs_own_columns) {
  Rig rig = open_rig(open_row(), SIZED(throng_pipeline_desc));
  throng_counter shots;
  throng_scope paths;
  OK(throng_add_counter(rig.recorder, "shots", &shots));
  OK(throng_add_scope(rig.recorder, "paths", &paths));
  for (int frame = 1; frame <= 100; frame++) {
    OK(throng_enter_phase(rig.recorder, THRONG_PHASE_SIM));
    OK(throng_scope_begin(paths));
    OK(throng_counter_add(shots, frame));
    OK(throng_scope_end(paths));
    OK(throng_enter_phase(rig.recorder, THRONG_PHASE_OTHER));
    OK(throng_step(rig.pipeline, 1));
  }
  throng_metric m = metric_of(rig, "shots");
  EXPECT(m.count == 100 && m.mean == 50.5 && m.p50 == 50 && m.p95 == 95 && m.p99 == 99 && m.max == 100);
  EXPECT(metric_of(rig, "paths_ms").max > 0 && metric_of(rig, "sim_ms").max > 0 && metric_of(rig, "set_ms").max == 0);
  EXPECT(metric_of(rig, "no_such_column").count == 0);
  FAILS(throng_enter_phase(rig.recorder, 3), THRONG_ERROR, "phase");
  close_rig(rig);
  EXPECT(csv_has("shots,paths_ms"));
}

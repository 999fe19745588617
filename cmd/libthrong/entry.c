// The exported functions. Each passes its arguments on to Go, unless that would hang.
#include "_cgo_export.h"

#define FORWARD(call) return th_forked() ? THRONG_ERROR_FORKED : th_report(__func__, call)

// A member of a null struct, as in &components->position, is null too. Go aborts if it finds such a pointer on a stack.
static void *pointer(const void *p) {
  enum { NULL_PAGE_BYTES = 4096 };
  return (uintptr_t)p < NULL_PAGE_BYTES ? NULL : (void *)p;
}

#define ARRAY(name, stride) ((th_array){#name, sizeof #name - 1, pointer(name), count, stride})

// Most calls take an array of IDs, and one with a value for each.
#define BATCH(name, go, Handle, ids, Value, values) \
  throng_status name(Handle handle, size_t count, const uint64_t *ids, size_t id_stride, Value *values, size_t stride) { \
    FORWARD(go(handle, ARRAY(ids, id_stride), ARRAY(values, stride))); \
  }

#define ROTATIONS(name, go, Handle, ids, Value) \
  throng_status name(Handle handle, size_t count, const uint64_t *ids, size_t id_stride, Value *rotations, size_t stride, uint32_t order) { \
    FORWARD(go(handle, ARRAY(ids, id_stride), ARRAY(rotations, stride), order)); \
  }

throng_status throng_version(const char **version) { FORWARD(goVersion(pointer(version))); }

throng_status throng_device_open(const throng_device_desc *desc, throng_device *device) { FORWARD(goOpenDevice(pointer(desc), pointer(device))); }
throng_status throng_device_adopt(const throng_host *host, throng_device *device) { FORWARD(goAdoptDevice(pointer(host), pointer(device))); }
throng_status throng_device_get_info(throng_device device, throng_device_info *info) { FORWARD(goDeviceInfo(device, pointer(info))); }
throng_status throng_device_close(throng_device device) { FORWARD(goCloseDevice(device)); }

throng_status throng_scene_open(throng_scene *scene) { FORWARD(goOpenScene(pointer(scene))); }
throng_status throng_scene_close(throng_scene scene) { FORWARD(goCloseScene(scene)); }
throng_status throng_reserve(throng_scene scene, size_t actors, size_t primitives) { FORWARD(goReserve(scene, actors, primitives)); }
throng_status throng_count(throng_scene scene, size_t *actors, size_t *primitives) { FORWARD(goCount(scene, pointer(actors), pointer(primitives))); }
throng_status throng_set_origin(throng_scene scene, const double origin[3]) { FORWARD(goSetOrigin(scene, pointer(origin))); }
throng_status throng_get_origin(throng_scene scene, double origin[3]) { FORWARD(goGetOrigin(scene, pointer(origin))); }

throng_status throng_spawn(throng_scene scene, size_t count, const throng_actor_desc *descs, size_t desc_stride, throng_actor *actors, size_t stride) {
  FORWARD(goSpawn(scene, ARRAY(descs, desc_stride), ARRAY(actors, stride)));
}

throng_status throng_despawn(throng_scene scene, size_t count, const throng_actor *actors, size_t stride) {
  FORWARD(goDespawn(scene, ARRAY(actors, stride)));
}

BATCH(throng_get_alive, goGetAlive, throng_scene, actors, bool, alive)
BATCH(throng_set_positions, goSetPositions, throng_scene, actors, const float, positions)
BATCH(throng_get_positions, goGetPositions, throng_scene, actors, float, positions)
ROTATIONS(throng_set_rotations, goSetRotations, throng_scene, actors, const float)
ROTATIONS(throng_get_rotations, goGetRotations, throng_scene, actors, float)
BATCH(throng_set_scales, goSetScales, throng_scene, actors, const float, scales)
BATCH(throng_get_scales, goGetScales, throng_scene, actors, float, scales)
BATCH(throng_teleport, goTeleport, throng_scene, actors, const float, positions)
BATCH(throng_give_to_device, goGiveToDevice, throng_scene, actors, const float, velocities)
BATCH(throng_take_from_device, goTakeFromDevice, throng_scene, actors, const float, positions)
BATCH(throng_set_velocities, goSetVelocities, throng_scene, actors, const float, velocities)

BATCH(throng_attach, goAttach, throng_scene, passengers, const throng_actor, carriers)
BATCH(throng_get_carriers, goGetCarriers, throng_scene, actors, throng_actor, carriers)

throng_status throng_detach(throng_scene scene, size_t count, const throng_actor *passengers, size_t stride) {
  FORWARD(goDetach(scene, ARRAY(passengers, stride)));
}

throng_status throng_add_primitives(throng_scene scene, size_t count, const throng_primitive_desc *descs, size_t desc_stride, throng_primitive *primitives, size_t stride) {
  FORWARD(goAddPrimitives(scene, ARRAY(descs, desc_stride), ARRAY(primitives, stride)));
}

throng_status throng_remove_primitives(throng_scene scene, size_t count, const throng_primitive *primitives, size_t stride) {
  FORWARD(goRemovePrimitives(scene, ARRAY(primitives, stride)));
}

throng_status throng_get_primitive(throng_scene scene, throng_primitive primitive, throng_primitive_desc *desc) {
  FORWARD(goGetPrimitive(scene, primitive, pointer(desc)));
}

ROTATIONS(throng_set_local_rotations, goSetLocalRotations, throng_scene, primitives, const float)
BATCH(throng_set_local_positions, goSetLocalPositions, throng_scene, primitives, const float, positions)
BATCH(throng_set_local_scales, goSetLocalScales, throng_scene, primitives, const float, scales)
BATCH(throng_set_parents, goSetParents, throng_scene, primitives, const throng_primitive, parents)
BATCH(throng_set_primitive_meshes, goSetPrimitiveMeshes, throng_scene, primitives, const uint32_t, meshes)
BATCH(throng_set_bounds, goSetBounds, throng_scene, primitives, const float, bounds)
BATCH(throng_set_hidden, goSetHidden, throng_scene, primitives, const bool, hidden)
BATCH(throng_set_layers, goSetLayers, throng_scene, primitives, const uint32_t, layers)

throng_status throng_writer_open(throng_scene scene, throng_writer *writer) { FORWARD(goOpenWriter(scene, pointer(writer))); }
throng_status throng_writer_close(throng_writer writer) { FORWARD(goCloseWriter(writer)); }
BATCH(throng_writer_set_positions, goWritePositions, throng_writer, actors, const float, positions)
ROTATIONS(throng_writer_set_rotations, goWriteRotations, throng_writer, actors, const float)
BATCH(throng_writer_set_scales, goWriteScales, throng_writer, actors, const float, scales)
ROTATIONS(throng_writer_set_local_rotations, goWriteLocalRotations, throng_writer, primitives, const float)

throng_status throng_add_field(throng_scene scene, const throng_field_desc *desc, throng_field *field) { FORWARD(goAddField(scene, pointer(desc), pointer(field))); }
BATCH(throng_set_field, goSetField, throng_field, ids, const void, values)
BATCH(throng_get_field, goGetField, throng_field, ids, void, values)

throng_status throng_pipeline_open(throng_device device, throng_scene scene, const throng_pipeline_desc *desc, throng_pipeline *pipeline) {
  FORWARD(goOpenPipeline(device, scene, pointer(desc), pointer(pipeline)));
}

throng_status throng_pipeline_close(throng_pipeline pipeline) { FORWARD(goClosePipeline(pipeline)); }
throng_status throng_set_meshes(throng_pipeline pipeline, size_t count, const throng_mesh *meshes, size_t stride) { FORWARD(goSetMeshes(pipeline, ARRAY(meshes, stride))); }
throng_status throng_set_views(throng_pipeline pipeline, size_t count, const throng_view *views, size_t stride) { FORWARD(goSetViews(pipeline, ARRAY(views, stride))); }
throng_status throng_rebase(throng_pipeline pipeline, const float shift[3]) { FORWARD(goRebase(pipeline, pointer(shift))); }
throng_status throng_step(throng_pipeline pipeline, float seconds) { FORWARD(goStep(pipeline, seconds)); }
throng_status throng_flush(throng_pipeline pipeline) { FORWARD(goFlush(pipeline)); }

throng_status throng_record(throng_pipeline pipeline, void *command_buffer, float seconds, throng_frame *frame) {
  FORWARD(goRecord(pipeline, pointer(command_buffer), seconds, pointer(frame)));
}

throng_status throng_get_field_buffer(throng_pipeline pipeline, throng_field field, uint64_t *buffer) { FORWARD(goFieldBuffer(pipeline, field, pointer(buffer))); }
throng_status throng_finished(throng_pipeline pipeline, uint64_t frame_number) { FORWARD(goFinished(pipeline, frame_number)); }

throng_status throng_view_rectangle(const throng_view *view, const float from[2], const float to[2], const float picture_size[2], throng_frustum_query *query) {
  FORWARD(goViewRectangle(pointer(view), pointer(from), pointer(to), pointer(picture_size), pointer(query)));
}

throng_status throng_answers_open(throng_answers *answers) { FORWARD(goOpenAnswers(pointer(answers))); }
throng_status throng_answers_close(throng_answers answers) { FORWARD(goCloseAnswers(answers)); }
throng_status throng_query(throng_pipeline pipeline, const throng_queries *queries, throng_answers answers) { FORWARD(goQuery(pipeline, pointer(queries), answers)); }
throng_status throng_query_later(throng_pipeline pipeline, const throng_queries *queries, throng_answers answers) { FORWARD(goQueryLater(pipeline, pointer(queries), answers)); }
throng_status throng_get_results(throng_answers answers, throng_results *results) { FORWARD(goGetResults(answers, pointer(results))); }

throng_status throng_recorder_open(const throng_recorder_desc *desc, throng_recorder *recorder) { FORWARD(goOpenRecorder(pointer(desc), pointer(recorder))); }
throng_status throng_recorder_close(throng_recorder recorder) { FORWARD(goCloseRecorder(recorder)); }
throng_status throng_enter_phase(throng_recorder recorder, uint32_t phase) { FORWARD(goEnterPhase(recorder, phase)); }
throng_status throng_add_counter(throng_recorder recorder, const char *name, throng_counter *counter) { FORWARD(goAddCounter(recorder, pointer(name), pointer(counter))); }
throng_status throng_counter_add(throng_counter counter, int64_t amount) { FORWARD(goAddToCounter(counter, amount)); }
throng_status throng_add_scope(throng_recorder recorder, const char *name, throng_scope *scope) { FORWARD(goAddScope(recorder, pointer(name), pointer(scope))); }
throng_status throng_scope_begin(throng_scope scope) { FORWARD(goBeginScope(scope)); }
throng_status throng_scope_end(throng_scope scope) { FORWARD(goEndScope(scope)); }
throng_status throng_get_metric(throng_recorder recorder, const char *column, throng_metric *metric) { FORWARD(goGetMetric(recorder, pointer(column), pointer(metric))); }

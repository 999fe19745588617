// Parade is a C++ engine with a Vulkan device of its own. Throng adopts the device and records each frame into the
// engine's command buffer. The engine then draws the culled instances offscreen, by indirect draws, and saves the last picture.
//
//   parade PICTURE.png FRAMES.csv [--validate]
#include <cstdio>
#include <string_view>

#include "army.hpp"
#include "camera.hpp"
#include "check.hpp"
#include "png.hpp"
#include "renderer.hpp"

namespace {

constexpr uint32_t frames = 60;
constexpr uint32_t selectionFrame = 50; // in which the player drags a box
constexpr float frameSeconds = 1.0f / 60;

throng_view viewOf(const Matrix &viewProjection) {
  throng_view view{.size = sizeof view};
  std::copy(viewProjection.begin(), viewProjection.end(), view.view_projection);
  return view;
}

// select asks for the tanks in the middle of the picture. The answer comes some frames later, with no stall.
void select(throng_pipeline pipeline, const throng_view &view, throng_answers answers) {
  const float from[] = {384, 216}, to[] = {896, 504}, picture[] = {pictureWidth, pictureHeight};
  throng_frustum_query box{.size = sizeof box};
  check(throng_view_rectangle(&view, from, to, picture, &box));
  box.flags = THRONG_QUERY_EACH_ACTOR_ONCE;
  box.mask = tankLayer;
  throng_queries queries{.size = sizeof queries, .frustums = &box, .frustum_count = 1};
  check(throng_query_later(pipeline, &queries, answers));
}

// takeSelection reports whether the answer has come.
bool takeSelection(throng_answers answers, Army &army) {
  throng_results results{.size = sizeof results};
  check(throng_get_results(answers, &results));
  if (!results.ready) return false;
  const throng_hits &selected = results.frustums[0];
  army.highlight({selected.hits, selected.count});
  std::printf("Selected %zu of %zu tanks\n", selected.count, army.size());
  return true;
}

void run(Gpu &gpu, const char *picturePath, const char *csvPath) {
  Owned<throng_device, throng_device_close> device;
  throng_host host{
      .size = sizeof host,
      .instance = gpu.instance,
      .physical_device = gpu.physical,
      .device = gpu.device,
      .queue = gpu.queue,
      .queue_family = gpu.family,
  };
  check(throng_device_adopt(&host, device.out()));

  Owned<throng_recorder, throng_recorder_close> recorder;
  throng_recorder_desc timing{.size = sizeof timing, .csv_path = csvPath};
  check(throng_recorder_open(&timing, recorder.out()));

  Army army;
  const Matrix camera = paradeCamera(float(pictureWidth) / pictureHeight);
  const throng_view view = viewOf(camera);
  Owned<throng_pipeline, throng_pipeline_close> pipeline;
  throng_pipeline_desc desc{
      .size = sizeof desc,
      .in_flight = framesInFlight,
      .recorder = recorder,
      .meshes = meshes,
      .mesh_count = std::size(meshes),
      .views = &view,
      .view_count = 1,
  };
  check(throng_pipeline_open(device, army.scene, &desc, pipeline.out()));

  Owned<throng_answers, throng_answers_close> answers;
  check(throng_answers_open(answers.out()));
  bool isSelecting = false;

  Renderer renderer(gpu);
  for (uint32_t number = 0; number < frames; number++) {
    if (number >= framesInFlight) { // this frame needs an earlier one's command buffer
      renderer.await(number - framesInFlight);
      check(throng_finished(pipeline, number - framesInFlight));
    }
    check(throng_enter_phase(recorder, THRONG_PHASE_SIM));
    army.simulate(number * frameSeconds);
    check(throng_enter_phase(recorder, THRONG_PHASE_SET));
    army.apply();
    check(throng_enter_phase(recorder, THRONG_PHASE_OTHER));

    if (isSelecting) isSelecting = !takeSelection(answers, army);
    if (number == selectionFrame) {
      select(pipeline, view, answers);
      isSelecting = true;
    }

    throng_frame frame{.size = sizeof frame};
    check(throng_record(pipeline, renderer.begin(number), frameSeconds, &frame));
    uint64_t tints;
    check(throng_get_field_buffer(pipeline, army.tint, &tints));
    renderer.draw(frame, tints, camera);
  }
  const uint8_t *pixels = renderer.await(frames - 1);
  check(throng_finished(pipeline, frames - 1));
  writePng(picturePath, pixels, pictureWidth, pictureHeight);

  pipeline.close();
  recorder.close();
  device.close();
}

} // namespace

int main(int argc, char **argv) {
  const bool validate = argc == 4 && std::string_view(argv[3]) == "--validate";
  if (argc != 3 && !validate) {
    std::fputs("usage: parade PICTURE.png FRAMES.csv [--validate]\n", stderr);
    return 2;
  }
  try {
    Gpu gpu(validate);
    run(gpu, argv[1], argv[2]);
  } catch (const std::exception &failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
  }
  return Gpu::complaints == 0 ? 0 : 1;
}

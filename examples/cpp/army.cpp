#include "army.hpp"

#include <cmath>
#include <numbers>

namespace {

constexpr int rings = 12;
constexpr float firstRadius = 10, ringWidth = 5.5f, tanksPerRadius = 0.6f, tankSpeed = 6;
constexpr Color red{0.85f, 0.2f, 0.15f}, blue{0.15f, 0.4f, 0.9f}, yellow{1, 0.85f, 0.1f}, white{0.9f, 0.9f, 0.9f}, grass{0.2f, 0.3f, 0.2f};
constexpr float pi = std::numbers::pi_v<float>;

void turnAboutZ(float (&rotation)[4], float angle) {
  rotation[0] = rotation[1] = 0;
  rotation[2] = std::sin(angle / 2);
  rotation[3] = std::cos(angle / 2);
}

} // namespace

Army::Army() {
  check(throng_scene_open(scene.out()));
  throng_field_desc field{.size = sizeof field, .per = THRONG_PER_ACTOR, .name = "tint", .bytes = sizeof(Color)};
  check(throng_add_field(scene, &field, &tint));

  for (int ring = 0; ring < rings; ring++) {
    const float radius = firstRadius + ringWidth * ring;
    const int count = int(radius * tanksPerRadius + 0.25f);
    const bool isRed = ring % 2 == 0;
    for (int i = 0; i < count; i++) {
      tanks.push_back({.radius = radius, .startAngle = 2 * pi * i / count, .speed = isRed ? tankSpeed : -tankSpeed, .color = isRed ? red : blue});
    }
  }
  addGround();
  addTanks();
  addTrailers();
}

void Army::addGround() {
  throng_actor_desc desc{.size = sizeof desc, .mobility = THRONG_STATIC};
  throng_actor ground;
  check(throng_spawn(scene, 1, &desc, 0, &ground, 0));
  check(throng_set_field(tint, 1, &ground, 0, &grass, 0));
  throng_primitive_desc part{.size = sizeof part, .actor = ground, .mesh = groundMesh, .layers = sceneryLayer, .bounds = {0, 0, 0, 300}};
  throng_primitive id;
  check(throng_add_primitives(scene, 1, &part, 0, &id, 0));
}

void Army::addTanks() {
  const std::vector<throng_actor_desc> actors(size(), {.size = sizeof(throng_actor_desc)});
  check(throng_spawn(scene, size(), actors.data(), 0, &tanks[0].actor, sizeof(Tank)));
  check(throng_set_field(tint, size(), &tanks[0].actor, sizeof(Tank), &tanks[0].color, sizeof(Tank)));

  std::vector<throng_primitive_desc> parts;
  for (const Tank &tank : tanks) {
    parts.push_back({.size = sizeof parts[0], .actor = tank.actor, .mesh = hullMesh, .layers = tankLayer, .bounds = {0, 0, 0.5f, 2.5f}});
  }
  check(throng_add_primitives(scene, size(), parts.data(), 0, &tanks[0].hull, sizeof(Tank)));

  parts.clear();
  for (const Tank &tank : tanks) {
    parts.push_back({
        .size = sizeof parts[0],
        .actor = tank.actor,
        .parent = tank.hull,
        .mesh = turretMesh,
        .layers = tankLayer,
        .position = {0, 0, 1},
        .bounds = {0, 0, 0.4f, 2.9f},
    });
  }
  check(throng_add_primitives(scene, size(), parts.data(), 0, &tanks[0].turret, sizeof(Tank)));
}

// A trailer is an actor that rides on its tank. The device moves it, so the engine never does.
void Army::addTrailers() {
  const std::vector<throng_actor_desc> actors(size(), {.size = sizeof(throng_actor_desc), .position = {-3.6f, 0, 0}});
  const std::vector<Color> colors(size(), white);
  check(throng_spawn(scene, size(), actors.data(), 0, &tanks[0].trailer, sizeof(Tank)));
  check(throng_attach(scene, size(), &tanks[0].trailer, sizeof(Tank), &tanks[0].actor, sizeof(Tank)));
  check(throng_set_field(tint, size(), &tanks[0].trailer, sizeof(Tank), colors.data(), 0));

  std::vector<throng_primitive_desc> parts;
  for (const Tank &tank : tanks) {
    parts.push_back({.size = sizeof parts[0], .actor = tank.trailer, .mesh = trailerMesh, .layers = sceneryLayer, .bounds = {0, 0, 0.6f, 1.7f}});
  }
  std::vector<throng_primitive> ids(size());
  check(throng_add_primitives(scene, size(), parts.data(), 0, ids.data(), 0));
}

void Army::simulate(float seconds) {
  for (Tank &tank : tanks) {
    const float angle = tank.startAngle + tank.speed * seconds / tank.radius;
    tank.position[0] = tank.radius * std::cos(angle);
    tank.position[1] = tank.radius * std::sin(angle);
    turnAboutZ(tank.rotation, angle + std::copysign(pi / 2, tank.speed));
    turnAboutZ(tank.aim, 0.7f * std::sin(3 * tank.startAngle + seconds));
  }
}

void Army::apply() {
  const Tank &first = tanks[0];
  check(throng_set_positions(scene, size(), &first.actor, sizeof first, first.position, sizeof first));
  check(throng_set_rotations(scene, size(), &first.actor, sizeof first, first.rotation, sizeof first, THRONG_XYZW));
  check(throng_set_local_rotations(scene, size(), &first.turret, sizeof first, first.aim, sizeof first, THRONG_XYZW));
}

void Army::highlight(std::span<const throng_hit> selected) {
  if (selected.empty()) return;
  const std::vector<Color> colors(selected.size(), yellow);
  check(throng_set_field(tint, selected.size(), &selected[0].actor, sizeof(throng_hit), colors.data(), 0));
}

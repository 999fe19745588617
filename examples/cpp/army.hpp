// The scene: tanks that drive round in rings, each with a trailer.
#pragma once
#include <span>
#include <vector>

#include "check.hpp"

// A mesh is one or two of the boxes that box.vert lists.
constexpr uint32_t boxIndices = 36, boxVertices = 24, mostBoxes = 2;
enum Mesh : uint32_t { groundMesh, hullMesh, turretMesh, trailerMesh };
inline constexpr throng_lod turretWithoutBarrel{.size = sizeof(throng_lod), .distance = 110, .index_count = boxIndices, .vertex_offset = 2 * boxVertices};
inline constexpr throng_mesh meshes[] = {
    {.size = sizeof(throng_mesh), .index_count = boxIndices},
    {.size = sizeof(throng_mesh), .index_count = boxIndices, .vertex_offset = boxVertices},
    {.size = sizeof(throng_mesh), .index_count = 2 * boxIndices, .vertex_offset = 2 * boxVertices, .lods = &turretWithoutBarrel, .lod_count = 1},
    {.size = sizeof(throng_mesh), .index_count = boxIndices, .vertex_offset = 4 * boxVertices},
};

constexpr uint32_t sceneryLayer = 1, tankLayer = 2;

struct Color { float red, green, blue, alpha = 1; };

// A Tank is the engine's own component. Throng reads its members where they lie, through strides.
struct Tank {
  float radius, startAngle, speed; // round its ring
  float position[3];
  float rotation[4], aim[4]; // x, y, z, w
  Color color;
  throng_actor actor, trailer;
  throng_primitive hull, turret;
};

class Army {
 public:
  Army();
  size_t size() const { return tanks.size(); }
  void simulate(float seconds);
  void apply();
  void highlight(std::span<const throng_hit> selected);

  Owned<throng_scene, throng_scene_close> scene;
  throng_field tint{}; // a Color for each actor

 private:
  void addGround();
  void addTanks();
  void addTrailers();

  std::vector<Tank> tanks;
};

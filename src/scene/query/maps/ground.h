// The surfaces of a world at one moment, in a form that other threads may read while the world changes.
#pragma once

#include "scene/terrain/placed_terrain.h"
#include "scene/world/world.h"

namespace oriel::scene {

/// The name that selects all entities.
constexpr std::string_view every_entity = "*";

/// One entity's geometry.
struct GroundMesh {
    std::shared_ptr<const FlatModel> flat;
    std::shared_ptr<const ModelPose> model_pose;
    std::shared_ptr<const Copies> copies;  // may be null
    dmat4 world_from_entity{1};
    std::vector<std::shared_ptr<const MaterialData>> materials;  // by part
    vec3 tint{1};
};

struct GroundSnapshot {
    std::vector<PlacedTerrain> terrains;
    std::vector<GroundMesh> meshes;
};

inline Area area_of(const Box& box) {
    return {{box.min.x, box.min.z}, {box.max.x, box.max.z}};
}

inline Area widened(const Area& area, double margin) {
    return {area.min - margin, area.max + margin};
}

inline dvec2 on_plane(const dvec3& point) {
    return {point.x, point.z};
}

/// Whether an entity or one of its ancestors has the name.
bool goes_by(const World& world, uint entity, std::string_view name);

/// Collects the shown entities of a settled world that go by a name and lie over an area. An empty name selects none.
std::vector<GroundMesh> gather_meshes(World& world, std::string_view name, const Area& area);

}  // namespace oriel::scene

#include "scene/query/maps/ground.h"

#include <algorithm>

namespace oriel::scene {
namespace {

GroundMesh snapshot(const World& world, uint entity) {
    const Node& node = world[entity];
    const FrozenMeshRenderer& frozen = world.mesh_renderer(entity);
    GroundMesh mesh{.flat = frozen.flat,
                    .model_pose = node.animator() ? std::make_shared<const ModelPose>(world.model_pose(entity))
                                                  : std::shared_ptr<const ModelPose>(frozen.flat, &frozen.flat->rest),
                    .copies = node.extras ? node.extras->copies : nullptr,
                    .world_from_entity = node.world_from_entity(),
                    .tint = world.state(entity).tint};
    for (const ModelPart& part : frozen.flat->parts) {
        const uint slot = frozen.flat->material_of(part, frozen.source.variant);
        const auto& replacement = frozen.source.override_of(slot);
        mesh.materials.push_back(replacement ? replacement->current() : frozen.flat->materials[slot]);
    }
    return mesh;
}

}  // namespace

bool goes_by(const World& world, uint entity, std::string_view name) {
    if (name == every_entity) return true;
    for (; entity != no_entity; entity = world[entity].parent()) {
        if (world[entity].extras && world[entity].extras->name == name) return true;
    }
    return false;
}

std::vector<GroundMesh> gather_meshes(World& world, std::string_view name, const Area& area) {
    if (name.empty()) return {};
    std::vector<uint> entities;
    world.search(
        [&](const Box& box) { return area.touches(area_of(box)) ? 0 : std::numeric_limits<double>::infinity(); },
        [&](uint entity) {
            if (world[entity].mesh_renderer && goes_by(world, entity, name)) entities.push_back(entity);
        });
    // The order settles ties between coplanar surfaces, and that of a search depends on history.
    std::ranges::sort(entities);
    std::vector<GroundMesh> meshes;
    meshes.reserve(entities.size());
    for (const uint entity : entities) meshes.push_back(snapshot(world, entity));
    return meshes;
}

}  // namespace oriel::scene

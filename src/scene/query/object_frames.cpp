#include "scene/query/object_frames.h"

#include <algorithm>

#include "base/transforms.h"
#include "scene/animation/node_edits.h"

namespace oriel::scene {
namespace {

ObjectFrame frame_of(const dmat4& world_from_piece, const dmat4& world_from_space, uint id) {
    const dmat3 space_from_world = glm::transpose(nearest_rotation(dmat3(world_from_space)));
    return {mat3(space_from_world * dmat3(world_from_piece)),
            vec3(space_from_world * dvec3(world_from_piece[3] - world_from_space[3])), id};
}

}  // namespace

ObjectSpaces::ObjectSpaces(const World& world, uint entity, bool inherits_classes)
    : world_(world), entity_(entity), owner_(inherits_classes ? world.class_owner(entity) : entity) {
    if (owner_ == no_entity) owner_ = entity;
    const NodeEdits* edits = world[entity].node_edits();
    if (edits == nullptr || edits->class_entries.empty()) return;
    world.pose_nodes(entity, world.time(), pose_);
    node_of_entry_.resize(edits->entries.size());
    for (const auto& [node, entry] : edits->entry_of_node) node_of_entry_[entry] = node;
}

ObjectSpace ObjectSpaces::of(uint copy, uint piece) const {
    const Node& own = world_[entity_];
    const uint node = world_.flat(entity_)->pieces[piece].node;
    if (const auto entry = node_of_entry_.empty() ? std::nullopt : own.node_edits()->class_entries[node]) {
        const uint classed = node_of_entry_[*entry];
        return {entity_, classed, own.world_from_copy(dmat4(1), copy) * pose_.model_from_node[classed]};
    }
    // The descendants that inherit a class belong to its owner's first copy.
    const Node& owner = world_[owner_];
    if (owner.copy_count() == 0) return {.entity = owner_};
    return {owner_, std::nullopt, owner.world_from_copy(dmat4(1), owner_ == entity_ ? copy : 0)};
}

std::shared_ptr<const std::vector<ObjectFrame>> object_frames(const World& world, bool inherits_classes) {
    std::vector<ObjectFrame> frames;
    for (uint entity = 0; entity < world.end(); ++entity) {
        const Node& node = world[entity];
        if (!node.mesh_renderer || !node.shown) continue;
        const ObjectSpaces spaces(world, entity, inherits_classes);
        const std::vector<ModelPose::PiecePose>& pieces = world.model_pose(entity).pieces;
        for (uint offset = 0; offset < node.id_count; ++offset) {
            const uint copy = offset / uint(pieces.size());
            const uint piece = offset % uint(pieces.size());
            const ObjectSpace space = spaces.of(copy, piece);
            frames.push_back(
                frame_of(node.world_from_copy(node.world_from_entity(), copy) * pieces[piece].model_from_piece,
                         world[space.entity].world_from_entity() * space.entity_from_space, node.first_id + offset));
        }
    }
    std::ranges::sort(frames, {}, &ObjectFrame::id);
    return std::make_shared<const std::vector<ObjectFrame>>(std::move(frames));
}

}  // namespace oriel::scene

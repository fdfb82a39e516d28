// What an extractor's world has done since its mark.
#include <algorithm>

#include "scene/sync/extractor.h"

namespace oriel::scene {
namespace {

bool same_pose(const ModelPose& a, const ModelPose& b) {
    const auto transform = &ModelPose::PiecePose::model_from_piece;
    return a.values == b.values && std::ranges::equal(a.pieces, b.pieces, {}, transform, transform);
}

}  // namespace

void Extractor::describe_moves(const Proxy& proxy, const PosedEntity& marked, const PosedEntity& now,
                               SceneMotion& motion) const {
    for (auto [moment, poses] : {std::tie(marked, motion.earlier_poses), std::tie(now, motion.present_poses)}) {
        Batches batches{.poses = poses};
        add_poses(proxy, moment, batches);
        poses = batches.poses;
    }
    uint instance = proxy.first_instance;
    for (const ModelPart& part : proxy.mesh_renderer->first.flat->parts) {
        for (uint copy = 0; copy < proxy.copy_count; ++copy) {
            const auto place = [&](const PosedEntity& moment) {
                return moment.world_from_copy(copy) * moment.model_pose.pieces[part.piece].model_from_piece;
            };
            motion.moves.push_back({InstanceId(instance++), place(marked), place(now)});
        }
    }
}

void Extractor::describe_light_moves(World& world, SceneMotion& motion) const {
    const std::vector<std::optional<PlacedLight>>& earlier = world.previous().lights;
    for (std::size_t slot = 0; slot < std::min(earlier.size(), lights_.size()); ++slot) {
        const std::optional<PlacedLight>& then = earlier[slot];
        const std::optional<PlacedLight>& now = world.lights().slots()[slot];
        const std::optional<LightId>& id = lights_[slot];
        if (!id || !then || !now || then->entity != now->entity || then->world_from_light == now->world_from_light)
            continue;
        motion.lights.push_back({then->world_from_light, {id_, *id, now->light, now->world_from_light, now->housing}});
    }
}

void Extractor::describe_motion(World& world, SceneMotion& motion) const {
    const PreviousWorld& previous = world.previous();
    if (const double earlier = previous.time.value_or(world.time()); earlier != world.time())
        motion.clocks.push_back({id_, earlier, world.time()});
    describe_light_moves(world, motion);
    for (uint entity = 0; entity < previous.entities.size(); ++entity) {
        const PreviousState& then = previous.entities[entity];
        const Node& node = world[entity];
        if (!then.flat || then.generation != node.generation || !node.mesh_renderer) continue;
        // A mesh that has been updated since has other vertices, and only its entity's move is known.
        const bool same_model = then.flat.get() == world.flat(entity);
        const PosedEntity now{node.world_from_entity(), world.model_pose(entity), node.copies()};
        // Copies are matched by their place in the list, while it keeps its length.
        const bool same_count = count_copies(then.copies.get()) == node.copy_count();
        const PosedEntity marked{then.world_from_entity,
                                 !same_model       ? now.model_pose
                                 : then.model_pose ? *then.model_pose
                                                   : then.flat->rest,
                                 same_count ? then.copies.get() : now.copies};
        if (marked.world_from_entity != now.world_from_entity || marked.copies != now.copies ||
            !same_pose(marked.model_pose, now.model_pose)) {
            describe_moves(proxies_[entity], marked, now, motion);
        }
    }
}

}  // namespace oriel::scene

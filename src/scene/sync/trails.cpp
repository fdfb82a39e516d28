#include "scene/sync/trails.h"

#include <algorithm>
#include <cmath>

namespace oriel::scene {

std::shared_ptr<const component::Particles> with_animated_past(const World& world, uint entity) {
    constexpr double poses_per_second = 60;
    constexpr double most_poses = 1024;
    const component::Particles& emitter = *world[entity].get<component::Particles>();
    if (!world[entity].shown || !emitter.leaves_trail() || !emitter.past.empty() || !world.may_move_with_time(entity))
        return nullptr;
    auto traced = std::make_shared<component::Particles>(emitter);
    const double lifetime = emitter.lifetime.y;
    const auto count = uint(std::clamp(std::ceil(lifetime * poses_per_second), 1.0, most_poses));
    for (uint pose = 1; pose <= count; ++pose) {
        const double seconds = world.time() - lifetime * pose / count;
        const auto [position, rotation, scale] = decompose(world.world_from_entity_at(entity, seconds));
        traced->past.push_back({seconds, position, rotation, scale});
    }
    return traced;
}

}  // namespace oriel::scene

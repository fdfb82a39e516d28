#include "scene/sync/landform_extractor.h"

#include <utility>

#include "scene/terrain/terrain.h"
#include "scene/world/world.h"

namespace oriel::scene {

std::vector<Box> LandformExtractor::update(World& world, StreamingStep& step) {
    std::erase_if(held_, [&](const auto& entry) {
        const auto& [entity, held] = entry;
        const Landform* form = world.landform(entity).get();
        if (form != nullptr && world[entity].shown && held.generation == world.generation(entity) &&
            held.kind == typeid(*form))
            return false;
        held.streamer->remove();
        disturbed_.push_back({dvec3(-max_reach), dvec3(max_reach)});
        return true;
    });
    // The ground has the first claim on the budget.
    std::vector<uint> entities(world.landform_holders().begin(), world.landform_holders().end());
    std::ranges::stable_partition(entities, [&](uint entity) { return terrain_of(world, entity) != nullptr; });
    for (const uint entity : entities) {
        if (!world[entity].shown) continue;
        const Landform& form = *world.landform(entity);
        if (!held_.contains(entity))
            held_.emplace(entity, Held{form.make_streamer(world_, channel_), world.generation(entity), typeid(form)});
        held_.at(entity).streamer->update(world, entity, step, disturbed_);
    }
    return std::exchange(disturbed_, {});
}

void LandformExtractor::remove_all() {
    for (const auto& [entity, held] : held_) held.streamer->remove();
    held_.clear();
}

}  // namespace oriel::scene

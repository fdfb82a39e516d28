// The splines of a world, and the landforms that they shape.
#include <algorithm>

#include "scene/components/spline.h"
#include "scene/world/world.h"

namespace oriel::scene {

/// The transforms and the visibility of children must be up to date.
void World::shape_landforms() {
    const EntitySet& with_splines = holders<component::Spline>();
    if (with_splines.empty() && splines_.empty() && landform_holders_.empty()) return;
    // Their order only changes if one of them is new, or has been moved in the hierarchy.
    const auto is_changed = [&](uint entity) { return pending_.bits[entity] != 0; };
    if (with_splines.size() != spline_holders_.size() || std::ranges::any_of(with_splines, is_changed)) {
        spline_holders_.assign(with_splines.begin(), with_splines.end());
        sort_in_scene_order(spline_holders_);
    }
    PlacedSplines now;
    auto known = splines_.begin();
    for (const uint entity : spline_holders_) {
        const Node& own = node(entity);
        if (!(own.parent() == no_entity ? own.visible : own.shown)) continue;
        const std::shared_ptr<const SplineComponent> spline = own.components().share<component::Spline>();
        const dmat4 world_from_entity = own.world_from_entity();
        const auto found = std::ranges::find(known, splines_.end(), entity, &PlacedSpline::entity);
        if (found != splines_.end()) known = found + 1;
        const bool is_same =
            found != splines_.end() && (*found)->spline == spline && (*found)->world_from_entity == world_from_entity;
        now.push_back(is_same ? *found
                              : std::make_shared<const PlacedSpline>(PlacedSpline{entity, spline, world_from_entity,
                                                                                  Curve(*spline, world_from_entity)}));
    }
    const bool has_changed = now != splines_;
    splines_ = std::move(now);
    for (const uint entity : landform_holders_) {
        if (!has_changed && pending_.bits[entity] == 0) continue;
        Extras& own = extras(entity);
        auto shaped = own.landform->shaped(splines_, dvec3(node(entity).world_from_entity()[3]), own.shaped_landform);
        if (std::exchange(own.shaped_landform, shaped) != shaped) pending_.mark(entity, change::render_state);
    }
}

const Landform* World::shaped_landform(uint entity) const {
    if (!landform(entity)) return nullptr;
    const Extras& own = *(*this)[entity].extras;
    return (own.shaped_landform ? own.shaped_landform : own.landform).get();
}

}  // namespace oriel::scene

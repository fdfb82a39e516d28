#include "scene/query/maps/ground_watch.h"

#include <algorithm>

namespace oriel::scene {
namespace {

Area whole_area(const PlacedTerrain& terrain) {
    return {on_plane(terrain.origin) - terrain.data->size / 2.0, on_plane(terrain.origin) + terrain.data->size / 2.0};
}

const PlacedTerrain* in_same_place(const std::vector<PlacedTerrain>& terrains, const PlacedTerrain& wanted) {
    const auto found = std::ranges::find(terrains, wanted.entity, &PlacedTerrain::entity);
    return found != terrains.end() && found->origin == wanted.origin ? &*found : nullptr;
}

}  // namespace

void GroundWatch::follow_terrains(std::vector<PlacedTerrain> terrains, std::vector<Area>& changed) {
    for (const PlacedTerrain& before : terrains_) {
        if (!in_same_place(terrains, before)) changed.push_back(whole_area(before));
    }
    for (const PlacedTerrain& now : terrains) {
        const PlacedTerrain* before = in_same_place(terrains_, now);
        if (!before) changed.push_back(whole_area(now));
        if (!before || before->data == now.data) continue;
        for (const Area& area : changed_areas(*before->data, *now.data)) {
            changed.push_back({area.min + on_plane(now.origin), area.max + on_plane(now.origin)});
        }
    }
    terrains_ = std::move(terrains);
}

void GroundWatch::follow_meshes(World& world, const std::vector<std::string>& names, std::vector<Area>& changed) {
    const bool is_afresh = names != names_;
    if (is_afresh) {
        names_ = names;
        meshes_.clear();
        changes_ = names.empty() ? nullptr : world.subscribe();
    }
    if (!changes_) return;
    follow_materials(world, changed);
    for (const uint entity : changes_->entities.changed) {
        if (const auto before = meshes_.extract(entity)) changed.push_back(before.mapped());
        const auto is_named = [&](const std::string& name) { return goes_by(world, entity, name); };
        if (!world[entity].mesh_renderer || !world[entity].shown || std::ranges::none_of(names_, is_named)) continue;
        const Area& area = meshes_[entity] = area_of(world.bounds_of(entity));
        if (!is_afresh) changed.push_back(area);
    }
    changes_->entities.clear();
    changes_->lights.clear();
    changes_->disturbed.clear();
    changes_->coming.clear();
}

void GroundWatch::follow_clearings(PlacedSplines clearings, std::vector<Area>& changed) {
    constexpr uint run_length = 8;
    const auto add_missing = [&](const PlacedSplines& some, const PlacedSplines& others) {
        for (const std::shared_ptr<const PlacedSpline>& placed : some) {
            if (std::ranges::count(others, placed) != 0) continue;
            const SplineClearing clearing = placed->spline->clear_scatter.value_or(SplineClearing{});
            for (uint first = 0; first < placed->curve.segment_count(); first += run_length) {
                changed.push_back(placed->curve.area_of(first, run_length, clearing.margin + clearing.fade));
            }
        }
    };
    if (clearings == clearings_) return;
    add_missing(clearings, clearings_);
    add_missing(clearings_, clearings);
    clearings_ = std::move(clearings);
}

bool GroundWatch::follow_waters(const World& world, const std::vector<std::string>& names) {
    std::vector<std::vector<GroundWater>> waters;
    waters.reserve(names.size());
    for (const std::string& name : names) waters.push_back(gather_waters(world, name));
    return std::exchange(waters_, waters) != waters;
}

/// An update of a material changes none of the entities that have it.
void GroundWatch::follow_materials(const World& world, std::vector<Area>& changed) {
    const std::optional<std::vector<const void*>> updated = updates_.take();
    if (updated && updated->empty()) return;
    const auto is_updated = [&](const void* asset) { return !updated || std::ranges::count(*updated, asset) != 0; };
    for (const auto& [entity, area] : meshes_) {
        if (world[entity].mesh_renderer &&
            std::ranges::any_of(world.mesh_renderer(entity).source.replacements(), is_updated)) {
            changed.push_back(area);
        }
    }
}

}  // namespace oriel::scene

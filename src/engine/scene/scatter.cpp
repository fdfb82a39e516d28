#include <oriel/scatter.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "base/field_io.h"
#include "engine/checks.h"
#include "scene/io/load.h"
#include "scene/query/maps/bake.h"
#include "scene/scatter/packing.h"
#include "scene/scatter/placement.h"

namespace oriel::inline v1 {
namespace {

std::string place_of(const Entity& entity) {
    return "the scatter of " + Internals::world(entity).label(Internals::index(entity));
}

std::shared_ptr<const scene::Scatter> rules_of(const Entity& entity) {
    const scene::World& world = Internals::world(entity);
    std::shared_ptr<const scene::Scatter> scatter = scene::scatter_of(world, Internals::index(entity));
    if (!scatter) fail("{} no longer has a scatter", world.label(Internals::index(entity)));
    return scatter;
}

/// The placement of an entity's scatter. Its world must be settled.
scene::Placement placement_of(const Entity& entity) {
    const std::shared_ptr<const scene::Scatter> scatter = rules_of(entity);
    const dvec3 origin(Internals::world(entity)[Internals::index(entity)].world_from_entity()[3]);
    scene::check_origin(*scatter, origin, place_of(entity));
    return {scatter, origin, scene::best_cell_side(*scatter)};
}

/// It may be infinite.
Box checked_region(const Bounds& region) {
    const Box box{to_vector(region.min), to_vector(region.max)};
    if (!glm::all(glm::lessThanEqual(box.min, box.max))) {
        fail("the region is from ({}, {}, {}) to ({}, {}, {}), but no part of its min may exceed its max", box.min.x,
             box.min.y, box.min.z, box.max.x, box.max.y, box.max.z);
    }
    return box;
}

void check_count(const scene::Placement& placement, const Box& region, double limit) {
    const double count = placement.candidates_near(scene::area_of(region)).count() * placement.scatter().steps.levels;
    if (count > limit)
        fail("the region holds {:.3g} candidates, but the limit is {:.3g}; ask for a smaller one", count, limit);
}

ScatteredInstance instance_at(const scene::Candidates& placed, std::size_t i, uint first_id) {
    const auto tint = [&](std::size_t part) { return scene::saturate(placed.tint[part][i]); };
    const auto data = [&](std::size_t part) { return scene::saturate(placed.data[part][i]); };
    return {to_public(scene::placed_transform(placed, i)),
            placed.genus[i],
            {tint(0), tint(1), tint(2)},
            {data(0), data(1), data(2), data(3)},
            first_id + (placed.has_numbers ? placed.number[i] : 0)};
}

void load(const Entity& entity, std::string_view json, const std::filesystem::path& folder, const SceneOptions& options,
          const scene::Scatter* before) {
    const std::string place = place_of(entity);
    scene::ScatterComponent rules;
    read_fields(table_of<scene::ScatterComponent>(), &rules, json, place);
    const scene::ScatterSources sources{folder, scene::options_within(Internals::world(entity), load_options(options))};
    Internals::world(entity).set_landform(
        Internals::index(entity),
        std::make_shared<const scene::Scatter>(std::move(rules), place + ": ", sources, before));
}

}  // namespace

Scatter Scatter::create(Entity entity, std::string_view json, const std::filesystem::path& folder,
                        const SceneOptions& options) {
    load(entity, json, folder, options, nullptr);
    return Scatter(std::move(entity));
}

std::optional<Scatter> Scatter::of(const Entity& entity) {
    if (!scene::scatter_of(Internals::world(entity), Internals::index(entity))) return std::nullopt;
    return Scatter(entity);
}

std::string Scatter::to_json() const {
    return write_fields(table_of<scene::ScatterComponent>(), &rules_of(entity_)->rules);
}

void Scatter::update(std::string_view json, const std::filesystem::path& folder, const SceneOptions& options) {
    load(entity_, json, folder, options, rules_of(entity_).get());
}

void Scatter::remove() {
    rules_of(entity_);
    Internals::world(entity_).set_landform(Internals::index(entity_), nullptr);
}

std::vector<ScatteredInstance> Scatter::instances(const Bounds& region) const {
    const Box box = checked_region(region);
    const Settled world(Internals::world(entity_));
    const scene::Placement placement = placement_of(entity_);
    check_count(placement, box, double(max_listed));
    const scene::Candidates placed = scene::instances_in(*world, placement, box);
    std::vector<ScatteredInstance> instances(placed.size());
    const uint first_id = (*world)[Internals::index(entity_)].first_id;
    for (std::size_t i = 0; i < instances.size(); ++i) instances[i] = instance_at(placed, i, first_id);
    return instances;
}

ScatterTiming Scatter::measure(const Bounds& region) const {
    constexpr double most_measured = 1e9;
    const Box box = checked_region(region);
    const Settled world(Internals::world(entity_));
    const scene::Placement placement = placement_of(entity_);
    check_count(placement, box, most_measured);
    const std::vector<scene::PlacedTerrain> terrains = scene::placed_terrains(*world);
    const std::vector<scene::GenusShape> shapes = scene::shapes_of(placement.scatter());
    const scene::GridSpan cells = placement.cells_near(scene::area_of(box));
    ScatterTiming timing;
    const auto start = std::chrono::steady_clock::now();
    for (scene::GridPlace cell = cells.first; cell.y < cells.end.y; ++cell.y) {
        for (cell.x = cells.first.x; cell.x < cells.end.x; ++cell.x) {
            const scene::GridSpan all = placement.candidates_of(cell);
            const scene::Candidates& placed = placement.place(cell, all, placement.ground_of(cell, *world, terrains));
            timing.candidates += std::uint64_t(all.count());
            timing.instances += scene::pack(placed, shapes).instances.size();
        }
    }
    timing.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return timing;
}

SurfaceMaps bake_surface_maps(const Scene& scene, const SurfaceMapOptions& options) {
    checked_region(options.region);
    const Box region{checked_vector(options.region.min, "the region's min"),
                     checked_vector(options.region.max, "the region's max")};
    if (region.min.x == region.max.x || region.min.z == region.max.z) fail("the region of the maps has no area");
    const uvec2 size(options.size.width, options.size.height);
    const std::uint64_t texels = std::uint64_t{size.x} * size.y;
    if (texels == 0 || texels > SurfaceMapOptions::max_texels) {
        fail("maps of {}x{} have {} texels, but need from 1 to {}", size.x, size.y, texels,
             SurfaceMapOptions::max_texels);
    }
    if (options.water) checked_number(*options.water, "the water's level");
    const scene::Band band{region.min.y, region.max.y, options.look_up ? scene::Looking::up : scene::Looking::down,
                           options.water};
    scene::check_band(band, "the band of the maps");

    scene::GroundSnapshot ground;
    {
        const Settled world(Internals::state(scene)->world);
        if (options.terrain) ground.terrains = scene::placed_terrains(*world);
        ground.meshes = scene::gather_meshes(*world, options.meshes, scene::queried_area(scene::area_of(region), size));
    }
    return scene::bake_maps(ground, scene::area_of(region), size, band, region.min.y);
}

}  // namespace oriel::inline v1

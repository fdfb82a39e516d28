#include "scene/terrain/terrain.h"

#include <oriel/terrain.h>

#include "asset/terrain/brush.h"
#include "base/field_io.h"
#include "engine/checks.h"
#include "scene/io/load.h"

namespace oriel::inline v1 {
namespace {

const scene::TerrainForm& form_of(const Entity& entity) {
    const scene::TerrainForm* form = scene::terrain_of(Internals::world(entity), Internals::index(entity));
    if (form == nullptr) fail("{} no longer has a terrain", Internals::world(entity).label(Internals::index(entity)));
    return *form;
}

dvec3 origin_of(const Entity& entity) {
    const Settled world(Internals::world(entity));
    return (*world)[Internals::index(entity)].world_from_entity()[3];
}

/// The ground as it is drawn, with its splines.
const TerrainData& ground_of(const Entity& entity) {
    form_of(entity);
    return *scene::shaped_terrain_of(*Settled(Internals::world(entity)), Internals::index(entity));
}

dvec2 local_point(const Entity& entity, double x, double z) {
    const dvec3 origin = origin_of(entity);
    return {checked_number(x, "x") - origin.x, checked_number(z, "z") - origin.z};
}

TerrainBrush local_brush(const Entity& entity, const Brush& brush) {
    return {local_point(entity, brush.x, brush.z), checked_number(brush.radius, "the brush's radius", 1e-6, 1e9),
            checked_number(brush.hardness, "the brush's hardness", 0, 1),
            checked_number(brush.strength, "the brush's strength", 0, 1)};
}

float checked_height(double metres) {
    return float(checked_number(metres, "a terrain's height", -max_terrain_height, max_terrain_height));
}

void load(const Entity& entity, std::string_view json, const std::filesystem::path& folder, const SceneOptions& options,
          const scene::TerrainForm* earlier) {
    scene::World& world = Internals::world(entity);
    scene::TerrainComponent entry;
    read_fields(table_of<scene::TerrainComponent>(), &entry, json, "the terrain");
    world.set_landform(Internals::index(entity),
                       scene::TerrainForm::load(std::move(entry), "the terrain", folder,
                                                scene::options_within(world, load_options(options)), earlier));
}

void edit(const Entity& entity, const std::function<void(TerrainData&)>& change) {
    const scene::TerrainForm& form = form_of(entity);
    TerrainData data = *form.data();
    change(data);
    checked_height(std::max(-data.height_range.x, data.height_range.y));
    Internals::world(entity).set_landform(Internals::index(entity), form.with(std::move(data)));
}

}  // namespace

Terrain Terrain::create(Entity entity, std::string_view json, const std::filesystem::path& folder,
                        const SceneOptions& options) {
    load(entity, json, folder, options, nullptr);
    return Terrain(std::move(entity));
}

std::optional<Terrain> Terrain::of(const Entity& entity) {
    if (scene::terrain_of(Internals::world(entity), Internals::index(entity)) == nullptr) return std::nullopt;
    return Terrain(entity);
}

void Terrain::update(std::string_view json, const std::filesystem::path& folder, const SceneOptions& options) {
    load(entity_, json, folder, options, &form_of(entity_));
}

std::string Terrain::to_json() const {
    return write_fields(table_of<scene::TerrainComponent>(), &form_of(entity_).entry());
}

void Terrain::remove() {
    form_of(entity_);
    Internals::world(entity_).set_landform(Internals::index(entity_), nullptr);
}

std::optional<Ground> Terrain::ground_at(double x, double z) const {
    const TerrainData& data = ground_of(entity_);
    const dvec2 point = local_point(entity_, x, z);
    if (!data.contains(point)) return std::nullopt;
    return Ground{origin_of(entity_).y + data.height_at(point), to_public(dvec3(data.normal_at(point)))};
}

double Terrain::paint_at(std::string_view name, double x, double z) const {
    const TerrainData& data = ground_of(entity_);
    const std::optional<float> value = data.paint_at(name, local_point(entity_, x, z));
    if (!value) refuse_paint_name(data, name);
    return *value;
}

Size Terrain::resolution() const {
    const uvec2 size = form_of(entity_).data()->heights.size();
    return {size.x, size.y};
}

void Terrain::set_heights(std::span<const float> heights) {
    edit(entity_, [&](TerrainData& data) {
        const ivec2 size = data.heights.size();
        if (heights.size() != std::size_t(size.x) * size.y) {
            fail("a terrain of {}x{} samples cannot take {} heights", size.x, size.y, heights.size());
        }
        const auto height = [&](ivec2 sample) {
            return checked_height(heights[std::size_t(sample.y) * size.x + sample.x]);
        };
        HeightStorage storage = form_of(entity_).storage();
        storage.warn = [&](std::string_view reason) {
            Internals::world(entity_).warn(
                fmt::format("a terrain's new heights are kept in memory, because {}", reason));
        };
        data.heights = make_heights(size, height, storage);
        data.height_range = data.heights.range();
    });
}

void Terrain::raise(const Brush& brush, double metres) {
    edit(entity_, [&](TerrainData& data) { oriel::raise(data, local_brush(entity_, brush), checked_height(metres)); });
}

void Terrain::flatten(const Brush& brush, double height) {
    edit(entity_, [&](TerrainData& data) {
        oriel::flatten(data, local_brush(entity_, brush), checked_height(height - origin_of(entity_).y));
    });
}

void Terrain::smooth(const Brush& brush) {
    edit(entity_, [&](TerrainData& data) { oriel::smooth(data, local_brush(entity_, brush)); });
}

void Terrain::paint(std::string_view name, const Brush& brush, double value) {
    edit(entity_, [&](TerrainData& data) {
        oriel::paint(data, name, local_brush(entity_, brush), float(checked_number(value, "the value to paint", 0, 1)),
                     form_of(entity_).map_size());
    });
}

}  // namespace oriel::inline v1

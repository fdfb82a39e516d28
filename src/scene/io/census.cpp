#include "scene/io/census.h"

#include "asset/input_limits.h"
#include "base/parallel.h"
#include "scene/io/copies.h"
#include "scene/scatter/scatter.h"
#include "scene/terrain/terrain.h"

namespace oriel::scene {

void add_to(Tallies& tallies, std::string_view things, const Tally& more, const std::string& place) {
    if (more.count == 0) return;
    const auto [count, limit] = tallies[things] = {tallies[things].count + more.count, more.limit};
    if (count > limit) fail("{} brings the scene to {:.0f} {}, but the limit is {:.0f}", place, count, things, limit);
}

void Census::add(double more, std::string_view things, double limit, const std::string& place) {
    add_to(tallies_, things, {more, limit}, place);
}

Tallies Census::placed_tallies() const {
    Tallies tallies = tallies_;
    tallies["nested entities"] = {entity_count_, limits::nested_entities};
    return tallies;
}

double Census::copies_of(const Entity& entry, const std::string& place) {
    if (!entry.copies) return 1;
    if (entry.copies->grid) return double(count_copies(*entry.copies->grid, place + "/copies/grid"));
    const auto [known, is_new] = copies_in_files_.try_emplace(entry.copies->file);
    try {
        if (is_new) known->second = count_copies(open_copies(resolve(folder_, known->first, confine_to_), confine_to_));
    } catch (const Error&) {
        return 0;  // it is reported where it is loaded
    }
    return double(known->second);
}

void Census::count_geometry(const std::optional<ShapeComponent>& shape, const std::optional<NatureSettings>& nature,
                            const std::string& place) {
    const bool is_round = shape && (shape->type == ShapeType::sphere || shape->type == ShapeType::capsule);
    if (is_round && shapes_.emplace(shape->type, shape->segments, shape->stretch()).second) {
        add_to(distinct_tallies_, "triangles of different shapes",
               {2.0 * shape->segments * shape->segments, limits::shape_triangles}, place);
    }
    if (nature && natures_.insert(*nature).second)
        add_to(distinct_tallies_, "different plants and rocks", {1, limits::natures}, place);
}

/// Counts a terrain's samples, unless they come from a heightmap, whose size is not yet known.
void Census::count_terrain(const TerrainComponent& terrain, const std::string& place) {
    if (!terrain.heightmap.empty()) return;
    const ivec2 size = terrain.noise ? ivec2(terrain.noise->resolution) : ivec2(terrain.flat_resolution);
    const dvec2 samples = upsampled_size(size, terrain.upsample, place + "/terrain");
    add(samples.x * samples.y, "samples of terrain", limits::terrain_samples, place);
}

void Census::count_added(const std::vector<Entity>& entries, const std::string& place, bool is_shown) {
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const std::string own = fmt::format("{}/children/{}", place, index);
        count(entries[index], own, is_shown && entries[index].visible);
        count_added(entries[index].children, own, is_shown && entries[index].visible);
    }
}

void Census::count(const Entity& entry, const std::string& place, bool is_shown) {
    ++entity_count_;
    for (std::size_t index = 0; index < entry.changes.size(); ++index)
        count_added(entry.changes[index].children, fmt::format("{}/changes/{}", place, index), is_shown);
    if (entry.shape || entry.nature || !entry.model.empty()) {
        const double copies = copies_of(entry, place);
        add(copies, "instances", limits::instances, place);
        if (!entry.model.empty()) {
            Use& use = models_[entry.model];
            use = {use.copies + copies, place};
        }
    }
    for (const ComponentType* type : component_types()) {
        const std::any* component = entry.components.find(*type);
        const auto& [things, most, counts_hidden] = type->limit;
        if (component && !things.empty() && (is_shown || counts_hidden))
            add(type->count(*component), things, most, place);
    }
    count_geometry(entry.shape, entry.nature, place);
    if (entry.terrain) count_terrain(*entry.terrain, place);
    for (const GenusComponent& genus :
         entry.scatter ? std::span(entry.scatter->genera) : std::span<const GenusComponent>()) {
        count_geometry(genus.shape, genus.nature, place);
        for (const LodComponent& level : genus.lods) count_geometry(level.shape, level.nature, place);
    }
    const double candidates = entry.scatter ? least_candidates_in_sight(*entry.scatter, place + "/scatter") : 0;
    if (!is_shown) return;
    add(candidates, "candidates in sight of one eye", 2 * limits::scatter_candidates, place + "/scatter");
}

void Census::count_models(const MaterialLoader::ModelLoader& model_at) {
    for (const auto& [file, use] : models_) {
        std::shared_ptr<const ModelAsset> model;
        try {
            model = model_at(resolve(folder_, file, confine_to_));
        } catch (const Error&) {
            check_stop();
            continue;
        }
        const FlatModel& flat = *model->flat;
        const auto instances = double(std::max<std::uint64_t>(flat.instance_count, flat.pieces.size()));
        add(use.copies * (instances - 1), "instances", limits::instances, use.place);
        add(use.copies * flat.light_count, "lights", limits::lights, use.place);
    }
}

}  // namespace oriel::scene

#include "scene/scatter/scatter.h"

#include <algorithm>
#include <numbers>

#include "asset/image/image_io.h"
#include "asset/input_limits.h"
#include "scene/io/entity_entry.h"
#include "scene/io/saved_files.h"
#include "scene/scatter/genus_models.h"
#include "scene/scatter/placement.h"
#include "scene/scatter/user_modifiers.h"

namespace oriel::scene {
namespace {

namespace fs = std::filesystem;

constexpr double max_candidates = 1e13;
constexpr double max_density = 1e4;
constexpr double max_scale = 1e9;
constexpr std::size_t max_genera = 256;

double longest_distance(const ScatterComponent& rules) {
    return std::ranges::max(rules.genera, {}, &GenusComponent::distance).distance;
}

ScatterComponent with_absolute_paths(ScatterComponent rules, const ScatterSources& sources) {
    resolve_files(table_of<ScatterComponent>(), &rules, sources.folder, sources.options.confine_to);
    return rules;
}

double count_in_sight(const ScatterComponent& rules, double reach, double levels) {
    const double radius = longest_distance(rules) + reach;
    // A thin strip costs as many cells as one that fills them.
    const dvec2 sides = glm::max(glm::min(rules.size, 2 * radius), max_cell_side / std::sqrt(rules.density));
    return rules.density * levels * std::min(sides.x * sides.y, std::numbers::pi * radius * radius);
}

double checked_in_sight(const ScatterComponent& rules, double reach, double levels, const std::string& place) {
    const double in_sight = count_in_sight(rules, reach, levels);
    if (in_sight > limits::scatter_candidates) {
        fail(
            "{}/density is {:g}, which puts {:.3g} candidates within {:g} m of an eye, but the limit is {:.3g}; lower "
            "it, the draw distance, or how far its modifiers move candidates",
            place, rules.density, in_sight, longest_distance(rules) + reach, limits::scatter_candidates);
    }
    return in_sight;
}

void check_counts(const ScatterComponent& rules, const Steps& steps, const std::string& place) {
    checked_in_sight(rules, steps.reach, steps.levels, place);
    const double count = rules.density * rules.size.x * rules.size.y;
    if (count > max_candidates) {
        fail("{}/size is {:g} by {:g} m, which holds {:.3g} candidates, but the limit is {:g}", place, rules.size.x,
             rules.size.y, count, max_candidates);
    }
    if (rules.density > max_density) {
        fail("{}/density is {:g}, which gives {:.3g} candidates, but must be at most {:g}", place, rules.density, count,
             max_density);
    }
    const double scale = steps.growth * std::ranges::max(rules.genera, {}, &GenusComponent::scale).scale;
    if (scale > max_scale)
        fail("{}/modifiers scale an instance by up to {:.3g}, but the limit is {:g}", place, scale, max_scale);
}

/// Everything that can be refused without loading a model.
Steps checked_steps(const ScatterComponent& rules, const std::string& place, const ScatterSources& sources,
                    const Scatter* before) {
    if (rules.genera.empty() || rules.genera.size() > max_genera) {
        fail("{}/genera has {} entries, but needs from 1 to {}", place, rules.genera.size(), max_genera);
    }
    if (std::ranges::max(shares_of({}, rules.genera)) == 0) fail("{}/genera all have a weight of 0", place);
    Steps steps(rules, place, [&](const std::string& reference) {
        const fs::path file = reference;
        for (std::size_t i = 0; before && i < before->steps.list.size(); ++i) {
            const std::shared_ptr<const MaskImage>& known = before->steps.list[i].mask;
            if (known && known->file == file) return known;
        }
        return std::make_shared<const MaskImage>(file, load_image(file, sources.options.confine_to));
    });
    check_counts(rules, steps, place);
    return steps;
}

uvec2 checked_id_grid(const ScatterComponent& rules, const Steps& steps, const std::string& place) {
    constexpr double max_ids = 1 << 24;
    if (!rules.own_ids) return uvec2(1);
    const dvec2 lines = glm::ceil(rules.size * std::sqrt(rules.density)) + 1.0;
    if (const double count = lines.x * lines.y * steps.levels; count > max_ids) {
        fail(
            "{}/own_ids needs an id for each of {:.3g} candidates, but the limit is {:.3g}; lower the size or the "
            "density",
            place, count, max_ids);
    }
    return lines;
}

bool place_alike(const GenusComponent& a, const GenusComponent& b) {
    return name_of(a) == name_of(b) && a.weight == b.weight && a.scale == b.scale;
}

/// The steps that may change any candidate; and the others, by their settings and how many of the former come first.
struct SortedSteps {
    std::vector<std::pair<std::string_view, const MaskImage*>> general;
    std::map<std::pair<std::size_t, std::string_view>, Area> confined;

    explicit SortedSteps(const Steps& steps) {
        for (const Step& step : steps.list) {
            if (step.confined) {
                confined[{general.size(), step.text}] = *step.confined;
            } else {
                general.emplace_back(step.text, step.mask.get());
            }
        }
    }
};

bool has_paint(const std::vector<PlacedTerrain>& terrains, const std::string& name) {
    return std::ranges::any_of(
        terrains, [&](const PlacedTerrain& terrain) { return terrain.data->paint_at(name, dvec2(0)).has_value(); });
}

bool has_meshes(const World& world, const std::string& name) {
    for (uint entity = 0; entity < world.end(); ++entity) {
        if (world[entity].mesh_renderer && goes_by(world, entity, name)) return true;
    }
    return false;
}

}  // namespace

Scatter::Scatter(ScatterComponent component, const std::string& place, const ScatterSources& sources,
                 const Scatter* before)
    : rules(with_absolute_paths(std::move(component), sources)),
      spacing(1 / std::sqrt(rules.density)),
      steps(checked_steps(rules, place, sources, before)),
      id_grid(checked_id_grid(rules, steps, place)),
      mesh_renderers(load_genus_models(rules.genera, place, sources, before)) {}

/// What it stands on has bounds of its own, so these are as if the ground were level with the entity.
Box Scatter::bounds() const {
    Box models;
    for (std::size_t genus = 0; genus < mesh_renderers.size(); ++genus) {
        const double scale = steps.growth * rules.genera[genus].scale;
        for (const MeshRenderer& mesh_renderer : mesh_renderers[genus]) {
            const Box& box = mesh_renderer.model->flat->rest.bounds;
            if (!box.empty()) models.add(Box{box.min * scale, box.max * scale});
        }
    }
    models.add(dvec3(0));
    const dvec2 half = rules.size / 2.0 + steps.reach + glm::length(on_plane(glm::max(-models.min, models.max)));
    return {{-half.x, models.min.y - steps.rise, -half.y}, {half.x, models.max.y + steps.rise, half.y}};
}

void Scatter::describe(Entity& entry, SavedFiles& files) const {
    ScatterComponent& saved = entry.scatter.emplace(rules);
    for (std::size_t genus = 0; genus < mesh_renderers.size(); ++genus)
        refer_to_genus_models(saved.genera[genus], mesh_renderers[genus], files);
    for (std::size_t i = 0; i < steps.list.size(); ++i) {
        const MaskImage* mask = steps.list[i].mask.get();
        if (!mask) continue;
        saved.modifiers[i].mask->image = files.can_refer_to(mask->file)
                                             ? files.refer_to(mask->file)
                                             : files.add([&] { return encode_png(mask->image); }, ".png");
    }
}

double Scatter::distance() const {
    return longest_distance(rules);
}

double Scatter::candidates_in_sight() const {
    return count_in_sight(rules, steps.reach, steps.levels);
}

double least_candidates_in_sight(const ScatterComponent& rules, const std::string& place) {
    return rules.genera.empty() ? 0 : checked_in_sight(rules, 0, 1, place);
}

std::optional<std::vector<Area>> Scatter::differences(const Scatter& other) const {
    const SortedSteps own(steps);
    const SortedSteps others(other.steps);
    if (rules.density != other.rules.density || rules.seed != other.rules.seed || own.general != others.general ||
        id_grid != other.id_grid || !std::ranges::equal(rules.genera, other.rules.genera, place_alike) ||
        (steps.has_image && rules.size != other.rules.size)) {
        return std::nullopt;
    }
    std::vector<Area> areas;
    for (const auto& [key, area] : own.confined) {
        if (!others.confined.contains(key)) areas.push_back(area);
    }
    for (const auto& [key, area] : others.confined) {
        if (!own.confined.contains(key)) areas.push_back(area);
    }
    return areas;
}

std::shared_ptr<const Scatter> scatter_of(const World& world, uint entity) {
    return std::dynamic_pointer_cast<const Scatter>(world.landform(entity));
}

void warn_of_unknown_names(World& world) {
    for (const uint entity : world.holders<component::Spline>()) {
        const std::optional<SplinePaint>& paint = world[entity].get<component::Spline>()->paint;
        if (!paint) continue;
        world.settle();
        if (has_paint(placed_terrains(world), paint->layer)) continue;
        world.warn(fmt::format("{}: the spline of {} paints \"{}\", but no terrain has such a mask or layer",
                               world.source, world.label(entity), paint->layer));
    }
    for (const uint entity : world.landform_holders()) {
        const std::shared_ptr<const Scatter> scatter = scatter_of(world, entity);
        if (!scatter) continue;
        world.settle();
        const std::vector<PlacedTerrain> terrains = placed_terrains(world);
        const auto warn = [&](const std::string& what) {
            world.warnings.push_back(fmt::format("{}: the scatter of {} {}", world.source, world.label(entity), what));
        };
        for (const std::string& name : scatter->steps.mesh_names) {
            if (!has_meshes(world, name))
                warn(fmt::format("samples the meshes \"{}\", but no geometry has that name", name));
        }
        for (const std::string& name : scatter->steps.water_names) {
            if (gather_waters(world, name).empty())
                warn(fmt::format("follows the water \"{}\", but no water has that name", name));
        }
        bool is_sampled = false;
        for (const ModifierEntry& entry : scatter->rules.modifiers) {
            is_sampled |= entry.sample.has_value();
            if (entry.slope && !is_sampled) warn("limits the \"slope\" before any \"sample\" has found one");
            if ((entry.surface || (entry.data && entry.data->map)) && !is_sampled)
                warn("reads a map before any \"sample\" has found a surface");
            for (const auto& [name, values] : entry.user) {
                if (!has_user_modifier(name))
                    warn(fmt::format("is drawn without the modifier \"{}\", whose code only its host has", name));
            }
            if (entry.sample && entry.sample->meshes.empty() && terrains.empty())
                warn("samples no \"meshes\", and there is no terrain");
            if (entry.mask && !entry.mask->paint.empty() && !has_paint(terrains, entry.mask->paint)) {
                warn(fmt::format("reads the paint \"{}\", but no terrain has such a mask or layer", entry.mask->paint));
            }
        }
    }
}

}  // namespace oriel::scene

#include "scene/post/post_blend.h"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>

#include "scene/components/post_volume.h"
#include "scene/world/world.h"

namespace oriel::scene {
namespace {

/// What cannot be blended is switched half way.
constexpr float switching_weight = 0.5f;

std::vector<double> between(std::vector<double> from, const std::vector<double>& to, float weight) {
    for (std::size_t part = 0; part < from.size(); ++part) from[part] = std::lerp(from[part], to[part], double(weight));
    return from;
}

FieldValue between(const Field& field, const FieldValue& from, const FieldValue& to, float weight) {
    if (field.kind == Field::Kind::vector) {
        return between(std::get<std::vector<double>>(from), std::get<std::vector<double>>(to), weight);
    }
    if (field.kind != Field::Kind::number || weight == 1) return weight < switching_weight ? from : to;
    const double start = std::get<double>(from);
    const double end = std::get<double>(to);
    // A number that cannot be 0 is a factor, and goes by stops.
    return field.min_excluded ? std::pow(start, 1.0 - weight) * std::pow(end, double(weight))
                              : std::lerp(start, end, double(weight));
}

template <class Group>
void blend_group(Group& group, const Overrides<Group>& overrides, float weight) {
    for (const Field& field : table_of<Group>().fields) {
        const auto found = overrides.values.find(field.name);
        if (found == overrides.values.end()) continue;
        field.set(&group, between(field, field.get(&group).value_or(found->second), found->second, weight));
    }
}

/// Gives an entry the graph's own values for the parameters that it lacks.
void fill_parameters(PostMaterialEntry& entry, PostFiles& files) {
    const PostMaterial material = files.material(entry);
    for (const auto& [name, size, value] : material.instance.graph->parameters) {
        std::vector<double> parts{value.x, value.y, value.z, value.w};
        parts.resize(size);
        entry.parameters.try_emplace(name, parts);
    }
}

void blend_material(PostMaterialEntry& entry, const PostMaterialEntry& toward, float weight, PostFiles& files) {
    files.material(toward);  // which checks the sizes of its parameters
    fill_parameters(entry, files);
    for (const auto& [name, value] : toward.parameters) {
        entry.parameters[name] = between(entry.parameters[name], value, weight);
    }
    entry.weight = std::lerp(entry.weight, toward.weight, weight);
    if (weight < switching_weight) return;
    for (const auto& [name, image] : toward.textures) entry.textures[name] = image;
}

bool is_same_file(const std::string& one, const std::string& other) {
    const auto whole = [](const std::string& file) {
        return (std::filesystem::current_path() / file).lexically_normal();
    };
    return one == other || whole(one) == whole(other);
}

}  // namespace

float PlacedVolume::weight_at(const dvec3& eye) const {
    if (volume->unbounded) return volume->weight;
    const dmat3 axes(world_from_box);
    if (glm::determinant(axes) == 0) return 0;
    const dvec3 in_box = glm::inverse(axes) * (eye - dvec3(world_from_box[3]));
    const dvec3 half = dvec3(volume->size) / 2.0;
    const double outside = glm::length(axes * (in_box - glm::clamp(in_box, -half, half)));
    if (outside == 0) return volume->weight;
    if (!(outside < volume->blend_distance)) return 0;
    return volume->weight * float(1 - glm::smoothstep(0.0, double(volume->blend_distance), outside));
}

std::vector<PlacedVolume> post_volumes(const World& world) {
    std::vector<PlacedVolume> volumes;
    for (const uint entity : world.holders<component::PostVolume>()) {
        const Node& node = world[entity];
        if (node.shown) volumes.push_back({node.components().share<component::PostVolume>(), node.world_from_entity()});
    }
    std::ranges::stable_sort(volumes, {}, [](const PlacedVolume& placed) { return placed.volume->priority; });
    return volumes;
}

PostBlend::PostBlend(const RenderSettings& settings) : settings_(settings) {
    if (!settings.grade.lut.empty()) tables_[settings.grade.lut] = 1;
    if (!settings.post.enabled) settings_.post.materials.clear();
}

void PostBlend::blend(const PostVolume& volume, float weight, PostFiles& files) {
    blend_group(settings_.tonemap, volume.tonemap, weight);
    blend_group(settings_.exposure, volume.exposure, weight);
    blend_group(settings_.grade, volume.grade, weight);
    blend_bloom(volume.bloom, weight);
    blend_tables(volume.grade, weight);
    if (settings_.post.enabled) blend_materials(volume.materials, weight, files);
}

// Bloom that is off counts as an intensity of 0, so that it fades in and out.
void PostBlend::blend_bloom(const Overrides<BloomSettings>& bloom, float weight) {
    const BloomSettings before = settings_.bloom;
    BloomSettings inside = before;
    blend_group(inside, bloom, 1);
    blend_group(settings_.bloom, bloom, weight);
    if (before.enabled == inside.enabled || weight == 1) return;
    settings_.bloom.enabled = true;
    settings_.bloom.intensity = before.enabled ? before.intensity * (1 - weight) : inside.intensity * weight;
}

void PostBlend::blend_tables(const Overrides<GradeSettings>& grade, float weight) {
    const auto found = grade.values.find("lut");
    if (found == grade.values.end()) return;
    for (auto& [file, share] : tables_) share *= 1 - weight;
    if (const auto& file = std::get<std::string>(found->second); !file.empty()) tables_[file] += weight;
}

void PostBlend::blend_materials(std::span<const PostMaterialEntry> materials, float weight, PostFiles& files) {
    std::vector<PostMaterialEntry>& list = settings_.post.materials;
    // A graph that is listed twice on both sides is matched in order.
    std::vector<bool> matched(list.size());
    for (const PostMaterialEntry& toward : materials) {
        std::size_t place = 0;
        while (place < matched.size() && (matched[place] || !is_same_file(list[place].graph, toward.graph))) ++place;
        if (place == matched.size()) {
            list.emplace_back(toward).weight *= weight;
        } else {
            matched[place] = true;
            blend_material(list[place], toward, weight, files);
        }
    }
}

std::shared_ptr<const PostAssets> PostBlend::load(PostFiles& files) const {
    PostAssets assets;
    for (const auto& [file, share] : tables_) {
        const float weight = share * settings_.grade.lut_weight;
        if (auto table = weight > 0 ? files.table(file) : nullptr) assets.tables.push_back({std::move(table), weight});
    }
    std::ranges::stable_sort(assets.tables, std::greater(), &WeightedTable::weight);
    std::vector<PostMaterialEntry> entries = settings_.post.materials;
    std::ranges::stable_sort(entries, {}, &PostMaterialEntry::order);
    for (const PostMaterialEntry& entry : entries) {
        if (entry.weight > 0) assets.materials.push_back(files.material(entry));
    }
    if (assets.tables.empty() && assets.materials.empty()) return nullptr;
    return std::make_shared<const PostAssets>(std::move(assets));
}

}  // namespace oriel::scene

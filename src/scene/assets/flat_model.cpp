#include "scene/assets/flat_model.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ranges>
#include <utility>

#include "base/error.h"
#include "base/spelling.h"
#include "base/transforms.h"

namespace oriel::scene {
namespace {

/// `name_of(i)` is a reference to the name of each of `count` things.
template <class NameOf>
std::vector<std::string> list_names(std::size_t count, const NameOf& name_of) {
    std::vector<std::string> names(count);
    for (uint i = 0; i < count; ++i) names[i] = name_of(i).empty() ? std::to_string(i) : name_of(i);
    return names;
}

template <class NameOf>
std::optional<uint> index_of_name(std::string_view name, std::size_t count, const NameOf& name_of) {
    for (uint i = 0; i < count && !name.empty(); ++i) {
        if (name_of(i) == name) return i;
    }
    uint index = 0;
    const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), index);
    if (error == std::errc() && end == name.data() + name.size() && index < count) return index;
    return std::nullopt;
}

template <class NameOf>
uint find_name(std::string_view name, std::string_view kind, std::size_t count, const NameOf& name_of) {
    if (const std::optional<uint> index = index_of_name(name, count, name_of)) return *index;
    if (count == 0) fail("the model has no {}s, so none is named \"{}\"", kind, name);
    fail("no {} of the model is named \"{}\"; {}", kind, name, suggest(name, list_names(count, name_of)));
}

template <class NameOf>
std::string reference_to(uint index, std::size_t count, const NameOf& name_of) {
    const auto bearers = [&](const std::string& name) {
        return std::ranges::count(std::views::iota(0u, uint(count)), name, name_of);
    };
    if (!name_of(index).empty() && bearers(name_of(index)) == 1) return name_of(index);
    // A name outranks an index, which zeros in front tell from it.
    std::string digits = std::to_string(index);
    while (bearers(digits) > 0) digits.insert(0, "0");
    return digits;
}

auto clips_of(const FlatModel& flat) {
    return [&](uint clip) -> const std::string& { return flat.rig.clip_name(clip); };
}

auto nodes_of(const FlatModel& flat) {
    return [&](uint node) -> const std::string& { return flat.model.nodes[node].name; };
}

auto materials_of(const FlatModel& flat) {
    return [&](uint material) -> const std::string& { return flat.materials[material]->name; };
}

auto variants_of(const FlatModel& flat) {
    return [&](uint variant) -> const std::string& { return flat.model.variants[variant]; };
}

}  // namespace

FlatModel::FlatModel(ModelData source, const dmat4& model_from_root)
    : model(std::move(source)), rig(model, model_from_root) {
    const auto place_of = [&](const std::shared_ptr<const MaterialData>& material) {
        const auto [entry, is_new] = material_places.try_emplace(material.get(), uint(materials.size()));
        if (is_new) materials.push_back(material);
        return entry->second;
    };
    for (uint index = 0; index < model.nodes.size(); ++index) {
        const ModelData::Node& node = model.nodes[index];
        if (node.light || node.camera) fixtures.push_back(index);
        if (node.light) ++light_count;
        if (!node.mesh) continue;
        const std::vector<ModelData::Primitive>& primitives = model.meshes[*node.mesh].primitives;
        for (uint copy = 0; copy < std::max<std::size_t>(node.copies.size(), 1); ++copy) {
            for (uint number = 0; number < primitives.size(); ++number) {
                const ModelData::Primitive& primitive = primitives[number];
                ++instance_count;
                triangle_count += primitive.mesh->triangle_count;
                const uint material = place_of(primitive.material);
                if (primitive.mesh->words.empty()) continue;
                parts.push_back({uint(pieces.size()), number, material, rig.deforms(index, number), primitive.mesh});
            }
            pieces.push_back({index, copy});
        }
    }
    for (const ModelData::Mesh& mesh : model.meshes) {
        for (const ModelData::Primitive& primitive : mesh.primitives) {
            for (const auto& [variant, material] : primitive.variant_materials) place_of(material);
        }
    }
    pose({}, {}, 0, rest);
    enclosures = find_lamp_enclosures(*this);
}

uint FlatModel::material_of(const ModelPart& part, std::optional<uint> variant) const {
    const std::optional<uint> mesh = model.nodes[pieces[part.piece].node].mesh;
    if (!variant || !mesh) return part.material;
    const auto& choices = model.meshes[*mesh].primitives[part.primitive].variant_materials;
    const auto chosen = choices.find(*variant);
    return chosen == choices.end() ? part.material : material_places.at(chosen->second.get());
}

void FlatModel::pose(std::span<const ClipSample> clips, const HostPose& host, std::uint64_t stamp,
                     ModelPose& model_pose) const {
    thread_local Pose nodes;
    thread_local std::vector<float> values;
    // The last pose has long left the cache, and can come back while the new one is worked out.
    constexpr std::size_t floats_per_line = 16;
    for (std::size_t i = 0; i < model_pose.values.size(); i += floats_per_line)
        __builtin_prefetch(&model_pose.values[i], 1);
    __builtin_prefetch(model_pose.pieces.data(), 1);
    __builtin_prefetch(model_pose.part_bounds.data(), 1);
    rig.evaluate(clips, host, nodes);
    model_pose.pieces.resize(pieces.size());
    model_pose.part_bounds.resize(parts.size());
    model_pose.model_from_fixture.resize(fixtures.size());
    for (std::size_t i = 0; i < fixtures.size(); ++i) {
        model_pose.model_from_fixture[i] = rig.model_from_node(nodes, fixtures[i]);
    }

    const auto is_hidden = [&](uint node) { return !host.hidden.empty() && host.hidden[node]; };
    model_pose.lights.clear();
    for (const auto& [node, light] : nodes.lights) model_pose.lights[node] = light.values;
    for (const uint node : fixtures) {
        if (is_hidden(node)) model_pose.lights[node].reset();
    }
    model_pose.largest_element = 0;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const std::vector<dmat4>& copies = model.nodes[pieces[i].node].copies;
        dmat4 transform = rig.model_from_mesh(nodes, pieces[i].node);
        if (!copies.empty()) transform *= copies[pieces[i].node_copy];
        // A hidden mesh is scaled to a point, so that it keeps its instances and its ids.
        if (is_hidden(pieces[i].node)) transform = {dvec4(0), dvec4(0), dvec4(0), transform[3]};
        if (transform != model_pose.pieces[i].model_from_piece) model_pose.pieces[i].changed_at = stamp;
        model_pose.pieces[i].model_from_piece = transform;
        model_pose.largest_element = std::max(model_pose.largest_element, largest_element(transform));
    }

    model_pose.bounds = {};
    uint values_used = 0;
    uint deformed_piece = ~0u;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const ModelPart& part = parts[i];
        const uint node = pieces[part.piece].node;
        ModelPose::PiecePose& piece = model_pose.pieces[part.piece];
        if (part.deforms && std::exchange(deformed_piece, part.piece) != part.piece) {
            values.clear();
            rig.deform(nodes, node, values);
            piece.first_value = values_used;
            piece.value_count = uint(values.size());
            values_used += piece.value_count;
            if (model_pose.values.size() < values_used) model_pose.values.resize(values_used);
            if (!std::ranges::equal(values, model_pose.values_of(part.piece))) piece.changed_at = stamp;
            std::ranges::copy(values, model_pose.values.begin() + piece.first_value);
        }
        model_pose.part_bounds[i] =
            part.deforms ? rig.deformed_bounds(node, part.primitive, values) : part.mesh->bounds;
        // A mesh scaled to a point draws nothing, and must not draw the framing toward itself.
        if (dmat3(piece.model_from_piece) != dmat3(0)) {
            model_pose.bounds.add(transformed(model_pose.part_bounds[i], piece.model_from_piece));
        }
    }
}

std::vector<std::string> FlatModel::clip_names() const {
    return list_names(rig.clip_count(), clips_of(*this));
}

std::vector<std::string> FlatModel::node_names() const {
    return list_names(model.nodes.size(), nodes_of(*this));
}

std::vector<std::string> FlatModel::material_names() const {
    return list_names(materials.size(), materials_of(*this));
}

std::vector<std::string> FlatModel::variant_names() const {
    return list_names(model.variants.size(), variants_of(*this));
}

std::string FlatModel::clip_reference(uint clip) const {
    return reference_to(clip, rig.clip_count(), clips_of(*this));
}

std::string FlatModel::node_reference(uint node) const {
    return reference_to(node, model.nodes.size(), nodes_of(*this));
}

std::string FlatModel::material_reference(uint material) const {
    return reference_to(material, materials.size(), materials_of(*this));
}

std::string FlatModel::variant_reference(uint variant) const {
    return reference_to(variant, model.variants.size(), variants_of(*this));
}

uint FlatModel::find_variant(std::string_view name) const {
    return find_name(name, "variant", model.variants.size(), variants_of(*this));
}

uint FlatModel::find_clip(std::string_view name) const {
    return find_name(name, "clip", rig.clip_count(), clips_of(*this));
}

uint FlatModel::find_node(std::string_view name) const {
    return find_name(name, "node", model.nodes.size(), nodes_of(*this));
}

uint FlatModel::find_joint(std::string_view name) const {
    return find_name(name, "settable joint", model.joints.size(),
                     [&](uint joint) -> const std::string& { return model.joints[joint].name; });
}

std::optional<uint> FlatModel::node_named(std::string_view name) const {
    return index_of_name(name, model.nodes.size(), nodes_of(*this));
}

std::vector<uint> FlatModel::find_materials(std::string_view name) const {
    std::vector<uint> found = {find_name(name, "material", materials.size(), materials_of(*this))};
    for (uint other = found.front() + 1; other < materials.size(); ++other) {
        if (materials[other]->name == name) found.push_back(other);
    }
    return found;
}

std::shared_ptr<const FlatModel> with_z_up(const std::shared_ptr<const FlatModel>& flat) {
    if (!flat->model.has_up_axis) return flat;
    std::call_once(flat->is_turned_,
                   [&] { flat->turned_ = std::make_shared<const FlatModel>(flat->model, dmat4(z_up_from_y_up)); });
    return flat->turned_;
}

double largest_element(const dmat4& transform) {
    const dvec4 most = glm::max(glm::max(glm::abs(transform[0]), glm::abs(transform[1])),
                                glm::max(glm::abs(transform[2]), glm::abs(transform[3])));
    const dvec4 sum = transform[0] + transform[1] + transform[2] + transform[3];
    if (std::isnan(sum.x + sum.y + sum.z)) return std::numeric_limits<double>::infinity();
    return std::max({most.x, most.y, most.z});
}

}  // namespace oriel::scene

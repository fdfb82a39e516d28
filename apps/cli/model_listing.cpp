#include "cli/model_listing.h"

#include <nlohmann/json.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace oriel::cli {
namespace {

std::vector<std::string> texture_keys_of(const MaterialDescription& material) {
    std::vector<std::string> keys;
    for (const auto& [key, use] : {std::pair("base_color_texture", &material.base_color_texture),
                                   std::pair("metallic_roughness_texture", &material.metallic_roughness_texture),
                                   std::pair("normal_texture", &material.normal_texture),
                                   std::pair("occlusion_texture", &material.occlusion_texture),
                                   std::pair("emissive_texture", &material.emissive_texture)}) {
        if (use->texture) keys.emplace_back(key);
    }
    return keys;
}

/// Each with its name. One whose name an earlier one has too is found by its index.
std::vector<std::pair<std::string, MaterialDescription>> materials_of(const Model& model) {
    std::vector<std::pair<std::string, MaterialDescription>> materials;
    std::set<std::string> seen;
    for (const std::string& name : model.material_names())
        materials.emplace_back(name,
                               model.material(seen.insert(name).second ? name : std::to_string(materials.size())));
    return materials;
}

std::array<float, 3> rgb_of(const Color& color) {
    return {color.r, color.g, color.b};
}

Json material_to_json(const std::string& name, const MaterialDescription& material) {
    return {{"name", name},
            {"base_color", rgb_of(material.base_color)},
            {"opacity", material.base_color.a},
            {"metallic", material.metallic},
            {"roughness", material.roughness},
            {"emissive", rgb_of(material.emissive)},
            {"textures", texture_keys_of(material)}};
}

Json node_to_json(const ModelNode& node) {
    const auto& [at, turn, scale] = node.transform;
    return {{"name", node.name},
            {"parent", node.parent ? Json(*node.parent) : Json()},
            {"position", {at.x, at.y, at.z}},
            {"rotation", {turn.x, turn.y, turn.z, turn.w}},
            {"scale", {scale.x, scale.y, scale.z}},
            {"joint", node.is_joint},
            {"light", node.has_light},
            {"camera", node.has_camera},
            {"morph_targets", node.morph_targets},
            {"triangles", node.triangles},
            {"materials", node.materials}};
}

std::vector<std::string> notes_on(const ModelNode& node) {
    std::vector<std::string> notes;
    if (node.is_joint) notes.emplace_back("joint");
    if (node.has_light) notes.emplace_back("light");
    if (node.has_camera) notes.emplace_back("camera");
    if (!node.materials.empty())
        notes.push_back(fmt::format("{} triangles of {}", grouped(node.triangles), fmt::join(node.materials, ", ")));
    if (node.morph_targets > 0) notes.push_back(fmt::format("{} morph targets", node.morph_targets));
    return notes;
}

/// The cells of one vertex, which are empty if the mesh lacks the attribute.
std::string cells_of(const std::vector<float>& values, std::size_t vertex, std::size_t width) {
    if (values.empty()) return std::string(width - 1, ',');
    return fmt::format("{}", fmt::join(std::span(values).subspan(vertex * width, width), ","));
}

}  // namespace

Json models_to_json(const Scene& scene) {
    Json models = Json::array();
    for (const auto& [entity, model] : models_of(scene)) {
        Json listed = {{"file", entity.get("model")}, {"nodes", Json::array()}, {"materials", Json::array()}};
        for (const ModelNode& node : model.nodes()) listed["nodes"].push_back(node_to_json(node));
        for (const auto& [name, material] : materials_of(model))
            listed["materials"].push_back(material_to_json(name, material));
        models.push_back(std::move(listed));
    }
    return models;
}

void print_nodes(const Scene& scene) {
    for (const auto& [entity, model] : models_of(scene)) {
        fmt::print("{}\n", printable(entity.get("model")));
        std::vector<std::size_t> depths;
        for (const ModelNode& node : model.nodes()) {
            depths.push_back(node.parent ? depths[*node.parent] + 1 : 1);
            const std::vector<std::string> notes = notes_on(node);
            const std::string text =
                notes.empty() ? node.name : fmt::format("{} ({})", node.name, fmt::join(notes, "; "));
            fmt::print("{:{}}{}\n", "", 2 * depths.back(), printable(text));
        }
    }
}

void print_materials(const Scene& scene) {
    for (const auto& [entity, model] : models_of(scene)) {
        fmt::print("{}\n", printable(entity.get("model")));
        for (const auto& [name, material] : materials_of(model)) {
            const std::vector<std::string> textures = texture_keys_of(material);
            fmt::print("  {}: base_color {:.3g}; metallic {:.3g}; roughness {:.3g}{}{}\n", printable(name),
                       fmt::join(rgb_of(material.base_color), ","), material.metallic, material.roughness,
                       textures.empty() ? "" : "; ", fmt::join(textures, ", "));
        }
    }
}

void print_vertices(const Scene& scene, const std::string& node) {
    const auto models = models_of(scene);
    if (models.size() != 1)
        throw Error(
            fmt::format("--vertices needs one model, but the scene has {}; name a model's file", models.size()));
    const std::vector<MeshArrays> primitives = models.front().second.primitives(node);
    fmt::print("primitive,vertex,x,y,z,nx,ny,nz,u,v\n");
    for (const MeshArrays& mesh : primitives) {
        for (const std::uint32_t vertex : mesh.indices) {
            fmt::print("{},{},{},{},{}\n", &mesh - primitives.data(), vertex, cells_of(mesh.positions, vertex, 3),
                       cells_of(mesh.normals, vertex, 3), cells_of(mesh.uv0, vertex, 2));
        }
    }
}

}  // namespace oriel::cli

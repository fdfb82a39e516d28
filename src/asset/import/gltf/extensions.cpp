#include "asset/import/gltf/extensions.h"

#include <algorithm>
#include <array>

namespace oriel::gltf {
namespace {

constexpr auto supported = std::to_array<std::string_view>({
    "CESIUM_RTC",
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_diffuse_transmission",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "KHR_xmp_json_ld",  // metadata, with nothing to draw
});

bool is_supported(const JsonCursor& name) {
    return std::ranges::find(supported, name.text("")) != supported.end();
}

/// By the registry's naming rule, the word after an extension's prefix tells what it extends.
bool leaves_geometry_alone(std::string_view name) {
    constexpr auto scopes = std::to_array<std::string_view>({"materials", "technique", "texture", "light", "animation",
                                                             "audio", "physics", "collision", "interactivity", "xmp",
                                                             "structural_metadata", "mesh_features", "blend"});
    const std::string_view scope = name.substr(name.find('_') + 1);
    return name.starts_with("VRM") || std::ranges::any_of(scopes, [&](auto known) { return scope.starts_with(known); });
}

/// The parts that can be left out one by one.
std::vector<JsonCursor> separable_parts(const JsonCursor& root) {
    std::vector<JsonCursor> parts;
    for (const char* list : {"materials", "textures", "images", "samplers", "bufferViews"}) {
        std::ranges::move(root[list].items(), std::back_inserter(parts));
    }
    for (const JsonCursor& mesh : root["meshes"].items()) {
        std::ranges::move(mesh["primitives"].items(), std::back_inserter(parts));
    }
    return parts;
}

[[noreturn]] void fail_for(const JsonCursor& name) {
    name.fail(
        "requires {:.100}, which Oriel does not read; convert the model by exporting it again without that "
        "extension, for example from Blender",
        name.text());
}

}  // namespace

MissingExtensions::MissingExtensions(const JsonCursor& root, Diagnostics& diagnostics) {
    constexpr std::size_t most_missing = 16;
    std::vector<JsonCursor> parts;
    std::vector<std::string_view> ignored;
    for (const JsonCursor& name : root.lenient()["extensionsRequired"].items()) {
        if (is_supported(name) || name.text("").empty()) continue;
        ignored.push_back(name.text());
        if (leaves_geometry_alone(name.text())) continue;
        if (parts.empty()) parts = separable_parts(root.lenient());
        const auto uses_it = [&](const JsonCursor& part) { return bool(part["extensions"][name.text()]); };
        if (names_.size() == most_missing || std::ranges::none_of(parts, uses_it)) fail_for(name);
        names_.push_back(name);
    }
    for (const JsonCursor& name : root.lenient()["extensionsUsed"].items()) {
        if (!is_supported(name)) ignored.push_back(name.text(""));
    }
    std::string list;
    std::set<std::string_view> listed{""};
    for (const std::string_view name : ignored) {
        if (listed.insert(name).second) list += fmt::format("{}{:.100}", list.empty() ? "" : ", ", name);
    }
    if (!list.empty())
        diagnostics.warn(fmt::format("/extensionsUsed lists extensions that are ignored: {:.2000}", list));
}

void MissingExtensions::check(const JsonCursor& part) const {
    for (const JsonCursor& name : names_) {
        if (part["extensions"][name.text()]) fail_for(name);
    }
}

}  // namespace oriel::gltf

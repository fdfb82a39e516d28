#include "asset/gltf/extensions.h"

#include <algorithm>
#include <array>

namespace oriel::gltf {
namespace {

constexpr auto supported = std::to_array<std::string_view>({
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_diffuse_transmission",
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
    "KHR_texture_basisu",  // through its fallback image; a texture without one is refused where it is read
    "KHR_texture_transform",
    "KHR_xmp_json_ld",  // metadata, with nothing to draw
});

bool is_supported(const Field& name) {
    return std::ranges::find(supported, name.text()) != supported.end();
}

}  // namespace

void check_extensions(Document& document) {
    for (const Field& name : document.root()["extensionsRequired"].items()) {
        if (is_supported(name)) continue;
        name.fail(
            "requires {:.100}, which Oriel does not read; convert the model by exporting it again without that "
            "extension, for example from Blender",
            name.text());
    }
    const Field used = document.root()["extensionsUsed"];
    std::string ignored;
    for (const Field& name : used.items()) {
        if (!is_supported(name)) ignored += fmt::format("{}{:.100}", ignored.empty() ? "" : ", ", name.text());
    }
    if (!ignored.empty()) document.warn(used, "lists extensions that are ignored: " + ignored);
}

}  // namespace oriel::gltf

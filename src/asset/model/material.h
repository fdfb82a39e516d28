#pragma once

#include <oriel/enums.h>

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "asset/image/image.h"

namespace oriel {

/// An image that materials sample, in any PixelFormat. It has either one level or a full mip chain, down to 1x1.
struct TextureData : ImageData {
    /// True if views render into the texture, in linear light. It has no levels on the CPU, and starts out black.
    bool captured = false;
    /// True if brush strokes change the GPU's copy. Such a texture is rgba8, with one level.
    bool paintable = false;
};

enum class MipFilter { none, nearest, linear };

struct Sampler {
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    Filter magnify = Filter::linear;
    Filter minify = Filter::linear;
    MipFilter mips = MipFilter::linear;

    auto operator<=>(const Sampler&) const = default;
};

struct TextureSlot {
    std::shared_ptr<const TextureData> texture;  // null: the slot is unused
    Sampler sampler;
    uint uv_set = 0;         // 0 or 1
    mat3x2 transform{1.0f};  // applied to (u, v, 1)
};

/// The built-in shader that a material asks for. A material with lobes or a graph is drawn by a different one.
enum class MasterMaterial : uint { standard, unlit };

/// The parameters of glTF's material extensions, with glTF's meanings and defaults. Each texture multiplies its factor.
struct MaterialLobes {
    float ior = 1.5f;  // 0 is infinite
    float specular = 1;
    vec3 specular_color{1};
    float clearcoat = 0;
    float clearcoat_roughness = 0;
    float clearcoat_normal_scale = 1;
    vec3 sheen_color{0};
    float sheen_roughness = 0;
    float anisotropy = 0;
    float anisotropy_radians = 0;
    float iridescence = 0;
    float iridescence_ior = 1.3f;
    vec2 iridescence_thickness{100, 400};  // nanometres, where its texture is 0 and 1
    float transmission = 0;
    float thickness = 0;             // in the mesh's units; 0 is a thin wall
    float attenuation_distance = 0;  // metres; 0 is no attenuation
    vec3 attenuation_color{1};
    float diffuse_transmission = 0;
    vec3 diffuse_transmission_color{1};
    float dispersion = 0;          // 20 over the Abbe number
    TextureSlot specular_texture;  // alpha
    TextureSlot specular_color_texture;
    TextureSlot clearcoat_texture;            // red
    TextureSlot clearcoat_roughness_texture;  // green
    TextureSlot clearcoat_normal_texture;
    TextureSlot sheen_color_texture;
    TextureSlot sheen_roughness_texture;        // alpha
    TextureSlot anisotropy_texture;             // a direction in red and green, and the strength in blue
    TextureSlot iridescence_texture;            // red
    TextureSlot iridescence_thickness_texture;  // green
    TextureSlot transmission_texture;           // red
    TextureSlot thickness_texture;              // green
    TextureSlot diffuse_transmission_texture;   // alpha
    TextureSlot diffuse_transmission_color_texture;
};

struct MaterialGraphData;
struct TerrainSurface;

/// glTF's metal-rough material, with its defaults.
struct MaterialData {
    std::string name;
    MasterMaterial master = MasterMaterial::standard;
    vec4 base_color{1};
    float metallic = 1;
    float roughness = 1;
    vec3 emissive{0};  // multiplied by the emissive strength
    float normal_scale = 1;
    float occlusion_strength = 1;
    bool alpha_masked = false;
    float alpha_cutoff = 0.5f;
    bool double_sided = false;
    TextureSlot base_color_texture;
    TextureSlot metallic_roughness_texture;
    TextureSlot normal_texture;
    TextureSlot occlusion_texture;
    TextureSlot emissive_texture;
    Blending blending = Blending::opaque;
    MaterialLobes lobes;
    bool is_mirror = false;  // its texture stands in for a reflection, which a path tracer follows instead

    // A graph replaces the factors and the textures above. See `instance_of` in material_graph.h.
    std::shared_ptr<const MaterialGraphData> graph;
    std::vector<vec4> graph_parameters;       // one for each of the graph's parameters
    std::vector<TextureSlot> graph_textures;  // one for each of the graph's textures; an unused slot is white

    // Only the material of a terrain chunk has these. Its `normal_texture` maps X and Z to world-space normals.
    std::shared_ptr<const TerrainSurface> terrain;
    vec3 origin_in_terrain{0};
};

/// Returns pointers to the metal-rough texture slots of a material, which may be const.
template <class AnyMaterial>
auto texture_slots(AnyMaterial& material) {
    return std::array{&material.base_color_texture, &material.metallic_roughness_texture, &material.normal_texture,
                      &material.occlusion_texture, &material.emissive_texture};
}

/// Returns pointers to the texture slots of a material's lobes, which may be const.
template <class AnyLobes>
auto lobe_slots(AnyLobes& lobes) {
    return std::array{&lobes.specular_texture,
                      &lobes.specular_color_texture,
                      &lobes.clearcoat_texture,
                      &lobes.clearcoat_roughness_texture,
                      &lobes.clearcoat_normal_texture,
                      &lobes.sheen_color_texture,
                      &lobes.sheen_roughness_texture,
                      &lobes.anisotropy_texture,
                      &lobes.iridescence_texture,
                      &lobes.iridescence_thickness_texture,
                      &lobes.transmission_texture,
                      &lobes.thickness_texture,
                      &lobes.diffuse_transmission_texture,
                      &lobes.diffuse_transmission_color_texture};
}

/// Returns pointers to all the texture slots of a material: metal-rough, lobes and graph.
template <class AnyMaterial>
auto all_slots(AnyMaterial& material) {
    std::vector<decltype(&material.base_color_texture)> slots;
    for (auto* slot : texture_slots(material)) slots.push_back(slot);
    for (auto* slot : lobe_slots(material.lobes)) slots.push_back(slot);
    for (auto& slot : material.graph_textures) slots.push_back(&slot);
    return slots;
}

/// True if lighting the material takes more than the metal-rough model.
bool has_lobes(const MaterialData& material);

/// True if the material refracts what lies behind it.
bool transmits(const MaterialData& material);

/// True if the material may give off light. One that is merely unlit does not count.
bool emits(const MaterialData& material);
/// True if the material is drawn in the translucent layers.
inline bool is_translucent(const MaterialData& material) {
    return material.blending != Blending::opaque || transmits(material);
}

/// Returns a key, below 2^63, of the properties that instances copy from their material, such as its shader and its
/// blending. If an edit changes the key, the material must be assigned to its instances again.
std::uint64_t kind_of(const MaterialData& material);

}  // namespace oriel

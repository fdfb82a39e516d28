#include "render/scene/material_records.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "asset/material_graph/material_graph.h"
#include "asset/model/shadow_transparency.h"
#include "asset/terrain/terrain.h"
#include "base/error.h"
#include "render/scene/terrain/terrain_record_data.h"

namespace oriel {
namespace {

/// A blended surface casts a shadow, and shows in depth and ids, where it covers more than it lets through.
constexpr float solid_alpha = 0.5f;
constexpr float least_visible_alpha = 1.0f / 1024;
constexpr float beyond_any_alpha = 2;

uint fingerprint(const MaterialData& material) {
    const vec4& color = material.base_color;
    size_t hash = std::hash<std::string>{}(material.name);
    for (const float factor : {color.r, color.g, color.b, color.a, material.metallic, material.roughness}) {
        hash = hash * 31 + std::hash<float>{}(factor);
    }
    return uint(hash);
}

template <class T>
void append(std::vector<std::byte>& bytes, const T& value) {
    const auto added = std::as_bytes(std::span(&value, 1));
    bytes.insert(bytes.end(), added.begin(), added.end());
}

LobesRecord make_record(const MaterialLobes& lobes, const BindTexture& bind) {
    return {.ior = lobes.ior,
            .specular = lobes.specular,
            .specular_color = lobes.specular_color,
            .clearcoat = lobes.clearcoat,
            .clearcoat_roughness = lobes.clearcoat_roughness,
            .clearcoat_normal_scale = lobes.clearcoat_normal_scale,
            .sheen_color = lobes.sheen_color,
            .sheen_roughness = lobes.sheen_roughness,
            .anisotropy = lobes.anisotropy,
            .anisotropy_direction = {std::cos(lobes.anisotropy_radians), std::sin(lobes.anisotropy_radians)},
            .iridescence = lobes.iridescence,
            .iridescence_ior = lobes.iridescence_ior,
            .iridescence_thickness = lobes.iridescence_thickness,
            .transmission = lobes.transmission,
            .thickness = lobes.thickness,
            .attenuation_distance = lobes.attenuation_distance,
            .attenuation_color = lobes.attenuation_color,
            .diffuse_transmission = lobes.diffuse_transmission,
            .diffuse_transmission_color = lobes.diffuse_transmission_color,
            .dispersion = lobes.dispersion,
            .specular_texture = bind(lobes.specular_texture),
            .specular_color_texture = bind(lobes.specular_color_texture),
            .clearcoat_texture = bind(lobes.clearcoat_texture),
            .clearcoat_roughness_texture = bind(lobes.clearcoat_roughness_texture),
            .clearcoat_normal_texture = bind(lobes.clearcoat_normal_texture),
            .sheen_color_texture = bind(lobes.sheen_color_texture),
            .sheen_roughness_texture = bind(lobes.sheen_roughness_texture),
            .anisotropy_texture = bind(lobes.anisotropy_texture),
            .iridescence_texture = bind(lobes.iridescence_texture),
            .iridescence_thickness_texture = bind(lobes.iridescence_thickness_texture),
            .transmission_texture = bind(lobes.transmission_texture),
            .thickness_texture = bind(lobes.thickness_texture),
            .diffuse_transmission_texture = bind(lobes.diffuse_transmission_texture),
            .diffuse_transmission_color_texture = bind(lobes.diffuse_transmission_color_texture)};
}

void append_terrain(std::vector<std::byte>& bytes, const MaterialData& material, const BindTexture& bind) {
    static_assert(sizeof(TerrainRecord) == terrain_record_bytes);
    const TerrainSurface& terrain = *material.terrain;
    TerrainRecord record{.origin = material.origin_in_terrain,
                         .layer_count = uint(terrain.layers->size()),
                         .weights = uvec4(no_texture)};
    for (uint map = 0; map < terrain.weights.size(); ++map) {
        if (!terrain.weights[map]) continue;
        record.weights[int(map)] = bind({terrain.weights[map]}).image;
        record.weights_scale = (1.0 - 1.0 / dvec2(terrain.weights[map]->size)) / terrain.size;
    }
    record.layer_sampler = bind({material.normal_texture.texture}).sampler_and_set / 2;
    append(bytes, record);
    for (const TerrainLayer& layer : *terrain.layers) {
        append(bytes, LayerRecord{layer.rule, layer.color, layer.roughness, layer.mean_color, layer.normal_scale,
                                  1 / layer.tile_size, layer.variation, bind({layer.color_texture}).image,
                                  bind({layer.normal_texture}).image, bind({layer.roughness_texture}).image});
    }
}

}  // namespace

uint instance_flags_of(const MaterialData& material) {
    const uint lit_master = material.terrain ? terrain_master : has_lobes(material) ? lobed_master : standard_master;
    const uint master = material.master == MasterMaterial::unlit ? unlit_master : lit_master;
    return (material.graph ? 0 : master << instance_master_shift) |
           (material.alpha_masked || material.blending == Blending::alpha ||
                    shadow_transparency(material) == ShadowTransparency::by_texture
                ? instance_masked
                : 0) |
           (material.double_sided ? instance_double_sided : 0) | (is_translucent(material) ? instance_translucent : 0) |
           (shadow_transparency(material) == ShadowTransparency::all ? instance_clear : 0) |
           (material.graph && material.graph->max_offset > 0 ? instance_displaced : 0);
}

MaterialRecord make_record(const MaterialData& material, const BindTexture& bind) {
    const bool blends = material.blending != Blending::opaque;
    const bool additive = material.blending == Blending::additive;
    const float cutoff = material.alpha_masked ? material.alpha_cutoff : 0;
    return {.base_color = material.base_color,
            .emissive = material.emissive,
            .alpha_cutoff = additive ? beyond_any_alpha : std::max(cutoff, blends ? solid_alpha : 0),
            .metallic = material.metallic,
            .roughness = material.roughness,
            .normal_scale = material.normal_scale,
            .occlusion_strength = material.occlusion_strength,
            .fingerprint = fingerprint(material),
            .flags = (material.master == MasterMaterial::unlit ? material_unlit : 0) |
                     (has_lobes(material) ? material_lobed : 0) | (blends ? material_blends : 0) |
                     (additive ? material_additive : 0) | (emits(material) ? material_emits : 0) |
                     (material.is_mirror ? material_mirrors : 0) |
                     (shadow_transparency(material) == ShadowTransparency::by_texture ? material_partly_clear : 0),
            .layer_cutoff = std::max(cutoff, blends ? least_visible_alpha : 0),
            .reach = material.graph ? material.graph->max_offset : 0,
            .base_color_texture = bind(material.base_color_texture),
            .metallic_roughness_texture = bind(material.metallic_roughness_texture),
            .normal_texture = bind(material.normal_texture),
            .occlusion_texture = bind(material.occlusion_texture),
            .emissive_texture = bind(material.emissive_texture)};
}

std::vector<std::byte> more_of(const MaterialData& material, const BindTexture& bind) {
    std::vector<std::byte> bytes;
    if (!material.graph) {
        if (material.terrain) append_terrain(bytes, material, bind);
        if (has_lobes(material)) append(bytes, make_record(material.lobes, bind));
        return bytes;
    }
    if (material.graph_parameters.size() != material.graph->parameters.size() ||
        material.graph_textures.size() != material.graph->textures.size()) {
        fail("the material \"{}\" needs a value for each parameter and texture of its graph", material.name);
    }
    for (const vec4& value : material.graph_parameters) append(bytes, value);
    for (const TextureSlot& slot : material.graph_textures) {
        const TextureRecord record = bind(slot);
        append(bytes, uvec4(record.image, record.sampler_and_set / 2, 0, 0));
    }
    return bytes;
}

}  // namespace oriel

#pragma once

#include <oriel/enums.h>

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "base/math.h"

namespace oriel {

/// An 8-bit RGBA image with its mips, down to 1x1. Level n is max(size >> n, 1) texels wide and high.
struct TextureData {
    uvec2 size{0};
    bool srgb = false;
    std::vector<std::vector<std::uint8_t>> levels;  // only the first, if it has no mips; none, if it is captured
    bool captured = false;                          // views draw into it, in linear light; it is black until one has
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

/// The shader that a material's pixels run.
enum class MasterMaterial : uint { standard, unlit };

/// glTF's metal-rough material, with its defaults.
struct MaterialData {
    std::string name;
    MasterMaterial master = MasterMaterial::standard;
    vec4 base_color{1};
    float metallic = 1;
    float roughness = 1;
    vec3 emissive{0};  // strength included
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
};

/// Pointers to the slots of a material, const or not.
template <class AnyMaterial>
auto texture_slots(AnyMaterial& material) {
    return std::array{&material.base_color_texture, &material.metallic_roughness_texture, &material.normal_texture,
                      &material.occlusion_texture, &material.emissive_texture};
}

}  // namespace oriel

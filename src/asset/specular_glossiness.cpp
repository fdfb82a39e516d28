#include "asset/specular_glossiness.h"

#include <algorithm>
#include <cmath>

#include "asset/parallel.h"
#include "asset/texture.h"

namespace oriel {
namespace {

constexpr float dielectric_specular = 0.04f;

float luminance(vec3 color) {
    return glm::dot(color, vec3(0.2126f, 0.7152f, 0.0722f));
}

/// With f for the dielectric's reflectance, diffuse = base (1 - f)(1 - m) and specular = f (1 - m) + base m.
/// Eliminating the base colour leaves a quadratic in m.
float solve_metallic(float diffuse, float specular) {
    if (specular <= dielectric_specular) return 0;
    const float a = dielectric_specular;
    const float b = diffuse / (1 - dielectric_specular) + specular - 2 * dielectric_specular;
    const float c = dielectric_specular - specular;
    return std::clamp((std::sqrt(b * b - 4 * a * c) - b) / (2 * a), 0.0f, 1.0f);
}

/// The texel of `image` under the centre of texel `place` of an image of `size`, in linear light.
vec4 texel_under(const std::optional<RgbaImage>& image, uvec2 place, uvec2 size) {
    if (!image) return vec4(1);
    const uvec2 own = (place * 2u + 1u) * image->size / (size * 2u);
    const std::uint8_t* rgba = &image->pixels[(std::size_t{own.y} * image->size.x + own.x) * 4];
    return {linear_from_srgb(rgba[0]), linear_from_srgb(rgba[1]), linear_from_srgb(rgba[2]), float(rgba[3]) / 255};
}

std::uint8_t to_byte(float value) {
    return std::uint8_t(std::lround(std::clamp(value, 0.0f, 1.0f) * 255));
}

}  // namespace

MetalRough to_metal_rough(const SpecularGlossiness& surface) {
    const vec3 specular = glm::clamp(surface.specular, 0.0f, 1.0f);
    const vec3 diffuse = vec3(surface.diffuse) * (1 - std::max({specular.r, specular.g, specular.b}));
    const float metallic = solve_metallic(luminance(diffuse), luminance(specular));
    // The two equations give base (1 - m) and base m, whose sum needs no division by either.
    const vec3 from_specular = glm::max(specular - dielectric_specular * (1 - metallic), 0.0f);
    const vec3 base = diffuse / (1 - dielectric_specular) + (metallic > 0 ? from_specular : vec3(0));
    return {glm::clamp(vec4(base, surface.diffuse.a), 0.0f, 1.0f), metallic,
            std::clamp(1 - surface.glossiness, 0.0f, 1.0f)};
}

MetalRoughImages to_metal_rough(const SpecularGlossiness& factors, const std::optional<RgbaImage>& diffuse,
                                const std::optional<RgbaImage>& specular_glossiness) {
    const uvec2 size =
        glm::max(diffuse ? diffuse->size : uvec2(1), specular_glossiness ? specular_glossiness->size : uvec2(1));
    const std::size_t count = std::size_t{size.x} * size.y;
    MetalRoughImages images{{size, Bytes(count * 4)}, {size, Bytes(count * 4, 255)}};
    parallel_for_small(count, [&](std::size_t i) {
        const uvec2 place(i % size.x, i / size.x);
        const vec4 shine = texel_under(specular_glossiness, place, size);
        const MetalRough texel = to_metal_rough({factors.diffuse * texel_under(diffuse, place, size),
                                                 factors.specular * vec3(shine), factors.glossiness * shine.a});
        for (int channel = 0; channel < 3; ++channel) {
            images.base_color.pixels[i * 4 + channel] = srgb_from_linear(texel.base_color[channel]);
        }
        images.base_color.pixels[i * 4 + 3] = to_byte(texel.base_color.a);
        images.metallic_roughness.pixels[i * 4 + 1] = to_byte(texel.roughness);
        images.metallic_roughness.pixels[i * 4 + 2] = to_byte(texel.metallic);
    });
    return images;
}

}  // namespace oriel

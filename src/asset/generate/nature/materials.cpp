#include "asset/generate/nature/materials.h"

#include <fmt/format.h>

#include "asset/content_cache.h"
#include "asset/generate/nature/noise.h"
#include "asset/image/texture.h"

namespace oriel::nature {
namespace {

constexpr Sampler clamped{.wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp};

/// Occlusion dims the sky's light alone, where a vertex colour would dim the sun's too.
TextureSlot sky_visibility_slot() {
    static const auto greys = std::make_shared<const TextureData>([] {
        Bytes ramp;
        for (int level = 0; level < 256; ++level) ramp.insert(ramp.end(), 4, std::uint8_t(level));
        return make_texture(make_image({256, 1}, PixelFormat::rgba8, std::move(ramp)), false);
    }());
    return {.texture = greys,
            .sampler = {.wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp, .mips = MipFilter::none},
            .uv_set = 1};
}

SharedMaterial shared(const std::string& name, const std::string& kind, const std::function<MaterialData()>& make) {
    static WeakCache<std::pair<std::string, std::string>, MaterialData> in_use;
    return in_use.get({name, kind}, [&] {
        MaterialData material = make();
        material.name = name;
        material.metallic = 0;
        material.occlusion_texture = sky_visibility_slot();
        return material;
    });
}

/// Light that has gone through a leaf is yellower than what it reflects. A full specular lobe would mirror the sky in
/// every leaf, also those deep in a crown, and turn it grey.
MaterialData thin_and_green(const TextureSlot& color, float transmission) {
    MaterialData material{.roughness = 0.72f, .double_sided = true, .base_color_texture = color};
    material.lobes.specular = 0.3f;
    material.lobes.diffuse_transmission = transmission;
    material.lobes.diffuse_transmission_color = {1, 1, 0.65f};
    material.lobes.diffuse_transmission_color_texture = color;
    return material;
}

Texel blade_at(vec2 point) {
    const vec3 fresh = glm::mix(vec3(0.19f, 0.33f, 0.07f), vec3(0.38f, 0.46f, 0.11f), ramp(0, 0.75f, point.x));
    const vec3 hue = glm::mix(fresh, vec3(0.62f, 0.52f, 0.22f), ramp(0.75f, 1, point.x));
    return {hue * glm::mix(vec3(0.6f, 0.7f, 0.6f), vec3(1.25f, 1.1f, 1.1f), point.y), 1};
}

Texel pad_at(vec2 point) {
    const vec2 offset = point * 2.0f - 1.0f;
    const float radius = glm::length(offset);
    const float vein = ramp(0.05f, 0, std::abs(std::sin(9 * std::atan2(offset.y, offset.x))) * radius / 4);
    const vec3 green =
        vec3(0.1f, 0.18f, 0.025f) * (1 + 0.5f * vein * (1 - radius) + 0.4f * tiled_noise(point, ivec2(5), 3, 1));
    return {glm::mix(green, vec3(0.16f, 0.11f, 0.03f), ramp(0.88f, 1.02f, radius)), 1};
}

}  // namespace

SharedMaterial bark_material(NatureType type) {
    return shared("bark", std::to_string(int(type)), [&] {
        const ProceduralTexture texture = paint_bark(type);
        return MaterialData{.roughness = 0.9f,
                            .base_color_texture = {texture.color_texture()},
                            .normal_texture = {texture.normal_texture(0.035f)}};
    });
}

SharedMaterial leaf_material(NatureType type) {
    return shared("leaves", std::to_string(int(type)), [&] {
        const ProceduralTexture texture = paint_spray(type);
        const bool needles = type == NatureType::pine || type == NatureType::spruce;
        MaterialData material = thin_and_green({texture.cutout_texture(), clamped}, needles ? 0.3f : 0.4f);
        material.alpha_masked = true;
        material.alpha_cutoff = leaf_cutoff;
        material.normal_texture = {texture.normal_texture(0), clamped};
        return material;
    });
}

SharedMaterial blade_material() {
    return shared("blades", "", [] {
        ProceduralTexture texture{ivec2(32)};
        texture.fill(blade_at);
        return thin_and_green({texture.color_texture(), clamped}, 0.45f);
    });
}

SharedMaterial pad_material() {
    return shared("pads", "", [] {
        ProceduralTexture texture{ivec2(256)};
        texture.fill(pad_at);
        return MaterialData{
            .roughness = 0.4f, .double_sided = true, .base_color_texture = {texture.color_texture(), clamped}};
    });
}

SharedMaterial petal_material(vec3 color) {
    return shared("petals", fmt::format("{} {} {}", color.r, color.g, color.b), [&] {
        MaterialData material{.roughness = 0.7f, .double_sided = true};
        material.lobes.specular = 0.15f;
        material.lobes.diffuse_transmission = 0.35f;
        material.lobes.diffuse_transmission_color = color;
        return material;
    });
}

SharedMaterial stone_material() {
    return shared("stone", "", [] {
        const GroundTextures rock = make_ground(GroundType::rock);
        return MaterialData{.roughness = 0.9f, .base_color_texture = {rock.color}, .normal_texture = {rock.normal}};
    });
}

}  // namespace oriel::nature

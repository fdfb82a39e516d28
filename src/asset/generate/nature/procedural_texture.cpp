#include "asset/generate/nature/procedural_texture.h"

#include <algorithm>
#include <cmath>

#include "asset/generate/nature/noise.h"
#include "asset/generate/nature/random.h"
#include "asset/image/texture.h"
#include "base/parallel.h"

namespace oriel::nature {
namespace {

/// The share of a splat's width that it has at a share of its length.
float width_at(SplatShape shape, float along) {
    const float round = 2 * std::sqrt(along * (1 - along));
    switch (shape) {
        case SplatShape::stick:
            return 1;
        case SplatShape::blade:
            return 1 - along * along * along;
        case SplatShape::pebble:
            return round;
        case SplatShape::oval:
            return round * std::sqrt(round);
        case SplatShape::pointed:
            return std::min(2.5f * std::sqrt(along) * (1 - along), 1.0f);
        case SplatShape::lobed:
            return round * (0.55f + 0.45f * along) * (0.62f + 0.5f * std::abs(std::sin(along * 4.5f * pi)));
    }
    return 1;
}

bool is_leaf(SplatShape shape) {
    return shape == SplatShape::oval || shape == SplatShape::pointed || shape == SplatShape::lobed;
}

/// A leaf has a pale midrib with veins that slant from it, and is folded along it.
void add_veins(Texel& texel, float along, float across, vec2 sideways) {
    const float rib = ramp(0.14f, 0.03f, std::abs(across));
    const float vein = ramp(0.3f, 0, glm::fract(along * 6 - std::abs(across) * 1.5f));
    texel.color *= 0.85f + 0.2f * along + 0.45f * rib + 0.14f * vein;
    texel.tilt -= sideways * std::clamp(across * 3, -0.3f, 0.3f);
}

}  // namespace

std::size_t ProceduralTexture::index_of(int x, int y) const {
    return std::size_t((y + size_.y) % size_.y) * std::size_t(size_.x) + std::size_t((x + size_.x) % size_.x);
}

void ProceduralTexture::fill(const std::function<Texel(vec2)>& paint) {
    parallel_for(std::size_t(size_.y), [&](std::size_t y) {
        for (int x = 0; x < size_.x; ++x) {
            Texel& texel = texels_[index_of(x, int(y))];
            texel = paint((vec2(x, y) + 0.5f) / vec2(size_));
            texel.height = std::clamp(texel.height, 0.0f, 1.0f);
        }
    });
}

void ProceduralTexture::draw(const Splat& splat) {
    const float length = glm::distance(splat.from, splat.to), half = splat.width / 2;
    const vec2 forward = (splat.to - splat.from) / length, sideways(-forward.y, forward.x);
    const vec2 margin = glm::abs(sideways) * half;
    const ivec2 first(glm::floor((glm::min(splat.from, splat.to) - margin) * vec2(size_)));
    const ivec2 last((glm::max(splat.from, splat.to) + margin) * vec2(size_));
    const vec2 step = 1.0f / vec2(size_), per_length = forward / length, per_width = sideways / half;
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const vec2 offset = (vec2(x, y) + 0.5f) * step - splat.from;
            const float along = glm::dot(offset, per_length), across = glm::dot(offset, per_width);
            if (std::abs(across) >= 1 || along <= 0 || along >= 1) continue;
            const float width = width_at(splat.shape, along);
            if (std::abs(across) >= width) continue;
            Texel texel = splat.base;
            texel.height += splat.rise * along + splat.dome * std::sqrt(width * width - across * across);
            Texel& under = texels_[index_of(x, y)];
            if (texel.height < under.height) continue;
            if (is_leaf(splat.shape)) add_veins(texel, along, across, sideways);
            under = texel;
        }
    }
}

void ProceduralTexture::darken_hollows(float share) {
    for (Texel& texel : texels_) texel.color *= glm::mix(share, 1.0f, std::clamp(texel.height, 0.0f, 1.0f));
}

void ProceduralTexture::set_mean_color(vec3 mean) {
    dvec4 sum(0);
    for (const Texel& texel : texels_) {
        if (texel.height >= 0) sum += dvec4(texel.color, 1);
    }
    const vec3 gain = mean / vec3(dvec3(sum) / sum.w);
    for (Texel& texel : texels_) texel.color *= gain;
}

std::shared_ptr<const TextureData> ProceduralTexture::encode(bool srgb, std::optional<float> cutoff,
                                                             const std::function<vec4(int, int)>& value) const {
    ImageData image = make_blank_image(uvec2(size_), rgba8_format(srgb));
    parallel_for(std::size_t(size_.y), [&](std::size_t y) {
        for (int x = 0; x < size_.x; ++x) write_pixel(image, uvec2(x, y), value(x, int(y)));
    });
    return std::make_shared<const TextureData>(make_texture(std::move(image), srgb, {.cutoff = cutoff}));
}

std::shared_ptr<const TextureData> ProceduralTexture::color_texture() const {
    return encode(true, {}, [&](int x, int y) {
        const Texel& texel = texels_[index_of(x, y)];
        return vec4(texel.color, texel.height);
    });
}

std::shared_ptr<const TextureData> ProceduralTexture::cutout_texture() const {
    const auto drawn = [&](int x, int y) { return texels_[index_of(x, y)].height >= 0 ? 1.0f : 0.0f; };
    return encode(true, leaf_cutoff, [&](int x, int y) {
        // The neighbours round off the steps of an edge, but never move a texel across the cutoff.
        const float around = drawn(x - 1, y) + drawn(x + 1, y) + drawn(x, y - 1) + drawn(x, y + 1);
        return vec4(texels_[index_of(x, y)].color, 0.56f * drawn(x, y) + 0.11f * around);
    });
}

std::shared_ptr<const TextureData> ProceduralTexture::normal_texture(float relief) const {
    const auto height = [&](int x, int y) { return texels_[index_of(x, y)].height; };
    return encode(false, {}, [&](int x, int y) {
        const vec2 fall(height(x - 1, y) - height(x + 1, y), height(x, y - 1) - height(x, y + 1));
        const vec2 lean = fall * (relief * float(size_.x) / 2) + texels_[index_of(x, y)].tilt;
        return vec4(glm::normalize(vec3(lean.x, -lean.y, 1)) * 0.5f + 0.5f, 1);  // a normal map's y is up
    });
}

std::shared_ptr<const TextureData> ProceduralTexture::roughness_texture() const {
    return encode(false, {}, [&](int x, int y) { return vec4(1, texels_[index_of(x, y)].roughness, 0, 1); });
}

}  // namespace oriel::nature

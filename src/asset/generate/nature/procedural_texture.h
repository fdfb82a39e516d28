// Painting the colour, height and roughness of a procedural material, and encoding them as textures. Positions are
// texture coordinates.
#pragma once

#include <functional>
#include <optional>

#include "asset/model/material.h"

namespace oriel::nature {

constexpr float leaf_cutoff = 0.5f;

struct Texel {
    vec3 color{0};      // linear
    float height = -1;  // from 0 to 1; -1 where nothing is drawn
    float roughness = 0.9f;
    vec2 tilt{0};  // tilts the normal, in addition to the slope of the heights
};

enum class SplatShape { stick, blade, pebble, oval, pointed, lobed };

/// One painted shape, such as a twig, a leaf or a stone. It covers the texels at which it is the highest.
struct Splat {
    vec2 from;
    vec2 to;
    float width;
    SplatShape shape;
    Texel base;      // the texel at `from`
    float rise = 0;  // the height that it gains toward `to`
    float dome = 0;  // the height that it gains toward its middle
};

class ProceduralTexture {
public:
    /// Makes an empty texture. Splats wrap around its edges, so it tiles.
    explicit ProceduralTexture(ivec2 size) : size_(size), texels_(std::size_t(size.x) * std::size_t(size.y)) {}

    void fill(const std::function<Texel(vec2)>& paint);
    void draw(const Splat& splat);
    /// Darkens low texels, which little light reaches. At height 0, the colour is multiplied by `share`.
    void darken_hollows(float share);
    /// Scales the colours so that the drawn texels average to `mean`.
    void set_mean_color(vec3 mean);

    /// Encodes the colours, with the heights in alpha.
    std::shared_ptr<const TextureData> color_texture() const;
    /// Encodes the colours, with an alpha mask of the drawn texels for a test against `leaf_cutoff`.
    std::shared_ptr<const TextureData> cutout_texture() const;
    /// Encodes a normal map. `relief` is the size of a height of 1, as a fraction of the texture's width.
    std::shared_ptr<const TextureData> normal_texture(float relief) const;
    /// Encodes the roughness in the green channel.
    std::shared_ptr<const TextureData> roughness_texture() const;

private:
    std::size_t index_of(int x, int y) const;
    std::shared_ptr<const TextureData> encode(bool srgb, std::optional<float> cutoff,
                                              const std::function<vec4(int, int)>& value) const;

    ivec2 size_;
    std::vector<Texel> texels_;
};

}  // namespace oriel::nature

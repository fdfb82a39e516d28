// A picture in relief, which becomes a material's textures. Places on it are texture coordinates.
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
    vec2 tilt{0};  // leans the normal, on top of what the heights do
};

enum class Outline { stick, blade, pebble, oval, pointed, lobed };

/// A twig, a leaf or a stone. It shows wherever it is the highest.
struct Mark {
    vec2 from;
    vec2 to;
    float width;
    Outline outline;
    Texel look;      // at its foot
    float rise = 0;  // of its height toward `to`
    float dome = 0;  // and toward its middle
};

class Canvas {
public:
    /// Marks that leave it come back on the other side.
    explicit Canvas(ivec2 size) : size_(size), texels_(std::size_t(size.x) * std::size_t(size.y)) {}

    void fill(const std::function<Texel(vec2)>& paint);
    void draw(const Mark& mark);
    /// Leaves `share` of the colour at height 0, as little light gets there.
    void darken_hollows(float share);
    /// Scales the colours so that those of the drawn texels average to this.
    void set_mean_color(vec3 mean);

    /// With the heights in alpha.
    std::shared_ptr<const TextureData> color_texture() const;
    /// With what is drawn in alpha, for a test against `leaf_cutoff`.
    std::shared_ptr<const TextureData> cutout_texture() const;
    /// `relief` is what a height of 1 measures, in widths of the canvas.
    std::shared_ptr<const TextureData> normal_texture(float relief) const;
    /// In green.
    std::shared_ptr<const TextureData> roughness_texture() const;

private:
    std::size_t index_of(int x, int y) const;
    std::shared_ptr<const TextureData> encode(bool srgb, std::optional<float> cutoff,
                                              const std::function<vec4(int, int)>& value) const;

    ivec2 size_;
    std::vector<Texel> texels_;
};

}  // namespace oriel::nature

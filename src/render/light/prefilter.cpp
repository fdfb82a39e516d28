// Sampling a lobe at random misses a sun or hits it, and leaves speckles. This sums the whole sphere instead, through a
// quadtree: small patches where the lobe changes quickly and large ones elsewhere, each as a point at the centre of its
// light. The idea is that of Walter and others 2005, "Lightcuts".
#include "render/light/prefilter.h"

#include <array>
#include <cmath>
#include <numbers>

#include "base/parallel.h"
#include "render/light/light_data.h"
#include "render/light/panorama.h"

namespace oriel {
namespace {

constexpr uint root_rows = 8;
constexpr uint tile_side = 8;  // texels that share one choice of patches
constexpr uint tile_texels = tile_side * tile_side;

/// A patch is split while its side exceeds this share of its distance from the tile plus the lobe's width.
constexpr float max_patch_ratio = 0.45f;
constexpr float max_patch_radians = 0.2f;

struct Patch {
    vec3 power{0};  // radiance times solid angle
    float solid_angle = 0;
    vec3 center{0};  // a unit vector, weighted by light
};

/// How much a patch pulls its parent's centre. The small term gives darkness a centre too.
double pull(const Patch& patch) {
    return double(patch.power.r) + patch.power.g + patch.power.b + 1e-30 * patch.solid_angle;
}

class PatchTree {
public:
    explicit PatchTree(const ImageData& panorama) {
        add_leaves(resample_panorama(panorama, {2 * finest_band_rows, finest_band_rows}));
        while (rows(uint(levels_.size() - 1)) > root_rows) add_parents();
    }

    /// Patches that cover the half of the sphere seen from anywhere within `radius` of `center`.
    std::vector<Patch> cut(const vec3& center, float radius, float alpha) const {
        std::vector<Patch> patches;
        for (uint y = 0; y < root_rows; ++y) {
            for (uint x = 0; x < 2 * root_rows; ++x) {
                descend(uint(levels_.size() - 1), {x, y}, {center, radius, alpha}, patches);
            }
        }
        return patches;
    }

private:
    struct Receiver {
        vec3 center;
        float radius;
        float alpha;
    };

    static uint rows(uint level) { return finest_band_rows >> level; }

    const Patch& at(uint level, uvec2 cell) const { return levels_[level][cell.y * 2 * rows(level) + cell.x]; }

    static uvec2 child(uvec2 cell, uint index) { return cell * 2u + uvec2(index % 2, index / 2); }

    void add_leaves(const ImageData& image) {
        std::vector<Patch>& leaves = levels_.emplace_back(image.pixels<vec3>().size());
        for (uint y = 0; y < image.size.y; ++y) {
            const auto solid_angle = float(texel_solid_angle(image.size, y));
            for (uint x = 0; x < image.size.x; ++x) {
                const uint index = y * image.size.x + x;
                leaves[index] = {image.pixels<vec3>()[index] * solid_angle, solid_angle,
                                 panorama_direction((vec2(x, y) + 0.5f) / vec2(image.size))};
            }
        }
    }

    void add_parents() {
        const auto level = uint(levels_.size());
        std::vector<Patch> parents;
        for (uint y = 0; y < rows(level); ++y) {
            for (uint x = 0; x < 2 * rows(level); ++x) {
                Patch& parent = parents.emplace_back();
                dvec3 center(0);
                for (uint index = 0; index < 4; ++index) {
                    const Patch& part = at(level - 1, child({x, y}, index));
                    parent.power += part.power;
                    parent.solid_angle += part.solid_angle;
                    center += dvec3(part.center) * pull(part);
                }
                parent.center = glm::normalize(center);
            }
        }
        levels_.push_back(std::move(parents));
    }

    /// Chords stand in for angles.
    void descend(uint level, uvec2 cell, const Receiver& receiver, std::vector<Patch>& patches) const {
        const Patch& patch = at(level, cell);
        const float side = std::numbers::pi_v<float> / float(rows(level));
        const float distance = std::max(glm::distance(patch.center, receiver.center) - receiver.radius, 0.0f);
        if (distance > std::numbers::sqrt2_v<float> * (1 + side)) return;
        if (level == 0 || side <= std::min(max_patch_ratio * (distance + receiver.alpha), max_patch_radians)) {
            patches.push_back(patch);
            return;
        }
        for (uint index = 0; index < 4; ++index) descend(level - 1, child(cell, index), receiver, patches);
    }

    std::vector<std::vector<Patch>> levels_;  // from the leaves up
};

/// One array for each part, so that the compiler turns the inner loop into vector code.
struct Tile {
    using Lanes = std::array<float, tile_texels>;
    Lanes x, y, z;
    Lanes red{}, green{}, blue{}, weight{};

    /// Weighs by GGX's distribution times the cosine, with the eye on the normal.
    void gather(Patch patch, float alpha) {
        const float alpha2 = alpha * alpha;
        for (uint i = 0; i < tile_texels; ++i) {
            const float cosine = x[i] * patch.center.x + y[i] * patch.center.y + z[i] * patch.center.z;
            const float spread = (1 - cosine) + alpha2 * (1 + cosine);
            const float lobe = (cosine + std::abs(cosine)) * alpha2 * alpha2 / (spread * spread);
            red[i] += patch.power.r * lobe;
            green[i] += patch.power.g * lobe;
            blue[i] += patch.power.b * lobe;
            weight[i] += patch.solid_angle * lobe;
        }
    }
};

struct Band {
    uvec2 last;  // its bottom right texel
    uint top;
    float alpha;
};

void filter_tile(const PatchTree& tree, const Band& band, uvec2 corner, ImageData& result) {
    const auto texel = [&](uint i) { return glm::min(corner + uvec2(i % tile_side, i / tile_side), band.last); };
    const vec3 center = panorama_direction(vec2(texel(0) + texel(tile_texels - 1)) / vec2(band.last * 2u));
    Tile tile;
    float radius = 0;
    for (uint i = 0; i < tile_texels; ++i) {
        const vec3 direction = panorama_direction(vec2(texel(i)) / vec2(band.last));
        tile.x[i] = direction.x;
        tile.y[i] = direction.y;
        tile.z[i] = direction.z;
        radius = std::max(radius, glm::distance(direction, center));
    }
    for (const Patch& patch : tree.cut(center, radius, band.alpha)) tile.gather(patch, band.alpha);
    for (uint i = 0; i < tile_texels; ++i) {
        result.pixels<vec3>()[(band.top + texel(i).y) * result.size.x + texel(i).x] =
            vec3(tile.red[i], tile.green[i], tile.blue[i]) / tile.weight[i];
    }
}

}  // namespace

ImageData prefilter_environment(const ImageData& panorama) {
    std::vector<std::pair<Band, uvec2>> tiles;
    uvec2 size(2 * finest_band_rows + 1, 0);
    for (uint index = 0; index < band_count; ++index) {
        const uint rows = band_rows(finest_band_rows, index);
        const Band band{{2 * rows, rows}, size.y, finest_band_alpha * float(1u << index)};
        for (uint y = 0; y <= band.last.y; y += tile_side) {
            for (uint x = 0; x <= band.last.x; x += tile_side) tiles.emplace_back(band, uvec2(x, y));
        }
        size.y += rows + 1;
    }
    ImageData result = make_blank_image(size, PixelFormat::rgb32_float);
    const PatchTree tree(panorama);
    parallel_for(tiles.size(), [&](std::size_t i) { filter_tile(tree, tiles[i].first, tiles[i].second, result); });
    return result;
}

}  // namespace oriel

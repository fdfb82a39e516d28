#include "asset/image/alpha_coverage.h"

#include <algorithm>
#include <cmath>
#include <random>

#include "asset/image/image.h"

namespace oriel {
namespace {

constexpr std::size_t sample_count = 1 << 14;
constexpr float opaque = 255;
/// A fine, regular pattern averages to one value, which can only pass everywhere or nowhere. Noise of this many
/// levels either way gives the threshold something to choose by.
constexpr int dither_levels = 6;
/// Stretching a level of low contrast keeps rounding to 8 bits from moving its edges.
constexpr float steepest_slope = 4;

/// Bilinear samples at the points of the R2 low-discrepancy sequence.
std::vector<float> sample_alpha(ByteSpan pixels, uvec2 size) {
    constexpr dvec2 stride(0.7548776662466927, 0.5698402909980532);
    const auto alpha = [&](uint x, uint y) {
        return float(pixels[(std::size_t{y % size.y} * size.x + x % size.x) * 4 + 3]);
    };
    std::vector<float> samples(sample_count);
    for (std::size_t i = 0; i < sample_count; ++i) {
        const dvec2 point = glm::fract(stride * double(i)) * dvec2(size);
        const uvec2 texel(point);
        const vec2 weight(point - dvec2(texel));
        samples[i] =
            std::lerp(std::lerp(alpha(texel.x, texel.y), alpha(texel.x + 1, texel.y), weight.x),
                      std::lerp(alpha(texel.x, texel.y + 1), alpha(texel.x + 1, texel.y + 1), weight.x), weight.y);
    }
    return samples;
}

void dither(Bytes& pixels) {
    std::minstd_rand random;  // NOLINT(bugprone-random-generator-seed): a texture's mips must not vary
    for (std::size_t i = 3; i < pixels.size(); i += 4) {
        const int room = std::min({dither_levels, int(pixels[i]), 255 - pixels[i]});
        pixels[i] += int(random() % (2 * room + 1)) - room;
    }
}

/// The alpha that `passing` samples reach, or where equal samples prevent that, the nearest number of them.
float find_threshold(std::vector<float> samples, std::size_t passing) {
    const auto nth = samples.end() - std::ptrdiff_t(passing);
    std::ranges::nth_element(samples, nth);
    const float value = *nth;
    const std::size_t above = std::ranges::count_if(samples, [&](float sample) { return sample > value; });
    const std::size_t equal = std::ranges::count(samples, value);
    return passing - above > equal / 2 ? value : value + 0.5f;
}

/// Maps `threshold` to `cutoff` along a line that never clips, since only such a map commutes with filtering.
void move_threshold(Bytes& pixels, float threshold, float cutoff) {
    float slope = steepest_slope;
    for (std::size_t i = 3; i < pixels.size(); i += 4) {
        const float excess = float(pixels[i]) - threshold;
        if (excess != 0) slope = std::min(slope, ((excess > 0 ? opaque : 0) - cutoff) / excess);
    }
    const float least_passing = std::ceil(cutoff);
    for (std::size_t i = 3; i < pixels.size(); i += 4) {
        const float alpha = pixels[i];
        const float moved = std::clamp(std::round(cutoff + (alpha - threshold) * slope), 0.0f, opaque);
        pixels[i] =
            std::uint8_t(alpha >= threshold ? std::max(moved, least_passing) : std::min(moved, least_passing - 1));
    }
}

}  // namespace

void keep_alpha_coverage(TextureData& texture, float cutoff) {
    cutoff *= opaque;
    const std::size_t passing = std::ranges::count_if(sample_alpha(texture.levels[0], texture.size),
                                                      [&](float sample) { return sample >= cutoff; });
    if (passing == 0 || passing == sample_count) return;
    for (uint level = 1; level < texture.levels.size(); ++level) {
        Bytes& pixels = texture.levels[level];
        dither(pixels);
        move_threshold(pixels, find_threshold(sample_alpha(pixels, mip_size(texture.size, level)), passing), cutoff);
    }
}

}  // namespace oriel

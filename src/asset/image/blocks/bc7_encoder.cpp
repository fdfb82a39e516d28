#include "asset/image/blocks/bc7_encoder.h"

#include <algorithm>

#include "asset/image/blocks/bc7_fit.h"
#include "asset/image/blocks/moments.h"

namespace oriel::bc7 {
namespace {

// The errors of a block above which further, slower layouts are tried. They are mean squares of about 1, 2 and 12 in
// each channel of colour.
constexpr float error_to_try_planes = 48;
constexpr float error_to_try_two_subsets = 96;
constexpr float error_to_try_three_subsets = 600;

/// Mode 5 has 7 bits of colour, but a third of the way between two neighbouring endpoints it reaches every 8-bit value.
PackedBlock encode_solid(const uvec4& color) {
    Fields fields{{.mode = 5}};
    auto& [low, high] = fields.endpoints[0];
    low = high = {uvec3(color) / 2u, color.a};
    for (int channel = 0; channel < 3; ++channel) high[channel] += color[channel] - widen_to_byte(low[channel], 7u);
    fields.indices[0].fill(1);
    return pack(fields);
}

/// Estimates what a layout would cost from how far the texels lie from its lines, without fitting it.
class Estimator {
public:
    explicit Estimator(const TexelBlock& texels) {
        for (uint texel = 0; texel < block_texels; ++texel) {
            each_[texel] = ColorMoments::of(vec4(texels[texel]) - vec4(texels[0]));
            all_ += each_[texel];
        }
    }

    uint best_partition(uint subsets) const {
        return least_of(partition_count, [&](uint number) { return residual(subsets, number); });
    }

    /// The rotation that gives the second plane to the channel which follows the others least.
    uint best_rotation() const {
        return least_of(4, [&](uint rotation) { return residual_without(int(rotation + 3) % 4); });
    }

private:
    template <class Cost>
    static uint least_of(uint count, const Cost& cost) {
        std::array<float, partition_count> costs;
        for (uint i = 0; i < count; ++i) costs[i] = cost(i);
        return uint(std::min_element(costs.begin(), costs.begin() + count) - costs.begin());
    }

    float residual(uint subsets, uint number) const {
        const Partition& partition = partition_of(subsets, number);
        ColorMoments first = all_;
        float sum = 0;
        for (uint subset = 1; subset < subsets; ++subset) {
            ColorMoments own;
            for (uint texel = 0; texel < block_texels; ++texel) {
                if (partition.subset_of(texel) == subset) own += each_[texel];
            }
            first -= own;
            sum += cost_of_line(own);
        }
        return sum + cost_of_line(first);
    }

    float residual_without(int channel) const {
        ColorMoments others = all_;
        others.sum[channel] = 0;
        for (int i = 0; i < 4; ++i) others.products[i][channel] = others.products[channel][i] = 0;
        return principal_line(others, 1).residual;
    }

    /// A long line also costs something, since its few indices lie far apart.
    static float cost_of_line(const ColorMoments& moments) {
        constexpr float share_lost_to_indices = 0.02f;
        const PrincipalLine line = principal_line(moments, 1);
        return line.residual + share_lost_to_indices * line.spread;
    }

    std::array<ColorMoments, block_texels> each_;
    ColorMoments all_;
};

}  // namespace

PackedBlock encode(const TexelBlock& texels, uint least_passing_alpha) {
    if (std::ranges::count(texels, texels[0]) == block_texels) return encode_solid(texels[0]);
    const FitOptions options{least_passing_alpha};
    Fit best = fit(texels, {.mode = 6}, options);
    if (best.error <= error_to_try_planes) return pack(best.fields);

    const auto attempt = [&](const Layout& layout) {
        if (const Fit other = fit(texels, layout, options); other.error < best.error) best = other;
    };
    const Estimator estimator(texels);
    const bool is_opaque = std::ranges::all_of(texels, [](const Rgba8& texel) { return texel.a == 255; });
    const uint rotation = estimator.best_rotation();
    attempt({.mode = 5, .rotation = rotation});
    // This layout stores the least and the greatest alpha exactly, so it can always keep an alpha test's result.
    if (!is_opaque && rotation != 0) attempt({.mode = 5});
    if (best.error > error_to_try_two_subsets) {
        for (const uint selection : {0, 1}) attempt({.mode = 4, .rotation = rotation, .index_selection = selection});
        const uint partition = estimator.best_partition(2);
        attempt({is_opaque ? 1u : 7u, partition});
        if (is_opaque) attempt({3, partition});
    }
    if (is_opaque && best.error > error_to_try_three_subsets) attempt({2, estimator.best_partition(3)});
    return pack(best.fields);
}

}  // namespace oriel::bc7

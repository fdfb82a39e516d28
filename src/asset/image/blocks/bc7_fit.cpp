#include "asset/image/blocks/bc7_fit.h"

#include <algorithm>
#include <span>

#include "asset/image/blocks/moments.h"

namespace oriel::bc7 {
namespace {

using ExactEndpoints = std::array<vec4, 2>;

constexpr int refinements = 2;

float squared_length(const vec4& vector) {
    return glm::dot(vector, vector);
}

struct Line {
    Endpoints ends{};
    Indices indices{};  // in the order of the subset's texels
    float error = 0;
};

/// Fits one line: that of one subset, in the channels of one plane.
class LineFitter {
public:
    LineFitter(const TexelBlock& texels, const Layout& layout, uint subset, uint plane, uint least_passing_alpha)
        : layout_(layout),
          mode_(modes[layout.mode]),
          subset_(subset),
          plane_(plane),
          channels_(mode_.second_index_bits == 0 ? uvec4(1) : uvec4(uvec3(1 - plane), plane)),
          index_bits_(layout.index_bits(plane)),
          last_index_((1u << index_bits_) - 1),
          alpha_(layout.rotation > 0 ? int(layout.rotation) - 1 : 3),
          least_passing_(least_passing_alpha * channels_[alpha_]) {
        const Partition& partition = partition_of(mode_.subsets, layout.partition);
        for (uint texel = 0; texel < block_texels; ++texel) {
            if (partition.subset_of(texel) != subset) continue;
            if (texel == partition.anchors[subset]) anchor_ = count_;
            places_[count_] = texel;
            colors_[count_++] = masked(texels[texel]);
        }
    }

    void fit_into(Fit& result, const Endpoints* start) const {
        Line line = line_near(start ? ExactEndpoints{masked((*start)[0]), masked((*start)[1])} : principal_ends());
        for (int round = 0; round < (start ? 1 : refinements) && line.error > 0; ++round) {
            const std::optional<ExactEndpoints> ends = least_squares_ends(line.indices);
            if (!ends) break;
            const Line refined = line_near(*ends);
            if (refined.error >= line.error) break;
            line = refined;
        }
        store(line, result);
    }

private:
    std::span<const vec4> colors() const { return std::span(colors_).first(count_); }
    vec4 masked(const uvec4& color) const { return layout_.rotated(color) * channels_; }

    ExactEndpoints principal_ends() const {
        ColorMoments moments;
        for (const vec4& color : colors()) moments += ColorMoments::of(color - colors_[0]);
        const PrincipalLine line = principal_line(moments, 3);
        const vec4 mean = colors_[0] + line.mean;
        float low = 0, high = 0;
        for (const vec4& color : colors()) {
            const float along = glm::dot(color - mean, line.axis);
            low = std::min(low, along);
            high = std::max(high, along);
        }
        return {mean + line.axis * low, mean + line.axis * high};
    }

    /// Nothing if all texels have the same index.
    std::optional<ExactEndpoints> least_squares_ends(const Indices& indices) const {
        float low_low = 0, low_high = 0, high_high = 0;
        vec4 low_sum(0), high_sum(0);
        for (uint i = 0; i < count_; ++i) {
            const float high = float(indices[i]) / float(last_index_), low = 1 - high;
            low_low += low * low;
            low_high += low * high;
            high_high += high * high;
            low_sum += colors_[i] * low;
            high_sum += colors_[i] * high;
        }
        const float determinant = low_low * high_high - low_high * low_high;
        if (determinant < 1e-3f) return std::nullopt;
        return ExactEndpoints{(low_sum * high_high - high_sum * low_high) / determinant,
                              (high_sum * low_low - low_sum * low_high) / determinant};
    }

    vec4 widened(const uvec4& code) const { return widen_to_byte(code, mode_.precision()) * channels_; }

    /// The nearest endpoint that the mode can store with this p-bit. `lean` breaks ties: the two ends of a line lean
    /// opposite ways, so that a constant channel is not biased.
    uvec4 quantize(const vec4& end, uint p_bit, float lean) const {
        const uvec4 highest = (uvec4(1) << mode_.precision()) - 1u;
        const vec4 scaled = glm::clamp(end + lean, 0.0f, 255.0f) * vec4(highest) / 255.0f;
        if (mode_.p_bits == PBits::none) return scaled + 0.5f;
        uvec4 code = glm::min(uvec4((scaled - float(p_bit)) / 2.0f + 0.5f), highest / 2u) * 2u + p_bit;
        if (mode_.alpha_bits == 0) code.a = 255;
        return code;
    }

    float rounding_error(const uvec4& code, const vec4& end) const {
        // What is wholly opaque or wholly transparent stays so, whatever that costs the colour.
        const vec4 stored = widened(code);
        const bool spoils_alpha = (end.a > 254.5f && stored.a != 255) || (end.a < 0.5f && stored.a != 0);
        return squared_length(stored - end) + (spoils_alpha ? flipped_texel_error : 0);
    }

    Endpoints quantize(const ExactEndpoints& ends) const {
        constexpr float lean = 0.02f;
        const auto with = [&](uint p_bit) {
            return Endpoints{quantize(ends[0], p_bit, -lean), quantize(ends[1], p_bit, lean)};
        };
        const Endpoints even = with(0);
        if (mode_.p_bits == PBits::none) return even;
        const Endpoints odd = with(1);
        vec2 gain_if_odd(rounding_error(even[0], ends[0]) - rounding_error(odd[0], ends[0]),
                         rounding_error(even[1], ends[1]) - rounding_error(odd[1], ends[1]));
        if (mode_.p_bits == PBits::per_subset) gain_if_odd = vec2(gain_if_odd.x + gain_if_odd.y);
        return {gain_if_odd.x > 0 ? odd[0] : even[0], gain_if_odd.y > 0 ? odd[1] : even[1]};
    }

    bool passes(const vec4& color) const { return color[alpha_] >= float(least_passing_); }

    /// Quantizes the endpoints, and gives each texel the nearest index on its own side of the alpha test.
    Line line_near(const ExactEndpoints& exact) const {
        Line line{quantize(exact)};
        const vec4 low = widened(line.ends[0]), high = widened(line.ends[1]);
        std::array<vec4, 16> palette;
        for (uint index = 0; index <= last_index_; ++index)
            palette[index] = interpolate({low, high}, index, index_bits_);
        const vec4 to_index = (high - low) * (float(last_index_) / std::max(squared_length(high - low), 1.0f));
        for (uint i = 0; i < count_; ++i) {
            const vec4& color = colors_[i];
            auto index = uint(std::clamp(glm::dot(color - low, to_index) + 0.5f, 0.0f, float(last_index_)));
            if (passes(palette[index]) != passes(color) && passes(low) == passes(high)) {
                line.error += flipped_texel_error;
            } else {
                while (passes(palette[index]) != passes(color)) passes(color) == passes(high) ? ++index : --index;
            }
            line.indices[i] = index;
            line.error += squared_length(palette[index] - color);
        }
        return line;
    }

    /// Reverses the line if that is what clears the top bit of its anchor's index.
    void store(const Line& line, Fit& result) const {
        const uint reversed = line.indices[anchor_] >> (index_bits_ - 1);
        for (uint end = 0; end < 2; ++end)
            result.fields.endpoints[subset_][end] += line.ends[end ^ reversed] * channels_;
        Indices& indices = result.fields.indices[layout_.index_set(plane_)];
        for (uint i = 0; i < count_; ++i)
            indices[places_[i]] = reversed ? last_index_ - line.indices[i] : line.indices[i];
        result.error += line.error;
    }

    const Layout& layout_;
    const Mode& mode_;
    uint subset_;
    uint plane_;
    uvec4 channels_;  // 1 for those of this plane, and 0 for the others, which are held as 0 throughout
    uint index_bits_;
    uint last_index_;
    int alpha_;  // the channel that holds alpha after the rotation
    uint least_passing_;
    std::array<vec4, block_texels> colors_;
    std::array<uint, block_texels> places_;  // of `colors_` in the block
    uint count_ = 0;
    uint anchor_ = 0;  // in `colors_`
};

}  // namespace

Fit fit(const TexelBlock& texels, const Layout& layout, const FitOptions& options) {
    const Mode& mode = modes[layout.mode];
    Fit result{{layout}};
    for (uint subset = 0; subset < mode.subsets; ++subset) {
        for (uint plane = 0; plane < (mode.second_index_bits > 0 ? 2 : 1); ++plane) {
            LineFitter(texels, layout, subset, plane, options.least_passing_alpha)
                .fit_into(result, options.start ? &(*options.start)[subset] : nullptr);
        }
    }
    return result;
}

}  // namespace oriel::bc7

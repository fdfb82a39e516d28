// Converting between 8-bit values and linear light.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace oriel {

/// A transfer function, either sRGB's or the identity, tabulated in both directions.
struct TransferTable {
    static constexpr std::size_t encode_steps = 1 << 14;  // five steps to each 8-bit value where sRGB is steepest

    std::array<float, 256> decoded{};
    std::array<std::uint8_t, encode_steps + 1> encoded{};

    explicit TransferTable(bool srgb);

    std::uint8_t encode(float value) const {
        const float step = value > 0 ? std::min(value, 1.0f) * encode_steps + 0.5f : 0;
        return encoded[std::size_t(step)];
    }
};

const TransferTable& transfer_table(bool srgb);

inline float linear_from_srgb(std::uint8_t value) {
    return transfer_table(true).decoded[value];
}

}  // namespace oriel

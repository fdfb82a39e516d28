#pragma once

#include <optional>

#include "asset/image/image.h"
#include "asset/model/material.h"

namespace oriel {

/// What a texture's alpha does. Either way, the colour of texels that it hides does not bleed into their neighbours.
struct AlphaUse {
    std::optional<float> cutoff;  // it is tested, so every mip keeps the share of its area that passes
    bool blended = false;         // it is how much the texel covers

    auto operator<=>(const AlphaUse&) const = default;
};

/// Adds mips, filtered in linear light if `srgb`.
TextureData make_texture(RgbaImage image, bool srgb, AlphaUse alpha = {});

inline uvec2 mip_size(uvec2 size, uint level) {
    return glm::max(size >> level, 1u);
}

float linear_from_srgb(std::uint8_t value);
std::uint8_t srgb_from_linear(float value);

}  // namespace oriel

#pragma once

#include <optional>

#include "asset/image.h"
#include "asset/material.h"

namespace oriel {

/// Adds mips, filtered in linear light if `srgb`. With an `alpha_cutoff`, every level keeps the share of its area that
/// passes it, and the colour of texels that fail does not bleed into their neighbours.
TextureData make_texture(RgbaImage image, bool srgb, std::optional<float> alpha_cutoff = {});

inline uvec2 mip_size(uvec2 size, uint level) {
    return glm::max(size >> level, 1u);
}

float linear_from_srgb(std::uint8_t value);
std::uint8_t srgb_from_linear(float value);

}  // namespace oriel

#pragma once

#include <optional>

#include "asset/image.h"
#include "asset/material.h"

namespace oriel {

/// Adds mips, filtered in linear light if `srgb`. With an `alpha_cutoff`, every level keeps the share of texels that
/// pass it, and the colour of those that fail does not bleed into their neighbours.
Texture make_texture(RgbaImage image, bool srgb, std::optional<float> alpha_cutoff = {});

float linear_from_srgb(std::uint8_t value);
std::uint8_t srgb_from_linear(float value);

}  // namespace oriel

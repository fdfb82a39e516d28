// Simplification eats into outlines and thin shapes, until a far forest is bald. This gives their area back.
#pragma once

#include "asset/cook/lod/parts.h"

namespace oriel {

/// Grows the parts of a simplified patch that fall well short of `wanted_areas`, by moving vertices up the gradient
/// of area: those on open borders, and all those of small loose parts. What vanished parts wanted goes to the small
/// ones that are left. Returns the longest move, which is at most `reach`.
float regrow(Patch& patch, const Parts& parts, std::span<const std::uint8_t> locked,
             std::span<const double> wanted_areas, float reach);

}  // namespace oriel

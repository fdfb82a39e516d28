// Preserving surface area. Simplification erodes outlines and thin shapes, which would leave a distant forest bare.
#pragma once

#include "asset/cook/lod/islands.h"

namespace oriel {

/// Grows the islands of a simplified patch that fall well short of `wanted_areas`. It moves vertices along the gradient
/// of area: those on open borders, and all those of small loose islands. The area of islands that vanished goes to the
/// small ones that are left. Returns the longest move, which is at most `reach`.
float restore_area(Patch& patch, const Islands& islands, std::span<const std::uint8_t> locked,
                   std::span<const double> wanted_areas, float reach);

}  // namespace oriel

#pragma once

#include "asset/model/material.h"

namespace oriel {

/// Shifts the alpha of each mip so that, filtered bilinearly, it passes `cutoff` over the same share of its area as
/// level 0 does (after Castaño 2010, "Computing Alpha Mipmaps").
void keep_alpha_coverage(TextureData& texture, float cutoff);

}  // namespace oriel

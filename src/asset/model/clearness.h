#pragma once

#include "asset/model/material.h"

namespace oriel {

/// Where a material lets so much light through that it casts no shadow: where it lets a half or more pass.
enum class Clearness { none, by_texture, all };

inline Clearness clearness(const MaterialData& material) {
    if (material.blending == Blending::additive) return Clearness::all;
    if (material.blending == Blending::alpha && !material.graph && material.base_color.a < 0.5f) return Clearness::all;
    if (!transmits(material)) return Clearness::none;
    if (material.graph) return Clearness::all;
    const float metallic = material.metallic_roughness_texture.texture ? 0 : material.metallic;
    if (material.lobes.transmission * (1 - metallic) < 0.5f) return Clearness::none;
    return material.lobes.transmission_texture.texture ? Clearness::by_texture : Clearness::all;
}

}  // namespace oriel

#pragma once

#include "asset/model/material.h"

namespace oriel {

/// How much of a material is left out of shadow maps. A surface casts no shadow where half or more of the light passes
/// through it.
enum class ShadowTransparency { none, by_texture, all };

inline ShadowTransparency shadow_transparency(const MaterialData& material) {
    if (material.blending == Blending::additive) return ShadowTransparency::all;
    if (material.blending == Blending::alpha && !material.graph && material.base_color.a < 0.5f)
        return ShadowTransparency::all;
    if (!transmits(material)) return ShadowTransparency::none;
    if (material.graph) return ShadowTransparency::all;
    const float metallic = material.metallic_roughness_texture.texture ? 0 : material.metallic;
    if (material.lobes.transmission * (1 - metallic) < 0.5f) return ShadowTransparency::none;
    return material.lobes.transmission_texture.texture ? ShadowTransparency::by_texture : ShadowTransparency::all;
}

}  // namespace oriel

// From the specular-glossiness workflow to metal-rough, keeping the diffuse and specular reflectance where it can.
#pragma once

#include <optional>

#include "asset/image.h"

namespace oriel {

struct SpecularGlossiness {
    vec4 diffuse{1};
    vec3 specular{1};
    float glossiness = 1;
};

struct MetalRough {
    vec4 base_color;
    float metallic;
    float roughness;
};

MetalRough to_metal_rough(const SpecularGlossiness& surface);

struct MetalRoughImages {
    RgbaImage base_color;
    RgbaImage metallic_roughness;
};

/// Converts texel by texel, with the factors multiplied in. An absent image is white.
MetalRoughImages to_metal_rough(const SpecularGlossiness& factors, const std::optional<RgbaImage>& diffuse,
                                const std::optional<RgbaImage>& specular_glossiness);

}  // namespace oriel

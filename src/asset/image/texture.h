// Cooking an image into a texture.
#pragma once

#include <optional>

#include "asset/model/material.h"

namespace oriel {

/// What a material does with the alpha of a texture. In both uses, the colour of hidden texels is kept from bleeding
/// into their neighbours.
struct AlphaUse {
    std::optional<float>
        cutoff;            // alpha is tested against this, so each mip keeps the fraction of its area that passes
    bool blended = false;  // alpha is the texel's coverage, so it weights the colour in the mips

    auto operator<=>(const AlphaUse&) const = default;
};

/// What a material does with the alpha of the texture in one of its slots.
AlphaUse alpha_use_of(const MaterialData& material, const TextureSlot& slot);

/// Makes a texture with a full mip chain from level 0 of an image. Mips are filtered in linear light.
///
/// `srgb` and `alpha` apply to 8-bit RGBA, whose files do not say how they will be used, and to BC7, which stays
/// compressed. Other formats are filtered as they are, but rgb32_float, which few GPUs can sample, becomes
/// rgba16_float.
TextureData make_texture(ImageData image, bool srgb, AlphaUse alpha = {});

/// Returns a compressed texture decoded to 8-bit RGBA, and any other, or null, as it is.
std::shared_ptr<const TextureData> uncompressed(std::shared_ptr<const TextureData> texture);

}  // namespace oriel

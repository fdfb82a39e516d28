#pragma once

#include "scene/assets/assets.h"

namespace oriel::scene {

/// One texture of a copy of a material, which a stroke replaces.
class PaintableSlot {
public:
    /// `asset` is the material's, or null if that is a model's own.
    PaintableSlot(const MaterialData& material, std::shared_ptr<const MaterialAsset> asset);

    /// The names of the material's textures: its graph's, or else those of all its slots without "_texture".
    std::vector<std::string> names() const;
    /// Chooses the texture that the functions below are about. False if the material has none of this name.
    bool select(std::string_view name);

    const TextureSlot& slot() const { return *all_slots(material_)[index_]; }
    AlphaUse alpha() const { return alpha_use_of(material_, slot()); }
    /// Returns the texture as plain 8-bit RGBA. An empty slot gets a square one with which the material looks the same.
    /// The slot's factor then moves into the texels, so that paint shows as it is given.
    std::shared_ptr<const TextureData> make_base(uint resolution);
    /// Returns the material with another texture in the slot.
    std::shared_ptr<const MaterialAsset> with(std::shared_ptr<const TextureData> texture) const;

private:
    vec4 take_factor();

    MaterialData material_;
    std::shared_ptr<const MaterialAsset> asset_;
    std::size_t index_ = 0;  // in `all_slots`
};

}  // namespace oriel::scene

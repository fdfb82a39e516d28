#pragma once

#include <functional>

#include "asset/import/gltf/field.h"
#include "asset/model/material.h"

namespace oriel::gltf {

/// Turns a textureInfo object, which may be vacant, into a slot.
using SlotReader = std::function<TextureSlot(const Field& info, bool srgb)>;

/// What the KHR_materials extensions add to a material. The textures of a lobe whose factor is 0 are not loaded.
MaterialLobes read_lobes(const Field& material, const SlotReader& read_slot);

}  // namespace oriel::gltf

#pragma once

#include <functional>

#include "asset/model/material.h"
#include "base/json_cursor.h"

namespace oriel::gltf {

/// A function that turns a textureInfo object, which may be absent, into a slot.
using SlotReader = std::function<TextureSlot(const JsonCursor& info, bool srgb)>;

/// Reads the KHR_materials extensions of a material. The textures of a lobe whose factor is 0 are not loaded.
MaterialLobes read_lobes(const JsonCursor& material, const SlotReader& read_slot);

}  // namespace oriel::gltf

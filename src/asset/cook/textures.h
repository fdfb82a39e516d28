// The cooker's work on a model's images.
#pragma once

#include <memory>

#include "asset/model/uncooked_model.h"

namespace oriel {

/// Throws a FatalError if the model's textures have too many texels in all. It reads only the images' headers.
void check_texel_count(const UncookedModel& model);

/// Decodes an image and makes its mips. If an equal texture is in use, that one is returned.
std::shared_ptr<const TextureData> cook_texture(UncookedTexture texture);

}  // namespace oriel

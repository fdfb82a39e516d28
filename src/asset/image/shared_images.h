// Each distinct image is decoded once, and lies in memory and on a device once, for as long as anything holds it.
#pragma once

#include "asset/image/image.h"
#include "asset/image/texture.h"

namespace oriel {

/// The texture of an encoded image. Errors begin with `name`.
std::shared_ptr<const TextureData> shared_texture(ByteSpan encoded, std::string_view name, bool srgb, AlphaUse alpha);

/// The same, for a PNG, JPEG or WebP file.
std::shared_ptr<const TextureData> load_shared_texture(const std::filesystem::path& file,
                                                       const std::filesystem::path& confine_to, bool srgb,
                                                       AlphaUse alpha = {});

/// A texture with the same texels in all its mips: this one, unless another is in use.
std::shared_ptr<const TextureData> shared_texture(TextureData texture);

/// Reads a Radiance .hdr or an OpenEXR file.
std::shared_ptr<const ImageData> load_shared_environment(const std::filesystem::path& file,
                                                         const std::filesystem::path& confine_to = {});

}  // namespace oriel

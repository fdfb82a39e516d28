// The cache of decoded images. While anything holds an image, asking for the same content returns the same object, so
// it is decoded once and uploaded once.
#pragma once

#include "asset/image/image.h"
#include "asset/image/texture.h"

namespace oriel {

/// Returns the texture of an encoded PNG, JPEG, WebP or KTX2 image. Errors begin with `name`.
std::shared_ptr<const TextureData> shared_texture(ByteSpan encoded, std::string_view name, bool srgb, AlphaUse alpha);

/// Reads a PNG, JPEG, WebP or KTX2 file, and returns its texture.
std::shared_ptr<const TextureData> load_shared_texture(const std::filesystem::path& file,
                                                       const std::filesystem::path& confine_to, bool srgb,
                                                       AlphaUse alpha = {});

/// Returns the texture in use that has the same texels in all its mips, or else this one.
std::shared_ptr<const TextureData> shared_texture(TextureData texture);

/// Reads a Radiance .hdr or an OpenEXR file, as rgb32_float radiance in linear Rec. 709.
std::shared_ptr<const ImageData> load_shared_environment(const std::filesystem::path& file,
                                                         const std::filesystem::path& confine_to = {});

}  // namespace oriel

// Pictures as files. Row 0 is the top, and a file is written whole or not at all.
#pragma once

#include "asset/image/hdr_image.h"
#include "asset/image/image.h"

namespace oriel {

/// The bytes of a Radiance .hdr or an OpenEXR file. Any other file is refused by its first bytes.
Bytes read_hdr_file(const std::filesystem::path& path, const std::filesystem::path& confine_to = {});

/// Decodes those to Rec. 709. Negative and NaN values become 0. Errors begin with `name`.
HdrImage decode_hdr_image(ByteSpan bytes, std::string_view name);

/// The bytes of a PNG, JPEG or WebP file. Any other file is refused by its first bytes or its size.
Bytes read_image_file(const std::filesystem::path& path, const std::filesystem::path& confine_to = {});

/// Reads and decodes one.
RgbaImage load_image(const std::filesystem::path& path, const std::filesystem::path& confine_to = {});

/// `rgba` has four bytes a pixel: sRGB with straight alpha. `keeps_alpha` is as for `encode_png`.
void write_png(const std::filesystem::path& path, uvec2 size, ByteSpan rgba, bool keeps_alpha = false);

/// `values` has `channels` floats a pixel, stored as Y (1 channel), RG (2), RGB (3) or RGBA (4).
void write_exr(const std::filesystem::path& path, uvec2 size, uint channels, std::span<const float> values);
/// One unsigned channel, Y.
void write_exr(const std::filesystem::path& path, uvec2 size, std::span<const uint> values);

/// A NumPy array shaped (height, width) for one channel, else (height, width, channels).
void write_npy(const std::filesystem::path& path, uvec2 size, uint channels, std::span<const float> values);
void write_npy(const std::filesystem::path& path, uvec2 size, std::span<const uint> values);

}  // namespace oriel

// Pictures as files. Row 0 is the top, and a file is written whole or not at all.
#pragma once

#include "asset/hdr_image.h"
#include "asset/image.h"

namespace oriel {

/// Reads a Radiance .hdr or an OpenEXR file, told apart by content. Negative and NaN values become 0.
HdrImage load_hdr_image(const std::filesystem::path& path, const std::filesystem::path& confine_to = {});

/// Reads a PNG, JPEG or WebP file.
RgbaImage load_image(const std::filesystem::path& path, const std::filesystem::path& confine_to = {});

/// `rgba` has four bytes a pixel: sRGB with straight alpha.
void write_png(const std::filesystem::path& path, uvec2 size, ByteSpan rgba);

/// `values` has `channels` floats a pixel, stored as Y (1 channel), RG (2), RGB (3) or RGBA (4).
void write_exr(const std::filesystem::path& path, uvec2 size, uint channels, std::span<const float> values);
/// One unsigned channel, Y.
void write_exr(const std::filesystem::path& path, uvec2 size, std::span<const uint> values);

/// A NumPy array shaped (height, width) for one channel, else (height, width, channels).
void write_npy(const std::filesystem::path& path, uvec2 size, uint channels, std::span<const float> values);
void write_npy(const std::filesystem::path& path, uvec2 size, std::span<const uint> values);

}  // namespace oriel

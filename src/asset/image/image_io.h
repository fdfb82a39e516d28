// Reading and writing image files. Row 0 is the top, and a file is written whole or not at all.
#pragma once

#include "asset/image/decode.h"

namespace oriel {

/// Reads the bytes of a Radiance .hdr or an OpenEXR file. Any other file is refused by its first bytes.
Bytes read_hdr_file(const std::filesystem::path& path, const std::filesystem::path& confine_to = {});

/// Decodes a Radiance or OpenEXR image to rgb32_float in linear Rec. 709. Negative and NaN values become 0, so the
/// result is finite radiance. Errors begin with `name`.
ImageData decode_hdr_image(ByteSpan bytes, std::string_view name);

/// Reads the bytes of a PNG, JPEG, WebP or KTX2 file. Any other file is refused by its first bytes or its size.
Bytes read_image_file(const std::filesystem::path& path, const std::filesystem::path& confine_to = {});

/// Reads a PNG, JPEG, WebP or KTX2 file, and decodes it to rgba8.
ImageData load_image(const std::filesystem::path& path, const std::filesystem::path& confine_to = {});

/// Encodes level 0 of an 8-bit RGBA image as an sRGB PNG file. The file has an alpha channel if any pixel is not
/// opaque, or if `keeps_alpha` is true. An r8 or r16 image is stored as grey of that depth, with no colour space.
Bytes encode_png(const ImageData& image, bool keeps_alpha = false);

/// Writes a PNG file. `rgba` has four bytes a pixel: sRGB with straight alpha. `keeps_alpha` is as for `encode_png`.
void write_png(const std::filesystem::path& path, uvec2 size, ByteSpan rgba, bool keeps_alpha = false);
/// Writes a PNG file with one channel of 16 bits.
void write_png(const std::filesystem::path& path, uvec2 size, std::span<const std::uint16_t> levels);

/// Writes a JPEG file from the same pixels as `write_png` takes. It has no alpha, so they are laid over black.
void write_jpeg(const std::filesystem::path& path, uvec2 size, ByteSpan rgba);

/// Writes an OpenEXR file. `values` has `channels` floats a pixel, stored as Y (1 channel), RG (2), RGB (3) or RGBA
/// (4).
void write_exr(const std::filesystem::path& path, uvec2 size, uint channels, std::span<const float> values);
/// Writes an OpenEXR file with one unsigned channel, Y.
void write_exr(const std::filesystem::path& path, uvec2 size, std::span<const uint> values);

/// Writes a NumPy array, shaped (height, width) for one channel and (height, width, channels) for more.
void write_npy(const std::filesystem::path& path, uvec2 size, uint channels, std::span<const float> values);
void write_npy(const std::filesystem::path& path, uvec2 size, std::span<const uint> values);

}  // namespace oriel

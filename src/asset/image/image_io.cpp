#include "asset/image/image_io.h"

#include "asset/image/codecs.h"
#include "asset/input_limits.h"
#include "base/error.h"

namespace oriel {
namespace {

void check_shape(const std::filesystem::path& path, uvec2 size, uint channels, std::size_t values) {
    if (values == 0 || channels > 4 || values != std::size_t{size.x} * size.y * channels) {
        fail("{}: {} values are not {}x{} pixels of {} channels", path.string(), values, size.x, size.y, channels);
    }
}

/// Version 1.0 of NumPy's format, for 32-bit values.
Bytes encode_npy(uvec2 size, uint channels, const char* type, const void* pixels) {
    constexpr std::size_t preamble_bytes = 10, alignment = 64;
    std::string header = fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}, {}{}), }}", type, size.y,
                                     size.x, channels == 1 ? "" : fmt::format(", {}", channels));
    header.resize(divide_up(preamble_bytes + header.size() + 1, alignment) * alignment - preamble_bytes, ' ');
    header.back() = '\n';
    header = std::string("\x93NUMPY\x01") + '\0' + char(header.size()) + '\0' + header;
    Bytes bytes(header.begin(), header.end());
    const auto* data = static_cast<const std::uint8_t*>(pixels);
    bytes.insert(bytes.end(), data, data + sizeof(uint) * size.x * size.y * channels);
    return bytes;
}

auto hdr_decoder_for(ByteSpan head, std::string_view name) {
    if (text_of(head).starts_with("#?")) return &decode_radiance;
    if (text_of(head).starts_with("v/1\x01")) return &decode_exr;
    fail("{}: is neither a Radiance .hdr nor an OpenEXR image", name);
}

}  // namespace

Bytes read_hdr_file(const std::filesystem::path& path, const std::filesystem::path& confine_to) {
    const InputFile file(path, confine_to);
    hdr_decoder_for(file.head(), path.string());
    return file.read();
}

ImageData decode_hdr_image(ByteSpan bytes, std::string_view name) {
    const auto decode = hdr_decoder_for(bytes, name);
    try {
        return decode(bytes);
    } catch (const Error& error) {
        fail("{}: {}", name, error.what());
    }
}

Bytes read_image_file(const std::filesystem::path& path, const std::filesystem::path& confine_to) {
    const InputFile file(path, confine_to);
    check_image_signature(file.head(), path.string() + ":");
    return file.read(limits::image_file_bytes, "an image file");
}

ImageData load_image(const std::filesystem::path& path, const std::filesystem::path& confine_to) {
    return decode_image(read_image_file(path, confine_to), path.string() + ":");
}

void write_png(const std::filesystem::path& path, uvec2 size, ByteSpan rgba, bool keeps_alpha) {
    check_shape(path, size, 4, rgba.size());
    write_file(path,
               encode_png(make_image(size, PixelFormat::rgba8_srgb, Bytes(rgba.begin(), rgba.end())), keeps_alpha));
}

void write_png(const std::filesystem::path& path, uvec2 size, std::span<const std::uint16_t> levels) {
    check_shape(path, size, 1, levels.size());
    ImageData image = make_blank_image(size, PixelFormat::r16);
    std::ranges::copy(levels, image.pixels<std::uint16_t>().begin());
    write_file(path, encode_png(image, false));
}

void write_jpeg(const std::filesystem::path& path, uvec2 size, ByteSpan rgba) {
    check_shape(path, size, 4, rgba.size());
    write_file(path, referred_from(path.string(), [&] { return encode_jpeg(size, rgba); }));
}

void write_exr(const std::filesystem::path& path, uvec2 size, uint channels, std::span<const float> values) {
    check_shape(path, size, channels, values.size());
    write_file(path, encode_exr(size, channels, false, values.data()));
}

void write_exr(const std::filesystem::path& path, uvec2 size, std::span<const uint> values) {
    check_shape(path, size, 1, values.size());
    write_file(path, encode_exr(size, 1, true, values.data()));
}

void write_npy(const std::filesystem::path& path, uvec2 size, uint channels, std::span<const float> values) {
    check_shape(path, size, channels, values.size());
    write_file(path, encode_npy(size, channels, "<f4", values.data()));
}

void write_npy(const std::filesystem::path& path, uvec2 size, std::span<const uint> values) {
    check_shape(path, size, 1, values.size());
    write_file(path, encode_npy(size, 1, "<u4", values.data()));
}

}  // namespace oriel

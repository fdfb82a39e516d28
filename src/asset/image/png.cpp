#include <png.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "asset/image/codecs.h"
#include "asset/input_limits.h"
#include "base/error.h"

namespace oriel {
namespace {

constexpr std::size_t deflate_expansion = 1032;

// libpng's handler must not return. It holds nothing that unwinding would leak, so this one throws.
[[noreturn]] void on_error(png_structp, png_const_charp message) {
    fail("is a damaged PNG image: {}", message);
}

void on_warning(png_structp, png_const_charp) {}

void on_read(png_structp png, png_bytep destination, std::size_t count) {
    ByteSpan& rest = *static_cast<ByteSpan*>(png_get_io_ptr(png));
    if (count > rest.size()) png_error(png, "the data is truncated");
    std::memcpy(destination, rest.data(), count);
    rest = rest.subspan(count);
}

void on_write(png_structp png, png_bytep source, std::size_t count) {
    Bytes& bytes = *static_cast<Bytes*>(png_get_io_ptr(png));
    bytes.insert(bytes.end(), source, source + count);
}

struct Handles {
    png_structp png = nullptr;
    png_infop info = png_create_info_struct(png);
};

}  // namespace

RgbaImage decode_png(ByteSpan bytes) {
    Handles handles{png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, on_error, on_warning)};
    const auto destroy = [](Handles* own) { png_destroy_read_struct(&own->png, &own->info, nullptr); };
    const std::unique_ptr<Handles, decltype(destroy)> owner(&handles);
    const auto [png, info] = handles;

    ByteSpan rest = bytes;
    png_set_read_fn(png, &rest, on_read);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);  // skips profiles, gamma and text
    png_read_info(png, info);
    RgbaImage image{
        checked_image_size(png_get_image_width(png, info), png_get_image_height(png, info), limits::image_side)};
    if (png_get_rowbytes(png, info) * image.size.y > bytes.size() * deflate_expansion) {
        fail("promises {}x{} pixels, more than its {} bytes can hold", image.size.x, image.size.y, bytes.size());
    }
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    // Memory is touched only as rows arrive.
    const std::size_t row_bytes = std::size_t{image.size.x} * 4;
    image.pixels.reserve(row_bytes * image.size.y);
    for (int pass = 0; pass < passes; ++pass) {
        for (std::size_t row = 0; row < image.size.y; ++row) {
            if (pass == 0) image.pixels.resize((row + 1) * row_bytes);
            png_read_row(png, &image.pixels[row * row_bytes], nullptr);
        }
    }
    return image;
}

Bytes encode_png(const RgbaImage& image) {
    constexpr int quick_compression = 2;
    Handles handles{png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, on_error, on_warning)};
    const auto destroy = [](Handles* own) { png_destroy_write_struct(&own->png, &own->info); };
    const std::unique_ptr<Handles, decltype(destroy)> owner(&handles);
    const auto [png, info] = handles;

    bool opaque = true;
    for (std::size_t i = 3; i < image.pixels.size(); i += 4) opaque &= image.pixels[i] == 255;
    Bytes bytes;
    png_set_write_fn(png, &bytes, on_write, [](png_structp) {});
    png_set_IHDR(png, info, image.size.x, image.size.y, 8, opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGB_ALPHA,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_set_compression_level(png, quick_compression);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_write_info(png, info);
    if (opaque) png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (std::size_t row = 0; row < image.size.y; ++row) png_write_row(png, &image.pixels[row * image.size.x * 4]);
    png_write_end(png, nullptr);
    return bytes;
}

}  // namespace oriel

#include <webp/decode.h>

#include <memory>

#include "asset/image/codecs.h"
#include "asset/input_limits.h"
#include "base/error.h"

namespace oriel {
namespace {

[[noreturn]] void refuse() {
    fail("is a truncated, damaged or animated WebP image");
}

/// Decodes as far as the last row, and keeps one pixel.
bool holds_all_rows(ByteSpan bytes, int height) {
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config)) return false;
    config.output.colorspace = MODE_RGBA;
    config.options.bypass_filtering = config.options.use_cropping = 1;
    config.options.crop_top = height - 1;
    config.options.crop_width = config.options.crop_height = 1;
    const VP8StatusCode status = WebPDecode(bytes.data(), bytes.size(), &config);
    WebPFreeDecBuffer(&config.output);
    return status == VP8_STATUS_OK;
}

}  // namespace

uvec2 webp_size(ByteSpan bytes) {
    int width = 0, height = 0;
    if (!WebPGetInfo(bytes.data(), bytes.size(), &width, &height)) refuse();
    return checked_image_size(width, height, limits::image_side);
}

ImageData decode_webp(ByteSpan bytes) {
    const uvec2 size = webp_size(bytes);
    int width = int(size.x), height = int(size.y);
    if (std::size_t(width) * height * 4 > limits::unproven_image_bytes && !holds_all_rows(bytes, height)) refuse();
    const std::unique_ptr<std::uint8_t, void (*)(void*)> pixels(
        WebPDecodeRGBA(bytes.data(), bytes.size(), &width, &height), WebPFree);
    if (!pixels) refuse();
    return make_image(size, PixelFormat::rgba8, Bytes(pixels.get(), pixels.get() + std::size_t(width) * height * 4));
}

}  // namespace oriel

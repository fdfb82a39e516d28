#include <webp/decode.h>

#include <memory>

#include "asset/image/codecs.h"
#include "asset/input_limits.h"
#include "base/error.h"

namespace oriel {

RgbaImage decode_webp(ByteSpan bytes) {
    int width = 0, height = 0;
    const std::unique_ptr<std::uint8_t, void (*)(void*)> pixels(
        WebPDecodeRGBA(bytes.data(), bytes.size(), &width, &height), WebPFree);
    if (!pixels) fail("is a truncated, damaged or animated WebP image");
    return {checked_image_size(width, height, limits::image_side),
            Bytes(pixels.get(), pixels.get() + std::size_t(width) * height * 4)};
}

}  // namespace oriel

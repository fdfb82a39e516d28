#include "asset/image.h"

#include "asset/image/codecs.h"
#include "base/error.h"

namespace oriel {

uvec2 checked_image_size(std::int64_t width, std::int64_t height, uint limit) {
    if (width < 1 || height < 1 || width > limit || height > limit) {
        fail("is {}x{} pixels, but a side must have 1 to {}", width, height, limit);
    }
    return {width, height};
}

RgbaImage decode_image(ByteSpan bytes, std::string_view name) {
    const std::string_view start = text_of(bytes);
    try {
        if (start.starts_with("\x89PNG")) return decode_png(bytes);
        if (start.starts_with("\xff\xd8")) return decode_jpeg(bytes);
        if (start.starts_with("RIFF")) return decode_webp(bytes);
    } catch (const Error& error) {
        fail("{} {}", name, error.what());
    }
    if (start.starts_with("\xabKTX")) fail("{} is a KTX2 texture (KHR_texture_basisu); convert it to PNG", name);
    fail("{} is not a PNG, JPEG or WebP image", name);
}

}  // namespace oriel

#include "asset/image/decode.h"

#include "asset/image/codecs.h"
#include "base/error.h"

namespace oriel {
namespace {

struct Codec {
    std::string_view signature;
    uvec2 (*size)(ByteSpan);
    ImageData (*decode)(ByteSpan);
};

const Codec& codec_for(ByteSpan head, std::string_view name) {
    static constexpr Codec codecs[] = {
        {"\x89PNG", png_size, decode_png}, {"\xff\xd8", jpeg_size, decode_jpeg}, {"RIFF", webp_size, decode_webp}};
    for (const Codec& codec : codecs) {
        if (text_of(head).starts_with(codec.signature)) return codec;
    }
    if (text_of(head).starts_with("\xabKTX"))
        fail("{} is a KTX2 texture (KHR_texture_basisu); convert it to PNG", name);
    fail("{} is not a PNG, JPEG or WebP image", name);
}

}  // namespace

uvec2 checked_image_size(std::int64_t width, std::int64_t height, uint limit) {
    if (width < 1 || height < 1 || width > limit || height > limit) {
        fail("is {}x{} pixels, but a side must have 1 to {}", width, height, limit);
    }
    return {width, height};
}

void check_image_signature(ByteSpan head, std::string_view name) {
    codec_for(head, name);
}

uvec2 peek_image_size(ByteSpan bytes) {
    try {
        return codec_for(bytes, "").size(bytes);
    } catch (const Error&) {
        return uvec2(0);
    }
}

ImageData decode_image(ByteSpan bytes, std::string_view name) {
    const Codec& codec = codec_for(bytes, name);
    try {
        return codec.decode(bytes);
    } catch (const Error& error) {
        fail("{} {}", name, error.what());
    }
}

}  // namespace oriel

#include "asset/image/decode.h"

#include "asset/image/codecs.h"
#include "asset/image/ktx2/ktx2.h"
#include "base/error.h"

namespace oriel {
namespace {

struct Codec {
    std::string_view signature;
    uvec2 (*size)(ByteSpan);
    ImageData (*decode)(ByteSpan);
};

const Codec& codec_for(ByteSpan head, std::string_view name) {
    static constexpr Codec codecs[] = {{"\x89PNG", png_size, decode_png},
                                       {"\xff\xd8", jpeg_size, decode_jpeg},
                                       {"RIFF", webp_size, decode_webp},
                                       {ktx_signature, ktx2_size, decode_ktx2}};
    for (const Codec& codec : codecs) {
        if (text_of(head).starts_with(codec.signature)) return codec;
    }
    fail("{} is not a PNG, JPEG, WebP or KTX2 image", name);
}

template <class Read>
auto with_image_name(std::string_view name, const Read& read) {
    try {
        return read();
    } catch (const Error& error) {
        fail("{} {}", name, error.what());
    }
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

void check_image_header(ByteSpan bytes, std::string_view name) {
    const Codec& codec = codec_for(bytes, name);
    with_image_name(name, [&] { return codec.size(bytes); });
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
    return with_image_name(name, [&] { return codec.decode(bytes); });
}

TextureData decode_texture(ByteSpan bytes, std::string_view name, bool srgb, AlphaUse alpha) {
    if (!text_of(bytes).starts_with(ktx_signature)) return make_texture(decode_image(bytes, name), srgb, alpha);
    return with_image_name(name, [&] { return make_ktx2_texture(bytes, srgb, alpha); });
}

}  // namespace oriel

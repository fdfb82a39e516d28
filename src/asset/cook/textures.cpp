#include "asset/cook/textures.h"

#include "asset/image/decode.h"
#include "asset/image/shared_images.h"
#include "asset/input_limits.h"
#include "base/diagnostics.h"

namespace oriel {

void check_texel_count(const UncookedModel& model) {
    std::uint64_t texels = 0;
    for (const auto& [placeholder, texture] : model.textures) {
        const auto* encoded = std::get_if<ByteSpan>(&texture.image);
        const uvec2 size = encoded ? peek_image_size(*encoded) : std::get<ImageData>(texture.image).size;
        texels += std::uint64_t{size.x} * size.y;
        if (texels <= limits::model_texels) continue;
        throw FatalError(
            fmt::format("{} takes the model past the limit of {} texels", texture.name, limits::model_texels));
    }
}

std::shared_ptr<const TextureData> cook_texture(UncookedTexture texture) {
    const std::string name = texture.full_name();
    const auto* encoded = std::get_if<ByteSpan>(&texture.image);
    if (encoded && !texture.convert) return shared_texture(*encoded, name, texture.srgb, texture.alpha);
    ImageData image = encoded ? decode_image(*encoded, name) : std::get<ImageData>(std::move(texture.image));
    if (texture.convert) texture.convert(image);
    return shared_texture(make_texture(std::move(image), texture.srgb, texture.alpha));
}

}  // namespace oriel

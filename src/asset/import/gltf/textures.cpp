#include "asset/import/gltf/textures.h"

#include <cmath>

#include "asset/image/decode.h"
#include "asset/image/shared_images.h"
#include "asset/import/gltf/uri.h"
#include "asset/input_limits.h"

namespace oriel::gltf {
namespace {

// OpenGL's numbers, which glTF uses.
enum : std::uint64_t {
    nearest = 9728,
    linear = 9729,
    nearest_mipmap_nearest = 9984,
    linear_mipmap_nearest = 9985,
    nearest_mipmap_linear = 9986,
    linear_mipmap_linear = 9987,
    repeat = 10497,
    clamp_to_edge = 33071,
    mirrored_repeat = 33648,
};

constexpr std::string_view without_texture = "drawn without this texture";

Wrap read_wrap(Document& document, const JsonCursor& field) {
    const std::uint64_t mode = field.integer(repeat);
    if (mode == repeat) return Wrap::repeat;
    if (mode == clamp_to_edge) return Wrap::clamp;
    if (mode == mirrored_repeat) return Wrap::mirror;
    document.warn(field, fmt::format("is {}, which is not a wrap mode; the texture repeats", mode));
    return Wrap::repeat;
}

std::pair<Filter, MipFilter> read_filter(Document& document, const JsonCursor& field) {
    const std::uint64_t mode = field.integer(linear_mipmap_linear);
    if (mode == nearest) return {Filter::nearest, MipFilter::none};
    if (mode == linear) return {Filter::linear, MipFilter::none};
    if (mode == nearest_mipmap_nearest) return {Filter::nearest, MipFilter::nearest};
    if (mode == linear_mipmap_nearest) return {Filter::linear, MipFilter::nearest};
    if (mode == nearest_mipmap_linear) return {Filter::nearest, MipFilter::linear};
    if (mode != linear_mipmap_linear) {
        document.warn(field, fmt::format("is {}, which is not a filter; the filter is linear", mode));
    }
    return {Filter::linear, MipFilter::linear};
}

Sampler read_sampler(Document& document, const JsonCursor& index) {
    JsonCursor sampler;
    if (index)
        document.diagnostics().tolerate("it is ignored",
                                        [&] { sampler = document.follow(index, "samplers").lenient(); });
    const auto [minify, mips] = read_filter(document, sampler["minFilter"]);
    return {read_wrap(document, sampler["wrapS"]), read_wrap(document, sampler["wrapT"]),
            read_filter(document, sampler["magFilter"]).first, minify, mips};
}

/// Scales, then turns counter-clockwise as the image is seen (v runs down), then offsets.
mat3x2 read_transform(const JsonCursor& transform) {
    const double angle = transform["rotation"].number(0);
    const vec2 scale = transform["scale"].vector(vec2(1));
    return {vec2(std::cos(angle), -std::sin(angle)) * scale.x, vec2(std::sin(angle), std::cos(angle)) * scale.y,
            transform["offset"].vector(vec2(0))};
}

std::string image_name(const Document& document, uint image) {
    const JsonCursor field = document.root()["images"].at(image), uri = field["uri"];
    return uri && !is_data_uri(uri) ? fmt::format("{} ({})", field.place(), uri.text()) : field.place();
}

uint checked_image(Document& document, const JsonCursor& source) {
    const uint image = source.index_into(document.root()["images"]);
    check_image_signature(document.image(image), image_name(document, image));
    return image;
}

uint choose_image(Document& document, const JsonCursor& texture) {
    const JsonCursor webp = texture["extensions"]["EXT_texture_webp"]["source"], source = texture["source"];
    if (webp && !source) return checked_image(document, webp);
    uint image = 0;
    if (webp &&
        document.diagnostics().tolerate("its fallback is drawn", [&] { image = checked_image(document, webp); })) {
        return image;
    }
    if (!source) {
        if (texture["extensions"]["KHR_texture_basisu"]) {
            texture.fail(
                "has only a KTX2 image (KHR_texture_basisu), which Oriel does not read; convert the model's "
                "textures to PNG, JPEG or WebP, or export it again with fallback images");
        }
        texture.fail("has no image");
    }
    return checked_image(document, source);
}

TextureUse read_use(Document& document, const JsonCursor& info) {
    const JsonCursor texture = document.follow(info["index"], "textures");
    const uint image = choose_image(document, texture);
    const JsonCursor transform = info["extensions"]["KHR_texture_transform"];
    return TextureUse{
        .image = image,
        .uv_set = uint(transform["texCoord"].integer(info["texCoord"].integer(0))),
        .sampler = read_sampler(document, texture["sampler"]),
        .transform = read_transform(transform),
    };
}

}  // namespace

std::optional<TextureUse> read_texture_use(Document& document, const JsonCursor& info) {
    std::optional<TextureUse> use;
    if (info) document.diagnostics().tolerate(without_texture, [&] { use = read_use(document, info); });
    return use;
}

TexturePlan::Shared TexturePlan::plan(uint image, Decode decode) {
    const uvec2 size = peek_image_size(document_.image(image));
    texels_ += std::uint64_t{size.x} * size.y;
    if (texels_ > limits::model_texels) {
        document_.root()["images"].at(image).refuse("takes the model past the limit of {} texels",
                                                    limits::model_texels);
    }
    Shared stand_in = std::make_shared<TextureData>();
    jobs_.emplace_back([this, image, decode = std::move(decode), &texture = decoded_[stand_in]] {
        document_.diagnostics().tolerate(
            without_texture, [&] { texture = decode(document_.image(image), image_name(document_, image)); });
    });
    return stand_in;
}

TexturePlan::Shared TexturePlan::texture(uint image, bool srgb, AlphaUse alpha) {
    const auto decode = [=](ByteSpan encoded, const std::string& name) {
        return shared_texture(encoded, name, srgb, alpha);
    };
    Shared& known = textures_[{image, srgb, alpha}];
    if (!known) known = plan(image, decode);
    return known;
}

TexturePlan::Shared TexturePlan::roughness_texture(uint image, float glossiness) {
    const auto decode = [=](ByteSpan encoded, const std::string& name) {
        ImageData texels = decode_image(encoded, name);
        for (std::size_t i = 0; i < texels.bytes().size(); i += 4) {
            const auto roughness = std::uint8_t(std::lround(255 - glossiness * float(texels.bytes()[i + 3])));
            std::ranges::copy(std::array<std::uint8_t, 4>{255, roughness, 255, 255}, &texels.bytes()[i]);
        }
        return shared_texture(make_texture(std::move(texels), false));
    };
    Shared& known = roughness_textures_[{image, glossiness}];
    if (!known) known = plan(image, decode);
    return known;
}

void TexturePlan::bind(MaterialData& material) const {
    for (TextureSlot* slot : all_slots(material)) {
        if (slot->texture) slot->texture = decoded_.at(slot->texture);
        if (!slot->texture) *slot = {};
    }
}

}  // namespace oriel::gltf

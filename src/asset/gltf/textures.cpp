#include "asset/gltf/textures.h"

#include <cmath>

#include "asset/gltf/uri.h"
#include "asset/texture.h"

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

Wrap read_wrap(const Field& field) {
    const std::uint64_t mode = field.integer(repeat);
    if (mode == repeat) return Wrap::repeat;
    if (mode == clamp_to_edge) return Wrap::clamp;
    if (mode == mirrored_repeat) return Wrap::mirror;
    field.fail("is {}, which is not a wrap mode", mode);
}

std::pair<Filter, MipFilter> read_filter(const Field& field) {
    const std::uint64_t mode = field.integer(linear_mipmap_linear);
    if (mode == nearest) return {Filter::nearest, MipFilter::none};
    if (mode == linear) return {Filter::linear, MipFilter::none};
    if (mode == nearest_mipmap_nearest) return {Filter::nearest, MipFilter::nearest};
    if (mode == linear_mipmap_nearest) return {Filter::linear, MipFilter::nearest};
    if (mode == nearest_mipmap_linear) return {Filter::nearest, MipFilter::linear};
    if (mode == linear_mipmap_linear) return {Filter::linear, MipFilter::linear};
    field.fail("is {}, which is not a filter", mode);
}

Sampler read_sampler(const Field& sampler) {
    const auto [minify, mips] = read_filter(sampler["minFilter"]);
    return {read_wrap(sampler["wrapS"]), read_wrap(sampler["wrapT"]), read_filter(sampler["magFilter"]).first, minify,
            mips};
}

/// Scales, then turns counter-clockwise as the image is seen (v runs down), then offsets.
mat3x2 read_transform(const Field& transform) {
    const double angle = transform["rotation"].number(0);
    const vec2 scale = transform["scale"].vector(vec2(1));
    return {vec2(std::cos(angle), -std::sin(angle)) * scale.x, vec2(std::sin(angle), std::cos(angle)) * scale.y,
            transform["offset"].vector(vec2(0))};
}

}  // namespace

std::optional<TextureUse> read_texture_use(Document& document, const Field& info) {
    if (!info) return {};
    const Field texture = document.follow(info["index"], "textures");
    const Field webp = texture.extension("EXT_texture_webp")["source"];
    const Field source = webp ? webp : texture["source"];
    if (!source) {
        if (texture.extension("KHR_texture_basisu")) {
            texture.fail(
                "has only a KTX2 image (KHR_texture_basisu), which Oriel does not read; convert the model's "
                "textures to PNG, JPEG or WebP, or export it again with fallback images");
        }
        document.warn(texture, "has no image; drawn without this texture");
        return {};
    }
    const uint image = source.index_into(document.root()["images"]);
    if (!document.image(image)) return {};
    const Field transform = info.extension("KHR_texture_transform");
    return TextureUse{
        .image = image,
        .uv_set = uint(transform["texCoord"].integer(info["texCoord"].integer(0))),
        .sampler = texture["sampler"] ? read_sampler(document.follow(texture["sampler"], "samplers")) : Sampler{},
        .transform = read_transform(transform),
    };
}

std::optional<RgbaImage> TexturePlan::decode(std::optional<uint> image) const {
    if (!image) return {};
    const Field field = document_.root()["images"].at(*image), uri = field["uri"];
    const bool is_file = uri && !is_data_uri(uri);
    return decode_image(*document_.image(*image),
                        is_file ? fmt::format("{} ({})", field.pointer(), uri.text()) : field.pointer());
}

TexturePlan::Shared TexturePlan::texture(uint image, bool srgb, AlphaUse alpha) {
    Shared& known = textures_[{image, srgb, alpha}];
    if (known) return known;
    const auto texture = std::make_shared<TextureData>();
    jobs_.emplace_back([=, this] { *texture = make_texture(*decode(image), srgb, alpha); });
    return known = texture;
}

std::pair<TexturePlan::Shared, TexturePlan::Shared> TexturePlan::converted(const SpecularGlossiness& factors,
                                                                           std::optional<uint> diffuse,
                                                                           std::optional<uint> specular_glossiness,
                                                                           AlphaUse alpha) {
    const auto base_color = std::make_shared<TextureData>(), metallic_roughness = std::make_shared<TextureData>();
    jobs_.emplace_back([=, this] {
        MetalRoughImages images = to_metal_rough(factors, decode(diffuse), decode(specular_glossiness));
        *base_color = make_texture(std::move(images.base_color), true, alpha);
        *metallic_roughness = make_texture(std::move(images.metallic_roughness), false);
    });
    return {base_color, metallic_roughness};
}

}  // namespace oriel::gltf

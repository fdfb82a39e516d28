#include "asset/import/gltf/textures.h"

#include <cmath>

#include "asset/image/decode.h"
#include "asset/import/gltf/uri.h"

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

UncookedTexture uncooked_image(Document& document, uint image) {
    const JsonCursor field = document.root()["images"].at(image), uri = field["uri"];
    const ByteSpan bytes = document.image(image);
    return {.name = field.place(), .file = std::string(uri && !is_data_uri(uri) ? uri.text() : ""), .image = bytes};
}

uint checked_image(Document& document, const JsonCursor& source, void (*check)(ByteSpan, std::string_view)) {
    const uint image = source.index_into(document.root()["images"]);
    const UncookedTexture texture = uncooked_image(document, image);
    check(std::get<ByteSpan>(texture.image), texture.full_name());
    return image;
}

/// The images of extensions come first, and the last of a texture's images is the fallback of the others.
uint choose_image(Document& document, const JsonCursor& texture) {
    std::vector<JsonCursor> sources = {texture["extensions"]["KHR_texture_basisu"]["source"],
                                       texture["extensions"]["EXT_texture_webp"]["source"], texture["source"]};
    std::erase_if(sources, [](const JsonCursor& source) { return !source; });
    if (sources.empty()) texture.fail("has no image");
    for (const JsonCursor& source : std::span(sources).first(sources.size() - 1)) {
        uint image = 0;
        const auto check = [&] { image = checked_image(document, source, check_image_header); };
        if (document.diagnostics().tolerate("its fallback is drawn", check)) return image;
    }
    return checked_image(document, sources.back(), check_image_signature);
}

TextureInfo read_use(Document& document, const JsonCursor& info) {
    const JsonCursor texture = document.follow(info["index"], "textures");
    const uint image = choose_image(document, texture);
    const JsonCursor transform = info["extensions"]["KHR_texture_transform"];
    return TextureInfo{
        .image = image,
        .uv_set = uint(transform["texCoord"].integer(info["texCoord"].integer(0))),
        .sampler = read_sampler(document, texture["sampler"]),
        .transform = read_transform(transform),
    };
}

}  // namespace

std::optional<TextureInfo> read_texture_info(Document& document, const JsonCursor& info) {
    std::optional<TextureInfo> use;
    if (info) document.diagnostics().tolerate("drawn without this texture", [&] { use = read_use(document, info); });
    return use;
}

TextureReader::Shared TextureReader::texture(uint image, bool srgb, AlphaUse alpha) {
    Shared& known = textures_[{image, srgb, alpha}];
    if (known) return known;
    UncookedTexture uncooked = uncooked_image(document_, image);
    uncooked.srgb = srgb;
    uncooked.alpha = alpha;
    return known = model_.add_texture(std::move(uncooked));
}

TextureReader::Shared TextureReader::roughness_texture(uint image, float glossiness) {
    Shared& known = roughness_textures_[{image, glossiness}];
    if (known) return known;
    UncookedTexture uncooked = uncooked_image(document_, image);
    uncooked.convert = [glossiness](ImageData& decoded) {
        Bytes& bytes = decoded.bytes();
        for (std::size_t i = 0; i < bytes.size(); i += 4) {
            const auto roughness = std::uint8_t(std::lround(255 - glossiness * float(bytes[i + 3])));
            std::ranges::copy(std::array<std::uint8_t, 4>{255, roughness, 255, 255}, &bytes[i]);
        }
    };
    return known = model_.add_texture(std::move(uncooked));
}

}  // namespace oriel::gltf

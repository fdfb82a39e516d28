#include "asset/image/image_io.h"
#include "asset/image/shared_images.h"
#include "engine/checks.h"

namespace oriel::inline v1 {
namespace {

std::shared_ptr<const TextureData> build(Size size, std::vector<std::uint8_t> rgba, const TextureOptions& options) {
    check_size(size);
    if (const std::size_t bytes = std::size_t{4} * size.width * size.height; rgba.size() != bytes) {
        fail("a texture of {}x{} needs {} bytes of RGBA, but has {}", size.width, size.height, bytes, rgba.size());
    }
    if (options.alpha_cutoff) checked_number(*options.alpha_cutoff, "the texture's alpha_cutoff", 0, 1);
    ImageData image = make_image({size.width, size.height}, rgba8_format(options.srgb), std::move(rgba));
    if (options.mips) {
        return std::make_shared<const TextureData>(
            make_texture(std::move(image), options.srgb, {options.alpha_cutoff, options.blended}));
    }
    return std::make_shared<const TextureData>(TextureData{std::move(image)});
}

}  // namespace

Texture Texture::create(Size size, std::vector<std::uint8_t> rgba, const TextureOptions& options) {
    return Internals::wrap<Texture>(std::make_shared<scene::TextureAsset>(
        build(size, std::move(rgba), options), options.mips, AlphaUse{options.alpha_cutoff, options.blended}));
}

Texture Texture::load(const std::filesystem::path& file, const TextureOptions& options) {
    if (options.mips) {
        if (options.alpha_cutoff) checked_number(*options.alpha_cutoff, "the texture's alpha_cutoff", 0, 1);
        const AlphaUse alpha{options.alpha_cutoff, options.blended};
        return Internals::wrap<Texture>(
            std::make_shared<scene::TextureAsset>(load_shared_texture(file, {}, options.srgb, alpha), true, alpha));
    }
    ImageData image = load_image(file);
    return create({image.size.x, image.size.y}, std::move(image.bytes()), options);
}

Texture Texture::capture(Size size) {
    check_size(size);
    TextureData data{{{size.width, size.height}, PixelFormat::rgba16_float}};
    data.captured = true;
    return Internals::wrap<Texture>(std::make_shared<scene::TextureAsset>(std::make_shared<const TextureData>(data)));
}

void Texture::update(Size size, std::vector<std::uint8_t> rgba) {
    const std::shared_ptr<scene::TextureAsset> asset = Internals::asset(*this);
    if (asset->data->captured) fail("a capture texture is drawn by a view, and cannot be updated");
    asset->update(
        build(size, std::move(rgba), {asset->data->is_srgb(), asset->mips, asset->alpha.cutoff, asset->alpha.blended}));
}

Size Texture::size() const {
    const uvec2 size = Internals::asset(*this)->data->size;
    return {size.x, size.y};
}

std::shared_ptr<const TextureData> Internals::capture_data(const Texture& texture) {
    std::shared_ptr<const TextureData> data = asset(texture)->data;
    if (!data->captured) fail("a view can draw only into a texture that Texture::capture made");
    return data;
}

}  // namespace oriel::inline v1

#include "asset/image/image_io.h"
#include "asset/image/shared_images.h"
#include "engine/assets/image_arrays.h"
#include "engine/checks.h"

namespace oriel::inline v1 {
namespace {

ImageData rgba8_image(Size size, std::vector<std::uint8_t> rgba, bool srgb) {
    check_size(size);
    if (const std::size_t bytes = std::size_t{4} * size.width * size.height; rgba.size() != bytes) {
        fail("a texture of {}x{} needs {} bytes of RGBA, but has {}", size.width, size.height, bytes, rgba.size());
    }
    return make_image({size.width, size.height}, rgba8_format(srgb), std::move(rgba));
}

AlphaUse checked_alpha_use(const TextureOptions& options) {
    if (options.alpha_cutoff) checked_number(*options.alpha_cutoff, "the texture's alpha_cutoff", 0, 1);
    return {options.alpha_cutoff, options.blended};
}

std::shared_ptr<const TextureData> build(ImageData image, bool mips, AlphaUse alpha) {
    const bool srgb = image.is_srgb();
    return std::make_shared<const TextureData>(mips ? make_texture(std::move(image), srgb, alpha)
                                                    : TextureData{std::move(image)});
}

Texture texture_of_image(ImageData image, const TextureOptions& options) {
    const AlphaUse alpha = checked_alpha_use(options);
    const auto asset =
        std::make_shared<scene::TextureAsset>(build(std::move(image), options.mips, alpha), options.mips, alpha);
    asset->srgb = options.srgb;
    return Internals::wrap<Texture>(asset);
}

void replace_image(scene::TextureAsset& asset, ImageData image) {
    if (asset.data->captured) fail("a capture texture is drawn by a view, and cannot be updated");
    asset.update(build(std::move(image), asset.mips, asset.alpha));
}

}  // namespace

Texture Texture::create(Size size, std::vector<std::uint8_t> rgba, const TextureOptions& options) {
    return texture_of_image(rgba8_image(size, std::move(rgba), options.srgb), options);
}

Texture Texture::from_array(const ImageArray& image, const TextureOptions& options) {
    return texture_of_image(texture_image_of(image, options.srgb), options);
}

Texture Texture::load(const std::filesystem::path& file, const TextureOptions& options) {
    if (options.mips) {
        const AlphaUse alpha = checked_alpha_use(options);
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
    replace_image(*asset, rgba8_image(size, std::move(rgba), asset->srgb));
}

void Texture::update(const ImageArray& image) {
    const std::shared_ptr<scene::TextureAsset> asset = Internals::asset(*this);
    replace_image(*asset, texture_image_of(image, asset->srgb));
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

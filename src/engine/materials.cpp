// Texture and Material.
#include "asset/image_io.h"
#include "asset/texture.h"
#include "engine/checks.h"

namespace oriel::inline v1 {
namespace {

std::shared_ptr<const TextureData> build(Size size, std::vector<std::uint8_t> rgba, const TextureOptions& options) {
    check_size(size);
    if (const std::size_t bytes = std::size_t{4} * size.width * size.height; rgba.size() != bytes) {
        fail("a texture of {}x{} needs {} bytes of RGBA, but has {}", size.width, size.height, bytes, rgba.size());
    }
    if (options.alpha_cutoff) checked_number(*options.alpha_cutoff, "the texture's alpha_cutoff", 0, 1);
    RgbaImage image{{size.width, size.height}, std::move(rgba)};
    if (options.mips) {
        return std::make_shared<const TextureData>(
            make_texture(std::move(image), options.srgb, {options.alpha_cutoff}));
    }
    auto texture = std::make_shared<TextureData>(TextureData{image.size, options.srgb});
    texture->levels.push_back(std::move(image.pixels));
    return texture;
}

void describe(scene::MaterialAsset& asset, const MaterialDescription& from) {
    const auto share = [](float value, std::string_view name) { return checked_number(value, name, 0, 1); };
    MaterialData material{
        .name = from.name,
        .master = from.unlit ? MasterMaterial::unlit : MasterMaterial::standard,
        .base_color = vec4(checked_color(from.base_color, "base_color", 1), share(from.base_color.a, "base_color")),
        .metallic = share(from.metallic, "metallic"),
        .roughness = share(from.roughness, "roughness"),
        .emissive = checked_color(from.emissive, "emissive", 1e9),
        .normal_scale = checked_number(from.normal_scale, "normal_scale", -1e6, 1e6),
        .occlusion_strength = share(from.occlusion_strength, "occlusion_strength"),
        .alpha_masked = from.alpha_cutoff.has_value(),
        .alpha_cutoff = share(from.alpha_cutoff.value_or(0.5f), "alpha_cutoff"),
        .double_sided = from.double_sided};

    const std::array uses = {&from.base_color_texture, &from.metallic_roughness_texture, &from.normal_texture,
                             &from.occlusion_texture, &from.emissive_texture};
    scene::MaterialAsset::Textures textures;
    for (std::size_t i = 0; i < uses.size(); ++i) {
        const auto& [texture, wrap, filter, uv_set, scale, offset] = *uses[i];
        if (!texture) continue;
        for (const float value : {scale[0], scale[1], offset[0], offset[1]}) {
            checked_number(value, "a texture's scale or offset");
        }
        textures[i] = Internals::asset(texture);
        *texture_slots(material)[i] = {
            .texture = textures[i]->data,
            .sampler = {wrap, wrap, filter, filter, textures[i]->mips ? MipFilter::linear : MipFilter::none},
            .uv_set = checked_number(uv_set, "a texture's uv_set", 0, 1),
            .transform = mat3x2(scale[0], 0, 0, scale[1], offset[0], offset[1])};
    }
    asset.description = from;
    asset.set(material, std::move(textures));
}

}  // namespace

Texture Texture::create(Size size, std::vector<std::uint8_t> rgba, const TextureOptions& options) {
    return Internals::wrap<Texture>(std::make_shared<scene::TextureAsset>(build(size, std::move(rgba), options),
                                                                          options.mips, options.alpha_cutoff));
}

Texture Texture::load(const std::filesystem::path& file, const TextureOptions& options) {
    RgbaImage image = load_image(file);
    return create({image.size.x, image.size.y}, std::move(image.pixels), options);
}

Texture Texture::capture(Size size) {
    check_size(size);
    const TextureData data{.size = {size.width, size.height}, .captured = true};
    return Internals::wrap<Texture>(std::make_shared<scene::TextureAsset>(std::make_shared<const TextureData>(data)));
}

void Texture::update(Size size, std::vector<std::uint8_t> rgba) {
    const std::shared_ptr<scene::TextureAsset> asset = Internals::asset(*this);
    if (asset->data->captured) fail("a capture texture is drawn by a view, and cannot be updated");
    asset->update(build(size, std::move(rgba), {asset->data->srgb, asset->mips, asset->alpha_cutoff}));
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

Material Material::create(const MaterialDescription& description) {
    const auto asset = std::make_shared<scene::MaterialAsset>(MaterialData{});
    describe(*asset, description);
    return Internals::wrap<Material>(asset);
}

MaterialDescription Material::description() const {
    return std::any_cast<const MaterialDescription&>(Internals::asset(*this)->description);
}

void Material::update(const MaterialDescription& description) {
    describe(*Internals::asset(*this), description);
    scene::announce_update(state_.get());
}

}  // namespace oriel::inline v1

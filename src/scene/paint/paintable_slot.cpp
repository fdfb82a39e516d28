#include "scene/paint/paintable_slot.h"

#include <algorithm>
#include <utility>

#include "asset/material_graph/material_graph.h"
#include "asset/paint/painted_texture.h"
#include "base/error.h"
#include "base/parallel.h"

namespace oriel::scene {
namespace {

/// In the order of `all_slots`.
constexpr std::array slot_names = {"base_color",
                                   "metallic_roughness",
                                   "normal",
                                   "occlusion",
                                   "emissive",
                                   "specular",
                                   "specular_color",
                                   "clearcoat",
                                   "clearcoat_roughness",
                                   "clearcoat_normal",
                                   "sheen_color",
                                   "sheen_roughness",
                                   "anisotropy",
                                   "iridescence",
                                   "iridescence_thickness",
                                   "transmission",
                                   "thickness",
                                   "diffuse_transmission",
                                   "diffuse_transmission_color"};
static_assert(slot_names.size() == std::tuple_size_v<decltype(texture_slots(std::declval<MaterialData&>()))> +
                                       std::tuple_size_v<decltype(lobe_slots(std::declval<MaterialLobes&>()))>);

}  // namespace

PaintableSlot::PaintableSlot(const MaterialData& material, std::shared_ptr<const MaterialAsset> asset)
    : material_(material), asset_(std::move(asset)) {}

std::vector<std::string> PaintableSlot::names() const {
    if (!material_.graph) return {slot_names.begin(), slot_names.end()};
    std::vector<std::string> names;
    for (const MaterialGraphData::Texture& texture : material_.graph->textures) names.push_back(texture.name);
    return names;
}

bool PaintableSlot::select(std::string_view name) {
    const std::vector<std::string> known = names();
    const auto found = std::ranges::find(known, name);
    if (found != known.end()) index_ = (material_.graph ? slot_names.size() : 0) + (found - known.begin());
    return found != known.end();
}

vec4 PaintableSlot::take_factor() {
    const TextureSlot* own = &slot();
    if (own == &material_.base_color_texture) {
        const vec4 color = std::exchange(material_.base_color, vec4(1, 1, 1, material_.base_color.a));
        return {vec3(color), 1};
    }
    if (own == &material_.metallic_roughness_texture) {
        return {1, std::exchange(material_.roughness, 1), std::exchange(material_.metallic, 1), 1};
    }
    if (own == &material_.emissive_texture) {
        const float brightest = std::max({material_.emissive.r, material_.emissive.g, material_.emissive.b});
        const float nits = std::max(brightest, 1.0f);
        return {std::exchange(material_.emissive, vec3(nits)) / nits, 1};
    }
    if (own == &material_.normal_texture || own == &material_.lobes.clearcoat_normal_texture) return {0.5f, 0.5f, 1, 1};
    return own == &material_.lobes.anisotropy_texture ? vec4(1, 0.5f, 1, 1) : vec4(1);
}

std::shared_ptr<const TextureData> PaintableSlot::make_base(uint resolution) {
    std::shared_ptr<const TextureData> texture = uncompressed(flattened(slot().texture));
    if (texture && texture->captured) fail("a capture texture is drawn by a view, and cannot be painted");
    if (texture && texture->is_rgba8()) return texture;

    const bool srgb =
        material_.graph ? material_.graph->textures[index_ - slot_names.size()].srgb : holds_color(material_, slot());
    ImageData image = make_blank_image(texture ? texture->size : uvec2(resolution), rgba8_format(srgb));
    const std::span texels = image.pixels<uint>();
    if (texture) {
        parallel_for_small(texels.size(), [&](std::size_t index) {
            texels[index] = encode_texel(read_pixel(*texture, {index % image.size.x, index / image.size.x}), srgb);
        });
    } else {
        std::ranges::fill(texels, encode_texel(take_factor(), srgb));
    }
    return std::make_shared<const TextureData>(make_texture(std::move(image), srgb, alpha()));
}

std::shared_ptr<const MaterialAsset> PaintableSlot::with(std::shared_ptr<const TextureData> texture) const {
    if (material_.graph) {
        GraphInstance instance = asset_->instance();
        const bool mips = slot().sampler.mips != MipFilter::none;
        instance.textures[names()[index_ - slot_names.size()]] =
            std::make_shared<TextureAsset>(std::move(texture), mips);
        return std::make_shared<MaterialAsset>(material_, MaterialAsset::Textures{}, std::move(instance));
    }
    MaterialData material = material_;
    all_slots(material)[index_]->texture = texture;
    MaterialAsset::Textures textures(slot_names.size());
    for (std::size_t index = 0; asset_ && index < textures.size(); ++index) textures[index] = asset_->texture(index);
    textures[index_] = std::make_shared<TextureAsset>(std::move(texture), true, alpha());
    return std::make_shared<MaterialAsset>(material, std::move(textures));
}

}  // namespace oriel::scene

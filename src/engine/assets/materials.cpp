#include "engine/checks.h"

namespace oriel::inline v1 {
namespace {

/// In the order of `all_slots`. The public and the inner materials name their textures alike.
template <class Description>
auto texture_uses(Description& description) {
    std::vector<decltype(&description.base_color_texture)> uses;
    for (auto* use : texture_slots(description)) uses.push_back(use);
    for (auto* use : lobe_slots(description.lobes)) uses.push_back(use);
    return uses;
}

MaterialLobes checked_lobes(const Lobes& from) {
    MaterialLobes lobes{
        .clearcoat_normal_scale = checked_number(from.clearcoat_normal_scale, "clearcoat_normal_scale", -1e6, 1e6),
        .anisotropy_radians = checked_number(from.anisotropy_radians, "anisotropy_radians", -1e6, 1e6)};
    scene::for_each_lobe_factor(
        from, lobes, []<class Factor>(const Factor& value, auto& to, const char* name, double low, double high) {
            if constexpr (std::is_same_v<Factor, Color>) {
                to = checked_color(value, name, high);
            } else {
                to = checked_number(value, name, low, high);
            }
        });
    for (const int end : {0, 1}) {
        lobes.iridescence_thickness[end] =
            checked_number(from.iridescence_thickness[end], "iridescence_thickness", 0, 1e6);
    }
    scene::check_ior(lobes.ior, "ior");
    return lobes;
}

Lobes public_lobes(const MaterialLobes& from) {
    Lobes lobes{.anisotropy_radians = from.anisotropy_radians,
                .iridescence_thickness = {from.iridescence_thickness.x, from.iridescence_thickness.y},
                .clearcoat_normal_scale = from.clearcoat_normal_scale};
    scene::for_each_lobe_factor(from, lobes, []<class Factor>(const auto& value, Factor& to, auto&&...) {
        if constexpr (std::is_same_v<Factor, Color>) {
            to = to_color(value);
        } else {
            to = value;
        }
    });
    return lobes;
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
        .double_sided = from.double_sided,
        .blending = from.blending,
        .lobes = checked_lobes(from.lobes)};

    const std::vector<const TextureUse*> uses = texture_uses(from);
    scene::MaterialAsset::Textures textures(uses.size());
    for (std::size_t i = 0; i < uses.size(); ++i) {
        const auto& [texture, wrap, filter, uv_set, scale, offset] = *uses[i];
        if (!texture) continue;
        for (const float value : {scale[0], scale[1], offset[0], offset[1]}) {
            checked_number(value, "a texture's scale or offset");
        }
        textures[i] = Internals::asset(texture);
        *all_slots(material)[i] = {
            .texture = textures[i]->data,
            .sampler = {wrap, wrap, filter, filter, textures[i]->mips ? MipFilter::linear : MipFilter::none},
            .uv_set = checked_number(uv_set, "a texture's uv_set", 0, 1),
            .transform = mat3x2(scale[0], 0, 0, scale[1], offset[0], offset[1])};
    }
    asset.set(material, std::move(textures), checked_instance(from));
    asset.description = from;
}

/// For a decal's material from a scene file. A description holds neither a texture's turn nor two kinds of wrap.
MaterialDescription description_of(const scene::MaterialAsset& asset) {
    const std::shared_ptr<const MaterialData> from = asset.current();
    const vec4 color = from->base_color;
    MaterialDescription result{.name = from->name,
                               .base_color = {color.r, color.g, color.b, color.a},
                               .metallic = from->metallic,
                               .roughness = from->roughness,
                               .emissive = to_color(from->emissive),
                               .unlit = from->master == MasterMaterial::unlit,
                               .double_sided = from->double_sided,
                               .normal_scale = from->normal_scale,
                               .occlusion_strength = from->occlusion_strength,
                               .blending = from->blending,
                               .lobes = public_lobes(from->lobes)};
    if (from->alpha_masked) result.alpha_cutoff = from->alpha_cutoff;
    const std::vector<TextureUse*> uses = texture_uses(result);
    const std::vector<const TextureSlot*> slots = all_slots(*from);
    for (std::size_t i = 0; i < uses.size(); ++i) {
        const auto& [data, sampler, uv_set, transform] = *slots[i];
        if (!data) continue;
        auto texture = std::const_pointer_cast<scene::TextureAsset>(asset.texture(i));
        if (!texture) texture = std::make_shared<scene::TextureAsset>(data);
        *uses[i] = {Internals::wrap<Texture>(texture),
                    sampler.wrap_u,
                    sampler.magnify,
                    uv_set,
                    {transform[0].x, transform[1].y},
                    {transform[2].x, transform[2].y}};
    }
    return result;
}

}  // namespace

Material Material::create(const MaterialDescription& description) {
    const auto asset = std::make_shared<scene::MaterialAsset>(MaterialData{});
    describe(*asset, description);
    return Internals::wrap<Material>(asset);
}

MaterialDescription Material::description() const {
    const std::shared_ptr<const scene::MaterialAsset> asset = Internals::asset(*this);
    const auto* given = std::any_cast<MaterialDescription>(&asset->description);
    return given ? *given : description_of(*asset);
}

void Material::update(const MaterialDescription& description) {
    describe(*Internals::asset(*this), description);
    scene::announce_update(state_.get());
}

}  // namespace oriel::inline v1

#include "scene/components/material_component.h"

#include "base/error.h"
#include "scene/io/degrees.h"

namespace oriel::scene {
namespace {

constexpr auto copy_factor = [](const auto& from, auto& to, auto&&...) { to = from; };

}  // namespace

Fields MaterialOverride::fields() {
    Fields plain = MaterialComponent::fields();
    std::erase_if(plain, [](const Field& field) {
        return field.has_table() || field.is_dictionary() || field.name == "file" || field.name.starts_with("graph");
    });
    Fields all = overriding(std::move(plain));
    all.push_back(
        field<&MaterialOverride::lobes>("lobes", "Changes to the properties that glTF's material extensions add"));
    return all;
}

void MaterialOverride::add(const MaterialOverride& other) {
    for (const auto& [key, value] : other.values) values[key] = value;
    for (const auto& [key, value] : other.lobes.values) lobes.values[key] = value;
}

std::array<TextureKey, 5> texture_keys(MaterialComponent& component, bool alpha_blended) {
    AlphaUse alpha{.blended = alpha_blended || component.blending != Blending::opaque};
    if (component.alpha_cutoff && component.opacity > 0) alpha = {*component.alpha_cutoff / component.opacity};
    return {{{"base_color_texture", &component.base_color_texture, true, alpha},
             {"metallic_roughness_texture", &component.metallic_roughness_texture},
             {"normal_texture", &component.normal_texture},
             {"occlusion_texture", &component.occlusion_texture},
             {"emissive_texture", &component.emissive_texture, true}}};
}

MaterialData make_material(const MaterialComponent& component) {
    MaterialData material{.master = component.unlit ? MasterMaterial::unlit : MasterMaterial::standard,
                          .base_color = vec4(component.base_color, component.opacity),
                          .metallic = component.metallic,
                          .roughness = component.roughness,
                          .emissive = component.emissive,
                          .normal_scale = component.normal_scale,
                          .occlusion_strength = component.occlusion_strength,
                          .alpha_masked = component.alpha_cutoff.has_value(),
                          .alpha_cutoff = component.alpha_cutoff.value_or(0.5f),
                          .double_sided = component.double_sided,
                          .blending = component.blending};
    for_each_lobe_factor(component.lobes, material.lobes, copy_factor);
    material.lobes.anisotropy_radians = glm::radians(component.lobes.anisotropy_rotation);
    material.lobes.iridescence_thickness.y = component.lobes.iridescence_thickness;
    return material;
}

MaterialComponent describe_factors(const MaterialData& material) {
    MaterialComponent component{.base_color = vec3(material.base_color),
                                .metallic = material.metallic,
                                .roughness = material.roughness,
                                .emissive = material.emissive,
                                .unlit = material.master == MasterMaterial::unlit,
                                .double_sided = material.double_sided,
                                .opacity = material.base_color.a,
                                .blending = material.blending,
                                .normal_scale = material.normal_scale,
                                .occlusion_strength = material.occlusion_strength};
    if (material.alpha_masked) component.alpha_cutoff = material.alpha_cutoff;
    for_each_lobe_factor(material.lobes, component.lobes, copy_factor);
    component.lobes.anisotropy_rotation = std::fmod(degrees_of(material.lobes.anisotropy_radians), 360.0f);
    component.lobes.iridescence_thickness = material.lobes.iridescence_thickness.y;
    return component;
}

void check_ior(float ior, std::string_view name) {
    if (ior > 0 && ior < 1) fail("{} is {}, but must be 1 or more, or 0 for infinite", name, ior);
}

}  // namespace oriel::scene

// A material as a scene file holds it.
#pragma once

#include "asset/image/texture.h"
#include "base/fields.h"

namespace oriel::scene {

struct LobesComponent {
    float ior = 1.5f;
    float specular = 1;
    vec3 specular_color{1};
    float clearcoat = 0;
    float clearcoat_roughness = 0;
    vec3 sheen_color{0};
    float sheen_roughness = 0;
    float anisotropy = 0;
    float anisotropy_rotation = 0;
    float iridescence = 0;
    float iridescence_ior = 1.3f;
    float iridescence_thickness = 400;
    float transmission = 0;
    float thickness = 0;
    float attenuation_distance = 0;
    vec3 attenuation_color{1};
    float diffuse_transmission = 0;
    vec3 diffuse_transmission_color{1};
    float dispersion = 0;

    bool operator==(const LobesComponent&) const = default;

    static Fields fields() {
        using Self = LobesComponent;
        return {
            field<&Self::ior>("ior", "The index of refraction: 1 or more, or 0 for infinite").range(0, 1000),
            field<&Self::specular>("specular", "The strength of a dielectric's reflection").range(0, 1),
            field<&Self::specular_color>("specular_color", "The tint of a dielectric's reflection, seen head on")
                .range(0, 1e6)
                .in("linear RGB"),
            field<&Self::clearcoat>("clearcoat", "The strength of a clear layer on top").range(0, 1),
            field<&Self::clearcoat_roughness>("clearcoat_roughness", "The roughness of the clear coat").range(0, 1),
            field<&Self::sheen_color>("sheen_color", "The glow of fibres at grazing angles; black is none")
                .range(0, 1)
                .in("linear RGB"),
            field<&Self::sheen_roughness>("sheen_roughness", "How far the sheen spreads").range(0, 1),
            field<&Self::anisotropy>("anisotropy", "How far highlights stretch along the tangent").range(0, 1),
            field<&Self::anisotropy_rotation>("anisotropy_rotation",
                                              "Turns the direction of anisotropy, counter-clockwise")
                .range(-360, 360)
                .in("degrees"),
            field<&Self::iridescence>("iridescence", "The strength of a thin film").range(0, 1),
            field<&Self::iridescence_ior>("iridescence_ior", "The thin film's index of refraction").range(1, 1000),
            field<&Self::iridescence_thickness>("iridescence_thickness", "The thin film's thickness")
                .range(0, 1e6)
                .in("nanometres"),
            field<&Self::transmission>("transmission",
                                       "The share of the diffuse light that passes through, as in glass")
                .range(0, 1),
            field<&Self::thickness>(
                "thickness",
                "The thickness of the volume behind the surface, before the entity's scale. 0 is a thin wall")
                .range(0, 1e9)
                .in("the mesh's units"),
            field<&Self::attenuation_distance>(
                "attenuation_distance",
                "The distance in the volume after which white light has `attenuation_color`. 0 is no attenuation")
                .range(0, 1e9)
                .in("metres"),
            field<&Self::attenuation_color>(
                "attenuation_color", "The colour that white light has after `attenuation_distance` in the volume")
                .range(0, 1)
                .in("linear RGB"),
            field<&Self::dispersion>("dispersion",
                                     "How much a volume spreads colours in path-traced light: 20 over its Abbe number")
                .range(0, 100),
            field<&Self::diffuse_transmission>(
                "diffuse_transmission", "The share of the diffuse light that leaves by the other side, as in a leaf")
                .range(0, 1),
            field<&Self::diffuse_transmission_color>("diffuse_transmission_color",
                                                     "The colour of the diffuse light that leaves by the other side")
                .range(0, 1)
                .in("linear RGB")};
    }
};

/// Calls `visit(a's, b's, name, low, high)` for the factors that a file's, the public and the inner lobes hold alike.
template <class A, class B, class Visit>
void for_each_lobe_factor(A& a, B& b, const Visit& visit) {
    visit(a.ior, b.ior, "ior", 0, 1000);
    visit(a.specular, b.specular, "specular", 0, 1);
    visit(a.specular_color, b.specular_color, "specular_color", 0, 1e6);
    visit(a.clearcoat, b.clearcoat, "clearcoat", 0, 1);
    visit(a.clearcoat_roughness, b.clearcoat_roughness, "clearcoat_roughness", 0, 1);
    visit(a.sheen_color, b.sheen_color, "sheen_color", 0, 1);
    visit(a.sheen_roughness, b.sheen_roughness, "sheen_roughness", 0, 1);
    visit(a.anisotropy, b.anisotropy, "anisotropy", 0, 1);
    visit(a.iridescence, b.iridescence, "iridescence", 0, 1);
    visit(a.iridescence_ior, b.iridescence_ior, "iridescence_ior", 1, 1000);
    visit(a.transmission, b.transmission, "transmission", 0, 1);
    visit(a.thickness, b.thickness, "thickness", 0, 1e9);
    visit(a.attenuation_distance, b.attenuation_distance, "attenuation_distance", 0, 1e9);
    visit(a.attenuation_color, b.attenuation_color, "attenuation_color", 0, 1);
    visit(a.diffuse_transmission, b.diffuse_transmission, "diffuse_transmission", 0, 1);
    visit(a.diffuse_transmission_color, b.diffuse_transmission_color, "diffuse_transmission_color", 0, 1);
    visit(a.dispersion, b.dispersion, "dispersion", 0, 100);
}

struct MaterialComponent {
    vec3 base_color{0.8f};
    float metallic = 0;
    float roughness = 0.5f;
    vec3 emissive{0};
    bool unlit = false;
    bool double_sided = false;
    std::string file;
    float opacity = 1;
    Blending blending = Blending::opaque;
    std::optional<float> alpha_cutoff;
    std::string base_color_texture;
    std::string metallic_roughness_texture;
    std::string normal_texture;
    std::string occlusion_texture;
    std::string emissive_texture;
    vec2 uv_scale{1};
    float normal_scale = 1;
    float occlusion_strength = 1;
    LobesComponent lobes;
    std::string graph;
    std::string graph_folder;
    std::map<std::string, std::vector<double>> parameters;
    std::map<std::string, std::string> textures;

    bool operator==(const MaterialComponent&) const = default;

    static Fields fields() {
        using Self = MaterialComponent;
        return {
            field<&Self::base_color>("base_color", "The colour that the material reflects")
                .range(0, 1)
                .in("linear RGB"),
            field<&Self::metallic>("metallic", "How metallic the material is: 0 for a dielectric, 1 for a metal")
                .range(0, 1),
            field<&Self::roughness>("roughness", "How rough the material is: 0 for a mirror, 1 for matte").range(0, 1),
            field<&Self::emissive>("emissive", "The light that the material gives off")
                .range(0, 1e9)
                .in("linear RGB, nits"),
            field<&Self::unlit>("unlit", "Show the base colour as it is, without light"),
            field<&Self::double_sided>("double_sided", "Draw back faces too"),
            field<&Self::opacity>("opacity", "The base colour's alpha, for `blending`, `alpha_cutoff` and decals")
                .range(0, 1),
            field<&Self::blending>(
                "blending", "Whether the material hides what lies behind it, covers that by its alpha, or adds light")
                .one_of({"opaque", "alpha", "additive"}),
            field<&Self::alpha_cutoff>("alpha_cutoff",
                                       "The alpha below which the surface is cut out. Default: nothing is cut out")
                .range(0, 1),
            field<&Self::base_color_texture>(
                "base_color_texture", "A PNG, JPEG, WebP or KTX2 file that multiplies the base colour and the opacity")
                .file(),
            field<&Self::metallic_roughness_texture>(
                "metallic_roughness_texture",
                "An image whose blue multiplies `metallic`, and whose green multiplies `roughness`")
                .file(),
            field<&Self::normal_texture>("normal_texture", "An image of normals in tangent space, with green up")
                .file(),
            field<&Self::occlusion_texture>("occlusion_texture", "An image whose red dims the environment's light")
                .file(),
            field<&Self::emissive_texture>("emissive_texture", "An image that multiplies `emissive`").file(),
            field<&Self::uv_scale>("uv_scale", "How often the material's textures repeat"),
            field<&Self::normal_scale>("normal_scale", "The strength of the normal texture").range(-1e6, 1e6),
            field<&Self::occlusion_strength>("occlusion_strength", "The strength of the occlusion texture").range(0, 1),
            field<&Self::lobes>("lobes",
                                "The properties that glTF's material extensions add, with their meanings there"),
            field<&Self::file>("file", "A model whose first material is used, in place of all other keys").file(),
            field<&Self::graph>("graph", "A material graph's file, in place of the factors and textures").file(),
            field<&Self::graph_folder>(
                "graph_folder", "The folder that the graph's own paths are relative to. Default: the graph's folder")
                .file(),
            dictionary_field<&Self::parameters>("parameters", "Values for the graph's parameters"),
            dictionary_field<&Self::textures>("textures", "Image files for the graph's textures").file()};
    }
};

/// Values for some keys of a material, which change one that a model has brought.
struct MaterialOverride : OverriddenValues {
    Overrides<LobesComponent> lobes;

    static Fields fields();

    /// Takes the values that another gives, in place of its own.
    void add(const MaterialOverride& other);
};

struct NamedMaterial {
    std::string name;
    std::optional<MaterialComponent> material;
    std::optional<MaterialOverride> override;

    static Fields fields() {
        using Self = NamedMaterial;
        return {field<&Self::name>("name", "The name or the index of one of the model's materials"),
                field<&Self::material>("material", "The material that replaces the named one"),
                field<&Self::override>("override", "Keys that change the named material, in place of `material`")};
    }
};

/// A key that names an image, and how that is loaded.
struct TextureKey {
    std::string_view name;
    std::string* file = nullptr;
    bool srgb = false;
    AlphaUse alpha;
};

/// The texture keys, in the order of `texture_slots`. With `alpha_blended`, alpha counts even in an opaque material.
std::array<TextureKey, 5> texture_keys(MaterialComponent& component, bool alpha_blended);

/// Makes a material from a component's factors, without its textures or its graph.
MaterialData make_material(const MaterialComponent& component);

/// The inverse of `make_material`.
MaterialComponent describe_factors(const MaterialData& material);

/// Throws for an index of refraction between 0 and 1. The error begins with `name`.
void check_ior(float ior, std::string_view name);

}  // namespace oriel::scene

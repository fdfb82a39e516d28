#include "asset/gltf/materials.h"

#include <algorithm>

#include "asset/gltf/lobes.h"

namespace oriel::gltf {
namespace {

float unit_factor(const Field& field) {
    return float(std::clamp(field.number(1), 0.0, 1.0));
}

class MaterialReader {
public:
    MaterialReader(Document& document, TexturePlan& textures, const VertexNeeds& taken)
        : document_(document), textures_(textures), needs_(taken) {}

    ReadMaterial read(const Field& field, bool force_unlit) {
        const std::string_view alpha_mode = field["alphaMode"].text("OPAQUE");
        if (alpha_mode != "OPAQUE" && alpha_mode != "MASK" && alpha_mode != "BLEND") {
            field["alphaMode"].fail("must be OPAQUE, MASK or BLEND");
        }
        if (alpha_mode == "BLEND") material_.blending = Blending::alpha;
        material_.name = field["name"].text("");
        material_.alpha_masked = alpha_mode == "MASK";
        material_.alpha_cutoff = float(field["alphaCutoff"].non_negative(0.5));
        material_.double_sided = field["doubleSided"].boolean(false);

        const bool unlit = force_unlit || field.extension("KHR_materials_unlit");
        if (const Field other = field.extension("KHR_materials_pbrSpecularGlossiness"); other && !unlit) {
            read_specular_glossiness(other);
        } else {
            read_metal_rough(field["pbrMetallicRoughness"], unlit);
        }
        if (unlit) {
            material_.master = MasterMaterial::unlit;
        } else {
            read_lighting(field);
        }
        return {std::make_shared<MaterialData>(material_), needs_};
    }

private:
    /// Sets 0 and 1 keep their places where they can; others take whichever is free.
    TextureSlot slot(const Field& info, const TextureUse& use, TexturePlan::Shared texture) {
        const auto& sets = needs_.uv_sets;
        uint place = uint(std::ranges::find(sets, use.uv_set) - sets.begin());
        if (place == sets.size()) place = use.uv_set == 0 ? (sets[0] ? 1 : 0) : (sets[1] ? 0 : 1);
        if (sets[place] && sets[place] != use.uv_set) {
            document_.warn(info, "reads a third set of texture coordinates, and a material has two; drawn without it");
            return {};
        }
        needs_.uv_sets[place] = use.uv_set;
        return {std::move(texture), use.sampler, place, use.transform};
    }

    TextureSlot read_slot(const Field& info, bool srgb, AlphaUse alpha = {}) {
        const std::optional<TextureUse> use = read_texture_use(document_, info);
        return use ? slot(info, *use, textures_.texture(use->image, srgb, alpha)) : TextureSlot{};
    }

    /// That of the base colour texture.
    AlphaUse alpha_use() const {
        if (!material_.alpha_masked || material_.base_color.a == 0)
            return {.blended = material_.blending == Blending::alpha};
        return {material_.alpha_cutoff / material_.base_color.a};
    }

    void read_metal_rough(const Field& field, bool unlit) {
        material_.base_color = glm::clamp(field["baseColorFactor"].vector(vec4(1)), 0.0f, 1.0f);
        material_.metallic = unit_factor(field["metallicFactor"]);
        material_.roughness = unit_factor(field["roughnessFactor"]);
        material_.base_color_texture = read_slot(field["baseColorTexture"], true, alpha_use());
        if (!unlit) material_.metallic_roughness_texture = read_slot(field["metallicRoughnessTexture"], false);
    }

    void read_specular_glossiness(const Field& field) {
        SpecularGlossiness factors{glm::clamp(field["diffuseFactor"].vector(vec4(1)), 0.0f, 1.0f),
                                   field["specularFactor"].vector(vec3(1)), unit_factor(field["glossinessFactor"])};
        const Field diffuse_info = field["diffuseTexture"], shine_info = field["specularGlossinessTexture"];
        const std::optional<TextureUse> diffuse = read_texture_use(document_, diffuse_info);
        const std::optional<TextureUse> shine = read_texture_use(document_, shine_info);
        if (!diffuse && !shine) {
            const MetalRough converted = to_metal_rough(factors);
            material_.base_color = converted.base_color;
            material_.metallic = converted.metallic;
            material_.roughness = converted.roughness;
        } else if (diffuse && shine && (diffuse->uv_set != shine->uv_set || diffuse->transform != shine->transform)) {
            document_.warn(field, "maps its two textures differently, so they cannot be merged; drawn as a non-metal");
            material_.base_color = factors.diffuse;
            material_.base_color_texture = read_slot(diffuse_info, true, alpha_use());
            factors.specular = vec3(0);
            material_.metallic_roughness_texture =
                slot(shine_info, *shine, textures_.converted(factors, {}, shine->image, {}).second);
        } else {
            const auto image = [](const auto& use) { return use ? std::optional(use->image) : std::nullopt; };
            const auto [base, metal_rough] = textures_.converted(factors, image(diffuse), image(shine), alpha_use());
            material_.base_color_texture = slot(field, diffuse ? *diffuse : *shine, base);
            material_.metallic_roughness_texture = slot(field, shine ? *shine : *diffuse, metal_rough);
        }
    }

    void read_lighting(const Field& field) {
        const double strength = field.extension("KHR_materials_emissive_strength")["emissiveStrength"].non_negative(1);
        const dvec3 emissive = field["emissiveFactor"].vector(dvec3(0)) * strength;
        material_.emissive = glm::clamp(emissive, 0.0, double(std::numeric_limits<float>::max()));
        material_.normal_scale = float(field["normalTexture"]["scale"].number(1));
        material_.occlusion_strength = unit_factor(field["occlusionTexture"]["strength"]);
        material_.normal_texture = read_slot(field["normalTexture"], false);
        material_.emissive_texture = read_slot(field["emissiveTexture"], true);
        material_.occlusion_texture = read_slot(field["occlusionTexture"], false);
        material_.lobes = read_lobes(field, [this](const Field& info, bool srgb) { return read_slot(info, srgb); });
        const MaterialLobes& lobes = material_.lobes;
        needs_.tangents |=
            material_.normal_texture.texture || lobes.clearcoat_normal_texture.texture || lobes.anisotropy > 0;
    }

    Document& document_;
    TexturePlan& textures_;
    MaterialData material_;
    VertexNeeds needs_;
};

}  // namespace

ReadMaterial read_material(Document& document, TexturePlan& textures, const Field& field, bool force_unlit,
                           const VertexNeeds& taken) {
    return MaterialReader(document, textures, taken).read(field, force_unlit);
}

}  // namespace oriel::gltf

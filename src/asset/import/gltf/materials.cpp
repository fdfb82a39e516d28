#include "asset/import/gltf/materials.h"

#include <algorithm>
#include <utility>

#include "asset/import/gltf/lobes.h"
#include "base/spelling.h"

namespace oriel::gltf {
namespace {

float unit_factor(const JsonCursor& field) {
    return float(std::clamp(field.number(1), 0.0, 1.0));
}

class MaterialReader {
public:
    MaterialReader(Document& document, TextureReader& textures, const VertexNeeds& taken)
        : document_(document), textures_(textures), needs_(taken) {}

    ReadMaterial read(const JsonCursor& field, bool force_unlit) {
        const std::string alpha_mode = lower_case(field["alphaMode"].text("OPAQUE"));
        if (alpha_mode != "opaque" && alpha_mode != "mask" && alpha_mode != "blend") {
            document_.warn(field["alphaMode"], "must be OPAQUE, MASK or BLEND; the material is opaque");
        }
        if (alpha_mode == "blend") material_.blending = Blending::alpha;
        material_.name = field["name"].text("");
        material_.alpha_masked = alpha_mode == "mask";
        material_.alpha_cutoff = float(field["alphaCutoff"].non_negative(0.5));
        material_.double_sided = field["doubleSided"].boolean(false);

        const bool unlit = force_unlit || field["extensions"]["KHR_materials_unlit"];
        const JsonCursor specular_glossiness = field["extensions"]["KHR_materials_pbrSpecularGlossiness"];
        if (specular_glossiness && !unlit) {
            read_diffuse(specular_glossiness);
        } else {
            read_metal_rough(field["pbrMetallicRoughness"], unlit);
        }
        if (unlit) {
            material_.master = MasterMaterial::unlit;
        } else {
            read_lighting(field);
            if (specular_glossiness) read_specular(specular_glossiness);
        }
        return {std::make_shared<MaterialData>(material_), needs_};
    }

private:
    /// Sets 0 and 1 keep their places where they can; others take whichever is free.
    TextureSlot slot(const JsonCursor& info, const TextureInfo& use, TextureReader::Shared texture) {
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

    TextureSlot read_slot(const JsonCursor& info, bool srgb, AlphaUse alpha = {}) {
        const std::optional<TextureInfo> use = read_texture_info(document_, info);
        return use ? slot(info, *use, textures_.texture(use->image, srgb, alpha)) : TextureSlot{};
    }

    /// How the base colour texture's alpha is used.
    AlphaUse alpha_use() const {
        if (!material_.alpha_masked || material_.base_color.a == 0)
            return {.blended = material_.blending == Blending::alpha};
        return {material_.alpha_cutoff / material_.base_color.a};
    }

    void read_metal_rough(const JsonCursor& field, bool unlit) {
        material_.base_color = glm::clamp(field["baseColorFactor"].vector(vec4(1)), 0.0f, 1.0f);
        material_.metallic = unit_factor(field["metallicFactor"]);
        material_.roughness = unit_factor(field["roughnessFactor"]);
        material_.base_color_texture = read_slot(field["baseColorTexture"], true, alpha_use());
        if (!unlit) material_.metallic_roughness_texture = read_slot(field["metallicRoughnessTexture"], false);
    }

    void read_diffuse(const JsonCursor& specular_glossiness) {
        material_.base_color = glm::clamp(specular_glossiness["diffuseFactor"].vector(vec4(1)), 0.0f, 1.0f);
        material_.base_color_texture = read_slot(specular_glossiness["diffuseTexture"], true, alpha_use());
    }

    /// A non-metal of infinite index reflects its specular colour head on, so it is this material exactly.
    void read_specular(const JsonCursor& specular_glossiness) {
        const float glossiness = unit_factor(specular_glossiness["glossinessFactor"]);
        MaterialLobes& lobes = material_.lobes;
        material_.metallic = 0;
        material_.roughness = 1 - glossiness;
        lobes.ior = 0;
        lobes.specular = 1;
        lobes.specular_color = glm::clamp(specular_glossiness["specularFactor"].vector(vec3(1)), 0.0f, 1.0f);
        const JsonCursor info = specular_glossiness["specularGlossinessTexture"];
        const std::optional<TextureInfo> use = read_texture_info(document_, info);
        if (!use) return;
        lobes.specular_color_texture = slot(info, *use, textures_.texture(use->image, true));
        material_.metallic_roughness_texture = slot(info, *use, textures_.roughness_texture(use->image, glossiness));
        if (material_.metallic_roughness_texture.texture) material_.roughness = 1;
    }

    void read_lighting(const JsonCursor& field) {
        const double strength =
            field["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"].non_negative(1);
        const dvec3 emissive = field["emissiveFactor"].vector(dvec3(0)) * strength;
        material_.emissive = glm::clamp(emissive, 0.0, double(std::numeric_limits<float>::max()));
        material_.normal_scale = float(field["normalTexture"]["scale"].number(1));
        material_.occlusion_strength = unit_factor(field["occlusionTexture"]["strength"]);
        material_.normal_texture = read_slot(field["normalTexture"], false);
        material_.emissive_texture = read_slot(field["emissiveTexture"], true);
        material_.occlusion_texture = read_slot(field["occlusionTexture"], false);
        material_.lobes =
            read_lobes(field, [this](const JsonCursor& info, bool srgb) { return read_slot(info, srgb); });
        const MaterialLobes& lobes = material_.lobes;
        for (const TextureSlot* map : {&std::as_const(material_).normal_texture, &lobes.clearcoat_normal_texture}) {
            if (map->texture && !needs_.tangents) needs_.tangents = {map->uv_set, glm::mat2(map->transform)};
        }
        if (lobes.anisotropy > 0 && !needs_.tangents) needs_.tangents = {0, glm::mat2(1)};
    }

    Document& document_;
    TextureReader& textures_;
    MaterialData material_;
    VertexNeeds needs_;
};

}  // namespace

ReadMaterial read_material(Document& document, TextureReader& textures, const JsonCursor& field, bool force_unlit,
                           const VertexNeeds& taken) {
    return MaterialReader(document, textures, taken).read(field.lenient(), force_unlit);
}

}  // namespace oriel::gltf

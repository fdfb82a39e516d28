// Phong's materials, and the physically based values that some files add to them, as metal-rough ones.
#include <algorithm>

#include "asset/image/decode.h"
#include "asset/import/assimp/convert.h"

namespace oriel::assimp {
namespace {

constexpr uint green_channel = 1, blue_channel = 2, alpha_channel = 3;

float finite_within(float value, float most) {
    return std::isnan(value) ? 0 : std::clamp(value, 0.0f, most);
}

std::optional<float> number_of(const aiMaterial& material, const char* key, uint type, uint index) {
    float value = 0;
    return material.Get(key, type, index, value) == AI_SUCCESS ? std::optional(value) : std::nullopt;
}

std::optional<vec3> color_of(const aiMaterial& material, const char* key, uint type, uint index, float most = 1) {
    aiColor4D color;
    if (material.Get(key, type, index, color) != AI_SUCCESS) return {};
    return vec3(finite_within(color.r, most), finite_within(color.g, most), finite_within(color.b, most));
}

/// A Phong exponent n has the highlight of a microfacet width of sqrt(2 / (n + 2)) (Walter and others 2007).
float roughness_of(const aiMaterial& material) {
    if (const auto given = number_of(material, AI_MATKEY_ROUGHNESS_FACTOR)) return finite_within(*given, 1);
    if (color_of(material, AI_MATKEY_COLOR_SPECULAR).value_or(vec3(0)) == vec3(0)) return 1;
    return std::pow(2 / (finite_within(number_of(material, AI_MATKEY_SHININESS).value_or(0), 1e9f) + 2), 0.25f);
}

/// Exporters disagree on whether 1 is opaque or clear, so a material that could not be seen at all is opaque.
float opacity_of(const aiMaterial& material) {
    const float opacity = finite_within(number_of(material, AI_MATKEY_OPACITY).value_or(1), 1);
    return opacity == 0 ? 1 : opacity;
}

/// Copies a map of one quantity into a channel of an image. That is the map's alpha, or if it is opaque, its green.
void copy_into_channel(const ImageData& map, uint channel, ImageData& image) {
    const Bytes& source = map.bytes();
    bool has_alpha = false;
    for (std::size_t i = alpha_channel; i < source.size(); i += 4) has_alpha |= source[i] != 255;
    const uint from = has_alpha && channel == alpha_channel ? alpha_channel : green_channel;
    Bytes& target = image.bytes();
    for (std::size_t y = 0; y < image.size.y; ++y) {
        for (std::size_t x = 0; x < image.size.x; ++x) {
            const std::size_t nearest = y * map.size.y / image.size.y * map.size.x + x * map.size.x / image.size.x;
            target[(y * image.size.x + x) * 4 + channel] = source[nearest * 4 + from];
        }
    }
}

/// A bump map should hold heights, but Blender and others put normal maps there.
void refuse_heights(const ImageData& image, const std::string& name) {
    constexpr int most_tint_of_grey = 16;
    const Bytes& bytes = image.bytes();
    for (std::size_t i = 0; i < bytes.size(); i += 4) {
        if (std::abs(bytes[i + blue_channel] - bytes[i]) > most_tint_of_grey) return;
    }
    fail("{} holds heights, and only normal maps are drawn", name);
}

/// An image, and how one material samples it.
struct TextureMap {
    std::string file;
    ByteSpan image;
    TextureSlot slot;
};

class MaterialConverter {
public:
    MaterialConverter(const aiScene& scene, const Conventions& conventions, EagerReader& reader)
        : scene_(scene), conventions_(conventions), reader_(reader) {}

    std::shared_ptr<const MaterialData> convert(const aiMaterial& source) {
        MaterialData material = plain_material();
        material.name = source.GetName().C_Str();
        if (material.name == AI_DEFAULT_MATERIAL_NAME && source.GetTextureCount(aiTextureType_DIFFUSE) == 0) return {};
        source_ = &source;
        place_ = fmt::format("a texture of the material \"{:.80}\"", material.name);
        convert_color(material);
        convert_metal_rough(material);
        convert_emission(material);
        convert_normals(material);
        return std::make_shared<const MaterialData>(std::move(material));
    }

private:
    ByteSpan image_named(const std::string& file) {
        if (const auto known = images_.find(file); known != images_.end()) return known->second;
        const aiTexture* embedded = scene_.GetEmbeddedTexture(file.c_str());
        if (embedded == nullptr) return images_[file] = reader_.read_image({place_, file, file});
        // With a height of 0, it holds the bytes of an image file. These formats have no other kind.
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(embedded->pcData);
        return images_[file] = reader_.keep(Bytes(bytes, bytes + (embedded->mHeight == 0 ? embedded->mWidth : 0)));
    }

    TextureSlot slot_of(aiTextureType type) const {
        const auto wrap_of = [&](const char* key) {
            int mode = aiTextureMapMode_Wrap;
            source_->Get(key, type, 0, mode);
            return mode == aiTextureMapMode_Wrap     ? Wrap::repeat
                   : mode == aiTextureMapMode_Mirror ? Wrap::mirror
                                                     : Wrap::clamp;
        };
        int uv_set = 0;
        source_->Get(AI_MATKEY_UVWSRC(type, 0), uv_set);
        TextureSlot slot{.sampler = {wrap_of(_AI_MATKEY_MAPPINGMODE_U_BASE), wrap_of(_AI_MATKEY_MAPPINGMODE_V_BASE)},
                         .uv_set = uv_set == 1 ? 1u : 0u};
        aiUVTransform given;
        source_->Get(AI_MATKEY_UVTRANSFORM(type, 0), given);
        const vec4 parts(given.mScaling.x, given.mScaling.y, given.mTranslation.x, given.mTranslation.y);
        if (std::isfinite(glm::dot(parts, parts)))
            slot.transform = {parts.x, 0, 0, parts.y, parts.z, 1 - parts.y - parts.w};
        if (given.mRotation != 0) reader_.diagnostics.warn(place_ + " is rotated; it is drawn without the rotation");
        return slot;
    }

    /// Returns the map of the first of these types that the material has, unless its image cannot be read.
    std::optional<TextureMap> find_map(std::initializer_list<aiTextureType> types) {
        std::optional<TextureMap> map;
        for (const aiTextureType type : types) {
            aiString file;
            if (source_->Get(AI_MATKEY_TEXTURE(type, 0), file) != AI_SUCCESS || file.length == 0) continue;
            reader_.diagnostics.tolerate("drawn without this texture", [&] {
                map = TextureMap{file.C_Str(), image_named(file.C_Str()), slot_of(type)};
            });
            break;
        }
        return map;
    }

    /// Materials share a texture if they have the same file and `use`.
    TextureSlot bind(const TextureMap& map, const std::string& use, UncookedTexture texture) {
        std::shared_ptr<const TextureData>& known = textures_[{map.file, use}];
        if (!known) {
            texture.name = place_;
            texture.file = map.file;
            texture.image = map.image;
            known = reader_.model.add_texture(std::move(texture));
        }
        TextureSlot slot = map.slot;
        slot.texture = known;
        return slot;
    }

    void convert_color(MaterialData& material) {
        // assimp gives this to an MTL material that has no Kd.
        constexpr vec3 absent_color(0.6f);
        vec3 color = color_of(*source_, AI_MATKEY_BASE_COLOR)
                         .value_or(color_of(*source_, AI_MATKEY_COLOR_DIFFUSE).value_or(absent_color));
        const std::optional<TextureMap> diffuse = find_map({aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE});
        if (diffuse && (!conventions_.tints_textures || color == absent_color || color == vec3(0))) color = vec3(1);
        material.base_color = {color, opacity_of(*source_)};
        if (material.base_color.a < 1) material.blending = Blending::alpha;
        if (const std::optional<TextureMap> opacity = find_map({aiTextureType_OPACITY})) {
            bind_cutout(diffuse, *opacity, material);
        } else if (diffuse) {
            material.base_color_texture = bind(*diffuse, "colour", {.srgb = true});
        }
    }

    void bind_cutout(const std::optional<TextureMap>& diffuse, const TextureMap& opacity, MaterialData& material) {
        material.alpha_masked = material.blending == Blending::opaque;
        UncookedTexture texture{.srgb = true};
        texture.alpha = material.alpha_masked ? AlphaUse{material.alpha_cutoff} : AlphaUse{.blended = true};
        if (!diffuse || diffuse->file != opacity.file) {
            texture.convert = [opacity, is_white = !diffuse](ImageData& image) {
                if (is_white) std::ranges::fill(image.bytes(), 255);
                copy_into_channel(decode_image(opacity.image, opacity.file), alpha_channel, image);
            };
        }
        const std::string use =
            fmt::format("cutout {} {} {}", diffuse.has_value(), material.alpha_masked, opacity.file);
        material.base_color_texture = bind(diffuse.value_or(opacity), use, std::move(texture));
    }

    void convert_metal_rough(MaterialData& material) {
        const std::optional<TextureMap> roughness = find_map({aiTextureType_DIFFUSE_ROUGHNESS});
        const std::optional<TextureMap> metallic = find_map({aiTextureType_METALNESS});
        material.roughness = roughness ? 1 : roughness_of(*source_);
        material.metallic = metallic ? 1 : finite_within(number_of(*source_, AI_MATKEY_METALLIC_FACTOR).value_or(0), 1);
        const std::optional<TextureMap>& either = roughness ? roughness : metallic;
        if (!either) return;
        const auto pack = [roughness, metallic](ImageData& image) {
            std::ranges::fill(image.bytes(), 255);
            if (roughness) copy_into_channel(decode_image(roughness->image, roughness->file), green_channel, image);
            if (metallic) copy_into_channel(decode_image(metallic->image, metallic->file), blue_channel, image);
        };
        const std::string use = fmt::format("metal-rough {} {}", roughness.has_value(), metallic ? metallic->file : "");
        material.metallic_roughness_texture = bind(*either, use, {.convert = pack});
    }

    void convert_emission(MaterialData& material) {
        material.emissive = color_of(*source_, AI_MATKEY_COLOR_EMISSIVE, 1e9f).value_or(vec3(0));
        const std::optional<TextureMap> map = find_map({aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE});
        if (!map) return;
        if (material.emissive == vec3(0)) material.emissive = vec3(1);
        material.emissive_texture = bind(*map, "colour", {.srgb = true});
    }

    void convert_normals(MaterialData& material) {
        const auto map = find_map({aiTextureType_NORMAL_CAMERA, aiTextureType_NORMALS, aiTextureType_HEIGHT});
        if (!map) return;
        const auto check = [name = fmt::format("{} ({})", place_, map->file)](ImageData& image) {
            refuse_heights(image, name);
        };
        material.normal_texture = bind(*map, "normals", {.convert = check});
    }

    const aiScene& scene_;
    const Conventions& conventions_;
    EagerReader& reader_;
    std::map<std::string, ByteSpan> images_;
    std::map<std::pair<std::string, std::string>, std::shared_ptr<const TextureData>> textures_;
    const aiMaterial* source_ = nullptr;  // the one that is being converted
    std::string place_;                   // of its textures, in messages
};

}  // namespace

std::vector<std::shared_ptr<const MaterialData>> convert_materials(const aiScene& scene, const Conventions& conventions,
                                                                   EagerReader& reader) {
    std::vector<std::shared_ptr<const MaterialData>> materials(scene.mNumMaterials);
    if (conventions.is_bare) return materials;
    MaterialConverter converter(scene, conventions, reader);
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        const uint index = mesh->mMaterialIndex;
        if (index < materials.size() && !materials[index])
            materials[index] = converter.convert(*scene.mMaterials[index]);
    }
    return materials;
}

}  // namespace oriel::assimp

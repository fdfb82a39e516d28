#pragma once

#include <map>

#include "asset/import/gltf/document.h"
#include "asset/model/uncooked_model.h"

namespace oriel::gltf {

/// The contents of a textureInfo object, with those of the texture and the sampler that it refers to.
struct TextureInfo {
    uint image = 0;
    uint uv_set = 0;  // the n of TEXCOORD_n
    Sampler sampler;
    mat3x2 transform{1.0f};
};

/// Returns nothing if `info` is absent. If it is flawed or its image is missing, also warns.
std::optional<TextureInfo> read_texture_info(Document& document, const JsonCursor& info);

/// Adds a file's images to an uncooked model, once for each way that they are used, and returns their placeholders.
class TextureReader {
public:
    using Shared = std::shared_ptr<const TextureData>;

    TextureReader(Document& document, UncookedModel& model) : document_(document), model_(model) {}

    Shared texture(uint image, bool srgb, AlphaUse alpha = {});

    /// Returns a metal-rough texture whose roughness is 1 - `glossiness` times the alpha of a specular-glossiness
    /// image.
    Shared roughness_texture(uint image, float glossiness);

private:
    Document& document_;
    UncookedModel& model_;
    std::map<std::tuple<uint, bool, AlphaUse>, Shared> textures_;
    std::map<std::pair<uint, float>, Shared> roughness_textures_;
};

}  // namespace oriel::gltf

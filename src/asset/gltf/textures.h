#pragma once

#include <functional>
#include <map>

#include "asset/gltf/document.h"
#include "asset/material.h"
#include "asset/specular_glossiness.h"
#include "asset/texture.h"

namespace oriel::gltf {

using Job = std::function<void()>;

/// What a textureInfo object says.
struct TextureUse {
    uint image = 0;
    uint uv_set = 0;  // the n of TEXCOORD_n
    Sampler sampler;
    mat3x2 transform{1.0f};
};

/// Nothing if `info` is vacant or its image is missing.
std::optional<TextureUse> read_texture_use(Document& document, const Field& info);

/// Hands out textures at once, and collects the jobs that will fill them.
class TexturePlan {
public:
    using Shared = std::shared_ptr<const TextureData>;

    explicit TexturePlan(Document& document) : document_(document) {}

    Shared texture(uint image, bool srgb, AlphaUse alpha = {});

    /// The base colour and metal-rough textures that stand for a specular-glossiness material.
    std::pair<Shared, Shared> converted(const SpecularGlossiness& factors, std::optional<uint> diffuse,
                                        std::optional<uint> specular_glossiness, AlphaUse alpha);

    const std::vector<Job>& jobs() const { return jobs_; }

private:
    std::optional<RgbaImage> decode(std::optional<uint> image) const;

    Document& document_;
    std::map<std::tuple<uint, bool, AlphaUse>, Shared> textures_;
    std::vector<Job> jobs_;
};

}  // namespace oriel::gltf

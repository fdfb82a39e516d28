#pragma once

#include <functional>
#include <map>

#include "asset/image/texture.h"
#include "asset/import/gltf/document.h"
#include "asset/model/material.h"

namespace oriel::gltf {

using Job = std::function<void()>;

/// What a textureInfo object says.
struct TextureUse {
    uint image = 0;
    uint uv_set = 0;  // the n of TEXCOORD_n
    Sampler sampler;
    mat3x2 transform{1.0f};
};

/// Nothing if `info` is vacant, or, with a warning, if it is flawed or its image is missing.
std::optional<TextureUse> read_texture_use(Document& document, const JsonCursor& info);

/// Hands out stand-ins for textures at once, and collects the jobs that decode the real ones.
class TexturePlan {
public:
    using Shared = std::shared_ptr<const TextureData>;

    explicit TexturePlan(Document& document) : document_(document) {}

    Shared texture(uint image, bool srgb, AlphaUse alpha = {});

    /// A metal-rough texture for the alpha of a specular-glossiness image, times `glossiness`.
    Shared roughness_texture(uint image, float glossiness);

    const std::vector<Job>& jobs() const { return jobs_; }

    /// Once the jobs have run, gives a material its textures. A slot whose image is damaged becomes unused.
    void bind(MaterialData& material) const;

private:
    using Decode = std::function<Shared(ByteSpan encoded, const std::string& name)>;
    Shared plan(uint image, Decode decode);

    Document& document_;
    std::map<std::tuple<uint, bool, AlphaUse>, Shared> textures_;
    std::map<std::pair<uint, float>, Shared> roughness_textures_;
    std::map<Shared, Shared> decoded_;  // by stand-in
    std::uint64_t texels_ = 0;
    std::vector<Job> jobs_;
};

}  // namespace oriel::gltf

#include "asset/cook/compress_textures.h"

#include <numeric>

#include "asset/image/blocks/block_image.h"
#include "asset/image/texture.h"
#include "base/parallel.h"

namespace oriel {
namespace {

using SharedTexture = std::shared_ptr<const TextureData>;
using SharedMaterial = std::shared_ptr<const MaterialData>;

/// A smaller texture saves little, and is often a palette, in which each texel colours a whole part of the model.
constexpr std::size_t least_compressed_texels = 64 * 64;
/// The root mean square error, in levels of 255, above which a texture is left as it is. In a normal map that is
/// about two degrees.
constexpr double most_compression_error = 3;

double rms_difference(ByteSpan one, ByteSpan other) {
    const auto squared = [](int a, int b) { return std::int64_t{a - b} * (a - b); };
    const std::int64_t sum =
        std::transform_reduce(one.begin(), one.end(), other.begin(), std::int64_t{0}, std::plus(), squared);
    return std::sqrt(double(sum) / double(one.size()));
}

SharedTexture compressed_if_harmless(const SharedTexture& texture, std::optional<float> alpha_cutoff) {
    if (!texture->is_rgba8() || std::size_t{texture->size.x} * texture->size.y < least_compressed_texels)
        return texture;
    ImageData blocks = compress(*texture, alpha_cutoff);
    if (rms_difference(decompress(blocks).bytes(), texture->bytes()) > most_compression_error) return texture;
    return std::make_shared<const TextureData>(TextureData{std::move(blocks)});
}

std::vector<SharedMaterial*> material_uses(ModelData& model) {
    std::vector<SharedMaterial*> uses;
    for (ModelData::Mesh& mesh : model.meshes) {
        for (ModelData::Primitive& primitive : mesh.primitives) {
            uses.push_back(&primitive.material);
            for (auto& [variant, material] : primitive.variant_materials) uses.push_back(&material);
        }
    }
    return uses;
}

/// Returns the replacement of each texture of the materials.
std::map<SharedTexture, SharedTexture> compress_all(std::span<SharedMaterial* const> uses, const LoadOptions& options) {
    std::map<SharedTexture, std::optional<float>> cutoffs;
    for (const SharedMaterial* material : uses) {
        for (const TextureSlot* slot : all_slots(**material)) {
            if (slot->texture && !cutoffs[slot->texture])
                cutoffs[slot->texture] = alpha_use_of(**material, *slot).cutoff;
        }
    }
    std::map<SharedTexture, SharedTexture> replacements;
    for (const auto& [texture, cutoff] : cutoffs) {
        replacements[texture] = compressed_if_harmless(texture, cutoff);
        if (options.progress)
            options.progress("Compressing textures", double(replacements.size()) / double(cutoffs.size()));
    }
    return replacements;
}

}  // namespace

void compress_textures(ModelData& model, const LoadOptions& options) {
    const StopScope stop_scope(options.should_stop);
    const std::vector<SharedMaterial*> uses = material_uses(model);
    const std::map<SharedTexture, SharedTexture> replacements = compress_all(uses, options);
    std::map<SharedMaterial, std::shared_ptr<MaterialData>> copies;  // so that what was shared stays shared
    for (SharedMaterial* material : uses) {
        std::shared_ptr<MaterialData>& copy = copies[*material];
        if (!copy) {
            copy = std::make_shared<MaterialData>(**material);
            for (TextureSlot* slot : all_slots(*copy)) {
                if (slot->texture) slot->texture = replacements.at(slot->texture);
            }
        }
        *material = copy;
    }
}

}  // namespace oriel
